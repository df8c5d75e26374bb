"""A simulated statin study with continuous LDL. Its truth comes from running the same people under a plan."""

import numpy as np
import pandas as pd
from scipy.special import expit

STATINS = """
Statin[t] [exposure]; MI[t] [outcome]; Dropout[t] [censoring]; Death[t] [competing]
Age -> {LDL[t] Statin[t] MI[t] Death[t]}
LDL[t] -> {Statin[t] Dropout[t] MI[t]}
{LDL[t-1] Statin[t-1]} -> LDL[t]
Statin[t-1] -> Statin[t]; Statin[t] -> MI[t]
"""
SERIES = ["LDL", "Statin", "Dropout", "Death", "MI"]


def graph(visits, bent=()):
    return f"for t in 0..{visits - 1} months{STATINS}" + "{LDL[<=t] Statin[<=t]} -> MI[t]" * ("history" in bent)


def cohort(seed, size, visits, plan=None, deaths=True, losses=True, bent=()):
    """Wide data. `plan` maps LDL and the last treatment to the next.

    `bent` may hold `weights` or `outcome`, which then step with LDL; `skew`, for a log-normal LDL whose logarithm
    acts; and `history`, for a risk that follows the mean LDL so far and the months of treatment.
    """
    rng = np.random.default_rng(seed)
    age, ldl, statin = rng.normal(size=size), rng.normal(size=size), np.zeros(size)
    columns, at_risk = {"Age": 60 + 8 * age}, np.ones(size, bool)
    total, months = 0, 0

    def draw(logit):
        return rng.random(size) < expit(logit)

    for time in range(visits):
        ldl = 0.7 * ldl + 0.1 * age - 0.3 * statin + 0.7 * rng.normal(size=size)
        step = np.where(ldl > 0, 1.0, -1.0)
        habit = 5.5 * statin - 2.75 if time else 0
        natural = draw(habit + 0.2 * age + (0.7 * step if "weights" in bent else 0.5 * ldl))
        recorded = 130 * np.exp(0.8 * ldl) if "skew" in bent else 130 + 20 * ldl
        statin = np.broadcast_to(plan(recorded, statin), size) if plan else natural
        total, months = total + ldl, months + statin
        harm = 0.8 * total / (time + 1) - 0.05 * months if "history" in bent else 0.5 * ldl
        columns[f"LDL_{time}"] = np.where(at_risk, recorded, np.nan)
        columns[f"Statin_{time}"] = np.where(at_risk, statin, np.nan)
        events = {
            "Dropout": draw(-4 + 0.3 * ldl) & (losses and not plan),
            "Death": draw(-4.5 + 0.4 * age) & deaths,
            "MI": draw(-3.2 + 0.3 * age - 0.5 * statin + (0.8 * step if "outcome" in bent else harm)),
        }
        for series, happens in events.items():
            columns[f"{series}_{time}"] = np.where(at_risk, happens, np.nan)
            at_risk = at_risk & ~happens
    return pd.DataFrame(columns)


def true_risks(visits, plan, size=400_000, **options):
    people = cohort(0, size, visits, plan, **options)
    return np.cumsum([(people[f"MI_{time}"] == 1).mean() for time in range(visits)])


def as_long(wide):
    """With no rows after a person's end."""
    long = pd.wide_to_long(wide.assign(id=range(len(wide))), SERIES, "id", "time", sep="_")
    return long.dropna(subset="LDL").sort_index().reset_index()
