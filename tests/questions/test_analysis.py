"""Each script is run, in R and in Python, and must print the numbers of the question that it repeats."""

import contextlib
import io
import re
import subprocess
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from causaldata import nhefs
from scipy.special import expit

from singleworld import Problem, ask, read_graph
from singleworld.cli import main
from tests.oracles import cohorts
from tests.tools import program

LANGUAGES = ["r", "python"]
ROLES = "A [exposure]; Y [outcome]; "
CONFOUNDED = ROLES + "A -> Y; {L G} -> {A Y}"
LOST = CONFOUNDED + "; C [censoring]; {A L} -> C"
FRONT_DOOR = ROLES + "A -> M -> Y; U -> {A Y}; U [latent]"
NINE = "sex race age education smokeintensity smokeyrs exercise active wt71"
NHEFS = f"qsmk [exposure]; wt82_71 [outcome]; C [censoring]; {{{NINE}}} -> {{qsmk wt82_71 C}}; qsmk -> {{wt82_71 C}}"
ODD = ['a"); stop("x', "`b` \\ #c $(d) {{ e }}", "if", "Größe 身長 😀", "I", "a, b; c", "=1'", "a b c"]
# Runs every script in one process, as R starts slowly.
RUNNER = """for (folder in commandArgs(TRUE)) {
  setwd(folder)
  say <- function(condition) cat("stopped:", conditionMessage(condition))
  capture.output(tryCatch(source("script", new.env()), error = say, warning = say), file = "printed")
}"""


def people(size=900):
    rng = np.random.default_rng(0)
    level, group = rng.normal(size=size), rng.choice(["low", "Mid", "été"], size)

    def draw(logit):
        return 1 * (rng.random(size) < expit(logit))

    treated = draw(0.6 * level + 0.5 * (group == "low"))
    mediator = treated + rng.normal(size=size)
    return pd.DataFrame(
        {"L": 2000 + 5 * level, "G": group, "A": treated, "M": mediator, "Y": draw(0.5 * mediator + level - 1)}
        | {"C": draw(0.4 * mediator - 2), "k": rng.integers(4, size=size), "s": rng.uniform(1, 3, size)}
        | {"site": rng.integers(40, size=size), "Z": mediator + level + rng.normal(size=size), "S": draw(1 + level)}
    ).round(4)


class Case(NamedTuple):
    graph: object
    frame: pd.DataFrame
    fields: dict = {}  # noqa: RUF012
    question: str = "estimate"
    saved: str | None = None  # data.csv, where it is not the frame as pandas saves it
    planned: bool = False  # whether the script is written without the data
    sent: str | None = None  # the data that it is written for, if not those that are saved


def odd_names():
    rng, frame = np.random.default_rng(1), P[["A", "Y"]].assign(A=P.A.map({1: 'x"\\', 0: "y'`"}))
    frame = frame.assign(**{name: rng.normal(size=len(P)).round(4) for name in ODD[2:]})
    edges = [[ODD[0], ODD[1]], *([name, child] for name in ODD[2:] for child in ODD[:2])]
    fields = {"treatments": ODD[0], "outcomes": ODD[1], "contrast": [{ODD[0]: 'x"\\'}, {ODD[0]: "y'`"}]}
    return Case({"edges": edges}, frame.rename(columns={"A": ODD[0], "Y": ODD[1]}), fields)


