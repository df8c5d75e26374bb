"""Does the graph, or one of its SWIGs, separate these nodes?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, NamedTuple

from singleworld.causal import paths
from singleworld.causal.classes.drawn import as_drawn, common_path
from singleworld.causal.classes.members import members_of_class
from singleworld.causal.formula.notation import statement
from singleworld.causal.separation import separates
from singleworld.causal.swig import Swig, minimal_label
from singleworld.core.budget import check_time
from singleworld.core.names import in_reading_order
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.core.shapes import doc
from singleworld.core.validation import Names
from singleworld.formats.picture import Picture
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Node, Nodes, first, gather, has, members
from singleworld.graph.variants import Choice
from singleworld.questions.framework.certainty import Verdict, certainty_of
from singleworld.questions.framework.classes import without_interventions
from singleworld.questions.framework.lines import Line
from singleworld.questions.framework.parts import Path
from singleworld.questions.framework.pictures import PICTURE_TYPES, Drawable, drawn, marked_document
from singleworld.questions.framework.prompts import Chips, Topic, marked, never, prompted
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.references import Reference, References
from singleworld.questions.framework.requests import Request
from singleworld.questions.framework.rivals import agree, rivals_of
from singleworld.questions.framework.swigs import swig_picture
from singleworld.questions.framework.uncertainty import refuse_open_directions
from singleworld.questions.framework.weighing import VerdictFields, weigh_paths

_SYMBOL = regex(r"\w_?[0-9]*")

_NODES = Chips("node", "Add a variable, or Y(a)")


class IndependenceRequest(Request, Drawable):
    x = prompted(
        Names("Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.", required=True),
        "Are these",
        "Variables, or potential outcomes such as Y(a): Y, had A been set to a.",
        _NODES,
    )
    y = prompted(Names("The other side, named the same way.", required=True), "independent of", control=_NODES)
    given = prompted(Names("What is conditioned on, named the same way.", load_default=list), "given", control=_NODES)
    treatments = prompted(
        Variables("The variables to split. Defaults to those that the names above mention."),
        "Intervene on",
        "If empty, the treatments that the potential outcomes mention.",
        first=never,
    )
    selected = prompted(
        Variables("Variables to condition on as well. The graph's marks are not a default here."),
        "Also condition on",
        "Variables that the graph marks as selected count only if you name them.",
        first=marked("selected"),
    )


@dataclass(frozen=True)
class IndependenceAnswer(Verdict):
    independent: Annotated[bool, doc("Whether the graph implies the independence.")]
    statement: Annotated[str, doc("What was tested, in the SWIG's own names, such as `Y(a) ⊥ A | L`.")]
    path: Annotated[Path | None, doc("An open path from `x` to `y`, if there is one.")]

    @property
    def holds(self) -> bool:
        return self.independent

    @property
    def paths(self) -> list[Path]:
        return [self.path] if self.path else []

    def lines(self) -> Iterator[Line]:
        if self.path:
            yield f"{self.statement} does not hold{self.proviso}: the path {self.path.text} is open."
        else:
            yield f"{self.statement} holds."
        for line in self.dispute_lines():
            yield "It is open whichever of the disputed edges are real." if self.certainty == "never" else line

    def render(self, query: Query, format_name: str) -> str:
        sides, title = _read_sides(query), str(next(self.lines()))
        if query.graph.graph_class or (query.graph.has_cycle and not query["treatments"]):
            given = query.graph.named(gather(reference.node for reference in sides["given"]))
            document = marked_document(query, adjust={*given} - {*query["selected"]})
            return drawn(query, Picture(document, title), format_name, self.paths, self.hinging)
        refuse_open_directions(query.graph, "No one SWIG can be drawn")
        swig = _swig_of(query)
        given = [swig.ids[reference.node] for reference in sides["given"] if not reference.fixed]
        return drawn(query, swig_picture(query, swig, title, format_name, given), format_name, self.paths, self.hinging)


class _Test(NamedTuple):
    """The statement in the SWIG of one DAG."""

    graph: CompiledGraph
    halves: Mapping[Node, Node]  # the number of each fixed half that is an end
    name: Callable[[Node], str]
    sides: tuple[Nodes, ...]
    path: paths.Path | None


def solve(query: Query) -> IndependenceAnswer:
    if query.graph.disputes:
        return _weighed(query)
    test = _test(query)
    return _answer(test, test.name, {"certainty": certainty_of(test.path is None)})


def _test(query: Query) -> _Test:
    sides = _read_sides(query)
    references = [reference for side in sides.values() for reference in side]
    if query.graph.graph_class:
        dag, halves, name = without_interventions(query, references)
    else:
        ends = gather(reference.node for reference in sides["x"] + sides["y"] if reference.fixed)
        dag, halves, name = Swig(query.graph, _world(query, references)).with_fixed(ends)
    # Every fixed half is conditioned on already, so one that is only in `given` changes nothing.
    nodes = {
        key: gather(halves[it.node] if it.fixed else it.node for it in side if not it.fixed or it.node in halves)
        for key, side in sides.items()
    }
    for key, other in combinations(nodes, 2):
        if shared := nodes[key] & nodes[other]:
            raise invalid(f"{quoted(name(first(shared)))} is in both `{key}` and `{other}`. Keep it in one.")
    x, y, given = nodes.values()
    path = paths.witness(dag, x, y, given)
    if path and query.graph.graph_class:
        path = common_path(members_of_class(query.graph).shared, dag, x, y, given) or path
    return _Test(query.graph, halves, name, (x, y, given), path)


def _answer(test: _Test, name: Callable[[Node], str], fields: VerdictFields) -> IndependenceAnswer:
    return IndependenceAnswer(
        independent=test.path is None,
        statement=statement(*(sorted(map(name, members(side))) for side in test.sides)),
        path=Path.of(as_drawn(test.graph, test.path), name) if test.path else None,
        **fields,
    )


def _weighed(query: Query) -> IndependenceAnswer:
    sides = _read_sides(query)
    references = [reference for side in sides.values() for reference in side]
    if not (query["treatments"] or any(reference.mentions for reference in references)):
        _test(query.in_variant(NOTHING))  # for its refusals
        x, y, given = (gather(reference.node for reference in side) for side in sides.values())
        weighing = weigh_paths(query.graph, lambda dag: separates(dag, x, y, given))
        test = _test(query.in_variant(weighing.shown))
        return _answer(test, test.name, weighing.fields)

    def shared(asked: Query, among: Choice) -> _Test | None:
        tests = [*map(_test, rivals_of(asked, among))]
        return None if any(test.path for test in tests) else tests[0]

    about = gather(reference.node for reference in references)
    weighing, among, agreed, _ = agree(query, shared, lambda variant: not _test(variant).path, about)
    test = agreed or _test(query.in_variant(weighing.shown))
    return _answer(test, _in_every_swig(test, [*map(_swig_of, rivals_of(query, among))]), weighing.fields)


def _in_every_swig(test: _Test, swigs: list[Swig]) -> Callable[[Node], str]:
    """A label lists each treatment that may bear on its variable, whichever variant the test was made in."""
    names = test.graph.names

    def name(node: Node) -> str:
        if node in test.halves.values():
            return test.name(node)
        places = [(swig, swig.graph.numbers[names[node]]) for swig in swigs]
        if len(ids := {swig.ids[place] for swig, place in places}) == 1:
            return ids.pop()
        halves = {swig.fixed_ids[it] for swig, place in places for it in members(swig.labels[place])}
        return f"{names[node]}({','.join(in_reading_order(halves))})"

    return name


def _swig_of(query: Query) -> Swig:
    return Swig(query.graph, _world(query, [reference for side in _read_sides(query).values() for reference in side]))


def _read_sides(query: Query) -> dict[str, list[Reference]]:
    reader, sides = References(query.graph, query.nodes("treatments")), {}
    for key in ("x", "y", "given"):
        query.fields[key] = sorted(set(query[key]))
        if key != "given" and not query[key]:
            raise invalid(f"`{key}` is empty. Name at least one variable there.")
        sides[key] = [reader.read(it, f"`{key}`") for text in query[key] for it in reader.each(text, f"`{key}`")]
    _refuse_mistyped(query, sides)
    sides["given"] += [reader.read(name, "`selected`") for name in query["selected"]]
    named = {query.graph.names[reference.node] for side in sides.values() for reference in side}
    if "selected" not in query.stated and (marked := sorted(set(query.graph.marks["selected"]) - named)):
        query.warn(
            "selection-not-applied",
            f"The graph marks {listed(marked)} as selected, but this answer is about the whole population. "
            "Name it in `selected` to ask about the sample.",
        )
    return sides


def _refuse_mistyped(query: Query, sides: dict[str, list[Reference]]) -> None:
    """`age` for `Age` would read as a fixed half, and quietly turn the question into one about a SWIG."""
    declared = query.nodes("treatments")
    for side in sides.values():
        for reference in side:
            declared |= gather(reference.label)
    for key, side in sides.items():
        for reference in side:
            if not reference.fixed or has(declared, reference.node) or reference.text.endswith("*"):
                continue
            name = query.graph.names[reference.node]
            if key == "given" or not _SYMBOL.fullmatch(name):
                raise Problem(
                    "unknown-variable",
                    f"`{key}` names {quoted(reference.text)}, which is not a variable of the graph. Did you mean "
                    f"{quoted(name)}? For its fixed half, name {quoted(name)} in `treatments`.",
                    suggestions=[name],
                )
            query.warn("fixed-half", f"{quoted(reference.text)} was read as the fixed half of {quoted(name)}.")


def _world(query: Query, references: list[Reference]) -> Nodes:
    """The treatments of a SWIG that holds every reference."""
    mentioned = NOTHING
    for reference in references:
        mentioned |= reference.mentions
    treatments = query.nodes("treatments") if "treatments" in query.stated else mentioned
    if stray := mentioned & ~treatments:
        raise invalid(
            f"These names intervene on {query.listed(stray)}, which `treatments` leaves out. "
            "Add it there, or omit `treatments`. If a variable was meant, mind its capital letters."
        )
    query.fields["treatments"] = query.graph.named(treatments)
    labelled = any(reference.label for reference in references)
    return _smallest_world(query.graph, references) if labelled else treatments


def _smallest_world(graph: CompiledGraph, references: list[Reference]) -> Nodes:
    """Any SWIG that holds a variable splits its minimal label, and splitting more can only relabel it."""
    values: dict[Node, tuple[str, Reference]] = {}
    labels = []
    for reference in references:
        check_time()
        own = reference.mentions
        if not reference.fixed:
            labels.append((reference, own := minimal_label(graph.dag, reference.node, own)))
        for treatment in members(own):
            value, earlier = values.setdefault(treatment, (reference.label.get(treatment, ""), reference))
            if value != reference.label.get(treatment, ""):
                raise _cross_world(earlier, reference, f"set {quoted(graph.names[treatment])} to different values")
    world = gather(values)
    for reference, own in labels:
        check_time()
        if natural := minimal_label(graph.dag, reference.node, world) & ~own:
            clash = f"differ on {quoted(graph.names[first(natural)])}: the first sets it, the second leaves it natural"
            raise _cross_world(values[first(natural)][1], reference, clash)
    return world


def _cross_world(one: Reference, other: Reference, clash: str) -> Problem:
    return Problem(
        "cross-world",
        f"{quoted(one.text)} and {quoted(other.text)} {clash}. No single SWIG holds both, so no experiment could "
        "test this statement. Label all variables with the same intervention.",
    )


QUESTION = Question(
    name="independence",
    summary="Are these nodes d-separated?",
    title="Are these variables independent?",
    topic=Topic.READING,
    description=(
        "Tests d-separation in the graph or in a SWIG. When no name has a label, bare names mean the SWIG's "
        "nodes. Once one has, bare names are factual, and variables that no one SWIG holds are refused."
    ),
    request=IndependenceRequest,
    answer=IndependenceAnswer,
    solve=solve,
    media_types=PICTURE_TYPES,
    example={"x": ["Y(a)"], "y": ["A"], "given": ["L"]},
    claimable=True,
    allows_for_classes=True,
    allows_for_disputes=True,
    allows_for_missing=True,
)
