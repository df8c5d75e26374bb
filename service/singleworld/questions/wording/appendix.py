"""A paper's appendix on a study over time: its figure, protocol, schedule, formula, assumptions and methods."""

from collections.abc import Callable, Iterator, Sequence

from singleworld.core.patterns import regex
from singleworld.core.problems import listed
from singleworld.core.series import spans
from singleworld.core.version import engine
from singleworld.formats.prose import (
    Block,
    Bullets,
    Code,
    Equation,
    Figure,
    Line,
    Name,
    Paragraph,
    Section,
    Span,
    Table,
    sentence,
)
from singleworld.questions.wording.api_terms import said_in_print
from singleworld.questions.wording.data_tables import data_blocks
from singleworld.questions.wording.graph_tables import assumed_by, reading
from singleworld.questions.wording.methods import cited, methods
from singleworld.questions.wording.protocol import Emulation, protocol_table
from singleworld.questions.wording.schedules import Measurement, schedule_rows, time_unit
from singleworld.questions.wording.subscripts import with_subscripts
from singleworld.questions.wording.trials import weight_rows

_LETTER_AT_T = regex(r"(?<!\S)([a-z]\u0304?)_t(?= )")


def appendix(trial: Emulation, draw: Callable[[], list[str]]) -> Section:
    """On a graph that is not stored."""
    query, graph = trial.query, trial.query.graph
    notes = [
        said_in_print(f"Note: {it.message}", graph, "target-trial") for it in query.warnings if it not in graph.warnings
    ]
    document = Section(
        "Appendix: the target trial and its causal assumptions",
        [
            *verdict(trial),
            *([Bullets(notes)] if notes else []),
            figure(trial, draw),
            *trial_sections(trial, cited("The graph's SHA-256 digest is", graph.digest)),
            Section("Assumptions of the graph", [*assumed_by(graph)]),
            *reading(graph),
            Section(
                "How to cite this graph",
                [
                    Paragraph(["Digest of the graph, the hash to cite: ", Code(graph.digest)]),
                    Paragraph(
                        f"Written by singleworld {engine()}. The digest identifies the graph, but not the question "
                        "or the date. To register those too, store the graph with a claim."
                    ),
                ],
            ),
        ],
    )
    return with_subscripts(document, graph)


def figure(trial: Emulation, draw: Callable[[], list[str]]) -> Figure:
    graph = trial.query.graph
    caption = "The causal graph."
    if graph.series:
        times = spans({time for members in graph.series.values() for time in members})
        caption += f" A subscript is the {time_unit(graph)} ({times}). The table of arrows covers every time."
    return Figure(draw, caption)


def verdict(trial: Emulation) -> Iterator[Block]:
    yield from (Paragraph(sentence(it)) for it in trial.departures(trial.query.listed))
    outcome = trial.outcome(listed(trial.series(trial.outcomes)))
    effect = f"the effect of the strategies for {listed(trial.series(trial.treatments))} on {outcome}"
    if trial.holds:
        yield Paragraph(sentence(f"By the graph, {effect} is identified by the g-formula."))
        yield from (Paragraph(sentence(it)) for it in trial.disputes)
        return
    covariates = "any measured covariates" if trial.schedule is None else "the proposed covariates"
    yield Paragraph(sentence(f"The emulation fails. The g-formula with {covariates} does not identify {effect}:"))
    yield Bullets([said_in_print(reason.message, trial.query.graph, "target-trial") for reason in trial.reasons])
    yield from (Paragraph(sentence(it)) for it in trial.disputes)
    if trial.repair:
        yield Paragraph(said_in_print(f"Repair: {trial.repair.message}", trial.query.graph, "target-trial"))


def trial_sections(trial: Emulation, citation: Line | None) -> Iterator[Section]:
    """With no `citation`, nothing vouches for the verdict, and so there is no paragraph to paste."""
    yield Section("Protocol", [protocol_table(trial), *data_blocks(trial.query), *_schedules(trial)])
    if not trial.holds:
        return
    yield Section("Identification and estimation", [*_estimation(trial)])
    if trial.results:
        yield Section("Results", trial.results.blocks)
    assumed = Bullets([sentence(it.text) for it in trial.assumptions])
    yield Section("What the result assumes", [assumed])
    if citation:
        yield Section("Methods paragraph", [Paragraph(methods(trial, citation))])


def _schedules(trial: Emulation) -> Iterator[Block]:
    if trial.schedule:
        caption = "Covariate schedule." if trial.holds else "The proposed covariate schedule, which does not work."
        yield _schedule(trial.schedule, caption)
    elif trial.holds:
        yield Paragraph("No covariate needs to be measured.")
    if trial.repair and trial.repair.schedule:
        beside = ", beside the common causes that it names" * bool(trial.repair.common_causes)
        yield _schedule(trial.repair.schedule, f"A covariate schedule that works after the repair{beside}.")


def _schedule(measurements: Sequence[Measurement], caption: str) -> Table:
    rows = [[sentence(when), _names(names)] for when, names in schedule_rows(measurements)]
    return Table(["When", "What is measured"], rows, caption)


def _names(names: Sequence[str]) -> Line:
    return sentence(listed(names, most=len(names)) or "no covariate")


def _letters(span: Span) -> Iterator[Span]:
    """A formula's legend, with its symbols set as in the formula."""
    for place, part in enumerate(_LETTER_AT_T.split(span) if isinstance(span, str) else [span]):
        yield Name(f"{part}_t", str(part), "t") if place % 2 else part


def _estimation(trial: Emulation) -> Iterator[Block]:
    for line in trial.formula.lines() if trial.formula else ["The g-formula is too long to write out."]:
        if isinstance(line, str):
            yield Paragraph([it for span in sentence(line) for it in _letters(span)])
        else:
            yield from (Paragraph("The g-formula for one strategy is:"), Equation(line))
    if trial.formula and trial.query.fields.get("plan"):
        yield Paragraph(
            "The strategy is g, and plan(…) is the chance that it assigns that treatment, given what it reads."
        )
    if trial.formula and trial.query.fields.get("regime") == "dynamic":
        yield Paragraph("For a strategy that responds, replace each fixed treatment by the value that its rule gives.")
    if weights := trial.weights:
        rows = [[sentence(variable), _names(given)] for variable, given in weight_rows(weights, len(weights))]
        caption = "Models for inverse-probability weights, each fitted among those still at risk and uncensored."
        yield Table(["Variable modelled", "Predictors"], rows, caption)
