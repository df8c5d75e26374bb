"""GraphML, as networkx, igraph and yEd write it.

networkx's reader drops yEd's arrowheads, which decide what an edge means, and invents undeclared nodes.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.formats.readers.common.signs import draws_dashes
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.node_link import Attributes, drawn_direction, drawn_text, read_parts
from singleworld.graph import Draft

_PROLOG = r"(?s)(?:\s++|<\?.*?\?>|<!--.*?-->)*+"
_START = regex(_PROLOG + r"<(?:!DOCTYPE|(?:\w+:)?graphml)\b")
_DOCTYPE = regex(_PROLOG + "<!DOCTYPE")
_SERIAL_ID = regex(r"n?\d+(?:::n\d+)*")
_CHILDREN = {"graph": ("node", "edge"), "node": ("graph", "port"), "edge": ()}


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Draft:
    root = _parse(text)
    graphs = root.findall("graph")
    if root.tag != "graphml" or len(graphs) != 1 or any(child.tag in ("node", "edge") for child in root):
        raise invalid("GraphML must be a `<graphml>` element with exactly one `<graph>`, which holds everything.")
    keys = _Keys(root)
    parts = list(_walk(graphs[0]))
    nodes = [(node, keys.attributes(node)) for node, _ in parts if node.tag == "node"]
    naming = _naming_attribute(nodes)
    return read_parts(
        (_node(node, attributes, naming) for node, attributes in nodes),
        (_edge(edge, keys.attributes(edge), directed) for edge, directed in parts if edge.tag == "edge"),
        keys.attributes(graphs[0]),
    )


def _parse(text: str) -> Element:
    if _DOCTYPE.match(text):
        raise invalid("The XML has a `<!DOCTYPE>`. DTDs and entities are not read: remove it, and send plain GraphML.")
    body = text.lstrip()
    try:
        root = fromstring(body)  # given text, expat ignores the declared encoding
    except ParseError as error:
        line, column = error.position
        line += text.count("\n", 0, len(text) - len(body))
        raise syntax_error(f"this is not valid XML: {ErrorString(error.code)}.", line, column + 1) from None
    for element in root.iter():
        if "yfiles-common/2" in element.tag or "yfiles-common/3" in element.tag:
            raise invalid("The GraphML of yEd Live is not supported. Open it in the desktop yEd, and save it there.")
        element.tag = element.tag.rpartition("}")[2]
    return root


class _Keys:
    """The declared attributes."""

    def __init__(self, root: Element) -> None:
        self._names: dict[str, str] = {}
        self._defaults: dict[str, Attributes] = {tag: {} for tag in _CHILDREN}
        for key in root.findall("key"):
            name = self._names[key.get("id", "")] = key.get("attr.name", key.get("id", ""))
            for tag, defaults in self._defaults.items():
                if key.get("for", "all") in (tag, "all") and (default := key.findtext("default", "").strip()):
                    defaults[name] = default

    def attributes(self, element: Element) -> Attributes:
        check_time()
        found = dict(self._defaults[element.tag])
        for data in element.findall("data"):
            if value := (data.text or "").strip():
                key = data.get("key", "")
                found[self._names.get(key, key)] = value
        return found


def _walk(graph: Element) -> Iterator[tuple[Element, bool]]:
    """Every element of the structure, groups opened, with whether edges are directed there."""
    stack = [(graph, False)]
    while stack:
        check_time()
        element, directed = stack.pop()
        if "edgedefault" in element.attrib:
            directed = element.get("edgedefault") == "directed"
        yield element, directed
        for child in reversed(element):
            if child.tag not in ("data", "desc", *_CHILDREN[element.tag]):
                raise invalid(
                    f"GraphML's {quoted(child.tag)} in a `{element.tag}` is not supported. "
                    "Use nodes, and edges that each join two of them."
                )
            if child.tag in _CHILDREN:
                stack.append((child, directed))


def _is_group(node: Element) -> bool:
    return node.find("graph") is not None or "yfiles.foldertype" in node.attrib


def _naming_attribute(nodes: list[tuple[Element, Attributes]]) -> str:
    """networkx's ids are the names. igraph numbers its nodes, and keeps their names in an attribute."""
    variables = {node.get("id", ""): attributes for node, attributes in nodes if not _is_group(node)}
    if all(map(_SERIAL_ID.fullmatch, variables)):
        for key in ("name", "label") if "n0" in variables else ("name",):
            if all(key in attributes for attributes in variables.values()):
                return key
    return ""


def _drawn_labels(element: Element, tag: str) -> list[str]:
    texts = (" ".join(drawn_text(label.text or "").split()) for label in element.iterfind(f"data//{tag}"))
    return list(filter(None, texts))


def _dashes(element: Element, tag: str) -> Attributes:
    line = element.find(f"data/*/{tag}")
    return {"dashed": True} if line is not None and draws_dashes(tag, line.get("type")) else {}


def _node(node: Element, attributes: Attributes, naming: str) -> tuple[str, str | None, Attributes]:
    if not (identifier := node.get("id")):
        raise invalid("A GraphML node has no `id`. Give it one, for edges to refer to.")
    if _is_group(node):
        titles = _drawn_labels(node, "NodeLabel") + [attributes.get(key, "") for key in ("name", "label")]
        contents = [inner.get("id") for inner in node.iterfind("graph/node")]
        return identifier, None, {"titles": [identifier, *titles], "contents": contents}
    name, *more = _drawn_labels(node, "NodeLabel") or [attributes.pop(naming, identifier)]
    drawn: Attributes = {"label": " ".join(more)} if more else {}
    if (box := node.find("data/*/Geometry")) is not None:
        drawn["pos"] = [_middle(box, "x", "width"), _middle(box, "y", "height")]
    return identifier, name, drawn | _dashes(node, "BorderStyle") | attributes


def _middle(box: Element, start: str, size: str) -> float:
    try:
        return float(box.get(start, 0)) + float(box.get(size, 0)) / 2
    except ValueError:
        raise invalid(f"The `{start}` and `{size}` of a node's `Geometry` must be numbers.") from None


def _edge(edge: Element, attributes: Attributes, directed: bool) -> tuple[str, str, Attributes]:
    source, target = edge.get("source"), edge.get("target")
    if not (source and target):
        raise invalid("A GraphML edge needs both `source` and `target`.")
    if labels := _drawn_labels(edge, "EdgeLabel"):
        attributes.setdefault("label", " ".join(labels))
    if (arrows := edge.find("data/*/Arrows")) is not None:
        attributes["dir"] = drawn_direction(arrows.get("source", "none"), arrows.get("target", "none"))
    elif edge.get("directed", "true" if directed else "false") not in ("true", "1"):
        attributes["directed"] = False
    return source, target, attributes | _dashes(edge, "LineStyle")