P, TRIAL, STATINS = people(), cohorts.cohort(1, 2500, 3), cohorts.graph(3)
PLAIN = P.replace("été", "top")  # a file that needs no reader of ours
HIDDEN = P.assign(Y=P.Y.where(P.C == 0))
DISCRETE = P.assign(L=1 * (P.L > 2000), M=1 * (P.M > 0.5))
DESIGN = {"counts": "k", "weights": "s"}
RULE = {"Statin[t]": "LDL[t] > 125 and not Age >= max(75, 2^3) or Statin[t-1]"}
WORDS = P.assign(A=P.A.map({1: "Yes", 0: " no"}), Y=P.Y == 1).rename(columns={"L": "l", "Y": " y"})
COARSE = TRIAL.assign(
    **{it: (TRIAL[it] > TRIAL[it].mean()).where(TRIAL[it].notna()) * 1.0 for it in TRIAL.filter(regex="LDL|Age")}
)
CASES = {
    "binary": Case(CONFOUNDED, P),
    "plain": Case(CONFOUNDED + "; L -> S; S [selected]", PLAIN, DESIGN | {"cluster": "site", "target": "selected"}),
    "plain, with later covariates": Case(LOST + "; A -> M -> {Y C}", PLAIN),
    "plain labels": Case(
        CONFOUNDED, PLAIN.assign(A=P.A.map({1: "None", 0: "x"})), {"contrast": [{"A": "x"}, {"A": "None"}]}
    ),
    "labels T and F": Case(
        CONFOUNDED, PLAIN.assign(A=P.A.map({1: "T", 0: "F"})), {"contrast": [{"A": "T"}, {"A": "F"}]}
    ),
    "a step": Case(CONFOUNDED, PLAIN.assign(Y=P.Z + 9 * (P.L > 2002))),
    "nhefs": Case(NHEFS, nhefs.load_pandas().data),
    "counts and weights": Case(CONFOUNDED, P, DESIGN | {"method": "weighting"}),
    "clusters": Case(CONFOUNDED, P, DESIGN | {"cluster": "site"}),
    "terms": Case(CONFOUNDED, P, {"outcome_terms": "A + log(L) + G:A", "treatment_terms": "L + L^2 + G"}),
    "splines": Case(
        CONFOUNDED, P, DESIGN | {"outcome_terms": "A + A:spline(L) + G", "treatment_terms": "spline(L, 7) + G"}
    ),
    "tied knots": Case(CONFOUNDED, P.assign(L=P.L.clip(2001)), {"outcome_terms": "spline(L, 5) + G"}),
    "censoring": Case(LOST, HIDDEN.fillna(-99), {"na": [-99]}),
    "later covariates": Case(LOST + "; A -> M -> {Y C}", HIDDEN),
    "three levels": Case(CONFOUNDED, P.assign(A=P.A + (P.s > 2)), {"contrast": [{"A": 2}, {"A": 0}]}),
    "dose": Case(CONFOUNDED, P.assign(A=P.M, Y=P.Z), {"contrast": [{"A": 1.5}, {"A": -0.5}]}),
    "front door": Case(FRONT_DOOR, P),
    "selection": Case(CONFOUNDED + "; L -> S; S [selected]", P, {"target": "selected"}),
    "strata": Case(CONFOUNDED, DISCRETE, DESIGN),
    "strata of a front door": Case(FRONT_DOOR, DISCRETE),
    "odd names": odd_names(),
    "as a spreadsheet saves it": Case(CONFOUNDED, P, saved="\ufeff" + WORDS.to_csv(sep=";", decimal=",") + ";" * 11),
    "tabs": Case(CONFOUNDED, P, saved=P.to_csv(sep="\t", lineterminator="\r\n")),
    "a plan": Case(CONFOUNDED, P, planned=True),
    "a plan for few rows": Case(CONFOUNDED, P.head(150).assign(Y=P.Z), planned=True),
    "a plan with a rare level": Case(CONFOUNDED, P.assign(G=P.G.mask(P.index < 15, "rare"), Y=P.Z), planned=True),
    "a plan with censoring": Case(
        LOST + "; A -> M -> {Y C}", HIDDEN.drop(columns="C").assign(k=P.k.clip(1, 2)), DESIGN, planned=True
    ),
    "a plan with terms": Case(CONFOUNDED, P, {"outcome_terms": "A*L + factor(G)"}, planned=True),
    "a plan for nhefs": Case(NHEFS, nhefs.load_pandas().data, planned=True),
    "curves": Case(STATINS, TRIAL, {}, "target-trial"),
    "curves of a rule": Case(STATINS, TRIAL, {"plan": RULE, "effect": "direct"}, "target-trial"),
    "curves in strata": Case(STATINS, COARSE.assign(k=3 + TRIAL.index % 3), {"counts": "k"}, "target-trial"),
    "curves of few people": Case(cohorts.graph(6), cohorts.cohort(2, 300, 6), {}, "target-trial"),
    "curves from long data": Case(
        STATINS,
        cohorts.as_long(TRIAL.assign(s=1 + TRIAL.index % 3, site=TRIAL.index % 50)),
        {"weights": "s", "cluster": "site"},
        "target-trial",
    ),
    "curves of a long history": Case(
        cohorts.graph(5, ["history"]), cohorts.cohort(3, 3000, 5, bent=["history"]), {"plan": RULE}, "target-trial"
    ),
    "curves with terms": Case(
        STATINS,
        TRIAL.assign(Age=np.where(TRIAL.Age > 60, "old", "young")),
        {
            "plan": {"Statin[t]": "LDL[t] > 130 or Statin[t-1]"},
            "outcome_terms": "spline(LDL, 3) + LDL[<t] + Age*Statin[t]",
            "treatment_terms": "log(LDL[t]) + Age",
            "censoring_terms": "LDL + LDL^2",
        },
        "target-trial",
    ),
    "a plan for curves": Case(STATINS, TRIAL, {"strategy": "initiation"}, "target-trial", planned=True),
}
STOPS = {
    "exactly one column named L": P.drop(columns="L"),
    "L has missing values": P.assign(L=P.L.mask(P.index == 5)),
    "L holds text among numbers": P.assign(L=P.L.astype(str).mask(P.index == 5, "high")),
    "may have a thousands separator": P.assign(L=P.L.astype(str).mask(P.index == 5, "2,001")),
    "Y must hold numbers": P.assign(Y=P.G),
    "must take both of the values": P.assign(A=P.A + 1),
    "not the numbers that singleworld gave": P.head(800),
}
EVERY = CASES | {words: Case(CONFOUNDED, P, saved=it.to_csv(), sent=P.to_csv(sep="\t")) for words, it in STOPS.items()}
EVERY |= {
    f"plain, {words}": Case(CONFOUNDED, PLAIN, saved=it.replace("été", "top").to_csv(), sent=PLAIN.to_csv())
    for words, it in STOPS.items()
}


