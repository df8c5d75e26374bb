"""The API's terms in a message, as a page or a report writes them.

A message cites a question as `target-trial`, a field as `population_data`, a field with a value as `target: selected`,
and a value as JSON. That is all there is to the notation, so it survives a cache or a store. The words come from the
declarations, and the sentence around a term is never touched.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

import orjson
from marshmallow.fields import Field

from singleworld.core.patterns import regex
from singleworld.core.shapes import Struct
from singleworld.core.validation import instance
from singleworld.formats.markup import in_print
from singleworld.formats.prose import Code, Span, sentence
from singleworld.graph import CompiledGraph
from singleworld.questions import QUESTIONS, question_named
from singleworld.questions.framework.prompts import Column, Menu, Prompt

_FIELD = regex(r'"?(?P<key>[a-z_]+)"?(?:[.\[](?P<place>\d+)\]?)?(?:\.(?P<part>[^:]+))?(?:: (?P<value>.+))?')
_EMPTY = ("[]", "{}", '""')
_MARKS = {
    "selected": "selection",
    "missing": "missing values",
    "censoring": "loss to follow-up",
    "competing": "a competing event",
}


class Asking(Struct, frozen=True):
    """A question, and what to set in it."""

    words: str
    question: str
    fields: Mapping[str, object]


class Unmarking(Struct, frozen=True):
    words: str
    mark: str


def said(message: str, graph: CompiledGraph, question: str) -> list[Span]:
    """Where nothing can be pressed."""
    return [it.words if isinstance(it, Asking | Unmarking) else it for it in terms(message, graph, question)]


def said_in_print(message: str, graph: CompiledGraph, question: str) -> list[Span]:
    return in_print(said(message, graph, question))


def terms(message: str, graph: CompiledGraph, question: str) -> Iterator[Span | Asking | Unmarking]:
    """A field belongs to the question that was last cited, or else to the one that was asked."""
    cited = question
    for span in sentence(message):
        if not isinstance(span, Code) or span.text in graph.numbers or span.text in graph.series:
            yield span
        elif span.text in QUESTIONS and span.text not in _fields(question):
            cited = span.text
            yield Asking(f"“{title_of(cited)}”", cited, {})
        elif (found := _FIELD.fullmatch(span.text)) and (owner := _owner(found, cited, question)):
            yield from _field(found, owner, is_asked=owner in (cited, question))
        else:
            yield _value(span)


def title_of(question: str) -> str:
    declared = question_named(question)
    return declared.title or declared.summary


def prompt_of(question: str, key: str) -> Prompt:
    declared = vars(_fields(question)[key]) if key in _fields(question) else {}
    prompt: Prompt = declared.get("prompt") or Prompt(key.replace("_", " ").capitalize())
    return prompt


def in_words(value: object, prompt: Prompt | None = None) -> str:
    """A field's value, with no JSON."""
    if prompt and isinstance(prompt.control, Menu) and isinstance(value, str | int):
        return prompt.control.options.get(value, str(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_item(it)}" for key, it in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_item, value)) or "none"
    return "none" if value is None else str(value)


def _item(value: object) -> str:
    return f"({in_words(value)})" if isinstance(value, list | dict) else in_words(value)


def _fields(question: str) -> Mapping[str, Field[object]]:
    return instance(QUESTIONS[question].request).fields if question in QUESTIONS else {}


def _owner(found: re.Match[str], *likely: str) -> str | None:
    """A plain word may be the user's own, so it is not looked for in other questions."""
    others = QUESTIONS if found["value"] or "_" in found["key"] else ()
    return next((name for name in (*likely, *others) if found["key"] in _fields(name)), None)


def _field(found: re.Match[str], question: str, is_asked: bool) -> Iterator[Span | Asking | Unmarking]:
    key, value, prompt = found["key"], found["value"], prompt_of(question, found["key"])
    if value in _EMPTY and key in _MARKS:
        yield Unmarking(f"the graph without its marks of {_MARKS[key]}", key)
    elif value:
        setting = orjson.loads(value) if value in _EMPTY else value
        words = f"“{prompt.label}: {in_words(setting, prompt) or 'none'}”"
        yield Asking(words, question, {key: setting}) if is_asked else words
    elif isinstance(prompt.control, Column):  # the file may well have a column of that very name
        yield from (Code(key), f" (“{prompt.label}”)")
    elif "_" in key and not found["place"]:  # the sentence leans on its words
        yield f"{key.replace('_', ' ')} (“{prompt.label}”)"
    else:
        entry = f", entry {int(found['place']) + 1}" if found["place"] else ""
        yield f"“{prompt.label}”{entry}" + (f" ({found['part']})" if found["part"] else "")


def _value(span: Code) -> Code:
    if span.text.startswith(("[", "{")):
        with suppress(orjson.JSONDecodeError):
            return Code(in_words(orjson.loads(span.text)))
    return span
