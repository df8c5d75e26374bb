import random
import re

import msgspec
import pytest

from singleworld.core.problems import Problem, attempt
from singleworld.formats import read_graph
from singleworld.formats.editing import Edit, edited, is_blank
from tests.oracles import editing as oracle

TRIAL = """for k in 0..9 months
L[k] -> {A[k] Y[k]}  # labs
A[k-1] -> L[k]
L[<=k] -> R[k]
Age -> {L[k] Z[9]} [disputed]
A[k] [exposure]
L[k] [missing=R[k]]
"""


def edit(text, *edits):
    return edited(text, msgspec.convert(edits, list[Edit]))


def graph_of(text):
    return ({}, {}) if is_blank(text) else oracle.plain(read_graph(text).document())


def edge(op, source, target, **more):
    return {"op": op, "source": source, "target": target, **more}


def variable(op, name, **more):
    return {"op": op, "name": name, **more}


def mark(name, role, on=True):
    return variable("mark", name, mark=role, on=on)


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("A -> B -> C -> D # c\n", edge("remove-edge", "B", "C"), "A -> B\nC -> D # c\n"),
        ("A -> B -> C", edge("reverse", "A", "B"), "A <- B -> C"),
        ("A -> {B C D}; B -> D", edge("reverse", "A", "C"), "A -> {B D}; C -> A; B -> D"),
        ("A -> B", edge("remove-edge", "A", "B"), "A\nB\n"),
        ("A -> B; # x\r\nB -> C;\r\n", edge("add-edge", "A", "C"), "A -> B; # x\r\nB -> C;\r\nA -> C;\r\n"),
        ("A->B [beta=.3]", edge("note-edge", "A", "B", disputed="weak"), 'A->B [beta=.3, disputed="weak"]'),
        ("pdag { A -- B -- C }", edge("add-edge", "B", "A"), "pdag { A <- B -- C }"),
        ("pag { A o-> B; C o-> B }", variable("rename", "B", to="é f"), 'pag { A o-> "é f"; C o-> "é f" }'),
        ("A -> {B # b\n C}", variable("remove-variable", "B"), "# b\nA -> C"),
        ("{A B} [latent]; A -> B", mark("A", "latent", on=False), "A -> B\nB [latent]"),
        ('A [e,pos="1,2"]\nA -> B', mark("A", "adjust"), 'A [e,adjusted,pos="1,2"]\nA -> B'),
        ('A [pos="1,2"]\nA -> B', {"op": "forget-positions"}, "A -> B"),
        ("A -> B", {"op": "move", "positions": {"B": [1 / 3, -1e-9]}}, 'A -> B\nB [pos="0.333,0.0"]'),
        (
            'B [missing=R, label="R"]; B -> R # R',
            variable("rename", "R", to="S"),
            'B [missing=S, label="R"]; B -> S # R',
        ),
        ("Unmeasured -> B", variable("rename", "Unmeasured", to="U"), "U -> B\nU [latent]"),
        ("Unmeasured -> B", mark("Unmeasured", "latent", on=False), "Unmeasured -> B\nUnmeasured [measured]"),
        ("", variable("add-variable", "node"), 'dag {\n  "node"\n}\n'),
        ("dag {\n  A\n}\n", variable("remove-variable", "A"), ""),
        ("A [exposure] # kept", variable("remove-variable", "A"), "# kept"),
        (TRIAL, edge("remove-edge", "L", "A"), TRIAL.replace("{A[k] Y[k]}", "Y[k]")),
        (TRIAL, edge("remove-edge", "L[t]", "R[t]"), TRIAL.replace("<=k", "<k")),
        (TRIAL, variable("rename", "R", to="Seen"), TRIAL.replace("R[", "Seen[")),
        (TRIAL, mark("A", "selected"), TRIAL.replace("exposure", "exposure, selected")),
        (TRIAL, mark("Y_9", "outcomes"), f"{TRIAL}Y[9] [outcome]\n"),
        (TRIAL, variable("add-variable", "C[t]"), f"{TRIAL}C[k]\n"),
        (TRIAL, variable("add-variable", "C[k]"), f"{TRIAL}C[k]\n"),
        ("A -> Y,\nB -> Y,", edge("add-edge", "A", "B"), "A -> Y,\nB -> Y,\nA -> B,"),
    ],
)
def test_an_edit_changes_only_what_it_must(text, change, expected):
    assert edit(text, change) == (expected, [])


@pytest.mark.parametrize("text", ["L -> A -> Y; L -> Y", "dag { L -> A }", "dag {\n L\n A\n L -> A # a\n}", TRIAL])
def test_unmarking_leaves_no_litter(text):
    new = text
    for role, on in (("outcomes", True), ("selected", True), ("outcomes", False), ("selected", False)):
        new = edit(new, mark("L", role, on)).text
    assert new == text


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        (edge("add-edge", "Y", "L"), "cycle", "a loop, A → Y → L → A"),
        (edge("add-edge", "Y", "Y"), "invalid-request", "to itself"),
        (edge("reverse", "A", "Y"), "invalid-request", "already an arrow from `Y` to `A`"),
        (edge("remove-edge", "L", "Y"), "invalid-request", "no arrow from `L` to `Y`"),
        (variable("rename", "A", to=" l "), "name-taken", "already a variable called `L`"),
        (variable("add-variable", " "), "invalid-request", "empty name"),
        (mark("Q", "latent"), "unknown-variable", "`Q`"),
    ],
)
def test_a_refusal_is_in_plain_words(change, code, words):
    problem = attempt(edit, "L -> A -> Y; Y -> A [disputed]", change)
    assert problem.code == code
    assert words in problem.detail


