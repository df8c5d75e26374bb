"""The protocol of the trial that a question about treatments over time stands for.

It says only what the graph and the question say. The rest is a blank for the authors.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import field

from singleworld.core.problems import listed, quoted
from singleworld.core.shapes import Struct
from singleworld.formats.prose import Blank, Block, Code, Line, Span, Table, sentence
from singleworld.graph import EVENT_MARKS
from singleworld.graph.nodes import NOTHING, Node, Nodes, has, members
from singleworld.questions.framework.at_hand import sources_of
from singleworld.questions.framework.parts import Assumption, Formula, Reason
from singleworld.questions.framework.plans import Rule, rules_of
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.schedules import Measurement, at_times, time_unit
from singleworld.questions.wording.trial_repairs import Repair
from singleworld.questions.wording.trials import WeightModel


class Results(NamedTuple):
    estimator: str
    blocks: list[Block]


class Emulation(Struct, frozen=True, kw_only=True):
    """What `target-trial` or `sequential` found, as an appendix needs it."""

    query: Query
    treatments: Nodes  # those that are set
    outcomes: Nodes
    censoring: Nodes = NOTHING
    competing: Nodes = NOTHING
    is_event: bool = False
    reasons: list[Reason]
    repair: Repair | None = None
    schedule: list[Measurement] | None  # None if no covariates can work
    formula: Formula | None
    weights: list[WeightModel] = field(default_factory=list)
    assumptions: list[Assumption]
    results: Results | None = None  # from data
    disputes: list[str] = field(default_factory=list)  # what the verdict hinges on

    @property
    def holds(self) -> bool:
        return not self.reasons

    @property
    def is_direct(self) -> bool:
        return self.query.fields.get("effect") == "direct"

    @property
    def only_starts(self) -> bool:
        return self.query.fields.get("strategy") == "initiation"

    def series(self, nodes: Nodes) -> list[str]:
        """By the name of the series where all of it up to the last of `nodes` is meant."""
        graph, found = self.query.graph, dict[str, list[str]]()
        for name in graph.named(nodes):
            found.setdefault(graph.series_of(graph.numbers[name]), []).append(name)
        return [
            it
            for series, names in found.items()
            for it in ([series] if [*graph.series.get(series, {}).values()][: len(names)] == names else names)
        ]

    def times(self, nodes: Nodes) -> list[int]:
        graph = self.query.graph
        return sorted({time for name in graph.named(nodes) if (time := graph.time_of(name)) is not None})

    def at(self, nodes: Nodes) -> str:
        """Such as ` at months 0 to 23`, or nothing where one of them has no time."""
        graph = self.query.graph
        is_timed = all(graph.time_of(name) is not None for name in graph.named(nodes))
        return f" {at_times(graph, self.times(nodes))}" if is_timed else ""

    def departures(self, called: Callable[[Nodes], str]) -> Iterator[str]:
        """Where the question differs from the graph's own marks."""
        query, graph = self.query, self.query.graph
        if further := query.latent & ~graph.latent:
            yield f"This analysis also takes {called(further)} to be unmeasured."
        if further := query.nodes("selected") & ~graph.nodes(graph.marks["selected"]):
            yield f"This analysis also takes the sample to be restricted on {called(further)}."
        for mark in ("selected", *EVENT_MARKS):
            if ignored := graph.nodes(graph.marks[mark]) & ~query.nodes(mark):
                yield f"The graph marks {called(ignored)} as {mark}, but this analysis sets that aside."

    def outcome(self, name: str) -> str:
        times, unit = self.times(self.outcomes), time_unit(self.query.graph)
        if self.is_event:
            return f"the risk of {name}{f' by {unit} {times[-1]}' if times else ''}"
        return name + self.at(self.outcomes)


class Strategy(NamedTuple):
    """How one series of treatments is set at some of its times."""

    series: str
    nodes: Nodes
    rule: Rule | None


def strategies(trial: Emulation) -> list[Strategy]:
    graph, rules = trial.query.graph, rules_of(trial.query, trial.treatments)
    groups: dict[tuple[str, str | None], list[Node]] = {}
    for node in members(trial.treatments):
        groups.setdefault((graph.series_of(node), rules[node].entry if node in rules else None), []).append(node)
    return [
        Strategy(series, graph.nodes(graph.names[node] for node in nodes), rules.get(nodes[-1]))
        for (series, _), nodes in groups.items()
    ]


def how_set(trial: Emulation, strategy: Strategy) -> Iterator[Span]:
    """The words after `is set`."""
    query, rule = trial.query, strategy.rule
    if "contrast" in query.fields:
        yield from _contrasted(query, strategy)
        return
    if rule is None:
        responds = query.fields.get("regime") == "dynamic"
        yield "by a rule that may read the covariates so far" if responds else "to a value fixed in advance"
        return
    if rule.text is not None:
        yield from ("by the rule ", Code(rule.text))
    else:
        yield from sentence(f"by a rule that reads {listed(query['plan'][rule.entry], most=999) or 'nothing'}")
    if has(rule.reads, [*members(strategy.nodes)][-1]):
        yield ", in which the current treatment is the one that the person would have taken without the plan"


