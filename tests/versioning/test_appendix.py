"""The appendix of a study over time, and Word and HTML for every report."""

import os
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from itertools import product

import docx
import pytest
from markdown_it import MarkdownIt
from resvg_py import svg_to_bytes

import singleworld
from singleworld.formats import read_graph
from singleworld.formats.documents import WORD_TYPE, write_document
from singleworld.formats.prose import Bullets, Code, Figure, Name, Paragraph, Section, Table
from singleworld.formats.writers import png

STUDY = """for t in 0..23 months
Statin[t] [exposure]; MI[t] [outcome]; Dropout[t] [censoring]; Death[t] [competing]; Frailty [latent]
{Age Sex} -> {LDL[t] Statin[t] MI[t] Death[t]}
Frailty -> {LDL[t] Death[t] MI[t]}
{LDL[t] Illness[t]} -> {Statin[t] MI[t]}
Illness[t] -> Dropout[t]
Statin[t-1] -> {LDL[t] Statin[t]}
Statin[<=t] -> MI[t]
"""
CONFOUNDED = STUDY + "Frailty -> Statin[t]"
REPORT = "/v1/models/study/versions/latest/report"
BLANK = "[Authors to complete: "
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60"><text y="30" font-family="serif">{}</text></svg>'


@pytest.fixture(autouse=True)
def coarse_figures(monkeypatch):
    """Pixels are most of the work of a Word file, and these tests read its text."""
    monkeypatch.setattr(png, "_DOTS_PER_INCH", 50)


class Word:
    def __init__(self, content):
        self.document = docx.Document(BytesIO(content))
        self.body = self.document.element.body
        self.text = "\n".join("".join(it.xpath(".//w:t/text()")) for it in self.body.xpath(".//w:p"))
        self.tables = [{row.cells[0].text: row.cells[-1].text for row in it.rows[1:]} for it in self.document.tables]

    def styled(self, style):
        return ["".join(it._p.xpath(".//w:t/text()")) for it in self.document.paragraphs if it.style.name == style]


def appendix(graph=STUDY, question=singleworld.target_trial, **fields):
    return Word(question(graph, format="docx", **fields).content_bytes)


def store(client, graph=STUDY, question="target-trial", **query):
    claims = [{"name": "primary", "question": question, "query": query}]
    assert client.post("/v1/models", json={"name": "study", "graph": graph, "claims": claims}).status_code == 201


def test_the_appendix_has_every_part_and_is_short():
    found = appendix()
    protocol, schedule, weights, variables, arrows = found.tables
    assert [*protocol] == [
        *("Eligibility", "Treatment strategies", "Assignment", "Follow-up", "Outcome", "Censoring"),
        *("Competing events", "Causal contrast", "Analysis"),
    ]
    assert protocol["Eligibility"].startswith(BLANK)
    assert protocol["Follow-up"].startswith(
        "From month 0 to month 23. It ends early at the first of MI, Death and Drop"
    )
    assert "per-protocol effect: the total effect" in protocol["Causal contrast"]
    assert schedule == {"At baseline": "Age and Sex", "Every month": "Illness and LDL"}
    assert weights["Dropoutt"] == "Illnesst"
    assert (variables["Dropout"], variables["Death"]) == ("censoring", "competing event")
    assert arrows["Statin≤t"] == "MIt"
    assert len(arrows) < 10
    assert [it[:9] for it in found.styled("Caption")] == ["Figure 1.", *(f"Table {n}. " for n in range(1, 6))]
    assert "Methods paragraph" in found.styled("Heading 1")
    assert read_graph(STUDY).digest in found.text
    assert len(found.document.inline_shapes) == 1
    assert {*found.body.xpath(".//m:bar//m:t/text()")} == {"statin", "Dropout", "Death", "MI", "illness", "ldl"}
    assert len(found.text.split()) < 900


