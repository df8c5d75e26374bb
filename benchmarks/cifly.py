"""The same algorithms on ciflypy, each in its fewest traversals, with graphs and rule tables prepared."""

import ciflypy

from benchmarks.studies import Study


def _table(sets: str, *rules: str) -> ciflypy.Ruletable:
    text = "\n".join(["EDGES --> <--", f"SETS {sets}", "START <-- AT X", "OUTPUT ...", "", *rules, ""])
    return ciflypy.Ruletable(text, table_as_string=True)


CONNECTED = _table("X, Z", "--> | <-- | current in Z", "... | ... | current not in Z")
ANCESTORS = _table("X", "... | <-- | true")
NEAREST = _table("X, Z, A", "--> | <-- | next in A", "... | ... | next in A and current not in Z")
# Up from the outcome through the causal nodes C, and one step more.
CAUSAL_PARENTS = _table("X, C", "... | <-- | current in C")


class Cifly:
    def __init__(self, study: Study) -> None:
        self._study = study
        self.graph = ciflypy.Graph({"-->": study.edges}, CONNECTED)
        self.backdoor = ciflypy.Graph({"-->": study.backdoor_edges}, CONNECTED)
        self._numbers = {f"V{node}": node for node in range(study.size)}
        self._barred = study.forbidden | {study.x}
        self._ends = ciflypy.Sets({"X": [study.x, study.y]}, ANCESTORS)
        self._causal = ciflypy.Sets({"X": [study.y], "C": [*study.causal]}, CAUSAL_PARENTS)

    def given(self, nodes: list[int]) -> ciflypy.Sets:
        return ciflypy.Sets({"X": [self._study.x], "Z": nodes}, CONNECTED)

    def screen(self, sets: list[list[str]]) -> list[bool]:
        verdicts, x, y, numbers = [], self._study.x, self._study.y, self._numbers
        for names in sets:
            nodes = [numbers[name] for name in names]
            allowed = self._barred.isdisjoint(nodes)
            verdicts.append(allowed and y not in ciflypy.reach(self.backdoor, {"X": x, "Z": nodes}, CONNECTED))
        return verdicts

    def minimal_set(self) -> set[int]:
        ancestors = ciflypy.reach(self.backdoor, self._ends, ANCESTORS)
        separator = set(ancestors) - self._barred
        for start in (self._study.y, self._study.x):
            sets = {"X": start, "Z": separator, "A": ancestors}
            separator = separator.intersection(ciflypy.reach(self.backdoor, sets, NEAREST))
        return separator

    def optimal_set(self) -> set[int]:
        return set(ciflypy.reach(self.graph, self._causal, CAUSAL_PARENTS)) - self._barred