def _contrasted(query: Query, strategy: Strategy) -> Iterator[Span]:
    for lead, setting in zip(("as ", " in one arm, and as "), query["contrast"], strict=True):
        given = {key: it for key, it in setting.items() if query.graph.nodes([key]) & strategy.nodes}
        if strategy.rule and strategy.nodes & ~query.graph.nodes(given):
            given = {strategy.rule.entry: strategy.rule.text} | given
        yield from (lead, Code("; ".join(f"{key} = {it}" for key, it in given.items())))
    yield " in the other"


def protocol_table(trial: Emulation) -> Table:
    rows: dict[str, Iterable[Span]] = {
        "Eligibility": [Blank("who may enter the study, and what marks time zero")],
        "Treatment strategies": _strategies(trial),
        "Assignment": sentence(_assignment(trial)),
        "Follow-up": _follow_up(trial),
        "Outcome": _outcome(trial),
        "Censoring": sentence(_censoring(trial)),
        "Competing events": sentence(_competing(trial)),
        "Causal contrast": _contrast(trial),
        "Analysis": _analysis(trial),
    }
    lines: list[list[Line]] = [[component, [*spans]] for component, spans in rows.items()]
    return Table(["Component", "Specification"], lines, "Protocol of the target trial.", names_rows=True)


def _strategies(trial: Emulation) -> Iterator[Span]:
    found = strategies(trial)
    for it in found:
        yield from sentence(f"{quoted(it.series)} is set{trial.at(it.nodes)} ")
        yield from (*how_set(trial, it), ". ")
    if trial.only_starts:
        yield "Later treatment is left as it comes. "
    are_written = all(it.rule and it.rule.text is not None for it in found)
    if "contrast" not in trial.query.fields:
        yield Blank("the strategy to compare it with" if are_written else "the strategies to compare")


def _assignment(trial: Emulation) -> str:
    if not trial.holds:
        return "Random assignment cannot be emulated as proposed. The reasons are given above."
    history = ["the covariates in the schedule"] * bool(trial.schedule)
    history += ["earlier treatment"] * (trial.treatments.bit_count() > 1)
    given = f", given {' and '.join(history)}" * bool(history)
    if by_lot := [it.name for it in sources_of(trial.query) if it.randomized & trial.treatments]:
        return (
            f"Random in the target trial. Treatment was randomized in {listed(by_lot)}. Wherever the formula uses a "
            f"treatment that was not, it is taken to be as good as random{given}."
        )
    return f"Random in the trial. In the emulation, treatment is taken to be as good as random{given}."


def _follow_up(trial: Emulation) -> Iterator[Span]:
    unit, starts, ends = time_unit(trial.query.graph), trial.times(trial.treatments), trial.times(trial.outcomes)
    yield f"From {unit} {starts[0]} " if trial.at(trial.treatments) else "From the first treatment "
    yield f"to {unit} {ends[-1]}" if trial.at(trial.outcomes) else "until the outcome is measured"
    ending = (trial.outcomes if trial.is_event else NOTHING, trial.competing, trial.censoring)
    if stops := [name for nodes in ending for name in trial.series(nodes)]:
        yield from sentence(f". It ends early at {'the first of ' * (len(stops) > 1)}{listed(stops)}")
    yield ". "
    if not ends:
        yield Blank("the length of follow-up")


def _outcome(trial: Emulation) -> Iterator[Span]:
    names = listed(trial.series(trial.outcomes))
    yield from sentence(f"The first occurrence of {names}. " if trial.is_event else f"{trial.outcome(names)}. ")
    yield Blank("how it is defined and ascertained")


def _censoring(trial: Emulation) -> str:
    if not trial.censoring:
        return "The analysis allows for none."
    return f"{listed(trial.series(trial.censoring))}. The effect is that in a study which loses nobody to follow-up."


def _competing(trial: Emulation) -> str:
    if not trial.competing:
        return "The analysis allows for none."
    names = listed(trial.series(trial.competing))
    if trial.is_direct:
        return f"{names}. The effect is that in a world where it is eliminated."
    return f"{names}. It is not censoring: a person who has it can no longer have the outcome."


def effect(trial: Emulation) -> str:
    kind = "controlled direct " if trial.is_direct else "total " * bool(trial.competing)
    return f"the {kind}effect of {'starting' if trial.only_starts else 'following'} the strategies"


def _contrast(trial: Emulation) -> Iterator[Span]:
    analogue = "intention-to-treat" if trial.only_starts else "per-protocol"
    observed = "target population's " if "sources" in trial.query.fields else "observational analogue of the "
    outcome = trial.outcome(listed(trial.series(trial.outcomes)))
    yield from sentence(f"The {observed}{analogue} effect: {effect(trial)} on {outcome}. ")
    yield Blank("the scale, such as a difference or a ratio")


def _analysis(trial: Emulation) -> Iterator[Span]:
    if not trial.holds:
        yield "None is justified as proposed."
        return
    yield f"The g-formula{', or inverse-probability weighting' * bool(trial.weights)}. "
    yield Blank("the estimator, the form of its models, and how intervals are computed")