@pytest.mark.parametrize(
    ("text", "change", "left"),
    [
        (TRIAL, edge("remove-edge", "A_2", "L_3"), TRIAL.replace("A[k-1] -> L[k]\n", "")),
        (TRIAL, variable("remove-variable", "Y_3"), TRIAL.replace("{A[k] Y[k]}", "A[k]")),
        (",A,B\nA,0,1\nB,0,0", mark("A", "latent"), "dag {\n  A [latent]\n  B\n  A -> B\n}\n"),
    ],
)
def test_what_cannot_be_done_offers_what_can(text, change, left):
    assert edit(text, *attempt(edit, text, change).extra["instead"]).text == left


def test_a_name_that_says_unmeasured_is_heeded():
    text, notices = edit("X -> Y", variable("rename", "X", to="Unmeasured need"))
    assert graph_of(text)[0]["Unmeasured need"] == {"latent": True}
    assert [it.code for it in notices] == ["inferred-latent"]


@pytest.mark.parametrize(("text", "is_latent"), [("X -> Y", True), ('X [label="Unobserved", measured]; X -> Y', False)])
def test_a_label_that_says_unmeasured_is_heeded_unless_the_author_said_otherwise(text, is_latent):
    text, notices = edit(text, variable("note-variable", "X", label="Unmeasured need"))
    assert (graph_of(text)[0]["X"].get("latent", False), len(notices)) == (is_latent, is_latent)


@pytest.mark.parametrize(
    "text",
    [
        "// Study\ndigraph {\n Z -> Y // weak\n A -> Y\n}",
        "%% Study\nflowchart LR\n %% weak\n Z --> Y\n A --> Y",
        '# Study\ng <- dagitty("dag {\n  Z -> Y # weak\n  A -> Y\n}")\nplot(g)',
        "# Study\ndagify(\n  Y ~ Z, # weak\n  Y ~ A\n)",
        "# Study\n\nSee:\n\n```dagitty\nZ -> Y # weak\nA -> Y\n```\n",
    ],
)
def test_another_format_is_converted_with_its_order_and_comments(text):
    new, notices = edit(text, mark("A", "treatments"))
    assert [it.code for it in notices] == ["converted"]
    assert graph_of(new) == graph_of("A [exposure]; {Z A} -> Y")
    assert re.search(r"(?s)\A# Study\n.*(# weak\s+Z -> Y|Z -> Y +# weak)\s+A -> Y", new)


def check_edits(rng, text, propose):
    graph = graph_of(text)
    for _ in range(6):
        expected = oracle.after(graph, change := propose(rng, graph))
        result = attempt(edit, text, change)
        if expected is None:
            assert isinstance(result, Problem)
            continue
        assert (graph_of(result.text), result.notices) == (expected, [])
        assert [*dict.fromkeys(re.findall(r"note\d+", result.text))] == [*dict.fromkeys(re.findall(r"note\d+", text))]
        yield text, change, result.text
        text, graph = result.text, expected


def test_random_edits_of_random_texts():
    made = 0
    for rng in map(random.Random, range(120)):
        if isinstance(attempt(read_graph, text := oracle.random_text(rng)), Problem):
            continue
        for old, change, new in check_edits(rng, text, oracle.random_edit):
            made += 1
            # Lines that name nothing in the edit stay in their order, unless a group's attribute is handed on to them.
            if change["op"] != "forget-positions" and ("source" in change or "} [" not in old):
                names = {*change.get("positions", ()), *(change.get(it) for it in ("name", "source", "target"))}
                words = [name.replace('"', '\\"') for name in names - {None}]
                others = [
                    it for it in old.splitlines() if not re.search("[{}]", it) and not any(w in it for w in words)
                ]
                lines = iter(new.splitlines())
                assert all(any(it.strip() in line for line in lines) for it in others if it.strip()), repr(
                    (old, change, new)
                )
    assert made > 500


def test_random_edits_of_a_template_are_right_or_refused_by_name():
    made = 0
    for rng in map(random.Random, range(20)):
        text = TRIAL.replace("9", "2").replace("L[k] [missing=R[k]]", "{Y[k] R[k]} [adjusted]")
        for _ in range(8):
            expected = oracle.after(graph := graph_of(text), change := oracle.random_edit(rng, graph))
            if isinstance(result := attempt(edit, text, change), Problem):
                assert expected is None or "instead" in result.extra or change["op"] in ("rename", "add-variable")
            else:
                assert (graph_of(result.text), result.notices) == (expected, []), (text, change)
                text, made = result.text, made + 1
    assert made > 80
