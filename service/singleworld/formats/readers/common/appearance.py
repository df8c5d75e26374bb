"""What a drawing says by its look: dashed lines, titled boxes and the words on its nodes.

A reader reports what it meets, and `settle` weighs it all at the end, so the order in the file does not matter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from singleworld.core.budget import check_time
from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, listed, quoted
from singleworld.formats.readers.common.signs import EdgeLook, Sign, how_to_state, obey, signs_of_node, title_sign
from singleworld.graph import ALL_MARKS, Draft
from singleworld.graph.document import marked, read_document
from singleworld.graph.shapes import EdgeKind
from singleworld.graph.spelling import confusable, spelt_alike

Key = TypeVar("Key")
DASHED = Sign("latent", "its outline is dashed")

_BREAK_TAG = regex(r"<(?:br|/td|/tr|/?p|/?div|/li)\b[^<>]*+>", re.I)
_TAG = regex(r"<style\b[^<>]*+>[^<]*+|<[^<>]*+>", re.I)


def html_text(markup: str) -> str:
    """What a reader of an HTML label sees, on one line."""
    import html  # its table of entities is slow to load

    return " ".join(html.unescape(_TAG.sub("", _BREAK_TAG.sub(" ", markup))).split())


def members(group: Key, contents: Mapping[Key, list[Key]]) -> Iterator[Key]:
    """What a group holds at any depth, but for the groups themselves."""
    pending, seen = [group], {group}
    while pending:
        check_time()
        for key in contents[pending.pop()]:
            if key not in contents:
                yield key
            elif key not in seen:
                seen.add(key)
                pending.append(key)


class Appearance:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._stated: set[tuple[str, str]] = set()  # a node, and a meaning that it has or is denied
        self._taken_at_word: set[str] = set()  # stated `latent` or `measured`, so that their texts say nothing more
        self._hints: defaultdict[str, list[Sign]] = defaultdict(list)
        self._plain: set[tuple[str, str]] = set()
        self._odd: defaultdict[tuple[str, str], set[EdgeLook]] = defaultdict(set)

    @classmethod
    def of_document(cls, document: Mapping[str, object]) -> "Appearance":
        appearance = cls(read_document(document))
        appearance._stated = {(normal(str(name)), mark) for mark in ALL_MARKS for name in marked(document, mark)}
        return appearance

    def state(self, name: str, sign: Sign) -> None:
        obey(self.draft, name := self.draft.node(name), sign)
        self._stated.add((name, sign.meaning))
        if sign.meaning == "latent" and not sign.evidence:
            self._taken_at_word.add(name)

    def suggest(self, name: str, *signs: Sign) -> None:
        self._hints[self.draft.node(name)] += signs

    def group(self, title: str, names: Iterable[str]) -> None:
        if sign := title_sign(title):
            for name in names:
                self.suggest(name, sign)

    def arrow(self, source: str, target: str, look: EdgeLook) -> None:
        """Say how an arrow of the draft is drawn."""
        pair = self.draft.node(source), self.draft.node(target)
        if any(look):
            self._odd[pair].add(look)
        else:
            self._plain.add(pair)

    def settle(self) -> Draft:
        self._suspect_dashed_causes()
        for name, notes in self.draft.nodes.items():
            check_time()
            written = [] if name in self._taken_at_word else signs_of_node(name, notes)
            if written or name in self._hints:
                self._settle_node(name, written)
        for (source, target), looks in self._odd.items():
            check_time()
            if "latent" not in self.draft.nodes[source] and source != target:
                self._settle_arrow(source, target, looks)
        self._compare_labels()
        return self.draft

    def _suspect_dashed_causes(self) -> None:
        """Many draw a latent common cause as an ordinary node whose arrows alone are dashed."""
        dashed = {pair for pair, looks in self._odd.items() if all(look.dashed for look in looks)}
        if dashed and (solid := {end for pair in self._plain | (self._odd.keys() - dashed) for end in pair}):
            for name, count in Counter(source for source, _ in dashed).items():
                if count > 1 and name not in solid:
                    self.suggest(name, Sign("latent", "all its arrows are dashed"))

    def _settle_node(self, name: str, written: list[Sign]) -> None:
        signs = written + self._hints.get(name, [])
        if any(not sign.holds for sign in written):  # "Age (measured)" outweighs how it is drawn
            signs = written + [sign for sign in signs if sign.meaning != "latent"]
        for sign in sorted(signs, key=lambda sign: not sign.sure):
            if not sign.holds or (name, sign.meaning) in self._stated:
                continue
            if not sign.sure:
                meant = "the sample is restricted on it" if sign.meaning == "selected" else "it is adjusted for"
                raise ambiguous(
                    f"{quoted(name)} may be an ordinary variable, but {sign.evidence}, which may say that {meant}. "
                    f"If so, {how_to_state(sign, True)}. If not, {how_to_state(sign, False)}."
                )
            self.state(name, sign)

    def _settle_arrow(self, source: str, target: str, looks: set[EdgeLook]) -> None:
        """An arrow with a hidden common cause beside it is the reading that cannot give a wrong yes."""
        ends = f"{quoted(source)} and {quoted(target)}"
        notes = self.draft.edges.get((source, target, EdgeKind.DIRECTED)) or {}
        if (source, target) not in self._plain and not any(look.confounded for look in looks):
            if not any(look.typed_confounding or (look.dashed and look.labelled_confounding) for look in looks):
                if len(looks) == 1:
                    return
            elif (target, source) in self._plain:
                del self.draft.edges[source, target, EdgeKind.DIRECTED]
            else:
                raise ambiguous(
                    f"The edge between {ends} has one head, but speaks of confounding. If {quoted(source)} is a "
                    "cause, make it a plain arrow. If the two have a hidden common cause, make it bidirected."
                )
        self.draft.edge(
            source, target, EdgeKind.BIDIRECTED, None, None, notes.get("disputed", False), notes.get("dispute")
        )
        self.draft.warn(
            "inferred-confounding",
            f"{ends} were given a hidden common cause as well as an arrow, because an edge between them is dashed "
            "or speaks of confounding. If they have none, join them by one plain arrow.",
        )

    def _compare_labels(self) -> None:
        """Nodes that show one text may be one variable drawn twice, and a path through it would be missed."""
        labelled = {name for name, notes in self.draft.nodes.items() if "label" in notes}
        showing = defaultdict(list)
        for name, notes in self.draft.nodes.items() if labelled else ():
            if text := notes.get("label", name).strip():
                showing[text].append(name)
        alike = [texts for group in spelt_alike(showing) for texts in confusable(group)]
        for names in [*showing.values(), *([name for text in texts for name in showing[text]] for texts in alike)]:
            if len(names) > 1 and labelled.intersection(names):
                said = f"{listed(names)} show the same text. If they are one variable, give them one id."
                if not self.draft.declared.issuperset(names):
                    raise ambiguous(f"{said} If not, list each on a line of its own.")
                self.draft.warn("same-label", said)
