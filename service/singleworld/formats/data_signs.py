"""What a picture says of the data at hand: which variables are partly recorded, and what each source holds."""

from cmath import rect
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from math import tau

from singleworld.core.budget import check_time
from singleworld.core.problems import joined
from singleworld.core.shapes import replace
from singleworld.formats.picture import Picture
from singleworld.graph.folding import Folding, Term
from singleworld.graph.shapes import EdgeKind, GraphEdge, GraphNode, indicators_in


class _Names:
    """Variables as a drawing shows them: by their labels, and a series as one."""

    def __init__(self, picture: Picture) -> None:
        self.of = {it["id"]: picture.variables.get(it["id"], (it["id"],))[0] for it in picture.document["nodes"]}
        nodes: list[GraphNode] = [{**it, "id": self.of[it["id"]]} for it in picture.document["nodes"]]
        document = picture.document.copy()
        document["nodes"] = nodes
        self.folding = Folding.of(document)
        self._labels = {it.get("series", it["id"]): it["label"] for it in nodes if "label" in it}

    def shown(self, term: Term) -> str:
        return self._labels.get(term.name, term.name) + term.index

    def listed(self, ids: Iterable[str]) -> str:
        return joined([*map(self.shown, self.folding.names(map(self.of.__getitem__, ids)))])


def data_notes(picture: Picture) -> Iterator[str]:
    indicators = indicators_in(picture.document)
    if not (indicators or picture.sources):
        return
    names, sharing = _Names(picture), defaultdict(list)
    for variable, indicator in names.folding.pairs({names.of[it]: names.of[by] for it, by in indicators.items()}):
        sharing[indicator].append(names.shown(variable))
    for indicator, variables in sharing.items():
        verb = "are" if variables[1:] else "is"
        yield f"{joined(variables)} {verb} recorded only where {names.shown(indicator)} = 1."
    for number, source in enumerate(picture.sources, 1):
        facts = {"measured": source.measured, "randomized": source.randomized, "restricted on": source.selected}
        said = [f"{verb} {names.listed(ids)}" for verb, ids in facts.items() if ids]
        said.append(f"may differ from the target in {names.listed(source.differs)}" if source.differs else "")
        yield f"Source {number} ({source.name}): {'; '.join(filter(None, said)) or 'measured nothing'}."


def with_data_signs(picture: Picture) -> Picture:
    """For a drawing: with roles, notes and the square nodes of a selection diagram. It no longer reads back."""
    indicators = indicators_in(picture.document)
    if not (indicators or picture.sources):
        return picture
    roles = defaultdict[str, set[str]](set)
    for role, ids in [("missing", indicators), ("indicator", indicators.values())]:
        for id_ in ids:
            roles[id_].add(role)
    for source in picture.sources:
        for role, held in [("randomized", source.randomized), ("selected", source.selected)]:
            for id_ in held:
                roles[id_].add(role)
    signed = replace(picture, roles=roles, notes=[*data_notes(picture), *picture.notes])
    if not picture.sources:
        return signed
    tags = _numbers(picture, lambda at: picture.sources[at].measured)
    return _with_squares(replace(signed, tags=tags))


def _numbers(picture: Picture, held: Callable[[int], Collection[str]]) -> dict[str, str]:
    """For each node, the sources that hold it, such as `1,3`."""
    numbers = defaultdict(list)
    for at in range(len(picture.sources)):
        for id_ in held(at):
            numbers[id_].append(str(at + 1))
    return {id_: ",".join(found) for id_, found in numbers.items()}


def _with_squares(picture: Picture) -> Picture:
    """One for each variable or series that differs, with the numbers of the sources in which it does."""
    document, differing = picture.document.copy(), _numbers(picture, lambda at: picture.sources[at].differs)
    nodes, edges, squares = {it["id"]: it for it in document["nodes"]}, [*document["edges"]], dict[object, str]()
    for node in document["nodes"]:
        if numbers := differing.get(node["id"]):
            if (key := (node.get("series", node["id"]), numbers)) not in squares:
                id_ = f"{key[0]} differs in {numbers}"
                while id_ in nodes:
                    id_ += "'"
                squares[key], nodes[id_] = id_, _square(id_, numbers, node, nodes.values())
            edges.append(GraphEdge(source=squares[key], target=node["id"], kind=EdgeKind.DIRECTED))
    document["nodes"], document["edges"] = [*nodes.values()], edges
    return replace(picture, document=document, roles={**picture.roles, **{it: {"differs"} for it in squares.values()}})


def _square(id_: str, numbers: str, node: GraphNode, others: Iterable[GraphNode]) -> GraphNode:
    """Where the author placed the variable, it stands on its emptiest side."""
    check_time()
    square, taken = GraphNode(id=id_, label=numbers), [complex(*it["pos"]) for it in others if "pos" in it]
    if "pos" in node:
        centre = complex(*node["pos"])
        reach = min((abs(it - centre) for it in taken if it != centre), default=1) * 0.7
        spots = (centre + rect(reach, tau * turn / 8) for turn in range(8))
        spot = max(spots, key=lambda spot: sum(-1 / (abs(spot - it) + 1e-9) for it in taken))
        square["pos"] = [spot.real, spot.imag]
    return square
