"""The analysis of a trial, stated in full, so that the estimator and a script can both follow it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from singleworld.data.samples import Level
from singleworld.data.terms import Term
from singleworld.simulation.expressions import Step

Role: TypeAlias = Literal["covariate", "treatment", "censoring", "competing", "outcome"]
ENDINGS: tuple[Role, ...] = ("censoring", "competing", "outcome")  # a 1 ends a person's follow-up


class Record(NamedTuple):
    """A variable that the analysis reads."""

    name: str  # its column in wide data
    series: str  # its column in long data
    time: int | None
    role: Role


class Layout(NamedTuple):
    """The columns that place a row of long data."""

    id: str
    time: str


Setting: TypeAlias = Level | list[Step]  # a value, or a rule over records for `expressions.evaluate`


class Model(NamedTuple):
    """A regression, before the data are seen."""

    names: Sequence[str]  # its predictors
    terms: Sequence[Term] | None = None  # a user's own, or else the data choose them
    field: str = ""  # where the user wrote them


class Stage(NamedTuple):
    """Variables that the trial sets one after another, with nothing learned between them."""

    weights: Mapping[str, Model]  # for each of them, in order
    risk: Model  # from here on

    @property
    def models(self) -> list[Model]:
        return [*self.weights.values(), self.risk]


class Protocol(NamedTuple):
    """What the graph and the request decide."""

    records: Sequence[Record]  # in order
    stages: Sequence[Stage]
    plans: Sequence[Mapping[str, Setting]]  # two. Each sets every variable of every stage.


class StageModels(NamedTuple):
    """Logistic regressions under one plan. Their `factor`s take the levels of those who have followed it so far."""

    weights: Mapping[str, Sequence[Term]]  # for each variable that is set: does it take the value assigned?
    outcome: Sequence[Term]  # for the last time, among those who follow the whole stage
