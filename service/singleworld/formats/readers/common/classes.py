"""The class of a graph from a discovery tool: as a line of the file states it, or as its edges show it."""

import re
from typing import Literal, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, ambiguous, listed, quoted
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.graph import Draft
from singleworld.graph.class_rules import CLASS_NAMES, edge_of_selection
from singleworld.graph.shapes import IS_ARROW, EdgeKind, GraphClass

Stated: TypeAlias = GraphClass | Literal["dag"] | None

STATED: dict[str, Stated] = {"dag": "dag", **CLASS_NAMES}
CLASS_LINE = regex(r'[\s,;"]*+class[ \t]*+:[ \t]*+(\w++)[ \t,;"]*+$', re.IGNORECASE | re.MULTILINE)


def take_class_line(text: str) -> tuple[Stated, str]:
    """What a first line such as `class: pag` says, and the text with that line left empty."""
    if not (line := CLASS_LINE.match(text)):
        return None, text
    above = line[0].count("\n")
    if line[1].lower() not in STATED:
        raise syntax_error(f"{quoted(line[1])} is no class of graphs. Write `dag`, `pdag`, `mag` or `pag`.", above + 1)
    return STATED[line[1].lower()], "\n" * above + text[line.end() :]


def agreed(one: Stated, other: Stated) -> Stated:
    if one and other and one != other:
        raise ambiguous(f"The graph is said to be both a `{one}` and a `{other}`. Remove the one that is wrong.")
    return one or other


def class_of_marks(draft: Draft, may_hide_causes: bool = False) -> GraphClass | None:
    """For a tool that marks both ends of each edge, and does not say what it made.

    A graph that could be a MAG is one of that MAG's members, so reading it as the MAG cannot give a wrong yes.
    """
    examples = {edge[2]: f"{edge[0]} {edge[2].arrow} {edge[1]}" for edge in draft.edges}
    if examples.keys() & {EdgeKind.CIRCLE_ARROW, EdgeKind.CIRCLE_CIRCLE}:
        return "pag"
    if may_hide_causes and EdgeKind.UNDIRECTED in examples:
        raise edge_of_selection(examples[EdgeKind.UNDIRECTED])
    if examples.keys() >= {EdgeKind.UNDIRECTED, EdgeKind.BIDIRECTED}:
        raise Problem(
            "not-a-dag",
            f"The graph has both {listed([examples[EdgeKind.UNDIRECTED], examples[EdgeKind.BIDIRECTED]])}. In a CPDAG "
            "the second is a conflict that the search left open: direct it, or allow for hidden causes with FCI. In a "
            "MAG the first stands for selection of the sample, which is not supported.",
        )
    if EdgeKind.UNDIRECTED in examples:
        return "pdag"
    if (may_hide_causes or EdgeKind.BIDIRECTED in examples) and not can_only_be_dag(draft):
        _require_ancestral(draft)
        draft.warn(
            "inferred-class",
            "The graph was read as a MAG, in which an arrow may have a hidden common cause beside it. If it is a DAG "
            "that shows every hidden cause, start the file with the line `class: dag`.",
        )
        return "mag"
    return None


def can_only_be_dag(draft: Draft) -> bool:
    """No search for a class lists a latent variable, or joins two variables twice."""
    pairs = {frozenset(edge[:2]) for edge in draft.edges}
    return len(pairs) < len(draft.edges) or any("latent" in notes for notes in draft.nodes.values())


def _require_ancestral(draft: Draft) -> None:
    """On a finite sample, FCI may return what is no MAG. That does not make it a DAG."""
    import networkx as nx  # slow to import, and seldom needed

    arrows = nx.DiGraph(edge[:2] for edge in draft.edges if IS_ARROW[edge[2]])
    arrows.add_nodes_from(draft.nodes)
    for one, other, kind in draft.edges:
        check_time()
        if not IS_ARROW[kind] and (nx.has_path(arrows, one, other) or nx.has_path(arrows, other, one)):
            raise ambiguous(
                f"{quoted(f'{one} <-> {other}')} joins a variable to one of its causes, as no MAG or PAG does. If the "
                "graph is a DAG that shows every hidden cause, start the file with the line `class: dag`. If it is "
                "from a search such as FCI, its tests conflicted, and nothing can be concluded from it."
            )


def join_opposite_arrows(draft: Draft, stated: Stated) -> None:
    """bnlearn and pcalg list an undirected edge as an arrow each way. Other tables mean feedback by that."""
    firm = {edge[:2] for edge, notes in draft.edges.items() if IS_ARROW[edge[2]] and "disputed" not in (notes or ())}
    for one, other in sorted(pair for pair in firm if pair[0] < pair[1] and pair[::-1] in firm):
        if not stated:
            raise ambiguous(
                f"The table joins {listed((one, other))} both ways. That is an undirected edge of a CPDAG, or "
                "feedback. For a CPDAG, start the file with the line `class: pdag`. "
                "For feedback, give each variable one node for "
                "each time. For a direction that you do not know, list both arrows with a column `disputed`."
            )
        for ends in ((one, other), (other, one)) if stated == "pdag" else ():
            draft.edge(*ends, EdgeKind.UNDIRECTED, **draft.edges.pop((*ends, EdgeKind.DIRECTED)) or {})
