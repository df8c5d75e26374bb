"""What the classes and styles of a Mermaid flowchart say of its nodes and links."""

import re
from collections import defaultdict

from singleworld.core.patterns import regex
from singleworld.formats.readers.common.appearance import DASHED, Appearance
from singleworld.formats.readers.common.signs import class_sign

_STATEMENT = regex(r"(style|classDef|class|linkStyle)\s++([^\s,]++(?:\s*+,\s*+[^\s,]++)*+)\s*+(.*)", re.S)
_DASH_ARRAY = regex(r"stroke-dasharray\s*+:\s*+([^,;]*+)", re.I)


class Styles:
    def __init__(self) -> None:
        self.classes: defaultdict[str, list[str]] = defaultdict(list)  # by the id of a node, subgraph or link
        self._dashed: dict[tuple[str, str], bool] = {}  # by the keyword that styled it, and its id or number

    def read(self, statement: str) -> None:
        if not (found := _STATEMENT.match(statement)):
            return
        keyword, subjects, rest = found.groups()
        dashes = _DASH_ARRAY.search(rest)
        for subject in map(str.strip, subjects.split(",")):
            if keyword == "class":
                self.classes[subject] += rest.partition("%%")[0].replace(",", " ").split()
            elif dashes:
                self._dashed[keyword, subject] = bool(re.search("[1-9]", dashes[1]))

    def report(self, appearance: Appearance, key: str, name: str) -> None:
        for sign in filter(None, map(class_sign, self.classes[key])):
            appearance.state(name, sign)
        if self._dashed.get(("style", key), self._dashed_by_class(key, "default")):
            appearance.suggest(name, DASHED)

    def dashes_link(self, number: int, key: str) -> bool:
        return self._dashed.get(("linkStyle", str(number)), self._dashed_by_class(key))

    def _dashed_by_class(self, key: str, *more: str) -> bool:
        return any(self._dashed.get(("classDef", name)) for name in (*self.classes[key], *more))
