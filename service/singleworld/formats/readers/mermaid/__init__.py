"""Mermaid flowcharts. A node's id is its name, and its text is its label."""

from itertools import product

from singleworld.core.budget import check_time
from singleworld.core.problems import quoted
from singleworld.formats.readers.common.appearance import Appearance, members
from singleworld.formats.readers.common.disputed import dispute_of
from singleworld.formats.readers.common.signs import EdgeLook, Sign, says_confounding
from singleworld.formats.readers.common.syntax_errors import ambiguity, place_of
from singleworld.formats.readers.mermaid.flowchart import DISPUTED, Flowchart, Link, recognises
from singleworld.graph import ALL_MARKS, Draft
from singleworld.graph.shapes import IS_ARROW, IS_SYMMETRIC

__all__ = ["read", "recognises"]


def read(text: str) -> Draft:
    chart = Flowchart(text)
    chart.parse()
    return _draft(chart)


def _draft(chart: Flowchart) -> Draft:
    """The chart says which nodes and edges there are. Notes only add to those."""
    nodes = {key: _described(chart, key) for key in chart.labels if key not in chart.not_nodes}
    marks: dict[str, object] = {
        mark: [node["id"] for node in nodes.values() if node.pop(mark, False)] for mark in ALL_MARKS
    }
    appearance = Appearance.of_document({"nodes": list(nodes.values()), **chart.of_graph, **marks})
    draft = appearance.draft
    names = {key: draft.node(str(node["id"])) for key, node in nodes.items()}
    draft.declared = {names[key] for key in chart.listed if key in names}
    _report_nodes(chart, appearance, names)
    for link in chart.links:
        for number, ends in enumerate(product(link.sources, link.targets), link.number):
            dashed = link.dotted or chart.styles.dashes_link(number, link.id)
            _add_edges(chart, appearance, names, link, ends, EdgeLook(dashed, says_confounding(link.label)))
    appearance.settle()
    # A text that no other node shows sets a node apart as well as a line of its own does.
    draft.declared.update(name for name, notes in draft.nodes.items() if "label" in notes)
    return draft


def _report_nodes(chart: Flowchart, appearance: Appearance, names: dict[str, str]) -> None:
    for key, name in names.items():
        if isinstance(latent := chart.notes.get(key, {}).get("latent"), bool):
            appearance.state(name, Sign("latent", holds=latent))
        chart.styles.report(appearance, key, name)
    for key, title in chart.titles.items():
        for text in (title, key, *chart.styles.classes[key]):
            appearance.group(text, (names[member] for member in members(key, chart.contents) if member in names))


def _add_edges(
    chart: Flowchart, appearance: Appearance, names: dict[str, str], link: Link, ends: tuple[str, str], look: EdgeLook
) -> None:
    """A link at a subgraph holds for every variable in it."""
    sources, targets = ([*members(end, chart.contents)] if end in chart.contents else [end] for end in ends)
    if not (sources and targets and all(key in names for key in sources + targets)) or (
        sources != targets and set(sources) & set(targets)
    ):
        raise ambiguity(
            f"the link between {quoted(ends[0])} and {quoted(ends[1])} does not say which variables it joins. "
            "Draw an arrow for each pair that is meant.",
            *place_of(chart.text, link.offset),
        )
    for source, target in product(sources, targets):
        check_time()
        note = chart.notes.get((source, target, link.kind), {})
        if IS_SYMMETRIC[link.kind]:
            note = note or chart.notes.get((target, source, link.kind), {})
        label, shown = (link.label, 0) if note.get("disputed") is False else DISPUTED.subn("", link.label)
        disputed, dispute = dispute_of(note)
        rationale = str(note.get("rationale", ""))
        appearance.draft.edge(names[source], names[target], link.kind, label, rationale, disputed or shown > 0, dispute)
        if IS_ARROW[link.kind]:
            appearance.arrow(names[source], names[target], look)


def _described(chart: Flowchart, key: str) -> dict[str, object]:
    node = {"id": key, **chart.notes.get(key, {})}
    if chart.labels[key] not in ("", node["id"]):
        node["label"] = chart.labels[key]
    return node
