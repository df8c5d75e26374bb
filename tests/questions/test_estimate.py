import io
import logging

import pytest

from singleworld import Problem, ask
from singleworld.data.reading import Wanted, read_dataset
from singleworld.data.sources import open_source

GRAPH = "A [exposure]; Y [outcome]; L -> A -> Y; L -> Y"
INSTRUMENT = "A [exposure]; Y [outcome]; Z -> A -> Y; A <-> Y"


def table(header, counts):
    return header + "\n" + "".join(f"{','.join(cells)}\n" * count for cells, count in counts.items())


# Within L = 0 (40 rows) the difference is 0.5 - 0.2, and within L = 1 (60 rows) it is 0.9 - 0.5.
DATA = table("L,A,Y", {"000": 24, "001": 6, "010": 5, "011": 5, "100": 5, "101": 5, "110": 5, "111": 45})


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


@pytest.mark.parametrize(
    "data",
    [
        DATA,
        "\ufeffTrial, 2nd wave;;\r\n\r\n" + DATA.replace(",", ";").replace("\n", "\r\n") + ";;\r\n",
        DATA.replace("1", "TRUE").replace("0", "FALSE"),
        DATA.replace("1", "1.0", 50),
        DATA.replace(",", ";").replace("1", "1,0"),
        DATA.lower().replace(",", " , "),
        DATA.replace("\n0,", "\nyoung,").replace("\n1,", "\nold,"),
    ],
    ids=range(7),
)
def test_the_estimate_is_standardised_however_the_file_was_saved(data):
    answer = ask(GRAPH, "estimate", data=data)
    assert (answer["estimate"], answer["rows"], codes(answer)) == (pytest.approx(0.36), 100, [])
    assert answer["interval"][0] < 0.36 < answer["interval"][1]


def test_a_seed_repeats_the_interval():
    first, again, other = (ask(GRAPH, "estimate", data=DATA, seed=seed)["interval"] for seed in (0, 0, 1))
    assert first == again != other


def test_marks_do_not_choose_the_formula():
    answer = ask(f"{GRAPH}; Y -> D; D [adjusted]", "estimate", data=DATA, contrast=[{"A": 0}, {"A": 1}])
    assert answer["estimate"] == pytest.approx(-0.36)


def test_an_empty_stratum_is_named_and_a_thin_one_is_warned_of():
    answer = ask(GRAPH, "estimate", data=DATA + "2,1,1\n")
    assert (answer["estimate"], answer["positivity"]["stratum"]) == (None, {"A": 0, "L": 2})
    assert codes(ask(GRAPH, "estimate", data=DATA + "2,1,1\n2,0,1\n")) == ["sparse-stratum"]


def test_a_stratum_without_weight_is_not_needed():
    data = table("L,K,A,Y", {"0000": 5, "0011": 5, "1100": 5, "1110": 5})
    assert ask(f"{GRAPH}; K -> A; K -> Y", "estimate", data=data)["estimate"] == 0.5


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"adjust": []}, "A <- L -> Y is open.*Adjust for `L`"),
        ({"data": DATA + "1,,1\n"}, "line 102 .*`A` is missing"),
        ({"data": DATA + "NA,1,1\n"}, "`L` is missing"),
        ({"data": DATA + "1,1\n"}, "`Y` is missing"),
        ({"data": DATA + "1,1,1,0\n"}, "On line 102 of `data`.*4 cells"),
        ({"data": DATA + '1,"1,1\n'}, "quotes"),
        ({"data": DATA + "secret,1,1\n"}, "text among numbers"),
        ({"data": DATA + '1,1,"1,000"\n'}, "thousands"),
        ({"data": "A,Y\n1,1\n"}, "no column for `L`"),
        ({"data": "A,Y,l\n1,1,1\n"}, "no column for `L`"),
        ({"data": ""}, "no column"),
        ({"data": "L,A,Y\n"}, "no rows"),
        ({"data": "L,A,Y,A\n1,1,1,0\n"}, "2 columns for `A`"),
        ({"data": "L,A,Y\n1,1,secret\n"}, "Code it as numbers"),
        ({"data": "L,A,Y\n1,secret,1\n"}, "holds labels"),
        ({"contrast": [{"A": 1}, {"L": 0}]}, "exactly the treatments"),
        ({"contrast": [{"A": 1}, {"A": 1}]}, "the same"),
        ({"selected": "S", "population_data": "L"}, "`L` in the population"),
    ],
)
def test_a_refusal_says_what_to_do_and_quotes_no_cell(fields, message):
    with pytest.raises(Problem, match=message) as refusal:
        ask(f"{GRAPH}; L -> S; l", "estimate", **{"data": DATA} | fields)
    assert "secret" not in str(refusal.value.document())


