"""Does the graph, or one of its SWIGs, separate these nodes?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from singleworld.causal.classes.drawn import as_drawn
from singleworld.causal.formula.notation import statement
from singleworld.causal.paths import witness
from singleworld.causal.swig import Swig, minimal_label
from singleworld.core.budget import check_time
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.core.shapes import doc
from singleworld.core.validation import Names
from singleworld.formats.picture import Picture
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Node, Nodes, first, gather, has, members
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.classes import without_interventions
from singleworld.questions.framework.parts import Path
from singleworld.questions.framework.pictures import PICTURE_TYPES, Drawable, drawn, marked_document
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.references import Reference, References
from singleworld.questions.framework.requests import Request
from singleworld.questions.framework.swigs import swig_picture

_SYMBOL = re.compile(r"\w_?[0-9]*")


class IndependenceRequest(Request, Drawable):
    x = Names("Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.", required=True)
    y = Names("The other side, named the same way.", required=True)
    given = Names("What is conditioned on, named the same way.", load_default=list)
    treatments = Variables("The variables to split. Defaults to those that the names above mention.")
    selected = Variables("Variables to condition on as well. The graph's marks are not a default here.")


@dataclass(frozen=True)
class IndependenceAnswer(Answer):
    independent: Annotated[bool, doc("Whether the graph implies the independence.")]
    statement: Annotated[str, doc("What was tested, in the SWIG's own names, such as `Y(a) ⊥ A | L`.")]
    path: Annotated[Path | None, doc("An open path from `x` to `y`, if there is one.")]

    @property
    def holds(self) -> bool:
        return self.independent

    @property
    def paths(self) -> list[Path]:
        return [self.path] if self.path else []

    def lines(self) -> Iterator[str]:
        if self.path:
            yield f"{self.statement} does not hold: the path {self.path.text} is open."
        else:
            yield f"{self.statement} holds."

    def render(self, query: Query, format_name: str) -> str:
        sides = _read_sides(query)
        if query.graph.graph_class:
            boxed = query.graph.named(gather(reference.node for reference in sides["given"]) & ~query.nodes("selected"))
            picture = Picture(marked_document(query, adjust=boxed), next(self.lines()), "")
            return drawn(query, picture, format_name, self.paths)
        swig = Swig(query.graph, _world(query, [reference for side in sides.values() for reference in side]))
        given = [swig.ids[reference.node] for reference in sides["given"] if not reference.fixed]
        return drawn(query, swig_picture(query, swig, next(self.lines()), format_name, given), format_name, self.paths)


def solve(query: Query) -> IndependenceAnswer:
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
    path = witness(dag, x, y, given)
    return IndependenceAnswer(
        independent=path is None,
        statement=statement(*(sorted(map(name, members(side))) for side in (x, y, given))),
        path=Path.of(as_drawn(query.graph, path), name) if path else None,
    )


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
            f"The names in the request intervene on {query.listed(stray)}, which `treatments` leaves out. "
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
)
