"""Files that would give a wrong number if they were read as they stand."""

from io import BytesIO, StringIO

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from singleworld import ask
from tests.helpers import refusal

GRAPH = "A [exposure]; Y [outcome]; L -> A -> Y; L -> Y"
CELLS = {"0,0,0": 24, "0,0,1": 6, "0,1,0": 5, "0,1,1": 5, "1,0,0": 5, "1,0,1": 5, "1,1,0": 5, "1,1,1": 45}
ROWS = [row for row, count in CELLS.items() for _ in range(count)]


def estimate(header, rows, graph=GRAPH, **fields):
    return ask(graph, "estimate", data="\n".join([header, *rows]), **fields)


def width(answer):
    return answer["interval"][1] - answer["interval"][0]


@pytest.mark.parametrize("heading", ["n", "Freq", "COUNT", "n_patients", "Anzahl"])
def test_a_frequency_table_is_never_read_as_eight_people(heading):
    table = [f"{row},{count}" for row, count in CELLS.items()] + ["2,0,0,0"]
    assert "`counts`" in refusal("ambiguous", estimate, f"L,A,Y,{heading}", table).detail
    answer, long = estimate(f"L,A,Y,{heading}", table, counts=heading), estimate("L,A,Y", ROWS)
    assert (answer["estimate"], answer["rows"], answer["interval"]) == (pytest.approx(0.36), 100, long["interval"])


@pytest.mark.parametrize("other", ["Male", "ma le", "male.", "ｍａｌｅ", "<b>male</b>", "**male**", "ma\0le", "female"])
def test_a_label_that_may_be_another_misspelt_is_pointed_out(other):
    answer = estimate("L,A,Y", [["male", other][int(row[0])] + row[1:] for row in ROWS])
    assert answer["estimate"] == pytest.approx(0.36)
    assert ("similar-labels" in [it["code"] for it in answer["warnings"]]) == (other != "female")


def test_a_covariate_may_be_a_sign():
    rows = [*ROWS, *(f"-1{row[1:]}" for row in ROWS if row[0] == "0")]
    assert estimate("L,A,Y", rows)["estimate"] == pytest.approx((80 * 0.3 + 60 * 0.4) / 140)


def test_a_column_that_only_looks_like_counts_can_be_set_aside():
    rows = [f"{row},{number}" for number, row in enumerate(ROWS)]
    for none in (None, ""):
        assert estimate("L,A,Y,n", rows, counts=none)["estimate"] == pytest.approx(0.36)
    assert estimate("L,A,Y,n", [f"{row},1" for row in ROWS])["rows"] == 100


@pytest.mark.parametrize("heading", ["weight", "sampling_weight", "WTMEC2YR", "sampWt", "ipw"])
def test_weights_are_used_or_asked_about(heading):
    rows = [f"{row},{'300.5' if row[0] == '0' else '100.25'}" for row in ROWS]
    assert "`weights`" in refusal("ambiguous", estimate, f"L,A,Y,{heading}", rows).detail
    answer, share = estimate(f"L,A,Y,{heading}", rows, weights=heading), 40 * 300.5 / (40 * 300.5 + 60 * 100.25)
    assert (answer["estimate"], answer["rows"]) == (pytest.approx(0.3 * share + 0.4 * (1 - share)), 100)


@pytest.mark.parametrize("heading", ["birth_weight", "wt71", "id", "covid"])
def test_other_columns_are_ignored(heading):
    assert estimate(f"L,A,Y,{heading}", [f"{row},{number}" for number, row in enumerate(ROWS)])["rows"] == 100


@pytest.mark.parametrize("heading", ["id", "PatientID", "patient_id", "subject", "USUBJID"])
def test_repeated_ids_do_not_narrow_the_interval(heading):
    rows = [f"{row},{number}" for number, row in enumerate(ROWS)] * 16
    assert "`cluster`" in refusal("ambiguous", estimate, f"L,A,Y,{heading}", rows).detail
    clustered = estimate(f"L,A,Y,{heading}", rows, cluster=heading)
    assert width(clustered) == pytest.approx(width(estimate("L,A,Y", ROWS)), rel=0.15)