def test_bounds_match_those_published_for_the_vitamin_a_trial():
    """Balke and Pearl 1997, section 4.1."""
    data = table("Z,A,Y", {"000": 74, "001": 11514, "100": 34, "101": 2385, "110": 12, "111": 9663})
    answer = ask(INSTRUMENT, "estimate", data=data)
    assert (answer["estimate"], answer["bounds_method"]) == (None, "balke-pearl")
    assert answer["bounds"] == pytest.approx([-0.1946, 0.0054], abs=1e-4)


def test_an_instrument_bounds_an_outcome_with_more_levels():
    answer = ask(INSTRUMENT, "estimate", data=table("Z,A,Y", {"000": 5, "001": 5, "112": 9, "100": 1}))
    assert (answer["bounds"], answer["bounds_method"]) == (pytest.approx([1.3, 1.5]), "instrument")


@pytest.mark.parametrize(
    ("data", "code"),
    [(table("Z,A,Y", {"000": 9, "101": 9, "111": 1}), "instrumental-inequality"), (DATA, "instrument-unused")],
    ids=["refuted", "absent"],
)
def test_without_a_usable_instrument_the_bounds_are_natural(data, code):
    answer = ask(INSTRUMENT, "estimate", data=data)
    assert (answer["bounds"][1] - answer["bounds"][0], codes(answer)) == (pytest.approx(1), [code])


CONDITIONAL = f"{INSTRUMENT}; W -> {{Z Y}}"
# Everyone complies. The effect is 0.5 where W = 0 (40 rows), and -0.2 where W = 1 (60 rows).
COMPLYING = {"0000": 8, "0001": 2, "0110": 9, "0111": 21, "1000": 10, "1001": 40, "1110": 4, "1111": 6}


def test_a_conditional_instrument_is_used_within_its_strata():
    answer = ask(CONDITIONAL, "estimate", data=table("W,Z,A,Y", COMPLYING))
    assert answer["bounds"] == pytest.approx([0.4 * 0.5 - 0.6 * 0.2] * 2)
    assert (answer["instrument"], answer["instrument_given"], codes(answer)) == ("Z", ["W"], [])
    assert "The bounds use the instrument `Z` within strata of `W`" in answer["next_steps"][-1]


@pytest.mark.parametrize("rows", [{"2111": 25}, {"2111": 21, "2000": 4}], ids=["empty arm", "small arm"])
def test_a_stratum_with_too_few_rows_gets_the_natural_bounds(rows):
    answer = ask(CONDITIONAL, "estimate", data=table("W,Z,A,Y", COMPLYING | rows))
    assert answer["bounds"] == pytest.approx([0.8 * 0.08, 0.8 * 0.08 + 0.2])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (table("V,Z,A,Y", COMPLYING), "discrete column for `W`."),
        (table("W,V,A,Y", COMPLYING), "binary column for `Z`."),
        (table("W,Z,A,Y", COMPLYING) + "NA,1,1,1", "discrete column for `W`."),
        (table("W,Z,A,Y", dict.fromkeys(COMPLYING, 1)), "5 rows"),
        (table("W,Z,A,Y", COMPLYING | {"2010": 9, "2111": 9}), "inequality fails"),
    ],
    ids=["no condition", "no instrument", "a missing value", "small strata", "refuted in a stratum"],
)
def test_an_instrument_that_is_not_used_is_not_said_to_be(data, words):
    answer = ask(CONDITIONAL, "estimate", data=data)
    assert (answer["bounds_method"], answer["instrument"], answer["instrument_given"]) == ("natural", None, [])
    assert words in answer["warnings"][0]["message"]
    assert "instrument" not in str(answer["next_steps"])


@pytest.mark.parametrize("fields", [{"treatments": ["A", "W"]}, {"selected": "S", "target": "selected"}])
def test_no_instrument_is_named_where_none_can_be_used(fields):
    answer = ask(f"{CONDITIONAL}; Y -> S", "estimate", data=table("W,Z,A,Y", COMPLYING), **fields)
    assert answer["bounds_method"] == "natural"
    assert "instrument" not in str(answer["next_steps"] + answer["warnings"])


def test_bounds_are_not_promised_for_a_conditional_effect():
    assert "bounds" not in str(ask(CONDITIONAL, "identification", given="W")["next_steps"]).lower()


