"""Simulated studies whose true effect is known, with continuous and categorical covariates."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

GRAPH = "A [exposure]; Y [outcome]; {X G} -> {A Y}; A -> Y"
LOSS = f"{GRAPH}; C [censoring]; {{A X}} -> C"
LATER_LOSS = f"{GRAPH}; C [censoring]; A -> M -> {{C Y}}"
FRONT_DOOR = "A [exposure]; Y [outcome]; A -> M -> Y; A <-> Y; {X G} -> {A M Y}"
WRONG = "X + G"  # both true models have a square


class Study(NamedTuple):
    graph: str
    data: pd.DataFrame
    fields: dict


def draw(kind, seed, size=1000):
    rng = np.random.default_rng(seed)
    clusters = np.arange(size) // (5 if kind == "clusters" else 1)
    x, group = rng.uniform(-2, 2, size), rng.integers(3, size=size)
    hidden = rng.normal(size=size) * (kind == "front door")
    a = 1.0 * (rng.random(size)[clusters] < expit(0.4 * x + 0.4 * x**2 - 0.4 * group - 0.2 + hidden))
    a = 0.5 * x + 2 * rng.normal(size=size) if kind == "dose" else a
    m = 0.7 * a + 0.3 * x + rng.normal(size=size)
    effect = {"front door": m, "later loss": m + a}.get(kind, a * (1 + 0.5 * x))
    signal = effect + 0.5 * x + 0.6 * x**2 + 0.3 * group + hidden - 1.5
    y = 1.0 * (rng.random(size) < expit(signal)) if kind == "binary" else signal + rng.normal(size=size)[clusters]
    data = pd.DataFrame({"X": x, "G": np.array([*"pqr"])[group], "A": a, "M": m, "Y": y})
    if kind.endswith("loss"):
        data.loc[rng.random(size) < expit(-1.5 + (0.5 * a + 0.6 * x if kind == "loss" else 0.7 * m)), "Y"] = np.nan
    if kind == "clusters":
        return Study(GRAPH, data.assign(id=clusters), {"cluster": "id"})
    if kind == "weights":
        chance = expit(0.5 + 0.3 * y)
        return Study(GRAPH, data.assign(w=1 / chance)[rng.random(size) < chance], {"weights": "w"})
    graph = {"loss": LOSS, "later loss": f"{LATER_LOSS}; X -> M", "front door": FRONT_DOOR}.get(kind, GRAPH)
    return Study(graph, data, {})


def awkward(kind, seed, size):
    """A study that a line and a square cannot follow, with its true effect."""
    rng = np.random.default_rng(seed)
    cause, other, noise = rng.normal(size=(3, size))
    graph, fields, effect = "A [exposure]; Y [outcome]; X -> {A Y}; A -> Y", {}, 1.0
    acting = 2.0 * (cause > 0.5) - 1 if kind == "threshold" else cause
    a = 1.0 * (rng.random(size) < expit(acting))
    data = {"X": np.exp(cause) if kind == "skewed" else cause, "A": a, "Y": a + acting + noise}
    if kind == "log dose":
        dose, fields, effect = np.exp(0.2 * cause + 0.6 * other), {"contrast": [{"A": 2}, {"A": 1}]}, 2 * np.log(2)
        data |= {"A": dose, "Y": 2 * np.log(dose) + cause + noise}
    if kind == "curved mediator":
        graph, m = "A [exposure]; Y [outcome]; A -> M -> Y; A <-> Y", 0.7 * a + other
        data, effect = {"A": a, "M": np.exp(0.7 * m), "Y": 2 * m + cause + noise}, 1.4
    return Study(graph, pd.DataFrame(data), fields), effect


def truth(kind):
    if kind != "binary":
        return {"front door": 0.7, "later loss": 1.7}.get(kind, 1.0)
    x, group = np.meshgrid(np.linspace(-2, 2, 20_001), range(3))
    untreated = 0.5 * x + 0.6 * x**2 + 0.3 * group - 1.5
    return np.mean(expit(untreated + 1 + 0.5 * x) - expit(untreated))