def coverage(design, studies):
    """Of the true 0.2, with outcomes alike within a person, or with a sample that favours those who respond more."""
    covered = []
    for seed in range(studies):
        rng = np.random.default_rng(seed)
        people, visits = (150, 5) if design == "cluster" else (600, 1)
        responds = rng.random(people) < (0.5 if design == "cluster" else 0.8)
        confounder = rng.random(people) < 0.5
        treated = rng.random(people) < 0.3 + 0.4 * confounder
        risk = rng.uniform(0, 0.4, people) + 0.2 * confounder + 0.4 * treated * responds
        extra = range(people) if design == "cluster" else np.where(responds, 1, 4)
        columns = zip(confounder, treated, risk, extra, strict=True)
        rows = [f"{c:d},{a:d},{rng.random() < p:d},{x}" for c, a, p, x in columns for _ in range(visits)]
        low, high = estimate("L,A,Y,x", rows, resamples=100, seed=seed, **{design: "x"})["interval"]
        covered.append(low <= 0.2 <= high)
    return np.mean(covered)


@pytest.mark.parametrize("design", ["cluster", "weights"])
def test_the_interval_covers_the_truth_under_a_design(design):
    assert 0.89 <= coverage(design, 100) < 1


def recoded(column, codes, more=()):
    rows = [row.split(",") for row in ROWS]
    return [",".join(codes[int(it)] if at == column else it for at, it in enumerate(row)) for row in rows] + [*more]


