import pytest

from singleworld import read_graph
from tests.helpers import edges, refusal

SCRIPT = """library(ggdag)  # it's not dagify(a ~ b)
where <- list(x = c(y = 1, u = -2.5), y = c(y = 0, u = 1L))
dag <- ggdag::dagify(y ~ `a b` + u, `a b` ~ ~u,
  exposure = 'a b', outcome = "y", latent = c("u"), labels = c("y" = "Two\\nlines, #1"), coords = where)
ggdag(dag) + theme_dag()
"""


def test_a_call_in_a_script_is_read():
    document = read_graph(SCRIPT).document()
    assert edges(SCRIPT) == {"a b -> y", "u -> y", "a b <-> u"}
    assert (document["treatments"], document["outcomes"]) == (["a b"], ["y"])
    assert document["nodes"][1:] == [
        {"id": "u", "latent": True, "pos": [-2.5, 1]},
        {"id": "y", "label": "Two\nlines, #1", "pos": [1, 0]},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "dagify(y ~ x * z)",
        "dagify(y ~ x + ~z)",
        "dagify(y ~ x x ~ z)",
        "dagify(formulas)",
        "dagify(y ~ x",
        "dagify(y ~ x, latent = hidden)",
        "h <- 'x'; h <- 'y'; dagify(y ~ x, latent = h)",
        "dagify(y ~ x); dagify(y ~ z)",
        "d <- dagify(y ~ x); latents(d) <- 'x'",
    ],
)
def test_what_needs_r_is_refused(text):
    refusal("syntax", read_graph, text)


def test_a_mention_in_a_comment_is_not_a_call():
    assert edges("# from dagify(y ~ z)\nA -> B") == {"A -> B"}


def test_a_piped_adjustment_is_not_passed_over_silently():
    graph = read_graph('dagify(y ~ x + m, m ~ x) |> control_for("m")')
    assert (graph.marks["adjust"], [code for code, _ in graph.warnings]) == ((), ["ignored-code"])
