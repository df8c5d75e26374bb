"""The assumptions that a diff names, held to every variant of a disputed graph and every member of a class."""

from itertools import combinations, permutations

import networkx as nx
import pytest

from singleworld.formats import read_graph
from singleworld.versioning.assumptions import assumptions_changed
from tests.oracles import classes
from tests.oracles.graphs import seeds, subsets
from tests.versioning.test_diff import sentences

NO_EFFECT, NO_HIDDEN = "assumes no direct effect of", "assumes that A and B share no hidden cause"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("A; B", "A -> B [disputed]", [f"no longer {NO_EFFECT} A on B"]),
        ("A -> B", "A -> B [disputed]", []),
        ("A <-> B [disputed]", "A; B", [f"now {NO_HIDDEN}"]),
        ("A -> B [disputed]; B -> A [disputed]", "A -> B", [f"now {NO_EFFECT} B on A"]),
        ("A -> B [disputed]; B -> A [disputed]", "A -> B; B -> A [disputed]", [f"now {NO_EFFECT} B on A"]),
        (
            "A; B",
            "U [latent]; U -> B; U -> A [disputed]; A -> U [disputed]",
            [f"no longer {NO_EFFECT} A on B (the added variables carry one)", f"no longer {NO_HIDDEN}"],
        ),
        ("pdag { A -- B }", "B -> A", [f"now {NO_EFFECT} A on B"]),
        ("pdag { A -- B }", "A -> B [disputed]; B -> A [disputed]", []),
        ("pdag { A -- B; B -- C }", "pdag { A -> B; B -- C }", [f"now {NO_EFFECT} B on A", f"now {NO_EFFECT} C on B"]),
        (
            "pdag { A -- B; B -- C }",
            "A -> B <- C",
            [
                f"now {NO_EFFECT} B on A",
                f"now {NO_EFFECT} B on C",
                "no longer assumes that A and C do not both directly affect B",
            ],
        ),
        ("A -> B", "mag { A -> B }", [f"no longer {NO_HIDDEN}"]),
        ("Z -> A -> B; Z <-> A", "mag { Z -> A -> B }", []),  # the arrow into B is visible
        ("pag { A @-@ B }", "mag { A <-> B }", [f"now {NO_EFFECT} A on B", f"now {NO_EFFECT} B on A"]),
        (
            "pag { A @-@ B }",
            "mag { A -> B }",
            [f"now {NO_EFFECT} B on A", "now assumes that A is a cause of B, directly or not"],
        ),
    ],
)
def test_an_open_edge_assumes_nothing_until_it_is_settled(old, new, expected):
    assert sentences(old, new) == expected


def random_disputed(rng):
    """Its text, and the arrows and hidden causes of each variant."""
    drawn = {pair for pair in combinations(rng.sample("ABCDE", 5), 2) if rng.random() < 0.3}
    disputed = rng.sample(sorted({*permutations("ABCDE", 2)} - drawn), 4)
    text = "; ".join([*"ABCDE", *map(" -> ".join, drawn), *(f"{a} -> {b} [disputed]" for a, b in disputed)])
    choices = (drawn | {*chosen} for chosen in subsets(disputed))
    return text, [(it, ()) for it in choices if nx.is_directed_acyclic_graph(nx.DiGraph(sorted(it)))]


def random_class(rng):
    edges = {pair: "->" for pair in combinations(rng.sample("ABCDE", 5), 2) if rng.random() < 0.4}
    nodes = [*nx.topological_sort(nx.DiGraph({it: [b for a, b in edges if a == it] for it in "ABCDE"}))]
    kind, unknown = rng.choice([("pdag", "--"), ("pag", "@-@"), ("mag", None)] if len(edges) < 6 else [("pdag", "--")])
    members = classes.equivalent(nodes, edges, unknown) if unknown else [edges]
    if kind == "pdag":
        graphs = [classes.as_graph(nodes, it) for it in members]
    else:
        graphs = [graph for it in members for graph in classes.with_hidden_causes(nodes, it)]
    text = classes.text(kind, nodes, classes.summary(members, unknown) if unknown else edges)
    return text, [(it.arrows, it.bidirected) for it in graphs]


def possible(members):
    """What at least one of them has."""
    found = set()
    for arrows, hidden in members:
        found |= {("no-direct-effect", *it) for it in arrows} | {("no-hidden-cause", *sorted(it)) for it in hidden}
    return found


def test_an_assumption_is_made_when_the_last_member_without_it_goes():
    kinds = set()
    for rng in seeds(30):
        (old, before), (new, after) = (rng.choice([random_disputed, random_class])(rng) for _ in range(2))
        changed = assumptions_changed(read_graph(old), read_graph(new))
        for found, lost, kept in ((changed.made, before, after), (changed.dropped, after, before)):
            pairs = {(it.kind, *it.variables) for it in found if it.kind in ("no-direct-effect", "no-hidden-cause")}
            assert pairs == possible(lost) - possible(kept), (old, new)
            for *causes, effect in (it.variables for it in found if it.kind == "no-collider"):
                colliders = [{(one, effect), (other, effect)} for one, other in combinations(causes, 2)]
                assert any(_has(lost, it) and not _has(kept, it) for it in colliders), (old, new)
            kinds |= {it.kind for it in found}
    assert {"no-direct-effect", "no-hidden-cause"} <= kinds


def _has(members, arrows):
    return any(arrows <= {*held} for held, _ in members)
