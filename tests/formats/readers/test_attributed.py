"""GML, GraphML, node-link JSON and networkx objects, which share their handling of attributes."""

import json

import networkx as nx
import numpy as np
import pytest

from singleworld.formats.readers import gml, graphml, networkx_graph, node_link
from tests.helpers import edges, refusal

ROUTES = {
    "object": networkx_graph.read,
    "gml": lambda graph: gml.read("\n".join(nx.generate_gml(graph))),
    "graphml": lambda graph: graphml.read("\n".join(nx.generate_graphml(graph))),
    "json": lambda graph: node_link.read(json.dumps(nx.node_link_data(graph, edges="links"))),
}
every_route = pytest.mark.parametrize("read", ROUTES.values(), ids=ROUTES)


def xml(body, keys="", default="directed"):
    return (
        '\n<?xml version="1.0" encoding="UTF-16"?><!-- saved -->'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">'
        f'{keys}<graph edgedefault="{default}">{body}</graph></graphml>'
    )


def yed_node(identifier, name):
    shape = f'<y:Geometry x="1" y="2" width="4" height="6"/><y:NodeLabel>{name}</y:NodeLabel>'
    return f'<node id="{identifier}"><data key="d"><y:ShapeNode>{shape}</y:ShapeNode></data></node>'


def yed_graphml(at_source, at_target):
    arrows = f'<data key="e"><y:ArcEdge><y:Arrows source="{at_source}" target="{at_target}"/></y:ArcEdge></data>'
    group = f'<node id="n1"><graph>{yed_node("n1::n0", "Y")}</graph></node>'
    return graphml.read(xml(f'{yed_node("n0", "Âge")}{group}<edge source="n0" target="n1::n0">{arrows}</edge>'))


def yed_gml(at_source, at_target):
    return gml.read(
        'Creator "yFiles" Version "2.1" graph [ directed 1 node [ id 0 label "Âge" graphics [ x 3.0 y 5.0 ] ] '
        'node [ id 1 label "Y" gid 2 ] node [ id 2 label "Box" isGroup 1 ] '
        f'edge [ source 0 target 1 graphics [ sourceArrow "{at_source}" targetArrow "{at_target}" ] ] ]'
    )


@every_route
def test_what_networkx_writes_is_read(read):
    graph = nx.MultiDiGraph(treatments='é "A" &', outcomes="Y")
    graph.add_node("U", observed="no", rationale="Not recorded", x=1.5, y=-2.0)
    graph.add_node("unmeasured_V")
    graph.add_node("unmeasured_W", latent=False)
    graph.add_edge('é "A" &', "Y", rationale="Trials")
    graph.add_edge('é "A" &', "Y", kind="bidirected")
    built = read(graph).build()
    assert edges(built) == {'é "A" & -> Y', 'Y <-> é "A" &'}
    assert built.named(built.latent) == ["U", "unmeasured_V"]
    assert built.node_notes["U"] == {"latent": True, "rationale": "Not recorded", "pos": (1.5, -2.0)}
    assert built.marks["outcomes"] == ("Y",)
    assert [warning.code for warning in built.warnings] == ["inferred-latent"] * 2


@every_route
@pytest.mark.parametrize("mark", [{"Latent": True}, {"unobserved": 1}, {"is_hidden": "yes"}, {"type": "latent"}])
def test_other_spellings_of_latent_count(read, mark):
    graph = nx.DiGraph()
    graph.add_node("U", **mark)
    built = read(graph).build()
    assert built.named(built.latent) == ["U"]
    assert built.warnings[0].code == "inferred-latent"


@every_route
@pytest.mark.parametrize("mark", [{"observed": "partly"}, {"latent": False, "observed": "no"}])
def test_an_unclear_latent_mark_is_refused(read, mark):
    graph = nx.DiGraph()
    graph.add_node("U", **mark)
    assert "`U`" in refusal("invalid-request", read, graph).detail


@every_route
def test_an_undirected_graph_is_refused(read):
    refusal("not-a-dag", lambda: read(nx.Graph([("A", "Y")])).build())


@pytest.mark.parametrize("read", [yed_gml, yed_graphml])
def test_arrowheads_decide_a_drawn_edge(read):
    assert edges(read("none", "standard").build()) == {"Âge -> Y"}
    assert edges(read("delta", "none").build()) == {"Y -> Âge"}
    assert edges(read("standard", "standard").build()) == {"Y <-> Âge"}
    built = read("none", "standard").build()
    assert (built.names, built.node_notes["Âge"], built.warnings) == (("Âge", "Y"), {"pos": (3, 5)}, ())
    refusal("not-a-dag", read("none", "none").build)
    refusal("not-a-dag", read, "transparent_circle", "standard")


