from xml.etree import ElementTree

import pytest

from singleworld import ask
from singleworld.formats.picture import Picture
from singleworld.formats.writers import svg
from tests.formats.pictures import AWKWARD, awkward, plain, swig


def parsed(picture):
    return ElementTree.fromstring(svg.write(picture).encode())


def nodes(root):
    return {group.get("data-variable"): group for group in root.findall("{*}g[@class='node']")}


def colourless(picture):
    skipped = ("fill", "stroke", "data-emphasis")
    return [(part.tag, [pair for pair in part.items() if pair[0] not in skipped]) for part in parsed(picture).iter()]


def test_a_swig_is_in_the_notation_of_the_field():
    root = parsed(swig())
    assert (root.get("role"), root.findtext("{*}title")) == ("img", "A SWIG")
    assert root.findtext("{*}desc") == "3 variables and 4 edges."
    groups = nodes(root)
    words = {name: ["".join(text.itertext()) for text in group.findall("{*}text")] for name, group in groups.items()}
    assert words == {"U": ["U"], "A1": ["A1", "a1"], "Y": ["Y(a1)"]}
    assert [name for name, group in groups.items() if group[0].get("stroke-dasharray")] == ["U"]


def test_names_stay_text_and_nothing_needs_a_style_or_an_id():
    root = parsed(awkward())
    assert set(nodes(root)) == {*AWKWARD, "Y"}
    assert "".join(nodes(root)[AWKWARD[0]].itertext()) == AWKWARD[0]
    tags = {part.tag.partition("}")[2] for part in root.iter()}
    assert tags <= {"svg", "title", "desc", "rect", "g", "path", "polygon", "text", "tspan"}
    assert not {key for part in root.iter() for key in part.attrib} & {"style", "id", "href"}


def test_roles_differ_without_colour():
    roles = ["", "[exposure]", "[outcome]", "[adjusted]", "[selected]", "[latent]", "[censoring]", "[competing]"]
    assert len({str(colourless(plain(f"dag {{ A {role} }}"))) for role in roles}) == len(roles)


@pytest.mark.parametrize(("field", "key"), [("edge_emphasis", ("A", "Y", "directed")), ("node_emphasis", "A")])
def test_emphasis_differs_without_colour(field, key):
    choices = [{}, {key: "path"}, {key: "added"}, {key: "removed"}]
    choices += [{key: "causal"}, {key: "both"}] * (field == "edge_emphasis")
    pictures = [plain("dag { A -> Y }", **{field: choice}) for choice in choices]
    assert len({str((colourless(one), list(parsed(one).itertext()))) for one in pictures}) == len(choices)


@pytest.mark.parametrize(
    ("graph", "emphases"),
    [
        ("A -> M -> Y; L -> {A Y}", {"AM": "causal", "MY": "causal", "LA": "path", "LY": "path"}),
        ("A -> Y -> M", {"AY": "causal", "YM": "causal"}),
        ("A -> {L M}; L -> {M Y}", {"AL": "causal", "LM": "both", "LY": "path", "AM": "path"}),
    ],
)
def test_a_refused_set_shows_its_two_kinds_of_fault_apart(graph, emphases):
    drawn = ask(graph, "admissibility", treatments=["A"], outcomes=["Y"], adjust=["M"], format="svg")["content"]
    root = ElementTree.fromstring(drawn)
    edges = root.findall("{*}g[@class='edge'][@data-emphasis]")
    assert {it.get("data-source") + it.get("data-target"): it.get("data-emphasis") for it in edges} == emphases
    key = [*root.find("{*}g[@class='backdrop']").itertext()]
    assert "causal path that meets an adjusted variable" in key
    assert ("other path behind the verdict" in key) == ("path" in emphases.values())
    assert ("on both paths" in key) == ("both" in emphases.values())


def test_an_empty_graph_is_an_empty_picture():
    assert nodes(parsed(Picture({"nodes": [], "edges": []}, "Nothing"))) == {}
