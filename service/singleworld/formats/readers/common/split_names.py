"""Telling `blood pressure -> A`, a name that lacks its quotes, from two statements on one line.

In dagitty's language and in DOT a space ends a statement, and people use that: `dag { L -> A A -> Y }`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.graph import Draft
from singleworld.graph.shapes import IS_ARROW

_SYMBOLS = regex(r"(?:[^\W\d](?:[0-9']*+|_?[0-9]++|_\w|[_^]\{.*?\})(?: |$)){2}|[0-9]++ [0-9]++")


class Join(NamedTuple):
    """Two bare words side by side: the end of one statement and the start of the next."""

    earlier: str
    place: re.Match[str]  # of the later word
    earlier_alone: bool  # it is the whole of its statement
    later_alone: bool

    @property
    def later(self) -> str:
        return self.place[1]

    @property
    def name(self) -> str:
        return f"{self.earlier} {self.later}"

    @property
    def is_wide(self) -> bool:
        """Two spaces or a tab between two edges are there to part them."""
        return not (self.earlier_alone or self.later_alone) and self.place[0].startswith(("  ", "\t", " \t"))


class Joins:
    def __init__(self) -> None:
        self.separated = False  # whether the writer ends edges with `;` or a new line
        self._joins: list[Join] = []
        self._listed: list[Join] = []

    def add(self, joins: list[Join], is_list: bool) -> None:
        """In a list such as `{age sex}`, words are meant to stand side by side."""
        for join in joins:
            (self._listed if is_list and join.earlier_alone and join.later_alone else self._joins).append(join)

    def split_name(self, draft: Draft, tokens: Iterable[str], wrapped: bool) -> Join | None:
        """The first join that could well be one name. Outside `dag { }`, no tool's rule says that it is two."""
        everywhere = self._joins + self._listed
        if known := next((join for join in everywhere if join.name in draft.nodes), None):
            return known
        if not self._joins:
            return None
        uses, pairs = Counter(tokens), Counter(join.name for join in everywhere)
        leading = Counter(join.earlier for join in everywhere)
        trailing = Counter(join.later for join in everywhere)
        separated = self.separated or not wrapped
        between_edges = []
        for join in self._joins:
            alone = join.earlier_alone + join.later_alone
            if (alone == 1 and separated and join.earlier != join.later) or (alone and not wrapped):
                return join
            if join.earlier == join.later or join.is_wide or _SYMBOLS.fullmatch(join.name):
                continue
            # A word that is never seen without a neighbour may be no name of its own. Where spaces part all the
            # statements every word has neighbours, so it takes the same one each time.
            counts = (leading[join.earlier], trailing[join.later]) if separated else (pairs[join.name],) * 2
            bound = (counts[0] == uses[join.earlier], counts[1] == uses[join.later])
            if any(bound) and (alone or separated):
                return join
            if all(bound):
                between_edges.append(join)
        return _first_without_loop(between_edges, draft) if between_edges else None


def _first_without_loop(joins: list[Join], draft: Draft) -> Join | None:
    """As one name, `cancer age` would make a cycle of `dag { smoking -> cancer age -> smoking }`."""
    import networkx as nx  # slow to import, and seldom needed

    graph = nx.DiGraph(edge[:2] for edge in draft.edges if IS_ARROW[edge[2]])
    graph.add_nodes_from(draft.nodes)
    for join in joins:
        check_time()
        earlier, later = normal(join.earlier), normal(join.later)
        if not (nx.has_path(graph, earlier, later) or nx.has_path(graph, later, earlier)):
            return join
    return None
