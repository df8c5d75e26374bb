import random

import pytest
from markdown_it import MarkdownIt

from singleworld.formats import read_graph
from singleworld.formats.control_characters import visible
from singleworld.formats.prose import Bullets, Code, Paragraph, Section, Table
from singleworld.formats.writers.markdown import markdown
from singleworld.versioning.claims import Claim
from singleworld.versioning.report_claims import asked_again, claims_section

pytestmark = pytest.mark.both_databases

MODEL = "/v1/models/study"
GRAPH = "A [exposure]; Y [outcome]; L [adjusted]; L -> A -> Y; L -> Y"
PRIMARY = {"name": "primary", "question": "admissibility"}
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def shape(text):
    return [token.type for token in PARSER.parse(text)]


def lines(text):
    inlines = [token.children for token in PARSER.parse(text) if token.type == "inline"]
    assert {span.type for spans in inlines for span in spans} <= {"text", "code_inline"}
    return [" ".join("".join(span.content for span in spans).split()) for spans in inlines]


def test_a_report_holds_what_a_reviewer_needs(client):
    client.post("/v1/models", json={"name": "study", "graph": GRAPH, "claims": [PRIMARY]})
    broken = {"graph": f"{GRAPH}; A <-> Y", "accept_broken": "primary", "message": "Frailty"}
    client.post(f"{MODEL}/versions", json=broken)
    client.post(f"{MODEL}/versions", json={"graph": GRAPH, "parent": 2})
    client.put(f"{MODEL}/aliases/preregistered", json={"version": 3, "locked": True})
    client.post(f"{MODEL}/versions/3/reviews", json={"verdict": "object", "comment": "Why no frailty?"})
    first, second, third = (client.get(f"{MODEL}/versions/{it}/report") for it in (1, 2, "preregistered"))
    assert third.content_type == "text/markdown; charset=utf-8"
    formula = client.get(f"{MODEL}/versions/3/admissibility").json["formula"]["text"]
    head = client.get(MODEL).json["head"]
    for part in ("`primary`: holds", formula, "have a hidden common cause", "Frailty", "objects", "3 (this one)", head):
        assert part in third.text
    assert "`primary`: does not hold" in second.text
    assert "not the latest" in first.text
    assert "Frailty" not in first.text
    assert "Why no frailty?" not in first.text


@pytest.mark.parametrize(
    ("graph", "changes", "expected"),
    [
        (f"{GRAPH}; A <-> Y", {}, "disagrees with the record. It finds that the claim does not hold"),
        (GRAPH, {"holds": False}, "disagrees with the record. It finds that the claim holds"),
        ("A -> Y", {}, "gives no answer"),
        (GRAPH + "".join(f"; X{number} -> A" for number in range(30)), {}, "the list is cut after the 20"),
        (GRAPH, {"question": "identification", "query": {}}, "would overturn this claim were not sought"),
    ],
)
def test_what_is_doubtful_or_missing_is_said(graph, changes, expected):
    query = {"treatments": ["A"], "outcomes": ["Y"], "adjust": ["L"]}
    claim = PRIMARY | {"query": query, "holds": True, "engine": "0"} | changes
    compiled = read_graph(graph)
    assert expected in markdown(claims_section(compiled, asked_again(compiled, [Claim(**claim)])))


def test_any_text_stays_text():
    def document(text):
        row = [text, [Code(text)]]
        return markdown(Section(text, [*map(Paragraph, row), Bullets(row), Table(["a", "b"], [row])]))

    rng = random.Random(1)
    pieces = [*"\\`*_[]()<>&#~|-+=!:.1 \n\r\t", "```", "    ", "1. ", "<b>", "&amp;", "[a](b)", "---", "\n\n"]
    pieces += ["a", "<-", "<-> ", "<= ", "a@b.c>"]
    for _ in range(1500):
        if (text := "".join(rng.choices(pieces, k=rng.randint(1, 6)))).strip():
            plain, written = " ".join(text.split()), document(text)
            assert shape(written) == shape(document("x")), written
            code = " ".join(visible(text).split())
            assert lines(written) == [plain, plain, code, plain, code, "a", "b", plain, code], written


@pytest.mark.parametrize("written", [r"a\. b", r"IV\) b", r"(a\) b", r"(12\) b", r"\| b", r"Table\: b", "e.g. b"])
def test_only_what_opens_a_block_in_pandoc_is_escaped(written):
    assert markdown(Section("T", [Paragraph(written.replace("\\", ""))])) == f"# T\n\n{written}\n"


@pytest.mark.parametrize("text", ["A <-> B <- C -> D", "p < 0.05 & n > 30", "blood_pressure_2"])
def test_what_cannot_be_markup_is_not_escaped(text):
    assert markdown(Section("T", [Paragraph(text)])) == f"# T\n\n{text}\n"


@pytest.mark.parametrize(
    ("public_url", "address"),
    [("", "`/models/study` on the service"), ("https://lab.example/", "`https://lab.example/models/study`,")],
)
def test_a_report_reads_as_an_appendix(make_client, public_url, address):
    client = make_client(public_url=public_url)
    client.post("/v1/models", json={"name": "study", "graph": f"{GRAPH}; K -> A", "claims": [PRIMARY]})
    wider = PRIMARY | {"query": {"adjust": ["K", "L"]}}
    client.post(f"{MODEL}/versions", json={"graph": f"{GRAPH}; K -> A", "claims": [wider], "accept_broken": "primary"})
    first, second = (client.get(f"{MODEL}/versions/{it}/report").text for it in (1, 2))
    assert not any(it in first for it in ("## Accepted breaks", "## Reviews", "## Aliases", "Rationale", "\\"))
    assert "path A ↔ Y is open" in first
    assert "no two variables share a cause outside the graph;" in first
    assert address in first
    assert "`primary` was reworded. Adjust for: was `L`, and is now `K` and `L`." in second


def test_the_text_of_users_does_not_shape_a_report(client):
    def report(name, text):
        notes = {"label": text, "rationale": text}
        graph = {"nodes": [{"id": text} | notes, "Y"], "edges": [{"source": text, "target": "Y"} | notes]}
        claim = {"name": text, "question": "admissibility", "query": {"treatments": text, "outcomes": "Y"}}
        words = {"description": text, "message": text, "author": text}
        client.post("/v1/models", json={"name": name, "graph": graph, "claims": [claim]} | words)
        client.post(f"/v1/models/{name}/versions/1/reviews", json={"verdict": "approve", "comment": text})
        return client.get(f"/v1/models/{name}/versions/1/report").text

    text = "a | <b>c</b>\n\n# d\n```\n[e](f) *g*"
    written = report("marked", text)
    assert shape(written) == shape(report("plain", "X"))
    assert lines(written).count(" ".join(text.split())) == 6
    assert lines(written).count(visible(text)) == 1