@cache
def csv_of(name):
    return EVERY[name].frame.to_csv(index=False)


def prepared(folder, name, language):
    folder.mkdir()
    case = EVERY[name]
    saved = case.saved or csv_of(name)
    data = {} if case.planned else {"data": case.sent or saved}
    script = ask(case.graph, "analysis", language=language, **data, **case.fields)["script"]
    (folder / "script").write_text(script, "ascii")
    (folder / "data.csv").write_text(saved, "utf-8", newline="")
    return folder


def run_python(folder):
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(output),
    ):
        try:
            exec((folder / "script").read_text(), {})
        except (SystemExit, Exception) as stop:
            print("stopped:", stop)
    return output.getvalue()


@pytest.fixture(scope="module", params=LANGUAGES)
def printed(request, tmp_path_factory):
    root = tmp_path_factory.mktemp(request.param)
    folders = {name: root / str(number) for number, name in enumerate(EVERY)}
    if request.param == "python":
        return cache(lambda name: run_python(prepared(folders[name], name, "python")))
    command = [program("Rscript", package="r-base-core"), "-e", RUNNER]
    subprocess.run(
        [*command, *(prepared(folders[it], it, "r") for it in EVERY)],
        check=True,
        env={"LC_ALL": "C", "PATH": "/usr/bin:/bin"},
    )
    return lambda name: (folders[name] / "printed").read_text()


