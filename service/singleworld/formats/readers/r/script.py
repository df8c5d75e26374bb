"""Following an R script from top to bottom, as far as it concerns graphs.

R passes by value, so only an assignment changes a graph. Whatever cannot be followed leaves a doubt on the graphs
that it may touch, and on no others.
"""

import re
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace

from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.formats.readers import dagify, lavaan
from singleworld.formats.readers.finding.wrapping import is_bare
from singleworld.formats.readers.r import ADJUSTERS, MAKERS, SETTERS, Code, functions, may_hold_graph
from singleworld.formats.readers.r.constants import Constants
from singleworld.formats.readers.r.hints import Hint, hints_in
from singleworld.formats.readers.r.parser import Broken, Node, statements
from singleworld.formats.readers.r.tokens import Text, literal
from singleworld.formats.readers.r.values import Change, Doubt, Graph, Value, Vector, items, strings, unreadable
from singleworld.formats.readers.r.variables import Variables, variable

_PARTS = SETTERS | {"coordinates": "coords", "label": "labels"}
_STATUSES = {"exposure": "exposures", "outcome": "outcomes", "latent": "latents", "adjustedNode": "adjustedNodes"}
_GRAPH_KEYS = ("x", "model", "diagram", "string", ".tdy_dag", ".dag", ".dagitty")
_GRAPH_TEXT = regex(r"->|[→←↔]|\b(?:dag|digraph)\s*+\{|\b(?:" + "|".join([*SETTERS, *ADJUSTERS]) + r")\s*+\(")