@pytest.mark.parametrize(
    "text",
    [
        'graph[directed 1node[id "A"]node[id "Y" label "Y"]edge[source "A" target "Y"]edge[source "A" target "Y"]]',
        '# saved\nCreator "igraph 1"\nVersion 1\ngraph\n[\ndirected 1 node [ id 0 name "A" label "Dose" ] '
        'node [ id 1 name "Y" ] edge [ source 0 target 1 ] ]',
    ],
)
def test_gml_dialects(text):
    assert gml.recognises(text)
    assert edges(gml.read(text).build()) == {"A -> Y"}


@pytest.mark.parametrize("text", ["graph [rankdir = LR]; A -> Y", "digraph { graph [a=b] }", "graph [exposure] A -> Y"])
def test_other_formats_are_not_gml(text):
    assert not gml.recognises(text)


def test_igraph_names_and_key_defaults():
    keys = '<key id="v" attr.name="name"/><key id="o" for="node" attr.name="observed"><default>no</default></key>'
    text = xml(
        '<node id="n0"><data key="v">U</data></node>'
        '<node id="n1"><data key="v">Y</data><data key="o">yes</data></node>'
        '<edge source="n0" target="n1" directed="true"/>',
        keys,
        "undirected",
    )
    assert graphml.recognises(text)
    built = graphml.read(text).build()
    assert (edges(built), built.named(built.latent)) == ({"U -> Y"}, ["U"])


@pytest.mark.parametrize(
    ("reader", "text", "code"),
    [
        (gml, "graph [ directed 1 node [ id 1 ]", "syntax"),
        (gml, 'graph [ directed 1 node [ id "1 ] ]', "syntax"),
        (gml, "graph [ directed 1 node [ id 1 ] ] edge [ source 1 target 1 ]", "syntax"),
        (gml, "graph [ " + "a [ " * 5000, "syntax"),
        (gml, "graph [ directed 1 node [ id 1 ] edge [ source 1 target 2 ] ]", "invalid-request"),
        (gml, "graph [ directed 1 node [ id 1 ] node [ id 2 ] Edge [ source 1 target 2 ] ]", "invalid-request"),
        (gml, 'graph [ directed 1 node [ id 1 label "A" ] node [ id 2 label "A" ] ]', "invalid-request"),
        (graphml, '<!DOCTYPE graphml [<!ENTITY a "A">]><graphml/>', "invalid-request"),
        (graphml, xml("<node>"), "syntax"),
        (graphml, xml('<node id="A"/><hyperedge/>'), "invalid-request"),
        (graphml, xml('<node id="A"/><edge source="A" target="B"/>'), "invalid-request"),
        (graphml, xml(yed_node("n0", "A") + yed_node("n1", "A")), "invalid-request"),
        (
            graphml,
            xml('<node id="G"><graph><node id="A"/></graph></node><edge source="G" target="A"/>'),
            "invalid-request",
        ),
        (graphml, xml('<node id="G"><graph>' * 5000 + "</graph></node>" * 5000), "invalid-request"),
        (node_link, '{"nodes":' + "[" * 5000 + "]" * 5000 + "}", "syntax"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_is_refused(reader, text, code):
    refusal(code, reader.read, text)


def test_networkx_nodes_and_values_need_not_be_text():
    graph = nx.DiGraph([(np.int64(1), ("X", np.int64(0)))], outcomes=("X", 0))
    graph.add_node(2.5, latent=np.True_, pos=np.array([1, 2]))
    built = networkx_graph.read(graph).build()
    assert edges(built) == {"1 -> ('X', 0)"}
    assert built.node_notes["2.5"] == {"latent": True, "pos": (1, 2)}
    refusal("invalid-request", networkx_graph.read, nx.DiGraph([(1, "1")]))


def test_d3_counts_its_nodes():
    document = {"nodes": [{"name": "Y"}, {"name": "A"}], "links": [{"source": 1, "target": 0}]}
    assert edges(node_link.read_mapping(document).build()) == {"A -> Y"}


def test_only_the_whole_document_is_not_searched_for_words():
    built = node_link.read_mapping({"nodes": ["unmeasured", {"id": "unobserved", "latent": False}]}).build()
    assert built.named(built.latent) == ["unmeasured"]
    assert node_link.read_mapping(built.document()).build().document() == built.document()
