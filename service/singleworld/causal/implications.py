"""The conditional independencies among measured variables that a graph implies.

There is one for each missing edge that a minimal separator accounts for (Textor et al. 2016).
"""

from collections.abc import Iterator, Mapping

from singleworld.causal.separation import minimal_separator
from singleworld.core.budget import check_time
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, before, flood, members, only, union


def find_independencies(
    dag: Dag, latent: Nodes, selected: Nodes, endings_before: Mapping[Node, Nodes] | None = None
) -> Iterator[tuple[Node, Node, Nodes]]:
    """Each pair that measured variables can separate, lazily, with a minimal set that does.

    `selected` is always conditioned on, and is left out of the sets. Early nodes come first, as they have
    few ancestors to search.

    A node is recorded only where its `endings_before` are 0, so those of a pair are conditioned on in the same way,
    and its set holds only what is recorded there too.
    """
    measured = dag.nodes & ~(latent | selected)
    endings_before, recorded, so_far = endings_before or {}, dict[Nodes, Nodes](), NOTHING
    for node, endings in endings_before.items():
        recorded[endings] = so_far = so_far | only(node) & measured
    for later in members(measured):
        check_time()
        for earlier in members(measured & before(later) & ~_tied_to(dag, later, latent & ~selected)):
            check_time()
            endings = endings_before.get(earlier, NOTHING) | endings_before.get(later, NOTHING)
            if endings & (only(earlier) | only(later)):
                continue
            fixed = selected | endings
            separator = minimal_separator(dag, only(earlier), only(later), fixed, recorded.get(endings, measured))
            if separator is not None:
                yield earlier, later, separator & ~fixed


def _tied_to(dag: Dag, node: Node, hidden: Nodes) -> Nodes:
    """The neighbours of a node and of its hidden causes. No set separates them from it, so none is sought."""
    causes = flood(dag.parents, only(node), within=hidden)
    return union(dag.parents, causes) | union(dag.children, causes) | union(dag.siblings, causes)
