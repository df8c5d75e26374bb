"""Freezing a claim when it is made, and asking it of a later graph as it was frozen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from marshmallow import missing

from singleworld.core.hashing import canonical
from singleworld.core.problems import Problem, attempt, invalid, listed, quoted
from singleworld.core.shapes import UNSET, JsonObject
from singleworld.core.validation import Names, instance, load, private_fields
from singleworld.graph import EVENT_MARKS, CompiledGraph
from singleworld.graph.nodes import NOTHING
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.events import Event, of_members
from singleworld.questions.framework.query import Variables, members_of
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.references import References
from singleworld.versioning.claims import FrozenClaim, StatedClaim, is_claimable
from singleworld.versioning.frozen_data import data_fields, data_set_aside, frozen_missing, frozen_sources

_PRESENTATION = ("format", "explain", "expand", "window", "legend")
_LIVE_MARKS = ("selected", *EVENT_MARKS)  # a later version's marks of these kinds count against a claim


def frozen(graph: CompiledGraph, stated: StatedClaim) -> FrozenClaim:
    """The claim in one spelling, with its roles taken from the marks for good."""
    schema = QUESTIONS[stated.question].request
    loaded, query = load(schema, stated.query), dict[str, Any]()
    if private := private_fields(schema) & loaded.keys():
        raise invalid(f"A claim cannot hold {listed(private)}, which is never stored. Send it when you ask.")
    for key, field in instance(schema).fields.items():
        if key in _PRESENTATION:
            continue
        mark = field.mark if isinstance(field, Variables) else None
        if isinstance(field, Names):
            names = loaded.get(key, graph.marks[mark] if mark and mark != "selected" else ())
            if graph.series:  # a series may grow or shrink, and the claim must not
                names = (members_of if isinstance(field, Variables) else _references)(graph, names, f"`{key}`")
            if (
                names
                or (key == stated.searched and key in loaded)
                or (mark and (key in loaded or mark not in _LIVE_MARKS))
            ):
                query[key] = [*names] if isinstance(field, Variables) and field.ordered else sorted({*names})
        elif key == "missing" and key in loaded:
            query[key] = frozen_missing(graph, loaded[key])
        elif key == "sources" and key in loaded:
            query[key] = frozen_sources(graph, loaded[key], query.get("latent", ()))
        elif stated.query.get(key, missing) not in (missing, field.load_default):
            query[key] = stated.query[key]
            if isinstance(field, Event) and graph.series:
                terms = of_members(graph, loaded[key], f"`{key}`")
                query[key] = query[key] if terms == loaded[key] else terms
    canonical(query)  # refuses what could not be hashed
    claim = FrozenClaim(stated.name, stated.question, query)
    # Stating `selected` sets aside the marks of this version, but not those of later ones.
    if "selected" in query:
        claim = replace(claim, unselected=sorted({*graph.marks["selected"]} - {*query["selected"]}) or UNSET)
    set_aside = {
        str(mark): left
        for mark in EVENT_MARKS
        if mark in query and (left := sorted({*graph.marks[mark]} - {*query[mark]}))
    }
    set_aside |= {key: names for key, names in data_set_aside(graph, query) if names}
    claim = replace(claim, set_aside=set_aside or UNSET)
    meanings = attempt(_meanings, graph, claim)  # asking the claim will report a problem
    return claim if isinstance(meanings, Problem) else replace(claim, meanings=meanings or UNSET)


def _references(graph: CompiledGraph, texts: Sequence[str], where: str) -> list[str]:
    """With each series in place of its name, among names such as `Y(a)`."""
    return [it for text in texts for it in References(graph, NOTHING).each(text, where)]


def _meanings(graph: CompiledGraph, claim: FrozenClaim) -> dict[str, list[str]]:
    """For each name such as `Y(a)` or `a` that is not a variable: its variable, then the treatments it mentions."""
    if claim.question != "independence":
        return {}
    query = load(QUESTIONS["independence"].request, claim.query)
    reader = References(graph, graph.nodes(query.get("treatments", ()), "`treatments`"))
    named = (
        (it, f"`{key}`") for key in ("x", "y", "given") for text in query[key] for it in reader.each(text, f"`{key}`")
    )
    read = (reader.read(*it) for it in named)
    return {it.text: [graph.names[it.node], *sorted(graph.named(it.mentions))] for it in read if it.mentions}


def claim_fields(graph: CompiledGraph, claim: FrozenClaim) -> JsonObject:
    """What is asked of this graph: what it marks selected, censoring, competing or missing counts against the claim."""
    fields, schema = dict(claim.query), QUESTIONS[claim.question].request
    set_aside = {"selected": claim.unselected or [], **(claim.set_aside or {})}
    for mark in fields.keys() & {*_LIVE_MARKS}:
        if isinstance(field := instance(schema).fields[mark], Variables) and field.mark:
            marked = {*graph.marks[mark]} - {*set_aside.get(mark, ())}
            fields[mark] = sorted(marked | {*load(schema, claim.query)[mark]})  # an import may hold anything
    if fields.keys() & {"missing", "sources"}:
        fields |= data_fields(graph, load(schema, claim.query), set_aside)
    return fields


def ask_claim(graph: CompiledGraph, claim: FrozenClaim) -> Answer:
    return _question(graph, claim).ask(graph, claim_fields(graph, claim))


def claim_holds(graph: CompiledGraph, claim: FrozenClaim) -> bool:
    return _question(graph, claim).holds(graph, claim_fields(graph, claim))


def _question(graph: CompiledGraph, claim: FrozenClaim) -> Question:
    if not is_claimable(claim.question):  # an import may come from a later release
        raise invalid(f"This release cannot check claims about {quoted(claim.question)}.")
    # A new variable called `Y(a)` would otherwise take the place of the potential outcome.
    then, now = claim.meanings or {}, _meanings(graph, claim)
    if changed := sorted(text for text in then.keys() | now.keys() if then.get(text) != now.get(text)):
        raise invalid(
            f"{listed(changed)} no longer names what it did when the claim was made, because a variable of a like "
            "name was added or removed. Undo that, or reword the claim."
        )
    return QUESTIONS[claim.question]