@pytest.mark.parametrize(
    ("fields", "row", "expected"),
    [
        ({"plan": {"Statin[t]": "LDL[t] > 130"}}, "Treatment strategies", "months 0 to 23 by the rule LDL[t] > 130."),
        ({"plan": {"Statin[t]": ["LDL[t]"]}}, "Treatment strategies", f"a rule that reads LDLt. {BLANK}"),
        (
            {"plan": {"Statin": "1", "Statin[0..2]": "Statin[t]"}},
            "Treatment strategies",
            "months 3 to 23 by the rule 1",
        ),
        ({"plan": {"Statin[0..2]": "Statin[t]"}}, "Treatment strategies", "would have taken without the plan"),
        ({"strategy": "initiation"}, "Treatment strategies", "at month 0 to a value fixed in advance. Later treat"),
        ({"strategy": "initiation"}, "Causal contrast", "intention-to-treat"),
        ({"effect": "direct"}, "Competing events", "where it is eliminated"),
        ({"outcomes": "MI_11"}, "Follow-up", "to month 11."),
        ({"censoring": []}, "Censoring", "allows for none"),
    ],
)
def test_the_protocol_follows_the_question(fields, row, expected):
    assert expected in appendix(**fields).tables[0][row]


def test_a_mark_that_is_set_aside_is_said():
    text = appendix(censoring=[]).text
    assert "marks Dropout0 to Dropout23 as censoring, but this analysis sets that aside" in text
    assert "marks Dropout as censoring, but this analysis sets that aside. The graph implies" in text


def test_a_long_study_is_not_searched_for_fragilities(client):
    store(client, STUDY.replace("0..23", "0..69"))
    assert "not sought, since the study is long" in client.get(REPORT).text


def test_a_claim_keeps_no_presentation(client):
    store(client, format="docx", window="all")
    assert not {"format", "window"} & client.get("/v1/models/study/versions/1").json["claims"][0]["query"].keys()


def test_an_outcome_at_the_end_is_not_called_an_event():
    graph = "for t in 0..5; A[t] [exposure]; Y [outcome]; L[t] -> {A[t] Y}; A[t-1] -> L[t]; A[t] -> Y"
    for found in (appendix(graph), appendix(graph, singleworld.sequential, treatments="A")):
        assert "risk of" not in found.text
        assert "the length of follow-up" in found.tables[0]["Follow-up"]
        assert "Methods paragraph" in found.text


def test_a_failing_trial_has_its_path_and_repair_and_no_methods(client):
    store(client)
    assert client.post("/v1/models/study/versions", json={"graph": CONFOUNDED, "accept_broken": "primary"}).json
    stored = Word(client.get(f"{REPORT}?format=docx").data)
    assert "Claim primary: does not hold" in stored.styled("Heading 1")
    for found in (stored, appendix(CONFOUNDED)):
        assert "Statin_0 ← Frailty → MI_0" in found.text
        assert "Repair: Measure Frailty." in found.text
        assert not any(it in found.text for it in ("Methods", "is identified", "as good as random"))


def test_a_stored_trial_cites_the_head_in_every_format(client):
    store(client)
    head = client.get("/v1/models/study").json["head"]
    word, html, markdown = (client.get(f"{REPORT}?format={it}") for it in ("docx", "html", "markdown"))
    assert word.content_type == WORD_TYPE
    assert word.headers["Content-Disposition"] == "attachment; filename=study-1.docx"
    assert html.content_type == "text/html; charset=utf-8"
    assert html.headers["Content-Security-Policy"] == "default-src 'none'; style-src 'unsafe-inline'"
    page = client.get("/models/study/versions/1/report").text
    for text in (Word(word.data).text, html.text, markdown.text, page):
        assert text.count(head) == 2  # in the methods, and as the hash to cite
        assert "Covariate schedule" in text
        assert "kinds of edge that the graph leaves out would overturn" in text
    assert "<svg" in html.text
    assert "report?format=docx" in page
    prose, image = markdown.text.split("data:image/svg+xml;base64,")
    assert b64decode(image).startswith(b"<svg")
    assert r"\overline{\text{Dropout}}_{k}=0" in prose
    assert "_{}" not in prose
    assert len(prose) < 9000
    assert [it.type for it in MarkdownIt().enable("table").parse(prose)].count("table_open") == 5


