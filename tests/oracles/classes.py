"""The members of a class, by trying every way to fill in its edges.

A class is a dict from a pair of nodes to the edge between them, as text writes it.
"""

from functools import cache
from itertools import combinations, product

from tests.oracles.graphs import Graph, random_graph, subsets
from tests.oracles.paths import is_open, proper_paths

FILLINGS = {"--": ["->", "<-"], "@-@": ["->", "<-", "<->"], "@->": ["->", "<->"], "<-@": ["<-", "<->"]}
REVERSED = {"->": "<-", "<-": "->", "@->": "<-@", "<-@": "@->", "<->": "<->", "--": "--", "@-@": "@-@"}


def text(kind, nodes, edges):
    return f"{kind} {{ {'; '.join([*nodes, *(f'{one} {edge} {other}' for (one, other), edge in edges.items())])} }}"


def both_ways(edges):
    return edges | {(other, one): REVERSED[edge] for (one, other), edge in edges.items()}


def as_graph(nodes, edges):
    arrows = {pair for pair, edge in both_ways(edges).items() if edge == "->"}
    return Graph(nodes, arrows, {pair for pair, edge in edges.items() if edge == "<->"})


def unshielded_colliders(edges):
    steps = both_ways(edges)
    heads = sorted(pair for pair, edge in steps.items() if edge.endswith(">"))
    return {(a, b, c) for (a, b), (c, d) in combinations(heads, 2) if b == d and (a, c) not in steps}


def separations(graph, among=None):
    """For each pair, the sets that separate it."""
    among, found = sorted(among or graph.nodes), {}
    quick = Graph(graph.nodes, graph.arrows, graph.bidirected)
    below = cache(lambda node: graph.descendants({node}))
    quick.descendants = lambda nodes: below(*nodes)
    for one, other in combinations(among, 2):
        paths = sorted(proper_paths(graph, {one}, {other}), key=lambda path: len(path[0]))
        sets = subsets(set(among) - {one, other})
        found[one, other] = [given for given in sets if not any(is_open(quick, path, given) for path in paths)]
    return found


def is_ancestral(graph):
    backwards = [(head, tail) for tail, head in graph.arrows] + [*graph.bidirected]
    backwards += [(other, one) for one, other in graph.bidirected]
    return not any(end in graph.descendants({start}) for start, end in backwards)


def fillings(nodes, edges):
    """Those that are ancestral and have no new unshielded collider: all the members of a `pdag`."""
    colliders = unshielded_colliders(edges)
    for chosen in product(*(FILLINGS.get(edge, [edge]) for edge in edges.values())):
        filled = dict(zip(edges, chosen, strict=True))
        if unshielded_colliders(filled) == colliders and is_ancestral(as_graph(nodes, filled)):
            yield filled


def is_maximal(nodes, edges):
    return all(sets or pair in both_ways(edges) for pair, sets in separations(as_graph(nodes, edges)).items())


def mag_of(graph):
    """Over the measured nodes."""
    edges = {}
    for (one, other), sets in separations(graph, graph.measured).items():
        if not sets:
            forward, backward = other in graph.descendants({one}), one in graph.descendants({other})
            edges[one, other] = "->" if forward else "<-" if backward else "<->"
    return edges


def equivalent(nodes, edges, unknown):
    """The DAGs (`--`) or MAGs (`@-@`) that have the same separations."""
    blank = dict.fromkeys(edges, unknown)
    for one, middle, other in unshielded_colliders(edges):
        for end in (one, other):
            pair = (end, middle) if (end, middle) in edges else (middle, end)
            is_known = unknown == "--" or blank[pair] not in (unknown, "@->" if pair[0] == end else "<-@")
            blank[pair] = edges[pair] if is_known else "@->" if pair[0] == end else "<-@"
    wanted = separations(as_graph(nodes, edges)) if unknown == "@-@" else None
    return [it for it in fillings(nodes, blank) if not wanted or separations(as_graph(nodes, it)) == wanted]


def summary(members, unknown):
    """The marks that all share."""
    names = {frozenset(edges): name for name, edges in FILLINGS.items()}
    seen = {pair: frozenset(member[pair] for member in members) for pair in members[0]}
    return {
        pair: names.get(it, unknown).replace("--", unknown) if len(it) > 1 else min(it) for pair, it in seen.items()
    }


def with_hidden_causes(nodes, mag):
    """The MAG as it stands, and with a hidden cause beside each arrow at which no separation would show one."""
    plain = as_graph(nodes, mag)
    yield plain
    wanted = separations(plain)
    for arrow in sorted(plain.arrows):
        if separations(confounded := Graph(nodes, plain.arrows, plain.bidirected | {arrow})) == wanted:
            yield confounded


def random_pdag(rng, largest=7):
    """A CPDAG, half of the time with background knowledge, and perhaps not closed under Meek's rules."""
    dag = random_graph(rng, 3, largest, most_bidirected=0)
    edges = dict.fromkeys(sorted(dag.arrows), "->")
    needed = {(end, middle) for one, middle, other in unshielded_colliders(edges) for end in (one, other)}
    known = rng.choice([0, 0.3])
    return dag.nodes, {pair: "->" if pair in needed or rng.random() < known else "--" for pair in edges}


def random_mag(rng, largest=6, most_edges=7):
    """Its nodes in causal order, its edges, and the graph that it came from."""
    while True:
        source = random_graph(rng, largest - 1, largest, density=(0.25, 0.5))
        if 2 < len(mag := mag_of(source)) <= most_edges:
            return source.nodes, mag, source