class Script:
    def __init__(self, text: str, code: list[Code]) -> None:
        self.variables = Variables()
        self.strings: dict[int, Graph] = {}  # graphs in strings that no function has made a graph of, by offset
        # The sets that a graph is adjusted for in passing, by its offset and its variable.
        self.tries: defaultdict[tuple[int, str], list[Change]] = defaultdict(list)
        self.hints: defaultdict[int, list[Hint]] = defaultdict(list)  # by the offset of their graph
        self.stray: Doubt | None = None  # what looks like a part of a graph, and belongs to none
        self._constants = Constants(len(text))
        self._target = ""  # the name that is being assigned to, which a graph inside a plot is known by
        for start, end, runs in code:
            stray = self.stray
            with nullcontext() if runs else self.variables.branch(start):
                for statement in statements(text, start, end):
                    if isinstance(statement, Broken):
                        self._pass_over(statement)
                    else:
                        self._discard(self._value(statement))
            self.stray = self.stray if runs else stray
        self.variables.close()

    def _pass_over(self, broken: Broken) -> None:
        code = re.sub("#.*", "", broken.text)
        named = [word for word in dict.fromkeys(re.findall(r"[\w.]++", code)) if word in self.variables]
        doubt = Doubt(broken.message, broken.offset)
        for name in named:
            if isinstance(graph := self.variables.get(name), Graph):
                self.variables.update(name, replace(graph, doubt=graph.doubt or doubt), broken.offset)
            else:
                self._unsettle(name, broken.offset)
        if may_hold_graph(code):
            self.variables.graphs.append(Graph(broken.offset, None, doubt=doubt))
        elif not named and _GRAPH_TEXT.search(code):
            self.stray = self.stray or doubt

    def _value(self, node: Node) -> Value:
        if node.kind == "string":
            return literal(node.text, node.offset)
        if (name := variable(node)) and name in self.variables:
            return self.variables.get(name)
        if node.kind != "call":
            return self._constants.atom(node)
        if _is_inner_graph(node):
            return self._value(node.operands[0])
        if node.calls("<-", "<<-") and len(node.arguments) == 2:
            return self._assignment(node)
        if node.calls("function", "~") and node.arguments:
            with self.variables.function():
                self._discard(self._value(node.operands[-1]))
            return node if node.text == "~" else None
        if node.calls("{"):
            for statement in node.operands[:-1]:
                self._discard(self._value(statement))
            return self._value(node.operands[-1]) if node.arguments else None
        return self._call(node)

    def _call(self, call: Node) -> Value:
        values = [self._argument(call, node) for node in call.operands]
        arguments = Vector(tuple(zip((key for key, _ in call.arguments), values, strict=True)))
        subject = functions.argument(call, 0, *_GRAPH_KEYS)
        first = next((value for node, value in zip(call.operands, values, strict=True) if node is subject), None)
        if call.text == "dagify":
            return dagify.graph(call, values)
        if call.text in MAKERS and subject:
            return self._made(call, subject, first)
        if call.text == "dag" and (texts := strings(arguments)) and _GRAPH_TEXT.search(texts[0].value):
            return Graph(call.offset, self._constants.pasted(texts, "; ", "dag {", "}"), "dagitty")
        if call.text == "do.call" and subject and "dagify" in subject.text:
            return unreadable("`do.call()` makes this graph", call.offset)
        if call.text in (*ADJUSTERS, "setVariableStatus") and subject:
            return self._restated(call, self._as_graph(subject, first), arguments)
        if (constant := self._constants.call(call.text, arguments)) is not None:
            if isinstance(constant, Text):
                self._use_up(*values)
            return constant
        if functions.keeps(call):
            if isinstance(first, Graph):
                self.hints[first.offset] += hints_in(call, values)
            self._discard(Vector(tuple(item for item in arguments.items if item[1] is not first)))
            return first
        if functions.analyses(call) and subject and (isinstance(first, Text) or variable(subject) in self.variables):
            arguments = Vector((("", self._as_graph(subject, first)),))
        if functions.runs_other_code(call) and not self.variables.in_function:
            self.variables.unsettle_all(call.offset)
        if call.text == "assign" and isinstance(first, Text):
            self.variables.expose(first.value, call.offset)
        return self._unknown_call(call, arguments)

    def _argument(self, call: Node, node: Node) -> Value:
        """A function decides whether its arguments are run."""
        if node.kind != "call" or functions.keeps(call):
            return self._value(node)
        with self.variables.branch(call.offset):
            return self._value(node)

    def _unknown_call(self, call: Node, arguments: Vector) -> Value:
        graphs = [value for _, value in arguments.items if isinstance(value, Graph)]
        if not graphs or functions.only_looks(call) or call.text == "if":
            self._discard(arguments)
            return None
        result = graphs[0].doubted(f"{quoted(call.text + '()')} may change the graph", call.offset)
        self._discard(Vector(tuple(item for item in arguments.items if graphs[0].holder or item[1] is not graphs[0])))
        return replace(result, opaque=bool(result.holder))

    def _made(self, call: Node, subject: Node, source: Value) -> Value:
        if isinstance(source, Graph):
            return source
        if not (texts := strings(source)) or (len(texts) > 1 and MAKERS[call.text] != "lavaan"):
            if self.variables.in_function and not any(node.kind == "string" for node in subject.walk()):
                return None  # it makes a graph of whatever it is given
            return unreadable(f"the text for `{call.text}()` is put together by code", call.offset)
        self._use_up(source)
        text, name = texts[0] if len(texts) == 1 else self._constants.pasted(texts, "\n"), variable(subject)
        return Graph(texts[-1].starts[0], text, MAKERS[call.text], aliases=(name,) if name else ())

    def _use_up(self, *values: Value) -> None:
        for value in values:
            for text in strings(value) or ():
                self.strings.pop(text.starts[0], None)

    def _as_graph(self, node: Node, value: Value) -> Graph | None:
        """What the script treats as a graph is one, even if it cannot be read."""
        if isinstance(value, Graph):
            return value
        if isinstance(value, Text):
            self._use_up(value)
            graph = Graph(value.starts[0], value)
        elif self.variables.in_function:
            return None
        else:
            graph = unreadable("this graph is made by code or comes from another file", node.offset)
        if (name := variable(node)) is None:
            return graph
        self.variables.update(name, graph, node.offset)
        return replace(graph, holder=name)

    def _restated(self, call: Node, graph: Graph | None, arguments: Vector) -> Value:
        """`control_for(g, "L")` or `setVariableStatus(g, "latent", "U")`."""
        named = dict(arguments.items)
        rest = [value for key, value in arguments.items if not key][not named.keys() & set(_GRAPH_KEYS) :]
        setter = "adjustedNodes"
        if call.text == "setVariableStatus":
            status = named["status"] if "status" in named else rest.pop(0) if rest else None
            setter = _STATUSES.get(status.value, "") if isinstance(status, Text) else ""
        given = [named[key] for key in ("var", "value") if key in named] + rest
        if graph and not setter:
            return graph.doubted("the status that this sets is not written out", call.offset)
        if graph and given and (call.text != "ggdag_adjust" or given[0] != Vector()):
            graph = graph.changed(SETTERS[setter], Change(given[0], f"`{call.text}()`", call.offset))
        return self._discard(graph) if call.text == "ggdag_adjust" else graph

    def _discard(self, value: Value) -> Value:
        """A value that is not kept may still be a graph of the file, or say what one is adjusted for."""
        if isinstance(value, Vector):
            for _, item in value.items:
                self._discard(item)
        elif isinstance(value, Graph) and not value.holder:
            self.variables.graphs.append(replace(value, holder=self._target))
        elif isinstance(value, Graph) and (tried := value.changes.get("adjust")):
            kept = self.variables.get(value.holder)
            if isinstance(kept, Graph) and tried is not kept.changes.get("adjust"):
                self.tries[kept.offset, kept.holder].append(tried)
        return None

    def _assignment(self, node: Node) -> Value:
        target, expression = node.operands
        name = literal(target.text, 0).value if target.kind == "string" else variable(target)
        if expression.kind == "name" and expression.offset < target.offset and expression.text not in self.variables:
            message = "this arrow is outside the graph. Move it inside, or remove it."
            self.stray = self.stray or Doubt(message, node.offset)
        outer, self._target = self._target, name or ""
        value = self._value(expression)
        self._target = outer
        if node.text == "<<-" and self.variables.in_function:
            self.variables.expose(_root(target), node.offset)
            return self._discard(value)
        if name is None or isinstance(self.variables.get(name.rpartition("$")[0]), Graph):
            self._set_part(target, expression, value)
            return None
        self._bind(name, expression, value)
        return self.variables.get(name)

    def _bind(self, name: str, expression: Node, value: Value) -> None:
        if isinstance(value, Graph) and value.holder == name:
            self.variables.update(name, replace(value, opaque=False), expression.offset)
            return
        if isinstance(value, Graph) and value.opaque:
            value = None
        if value is None and not functions.only_looks(expression) and _mentions(expression, name):
            self._unsettle(name, expression.offset)
        if isinstance(value, Text) and value.starts[0] >= expression.offset:
            graph_format = "lavaan" if lavaan.recognises(value.value) else None
            if graph_format or is_bare(value.value):
                self.strings[value.starts[0]] = Graph(value.starts[0], value, graph_format, holder=name)
        self.variables.set(name, value)

    def _set_part(self, target: Node, expression: Node, value: Value) -> None:
        """`latents(g) <- …`, and any other assignment to a part of a variable."""
        owner = target.operands[0] if target.arguments else target
        if _is_inner_graph(owner) and variable(owner) not in self.variables:
            owner = owner.operands[0]
        name, part = variable(owner), _PARTS.get(target.text)
        graph = self._value(owner) if name and part else None
        if name and target.text in SETTERS:
            if not isinstance(graph, Graph) and "$" in name:  # it may be another name for an item of the list
                self._unsettle(_root(owner), target.offset)
            graph = self._as_graph(owner, graph)
        if name and part and isinstance(graph, Graph):
            change = Change(value, f"`{target.text}()`", target.offset)
            if expression.calls("c", "union") and (rest := _besides(target, expression, value)) is not None:
                earlier = graph.changes.get(part, Change(Vector(), "", 0, adds=True))
                both = self._constants.call("c", Vector((("", earlier.value), ("", rest))))
                change = change._replace(value=both, adds=earlier.adds)
            self.variables.update(name, graph.changed(part, change), target.offset)
            return
        self._discard(value)
        if target.text not in ("coordinates", "label") and not _is_drawing_data(target):
            self._unsettle(_root(target), target.offset)

    def _unsettle(self, name: str, offset: int) -> None:
        text = self.variables.get(name)
        if isinstance(text, Text) and (graph := self.strings.get(text.starts[0])):
            self.strings[graph.offset] = graph.doubted(f"this may change {quoted(name)}", offset)
        self.variables.unsettle(name, offset)


def _root(target: Node) -> str:
    while target.arguments:
        target = target.operands[0]
    return target.text


def _mentions(expression: Node, name: str) -> bool:
    return any(node.kind == "name" and node.text == name for node in expression.walk())


def _is_inner_graph(node: Node) -> bool:
    """`tidy$dag`, the graph inside ggdag's tidy form."""
    return node.calls("$") and [key.text for key in node.operands[1:]] == ["dag"]


def _is_drawing_data(target: Node) -> bool:
    """As in `tidy$data$colour <- …`."""
    keys = {node.operands[1].text for node in target.walk() if node.calls("$") and len(node.arguments) == 2}
    return "data" in keys and not keys & {"name", "to", "direction"}


def _besides(target: Node, expression: Node, value: Value) -> Vector | None:
    """Of `c(latents(g), "U")`, the names that are added."""
    same = [node.calls(target.text) and _root(node) == _root(target) for node in expression.operands]
    known = tuple(item for item in items(value) if item[1] is not None)
    return Vector(known) if any(same) and len(items(value)) - len(known) == sum(same) else None
