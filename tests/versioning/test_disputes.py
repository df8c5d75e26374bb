"""Disputes and classes in a stored history."""

import io
import json
import zipfile

import pytest

from singleworld.core.problems import Problem
from singleworld.formats import read_graph
from singleworld.versioning.canonical_graphs import CanonicalGraphs
from singleworld.versioning.disputes import Disputes
from singleworld.versioning.series_changes import summary
from tests.api.histories import tamper
from tests.versioning.test_diff import MODEL, save

BASE = "A [exposure]; Y [outcome]; L [adjusted]; L -> A -> Y; L -> Y; S -> Y; K -> A"
PRIMARY = {"name": "primary", "question": "admissibility"}
EITHER_WAY = "K -> L [disputed]; L -> K [disputed]"
OVER_TIME = "for t in 0..{} {{ L[t] -> A[t]; A[t-1] -> L[t] {} }}"
STUDY = [
    {"graph": BASE, "author": "ana"},
    {"graph": f'{BASE}; {EITHER_WAY}; S -> A [disputed="<b>Stress</b>"]', "author": "ben", "message": "Doubts"},
    {"graph": f'{BASE}; {EITHER_WAY}; S -> A [disputed="<b>Stress</b>"]; Q', "author": "ana"},
    {"graph": f'{BASE}; K -> L; S -> A [disputed="See the pilot"]', "author": "cy", "message": "K comes first"},
]


def fates(old, new):
    before, after = (Disputes(read_graph(it).document()) for it in (old, new))
    return [(it.how, len(it.edges)) for it in after.changes_since(before)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("A -> B", "A -> B [disputed]", [("opened", 1)]),
        ("A -> B [disputed]", 'A -> B [disputed="why"]', [("reworded", 1)]),
        ("A -> B [disputed]", 'A -> B [disputed, label="x"]; C', []),
        ("A -> B [disputed]", "A -> B", [("kept", 1)]),
        ("A -> B [disputed]", "A", [("dropped", 1)]),
        ("A -> B [disputed]", "B -> A", [("reversed", 1)]),
        ("A -> B [disputed]; B -> A", "B -> A", [("dropped", 1)]),
        (EITHER_WAY, "L -> K", [("reversed", 1), ("chosen", 1)]),
        (EITHER_WAY, "L -> K [disputed]", [("dropped", 1)]),
        (EITHER_WAY, "pdag { K -- L }", [("undirected", 1), ("undirected", 1)]),
        (OVER_TIME.format(5, ""), OVER_TIME.format(5, "[disputed]"), [("opened", 5)]),
        (OVER_TIME.format(5, "[disputed]"), OVER_TIME.format(9, "[disputed]"), []),
        (OVER_TIME.format(9, "[disputed]"), OVER_TIME.format(5, "[disputed]"), []),
        (OVER_TIME.format(5, "[disputed]"), OVER_TIME.format(5, ""), [("kept", 5)]),
        (OVER_TIME.format(9, "[disputed]"), OVER_TIME.format(5, ""), [("kept", 5)]),
        ('A -> {B C} [disputed, dispute="x"]', "A -> B [disputed]; A -> C", [("kept", 1)]),
        ('A -> {B C} [disputed, dispute="x"]', "A -> B [disputed]; A -> C [disputed]", [("regrouped", 1)] * 2),
    ],
)
def test_each_dispute_has_its_fate(old, new, expected):
    assert fates(old, new) == expected


def test_a_summary_says_a_statements_dispute_once():
    graphs = read_graph(OVER_TIME.format(5, "")), read_graph(OVER_TIME.format(5, "[disputed]"))
    assert summary(*graphs) == ["opened a dispute over `A[t-1] -> L[t]`"]
    assert summary(read_graph("pdag { A -- B }"), read_graph("A -> B"))[0].endswith("directed graph to a DAG")


def told(client, query):
    steps = client.get(f"{MODEL}/diff?{query}").json["disputes"]["history"]
    return [(it["version"], it["author"], it["message"], [change["how"] for change in it["changes"]]) for it in steps]


@pytest.mark.both_databases
def test_a_diff_says_who_opened_and_settled_each_dispute_also_after_an_import(client, make_client, tmp_path):
    save(client, *STUDY)
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    assert other.post("/v1/models/import", data=client.get(f"{MODEL}/export").data).status_code == 201
    opened, settled = (
        (2, "ben", "Doubts", ["opened"] * 3),
        (4, "cy", "K comes first", ["chosen", "reversed", "reworded"]),
    )
    for server in (client, other):
        assert server.get(f"{MODEL}/verify").json["intact"]
        assert told(server, "from=1") == told(server, "from=4&to=1") == [opened, settled]
        assert (told(server, "from=2&to=3"), told(server, "from=2")) == ([], [settled])
    reworded = client.get(f"{MODEL}/diff").json["disputes"]["history"][0]["changes"][-1]
    assert (reworded["earlier_note"], reworded["note"]) == ("<b>Stress</b>", "See the pilot")
    edge = {"source": "S", "target": "A", "kind": "directed"}
    still_open = client.get(f"{MODEL}/diff").json["disputes"]["open"]
    assert still_open == [{"edges": [edge], "note": "See the pilot", "text": "`S -> A`"}]


def test_the_page_and_every_format_of_the_report_tell_of_the_disputes(client):
    save(client, *STUDY)
    report = f"{MODEL}/versions/4/report?format="
    word = zipfile.ZipFile(io.BytesIO(client.get(report + "docx").data)).read("word/document.xml").decode()
    for text in (word, *(client.get(it).text for it in (report + "markdown", report + "html", "/models/study?from=1"))):
        assert all(it in text for it in ("is the direction", "K comes first", "See the pilot", "Stress"))
        assert "<b>Stress" not in text
    earlier = client.get(f"{MODEL}/versions/3/report").text
    assert ("still open: 3." in earlier, "K comes first" in earlier) == (True, False)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM labels WHERE kind = 'disputes' AND sequence = 2",
        "INSERT INTO labels VALUES ('study', 'disputes', '', 3)",
    ],
)
def test_no_dispute_can_be_hidden_from_a_report(client, service, monkeypatch, statement):
    monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 0)
    save(client, *STUDY)
    assert "DAMAGED" not in client.get(f"{MODEL}/versions/4/report").text
    tamper(service.database, statement)
    assert not client.get(f"{MODEL}/verify").json["intact"]
    assert "DAMAGED" in client.get(f"{MODEL}/versions/4/report").text


def test_an_import_takes_a_class_only_if_it_has_a_member():
    ring = json.loads(read_graph("pdag { A -- B; B -- C; C -- D; D -- A; A -> C }").canonical)
    assert CanonicalGraphs().includes(ring)
    ring["edges"] = [edge for edge in ring["edges"] if edge["kind"] != "directed"]
    with pytest.raises(Problem, match="No DAG fits"):
        CanonicalGraphs().includes(ring)