@pytest.mark.parametrize(
    ("rows", "fields", "words"),
    [
        (recoded(0, ["250.1", "250.10"]), {}, "spells another way"),
        (recoded(0, ["250", "250.0"]), {}, "spells another way"),
        (recoded(0, ["01", "1"]), {}, "spells another way"),
        (recoded(0, ["1.000", "1"]), {}, "thousands"),
        (recoded(2, ["900", "1.000"]), {}, "thousands"),
        (recoded(0, ["low", "high"], ["\\N,1,1"]), {}, "is missing"),
        (recoded(0, ["low", "high"], [".a,1,1"]), {}, "is missing"),
        (recoded(0, ["low", "high"], ["Refused,1,1"]), {"na": "refused"}, "is missing"),
        ([*ROWS, "0,1,-99"], {}, "code for a missing value"),
        ([*ROWS, "0,1,-1"], {}, "code for a missing value"),
        ([*ROWS, "0,1,9", "0,1,8"], {}, "code for a missing value"),
        ([*ROWS, "999,1,1"], {}, "code for a missing value"),
        ([*ROWS, "0,1,3.0"], {"na": [3]}, "is missing"),
        (recoded(2, ["2", "1"]), {}, "which is the event"),
        (recoded(2, ["2", "1"], ["0,1,3"]), {}, "yes, no and unknown"),
        (ROWS, {"counts": "n"}, "no columns of that name"),
        (ROWS, {"weights": "L"}, "another use"),
        (ROWS, {"cluster": "L"}, "at least 30"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(rows, fields, words):
    assert words in refusal("invalid-request", estimate, "L,A,Y", rows, **fields).detail


@pytest.mark.parametrize(
    ("rows", "fields", "expected"),
    [
        (recoded(2, ["0", "9"]), {"na": []}, 9 * 0.36),
        (recoded(2, ["0.000", "1.000"]), {}, 0.36),
        (recoded(2, ["7", "9"]), {}, 2 * 0.36),
        (recoded(2, ["6", "8"]), {}, 2 * 0.36),
        (recoded(0, ["1.000", "2.000"]), {}, 0.36),
        ([*ROWS, *recoded(0, ["0.0", "1.0"])], {}, 0.36),
    ],
)
def test_what_has_one_reading_is_read(rows, fields, expected):
    assert estimate("L,A,Y", rows, **fields)["estimate"] == pytest.approx(expected)


def test_rows_that_were_not_selected_are_not_used():
    graph, fields = f"{GRAPH}; L -> S; S [selected]", {"target": "selected"}
    answer = estimate("L,A,Y,S", [f"{row},1" for row in ROWS] + ["0,1,0,0", "1,,,0"] * 50, graph, **fields)
    assert (answer["estimate"], answer["rows"]) == (pytest.approx(0.36), 100)
    rows = [f"{row},{1 + number % 2}" for number, row in enumerate(ROWS)]
    assert "which rows are" in refusal("invalid-request", estimate, "L,A,Y,S", rows, graph, **fields).detail


def test_the_default_contrast_never_censors_everyone():
    rows = [f"{row},0" for row in ROWS] + [f"{row[:4]}0,1" for row in ROWS]
    graph, fields = f"{GRAPH}; Dropout -> Y", {"treatments": ["A", "Dropout"]}
    assert "loss to follow-up" in refusal("ambiguous", estimate, "L,A,Y,Dropout", rows, graph, **fields).detail
    marked = estimate("L,A,Y,Dropout", rows, f"{graph}; Dropout [censoring]", censoring=[], **fields)
    assert marked["estimate"] == pytest.approx(0.36)


def frame():
    return pd.read_csv(StringIO("\n".join(["L,A,Y", *ROWS])))


@pytest.mark.parametrize(
    "convert",
    [
        lambda it: it,
        lambda it: it.to_parquet(),
        lambda it: it.astype(str).to_parquet(),
        lambda it: it.to_csv().encode("utf-16"),
        lambda it: it.astype({"L": "category", "A": bool, "Y": "Float32"}).iloc[::-1],
        lambda it: it.assign(
            L=pd.Categorical(it.L.map({0: "low", 1: "high"}), ["none", "low", "high"]), x=[1, "a"] * 50
        ),
        lambda it: it.assign(L=it.L.map({0: 0, 1: "1"})),
        pl.from_pandas,
        lambda it: pl.from_pandas(it).with_columns(pl.col("L").cast(str).cast(pl.Categorical)),
        pa.table,
    ],
)
def test_every_kind_of_table_gives_the_same_estimate(convert):
    assert ask(GRAPH, "estimate", data=convert(frame()))["estimate"] == pytest.approx(0.36)


@pytest.mark.parametrize(
    ("code", "convert", "words"),
    [
        ("invalid-request", lambda it: it.assign(Y=it.Y.mask(it.index == 4)), "In row 5 of `data`, `Y` is missing"),
        ("invalid-request", lambda it: it.assign(L=it.L.astype(str).mask(it.index == 4)), "`L` is missing"),
        ("invalid-request", lambda it: it.assign(Y=it.Y / it.A), "infinite"),
        ("invalid-request", lambda it: it.assign(L=[[1]] * 100), "neither numbers nor text"),
        ("invalid-request", lambda it: it[["L", "A", "Y", "Y"]], "two columns"),
        ("invalid-request", lambda it: it.to_numpy(), "data frame"),
        ("ambiguous", lambda it: it.value_counts().reset_index(name="Anzahl"), "`counts`"),
        ("malformed-body", lambda it: it.to_parquet()[:200] + b"PAR1", "Parquet"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(code, convert, words):
    assert words in refusal(code, ask, GRAPH, "estimate", data=convert(frame())).detail


def test_a_parquet_file_can_be_uploaded(client):
    form = {"graph": GRAPH, "data": (BytesIO(frame().to_parquet()), "study.parquet")}
    assert client.post("/v1/estimate", data=form).json["estimate"] == pytest.approx(0.36)


def test_uploaded_data_have_a_limit_of_their_own(make_client):
    client, content = make_client(max_body_bytes=2000, max_data_bytes=5000), frame().to_csv(index=False).encode()

    def status(graph, copies):
        form = {"graph": graph, "data": (BytesIO(content + content[6:] * copies), "study.csv")}
        return client.post("/v1/estimate", data=form).status_code

    assert [status(GRAPH, 5), status(GRAPH, 20), status(GRAPH + " " * 2000, 0)] == [200, 413, 413]


@pytest.mark.parametrize("place", [3, 90])
@pytest.mark.parametrize(("row", "cause"), [("0,1,1,1", "this row has 4 cells"), ('0,"1"1,1', "quotes do not pair up")])
def test_a_malformed_table_is_a_fault_of_the_data_and_not_of_the_graph(row, cause, place):
    problem = refusal("invalid-request", estimate, "L,A,Y", [*ROWS[:place], row, *ROWS[place:]])
    assert problem.detail.startswith(f"On line {place + 2} of `data`, ")
    assert cause in problem.detail