def test_selected_rows_bound_only_their_own_effect():
    graph = f"{INSTRUMENT}; Y -> S"
    assert ask(graph, "estimate", data=DATA, selected="S")["bounds"] is None
    assert ask(graph, "estimate", data=DATA, selected="S", target="selected")["bounds_method"] == "natural"


def test_the_service_keeps_and_repeats_nothing(client, caplog, tmp_path, monkeypatch):
    caplog.set_level(logging.DEBUG)
    client.post("/v1/models", json={"name": "m", "graph": GRAPH})
    monkeypatch.setattr(client.application.extensions["singleworld"].caches, "answers", None)  # any use fails
    monkeypatch.setattr("werkzeug.formparser.SpooledTemporaryFile", lambda **_: pytest.fail("spooled"))
    data, stored = DATA.replace("\n", ",confidential\n"), "/v1/models/m/versions/1"
    replies = [
        client.post("/v1/estimate", json={"graph": GRAPH, "data": data}),
        client.post(f"{stored}/estimate", data={"data": (io.BytesIO(data.encode("utf-16")), "data.csv")}),
        client.post(f"{stored}/batch", json={"questions": [{"question": "estimate", "data": data}]}),
        client.post(f"{stored}/estimate", json={"data": data, "adjust": []}),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 422]
    assert all(reply.headers["Cache-Control"] == "no-store" and "confidential" not in reply.text for reply in replies)
    assert "confidential" not in caplog.text
    assert not any(b"confidential" in path.read_bytes() for path in tmp_path.iterdir())
    assert client.get(f"{stored}/estimate").status_code == 405
    assert "in the body" in client.post(f"{stored}/estimate?data=L,A,Y").json["detail"]


def test_the_napkin_needs_only_one_value_of_the_variable_that_it_averages_over():
    napkin = "A [exposure]; Y [outcome]; W -> Z -> A -> Y; W <-> A; W <-> Y"
    data = table("W,Z,A,Y", {"0000": 8, "0001": 2, "0011": 10, "1000": 5, "1001": 5, "1010": 5, "1011": 5})
    gap = "0,1,1,0\n1,1,1,0\n"  # nobody with Z = 1 is untreated
    assert ask(napkin, "estimate", data=data)["estimate"] == pytest.approx(0.75 - 0.35)
    assert ask(napkin, "estimate", data=data + gap)["estimate"] == pytest.approx(0.75 * 40 / 42 - 0.35)
    assert not ask(napkin, "estimate", data="W,Z,A,Y\n" + gap)["positivity"]["holds"]


def test_a_sum_that_only_looks_like_an_average_needs_every_value():
    graph = "A [exposure]; Y [outcome]; W -> Z -> A -> Y; W <-> A; W <-> Y; L -> Y; L -> A"
    data = table("L,W,Z,A,Y", {"00000": 5, "00011": 5, "10011": 5})
    assert ask(graph, "estimate", data=data)["estimate"] is None


def test_simulated_rows_are_read_back_though_their_header_is_guarded():
    graph = '"+A" [exposure]; "=Y" [outcome]; "+A" -> "=Y"'
    mechanisms = {"+A": "bernoulli(0.5)", "=Y": "`+A`"}
    data = ask(graph, "simulate", mechanisms=mechanisms, rows=50, format="csv")["content"]
    assert "'=Y" in data
    assert ask(graph, "estimate", data=data)["estimate"] == 1


def test_outcomes_that_all_agree_do_not_make_the_effect_certain():
    low, high = ask("A [exposure]; Y [outcome]; A -> Y", "estimate", data=table("A,Y", {"00": 9, "10": 9}))["interval"]
    assert low < -0.1 < 0.1 < high


def test_many_small_strata_do_not_pull_the_interval_towards_zero():
    data = "L,A,Y\n" + "".join(f"{level},0,0\n{level},1,1\n" * 2 for level in range(50))
    low, high = ask(GRAPH, "estimate", data=data)["interval"]
    assert 0.85 < low < high == pytest.approx(1)


def test_a_wide_header_is_not_read_again_for_each_variable(monkeypatch):
    names, read = [f"V{number}" for number in range(300)], []
    monkeypatch.setattr("singleworld.data.sources.normal", lambda cell: read.append(cell) or cell)
    data = read_dataset(open_source(table(",".join(names), {"0" * 300: 1}), names), Wanted(names, names))
    assert sorted(data.variables) == sorted(names)
    assert len(read) < 10 * len(names)
