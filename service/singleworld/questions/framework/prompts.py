"""How a page asks a question: its topic, and each field's label and control. None of it enters the API's reference."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypeVar

from marshmallow.fields import Field

from singleworld.core.shapes import Struct
from singleworld.graph import CompiledGraph


class Topic(StrEnum):
    ADJUSTING = "What should I adjust for?"
    IDENTIFYING = "Can the effect be learned at all?"
    OVER_TIME = "Treatment over time"
    DOUBTING = "What if the graph is wrong?"
    DATA = "Data and numbers"
    READING = "Read the graph"
    OTHER = "Other questions"


# What a box holds. A `level` is a number or a label, a `formula` is text that names variables, and a `node` is a
# variable or a potential outcome.
Holds: TypeAlias = Literal["text", "number", "level", "formula", "variable", "node", "arrow"]


class Box(Struct, frozen=True):
    holds: Holds = "text"
    hint: str = ""  # shown while it is empty


class Chips(Struct, frozen=True):
    """A list, added to one item at a time."""

    holds: Holds = "variable"
    hint: str = "Add a variable"
    ordered: bool = False


class Menu(Struct, frozen=True):
    options: Mapping[Any, str]  # the words for each value; the value None leaves the field out

    @property
    def optional(self) -> "Menu":
        return Menu({None: "Not stated", **self.options})


class Tick(Struct, frozen=True):
    pass


class File(Struct, frozen=True):
    pass


class Column(Struct, frozen=True):
    """One of the data file's headings."""

    unsaid: str = "Not stated"
    may_be_none: bool = False


class Rows(Struct, frozen=True):
    """A list of things that are each called a `noun`. There are just `count` of them, if that is given."""

    noun: str
    item: "Control"
    count: int | None = None


class Record(Struct, frozen=True):
    parts: Mapping[str, tuple[str, "Control"]]  # the label and control of each key


class Entries(Struct, frozen=True):
    """A value for each of some variables. Those that `listed` names, each with a hint, have a row from the start."""

    value: "Control"
    listed: Callable[[CompiledGraph], Mapping[str, str]] | None = None


class Either(Struct, frozen=True):
    """Ways to give one value, which differ in its shape. The way None leaves the field out."""

    ways: Mapping[str, "Control | None"]


Control: TypeAlias = Box | Chips | Menu | Tick | File | Column | Rows | Record | Entries | Either
Condition: TypeAlias = Callable[[CompiledGraph, Mapping[str, Any]], object]
AnyField = TypeVar("AnyField", bound=Field[Any])


def always(*_: object) -> bool:
    return True


def never(*_: object) -> bool:
    return False


def marked(*marks: str) -> Condition:
    """Whether the request, or else the graph, gives any variable one of these marks."""
    return lambda graph, fields: any(fields.get(mark, graph.marks[mark]) for mark in marks)


def over_time(graph: CompiledGraph, fields: Mapping[str, Any]) -> bool:
    return bool(graph.series or marked("censoring", "competing")(graph, fields) or fields.get("verdict"))


def chosen(key: str, *values: object) -> Condition:
    return lambda _, fields: fields.get(key) in values


def marked_treatments(graph: CompiledGraph) -> dict[str, str]:
    return dict.fromkeys(graph.series_among(graph.numbers[name] for name in graph.marks["treatments"]), "")


class Prompt(Struct, frozen=True):
    label: str
    help: str = ""
    control: Control | None = None  # by default, what the field's type suggests
    first: Condition = always  # whether it stands before "More"
    when: Condition = always  # whether it bears on the study; a field with a value is shown anyway


def prompted(
    declared: AnyField,
    label: str,
    help: str = "",
    control: Control | None = None,
    first: Condition = always,
    when: Condition = always,
) -> AnyField:
    """The field, with the words and the control by which a page asks for it."""
    vars(declared)["prompt"] = Prompt(label, help, control, first, when)
    return declared


def searched(control: Control) -> Either:
    """For a field whose absence asks for a search, which an empty list does not."""
    return Either({"Search for them": None, "Exactly these": control})