@cache
def ours(name):
    case = CASES[name]
    answer = ask(case.graph, case.question, data=csv_of(name), **case.fields)
    if case.question == "target-trial":
        return {
            (str(it["time"]),): [*it["risks"], it["difference"], *it["interval"], it["weighting"]["difference"]]
            for it in answer["curve"]
            if it["risks"]
        }
    rows = {("exact", "difference"): [answer["estimate"]]} if answer["method"] == "exact" else {}
    for method, found in (answer["estimates"] or {}).items():
        if found:
            parts = {"difference": found, "first_mean": found["means"][0], "second_mean": found["means"][1]}
            parts |= {key: found[key] for key in ("risk_ratio", "odds_ratio") if found[key]}
            rows |= {(method, key): [it["estimate"], *it["interval"]] for key, it in parts.items()}
    return rows


@pytest.mark.parametrize("name", CASES)
def test_a_script_prints_our_numbers(printed, name):
    text, expected = printed(name), ours(name)
    assert expected
    assert "stopped" not in text, text
    assert "not the numbers" not in text, text
    size = len(next(iter(expected)))
    found = {tuple(cells[:size]): [*map(float, cells[size:])] for cells in map(str.split, text.splitlines()[1:])}
    for key, numbers in expected.items():
        assert found[key][: len(numbers)] == pytest.approx(numbers, abs=1e-6, rel=1e-5), key


@pytest.mark.parametrize("words", STOPS)
def test_a_script_says_what_is_wrong_with_another_file(printed, words):
    assert words in printed(words)
    assert re.search("stopped|not the numbers", printed(f"plain, {words}"))


@cache
def our_bootstrap(name):
    case = CASES[name]
    return ask(case.graph, "estimate", data=case.frame, resamples=20_000, **case.fields)["interval"]


@pytest.mark.parametrize("name", ["strata", "strata of a front door"])
def test_the_interval_of_an_exact_estimate_is_near_our_bootstrap(printed, name):
    low, high = our_bootstrap(name)
    found = [*map(float, printed(name).splitlines()[1].split()[3:])]
    assert found == pytest.approx([low, high], abs=0.04 * (high - low))


@pytest.mark.parametrize("as_csv", [False, True])
def test_a_plain_file_is_read_in_a_line(as_csv):
    plain, odd = (ask(CONFOUNDED, "analysis", data=it.to_csv() if as_csv else it)["script"] for it in (PLAIN, WORDS))
    assert ("read_column" in plain, "read_column" in odd) == (False, True)


@pytest.mark.parametrize(
    ("graph", "fields", "words"),
    [
        (CONFOUNDED + "; L [latent]", {}, "not identified"),
        (CONFOUNDED + "; L [latent]", {"data": DISCRETE}, "not identified"),
        (CONFOUNDED, {"adjust": ["L"]}, "not admissible"),
        (CONFOUNDED, {"data": DISCRETE.assign(A=DISCRETE.L)}, "Positivity fails"),
        (CONFOUNDED, {"adjust": ["L", "G"], "effect": "total"}, "has no field `effect`"),
        (STATINS, {"latent": ["LDL"]}, "cannot be emulated"),
    ],
)
def test_what_has_no_numbers_has_no_script(graph, fields, words):
    with pytest.raises(Problem, match=words):
        ask(graph, "analysis", **fields)


def test_an_exact_estimate_warns_that_its_interval_is_not_repeated():
    assert [it["code"] for it in ask(CONFOUNDED, "analysis", data=DISCRETE)["warnings"]] == ["other-interval"]


def test_a_script_cites_the_stored_version(client):
    client.post("/v1/models", json={"name": "statins", "graph": CONFOUNDED})
    batch = client.post("/v1/models/statins/versions/1/batch", json={"questions": [{"question": "analysis"}]})
    for answer in (
        client.post("/v1/models/statins/versions/1/analysis", json={}).json,
        batch.json["results"][0]["answer"],
    ):
        assert f'# {read_graph(CONFOUNDED).digest}\n# which is version 1 of the model "statins".' in answer["script"]


def test_the_command_prints_just_the_script(tmp_path, capsys):
    (tmp_path / "study.dag").write_text(CONFOUNDED)
    assert main(["ask", "analysis", str(tmp_path / "study.dag")]) == 0
    assert capsys.readouterr().out == ask(CONFOUNDED, "analysis")["script"]