def test_an_ordinary_report_is_a_word_file_too(client):
    store(client, "A [exposure]; Y [outcome]; Z -> A -> M -> Y; A <-> Y; L -> M", "identification")
    found = Word(client.get(f"{REPORT}?format=docx").data)
    assert found.styled("Heading 1")[:2] == ["Assumptions", "Claims"]
    assert "A → M" in found.tables[1]
    assert len(found.document.inline_shapes) == 1
    assert "∑" in found.body.xpath(".//m:oMath//m:t/text()")


def test_a_sent_graph_gives_the_file_and_a_batch_encodes_it(client):
    alone = client.post("/v1/target-trial", json={"graph": STUDY, "format": "docx"})
    assert (alone.content_type, alone.headers["Content-Disposition"]) == (
        WORD_TYPE,
        "attachment; filename=appendix.docx",
    )
    batch = client.post(
        "/v1/batch", json={"graph": STUDY, "questions": [{"question": "target-trial", "format": "docx"}]}
    )
    answer = batch.json["results"][0]["answer"]
    assert answer["content_encoding"] == "base64"
    assert Word(b64decode(answer["content"])).text == Word(alone.data).text


def test_the_command_writes_word_to_a_pipe_and_not_to_a_terminal():
    command = [sys.executable, "-m", "singleworld", "ask", "target-trial", "-", "--format", "docx"]
    assert "Protocol" in Word(subprocess.run(command, input=STUDY.encode(), capture_output=True).stdout).text
    ends = os.openpty()
    refused = subprocess.run(command, input=STUDY, stdout=ends[1], stderr=subprocess.PIPE, text=True, timeout=60)
    for end in ends:
        os.close(end)
    assert refused.returncode == 2
    assert "> appendix.docx" in refused.stderr


@pytest.mark.parametrize("text", ["a\x00\x0b\ufffe\uffffb", '</w:t><w:fldSimple w:instr="DATE"/>', "<script>&amp; {0}"])
def test_users_text_stays_text(text):
    row = [text, [Code(text)], [Name(text, text, "t")]]
    blocks = [*map(Paragraph, row), Bullets(row), Table(["a", "b", "c"], [row]), Figure(lambda: [SQUARE], text)]
    found = Word(write_document(Section(text * 50, blocks), "docx"))
    assert found.body.xpath(".//w:fldSimple/@w:instr") == [r"SEQ Figure \* ARABIC"]
    assert found.text.count(text if text.isprintable() else "a[U+0000][U+000B]  b") == 60
    html = write_document(Section(text, blocks), "html").decode()
    assert "<script" not in html
    assert "<w:" not in html


def test_odd_names_stay_text_in_a_formula():
    graph = STUDY.replace("Statin", '"<b>a & {b}$"').replace("Age", '"</m:t>"')
    equations = "".join(appendix(graph).body.xpath(".//m:t/text()"))
    assert equations.startswith('P(MI23("<b>a & {b}$", Dropout = 0) = 1)')
    assert "</m:t>" in equations
    assert "<b>a" not in singleworld.target_trial(graph, format="html").content


def test_a_long_formula_is_broken_into_lines_and_loses_nothing(client):
    names = ["".join(it) for it in product("bcdfgh", "aeiou", ["ne"])]
    store(client, f"A [exposure]; Y [outcome]; A -> Y; {{{' '.join(names)}}} -> {{A Y}}", "identification")
    body = Word(client.get(f"{REPORT}?format=docx").data).body
    lines = ["".join(it.itertext("{*}t")) for it in body.xpath(".//m:oMath")]
    assert max(map(len, lines)) <= 90
    assert all("".join(lines).count(name) == 3 for name in names)


def test_a_figure_has_its_text_or_says_why_not(monkeypatch):
    assert png.png(SQUARE.format("LDL"), 1, 1) != png.png(SQUARE.format(""), 1, 1)
    monkeypatch.setattr(png, "_face", png._face.__wrapped__)
    monkeypatch.setattr(png, "svg_to_bytes", lambda svg, **_: svg_to_bytes(svg, skip_system_fonts=True))
    found = appendix()
    assert not found.document.inline_shapes
    assert "fonts-liberation" in found.text
