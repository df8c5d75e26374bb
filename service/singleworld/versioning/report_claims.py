"""The part of a report that asks a version's claims again."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from singleworld.core.problems import Problem, attempt
from singleworld.core.validation import instance
from singleworld.core.version import engine
from singleworld.formats.prose import (
    Block,
    Bullets,
    Code,
    Equation,
    Figure,
    Line,
    Paragraph,
    Section,
    Table,
    codes,
    sentence,
)
from singleworld.graph import CompiledGraph
from singleworld.questions import QUESTIONS
from singleworld.questions.fragility import FragilityAnswer, ThreateningEdge
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.appendices import CourseAnswer
from singleworld.questions.framework.lines import ASSUMES, ForPrograms
from singleworld.questions.framework.parts import Assumption, Formula
from singleworld.questions.wording.api_terms import said_in_print
from singleworld.questions.wording.appendix import figure, trial_sections, verdict
from singleworld.questions.wording.data_tables import DATA_FIELDS, data_blocks
from singleworld.questions.wording.protocol import Emulation
from singleworld.versioning.claims import Claim
from singleworld.versioning.conflicts import conflicts
from singleworld.versioning.freezing import ask_claim, claim_fields
from singleworld.versioning.imports import Finding, unasked
from singleworld.versioning.report_questions import question_words, terms

_ADMISSIBLE = "A set of covariates is admissible when adjusting for it gives the causal effect, if the graph is right."
_UNSOUGHT = "The missing edges that would overturn this claim were not sought"
_MOST_THREATS = 20
_MOST_THREATS_TO_A_TRIAL = 3  # its appendix is short
_LARGEST_SEARCHED = 400  # variables; over time, the search would otherwise take far longer than all the rest


class Asked(NamedTuple):
    claim: Claim
    answer: Answer | Problem
    trial: Emulation | None  # where the claim is about a study over time
    figure: Figure | None
    is_unconfirmed: bool  # its import did not ask it, so it has no verdict on record


def asked_again(graph: CompiledGraph, claims: list[Claim], findings: Sequence[Finding] = ()) -> list[Asked]:
    """Verdicts come first, so that a long search for fragilities cannot use up their time."""

    def asked(claim: Claim) -> Asked:
        answer, is_unconfirmed = attempt(ask_claim, graph, claim), unasked(findings, claim.name)
        if isinstance(answer, CourseAnswer) and (graph.series or claim.question == "target-trial"):
            trial = answer.emulation(answer.asked)
            return Asked(claim, answer, trial, figure(trial, partial(answer.figure, answer.asked)), is_unconfirmed)
        return Asked(claim, answer, None, None, is_unconfirmed)

    return [*map(asked, claims)]


def claims_section(graph: CompiledGraph, asked: list[Asked], citation: Line | None = None) -> Section:
    """`citation` ends a methods paragraph."""
    opening = ["Claim "] * any(it.trial for it in asked)
    sections = [
        Section([*opening, Code(it.claim.name), f": {_heading(it)}"], [*_claim(graph, it, citation)]) for it in asked
    ]
    defined = [Paragraph(_ADMISSIBLE)] * any(it.claim.question == "admissibility" for it in asked)
    nothing = [Paragraph("This version makes no claims, so nothing was checked.")]
    return Section("Claims", [*defined, *(sections or nothing)])


def _heading(asked: Asked) -> str:
    return "not confirmed" if asked.is_unconfirmed else _verdict(asked.claim.holds)


def _verdict(holds: bool) -> str:
    return "holds" if holds else "does not hold"


def _claim(graph: CompiledGraph, asked: Asked, citation: Line | None) -> Iterator[Block]:
    claim, answer, trial, _, is_unconfirmed = asked
    yield Paragraph(f"Question: {question_words(claim)} The verdict was recorded by singleworld {claim.engine}.")
    # A trial's protocol has its terms, and an answer has tables of the data.
    if not trial and (stated := terms(claim, () if isinstance(answer, Problem) else DATA_FIELDS)):
        yield Bullets([sentence(f"{name}: {value}.") for name, value in stated])
    yield from (Paragraph(sentence(f"Conflict: {it.message}")) for it in conflicts(graph.marks, [claim]))
    if isinstance(answer, Problem):
        yield Paragraph(
            [f"Today's engine, {engine()}, gives no answer: ", *said_in_print(answer.detail, graph, claim.question)]
        )
        return
    holds = answer.holds is True
    if is_unconfirmed:
        yield Paragraph(f"The import did not confirm it. Today's engine, {engine()}, finds that it {_verdict(holds)}.")
    elif holds != claim.holds:
        yield Paragraph(
            f"Warning: today's engine, {engine()}, disagrees with the record. It finds that the claim "
            f"{_verdict(holds)}, and what follows is its answer."
        )
    yield from (
        verdict(trial)
        if trial
        else [*data_blocks(answer.asked), *_sources_figure(answer), *_lines(graph, claim.question, answer)]
    )
    if own := [warning.message for warning in answer.warnings if warning not in graph.warnings]:
        yield Bullets([said_in_print(f"Note: {message}", graph, claim.question) for message in own])
    if trial:
        yield from trial_sections(trial, citation if claim.holds else None)
    if holds:
        most = _MOST_THREATS_TO_A_TRIAL if trial else _MOST_THREATS
        yield Section("What would overturn it", [*_fragilities(graph, claim, most)])


def _sources_figure(answer: Answer) -> Iterator[Figure]:
    if "sources" in answer.query:
        caption = "The graph, with what each source measured and randomized, and where it may differ from the target."
        yield Figure(partial(answer.figure, answer.asked), caption, in_markdown=False)


def _lines(graph: CompiledGraph, question: str, answer: Answer) -> Iterator[Block]:
    assumed = []
    for line in answer.lines():
        if isinstance(line, Formula):
            yield Equation(line, answer.query["selected"])
        elif isinstance(line, Assumption):
            assumed.append(said_in_print(line.text, graph, question))
        elif not isinstance(line, ForPrograms) and line != ASSUMES:
            yield Paragraph(said_in_print(str(line), graph, question))
    if assumed:
        yield Paragraph("This rests on assumptions that a graph cannot check:")
        yield Bullets(assumed)


def _fragilities(graph: CompiledGraph, claim: Claim, most: int) -> Iterator[Block]:
    question = QUESTIONS["fragility"]
    beyond = (
        claim.is_of_a_coefficient or (claim.query.keys() & {*DATA_FIELDS}) - instance(question.request).fields.keys()
    )
    if claim.question not in ("admissibility", "sequential", "target-trial") or beyond:
        yield Paragraph(f"{_UNSOUGHT}, since there is no search for this question.")
        return
    if (graph.graph_class and not question.allows_for_classes) or (graph.disputes and not question.allows_for_disputes):
        yield Paragraph(f"{_UNSOUGHT}, since the search needs one DAG and this graph stands for many.")
        return
    if claim.question != "admissibility" and len(graph.names) > _LARGEST_SEARCHED:
        yield Paragraph(f"{_UNSOUGHT}, since the study is long.")
        return
    fields = claim_fields(graph, claim) | {"limit": most, "verdict": claim.question}
    found = attempt(question.ask, graph, fields)
    if isinstance(found, Problem):
        yield Paragraph(said_in_print(f"{_UNSOUGHT}. {found.detail}", graph, "fragility"))
        return
    assert isinstance(found, FragilityAnswer)
    yield Paragraph(said_in_print(found.summary, graph, "fragility"))
    supposed = [said_in_print(threat.message, graph, "fragility") for threat in found.threats]
    if supposed and claim.question != "admissibility":
        yield Bullets(supposed)
    elif supposed:
        rows = [[line, _repair(threat)] for line, threat in zip(supposed, found.threats, strict=True)]
        yield Table(["If this edge were real", "Adjust instead for"], rows)


def _repair(threat: ThreateningEdge) -> Line:
    return (
        (codes(threat.repair.adjust) or "nothing") if threat.repair else "Every measured set would leave or add bias."
    )
