"""Reading how a request names the nodes of a SWIG: `Y`, `a`, `Y(a1,a2)` or `Y(A=1,M=m)`."""

from msgspec import field

from singleworld.causal.swig import history_of
from singleworld.core.budget import check_time
from singleworld.core.lazy import lazy
from singleworld.core.names import LONGEST_NAME, unknown_variable
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import Struct
from singleworld.graph import CompiledGraph
from singleworld.graph.indices import reference
from singleworld.graph.nodes import EVERYTHING, Node, Nodes, gather, has


class Reference(Struct, frozen=True):
    text: str
    node: Node
    fixed: bool = False
    label: dict[Node, str] = field(default_factory=dict)  # a value for each treatment; "" is its own symbol

    @property
    def mentions(self) -> Nodes:
        return gather([self.node] if self.fixed else self.label)


class References:
    def __init__(self, graph: CompiledGraph, treatments: Nodes) -> None:
        """`treatments`, where stated, settle which of `Ab` and `AB` is meant by `ab`."""
        self._graph = graph
        self._treatments = treatments

    @lazy
    def _by_lower_case(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for node, name in enumerate(self._graph.names):
            found.setdefault(name.lower(), []).append(node)
        return found

    def each(self, text: str, where: str) -> list[str]:
        """A series stands for its members."""
        return self._graph.meant(text, where) if reference(text)[0] in self._graph.series else [text]

    def read(self, text: str, where: str) -> Reference:
        numbers = self._graph.numbers
        if text in numbers:
            return Reference(text, numbers[text])
        if (half := self._fixed_half(text)) is not None:
            return Reference(text, half, fixed=True)
        # A name may hold brackets itself, so the longest one that leaves a label is taken.
        for bracket in reversed(range(min(len(text), LONGEST_NAME + 1)) if text.endswith(")") else ()):
            if text[bracket] == "(" and (node := self._variable(text[:bracket])) is not None:
                return Reference(text, node, label=self._label(text[bracket + 1 : -1], text))
        raise unknown_variable(text.partition("(")[0] or text, self._graph.names, where)

    def _variable(self, name: str) -> Node | None:
        return self._graph.numbers.get(name, self._graph.numbers.get(name.strip()))

    def _fixed_half(self, text: str) -> Node | None:
        stem = text
        while stem.endswith("*") and len(text) - len(stem) < LONGEST_NAME:
            stem = stem[:-1]
            if stem in self._graph.numbers and has(self._treatments or EVERYTHING, self._graph.numbers[stem]):
                return self._graph.numbers[stem]
        if stem in self._graph.numbers and stem != text:
            return self._graph.numbers[stem]
        halves = self._by_lower_case.get(text, [])
        if len(halves) > 1:
            stated = [node for node in halves if has(self._treatments, node)]
            if len(stated) != 1 or text in self._graph.numbers:
                starred = [self._graph.names[node] + "*" for node in halves]
                raise invalid(
                    f"{quoted(text)} could be the fixed half of several variables. They are {listed(starred)}."
                )
            return stated[0]
        return halves[0] if halves else None

    def _label(self, inside: str, text: str) -> dict[Node, str]:
        label: dict[Node, str] = {}
        pieces: list[str] = []
        for piece in inside.split(","):  # a name may hold commas too
            check_time()
            pieces.append(piece)
            if settings := self._settings(",".join(pieces)):
                if any(label.setdefault(node, value) != value for node, value in settings):
                    raise invalid(f"{quoted(text)} sets one treatment to two values. Give it one.")
                pieces = []
            elif sum(map(len, pieces)) + len(pieces) > 2 * LONGEST_NAME:
                break
        if pieces:
            name = pieces[0].partition("=")[0].strip()
            if name in self._graph.numbers:
                raise invalid(f"In {quoted(text)}, {quoted(name)} needs a value: write {quoted(name + '=1')}.")
            raise unknown_variable(name, self._graph.names, f"The label of {quoted(text)}")
        return label

    def _settings(self, item: str) -> list[tuple[Node, str]]:
        """Of one treatment, or of several members of a series: `ā_4`, or `a_2..a_7`."""
        if setting := self._setting(item):
            return [setting]
        start, dots, end = item.strip().rpartition("..")
        last = self._fixed_half(end) if dots else self._histories.get(end)
        if last is None or (timed := self._graph.series.get(self._graph.series_of(last))) is None:
            return []
        nodes = [self._graph.numbers[name] for name in timed.values()]
        first = self._fixed_half(start) if dots else nodes[0]
        return (
            [(node, "") for node in nodes[nodes.index(first) : nodes.index(last) + 1]]
            if first is not None and first in nodes
            else []
        )

    @lazy
    def _histories(self) -> dict[str, Node]:
        names = [name for timed in self._graph.series.values() for name in timed.values()]
        halves = {half: name for name in names for half in (name.lower(), f"{name}*")}
        return {history_of(half): self._graph.numbers[name] for half, name in halves.items()}

    def _setting(self, item: str) -> tuple[Node, str] | None:
        for written in (item, item.strip()):
            if (half := self._fixed_half(written)) is not None:
                return half, ""
        name, _, value = item.rpartition("=")
        if (node := self._variable(name)) is not None and (value := value.strip()):
            variable = self._graph.names[node]
            return node, "" if value in (variable.lower(), variable + "*") else value
        stem = item.strip().rstrip("'′")
        if stem != item.strip() and (half := self._fixed_half(stem)) is not None:
            return half, item.strip()
        return None
