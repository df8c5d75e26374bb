"""The questions. Each is one file that declares a `Question`; every interface is made from that."""

from typing import Any

from singleworld.budget import Budget
from singleworld.formats import read_graph
from singleworld.graph.names import similar
from singleworld.problems import invalid, listed, quoted
from singleworld.questions import (
    adjustment_sets,
    admissibility,
    controls,
    counterfactual,
    do_calculus,
    estimate,
    fragility,
    graph,
    identification,
    implications,
    independence,
    instruments,
    mediation,
    screening,
    sequential,
    simulate,
    swig,
)
from singleworld.questions.question import Answer, Question

QUESTIONS: dict[str, Question] = {
    module.QUESTION.name: module.QUESTION
    for module in (
        graph,
        swig,
        independence,
        admissibility,
        screening,
        adjustment_sets,
        controls,
        fragility,
        implications,
        instruments,
        sequential,
        identification,
        do_calculus,
        mediation,
        counterfactual,
        estimate,
        simulate,
    )
}


def question_named(name: Any) -> Question:
    if isinstance(name, str) and name in QUESTIONS:
        return QUESTIONS[name]
    hint = f"Did you mean {listed(close[:1])}? " if (close := similar(str(name), QUESTIONS)) else ""
    raise invalid(f"There is no question {quoted(name)}. {hint}The questions are {listed(QUESTIONS, most=99)}.")


def ask(graph: Any, question: str, /, *, graph_format: str | None = None, **fields: Any) -> Answer:
    """Answer a question about anything that `read_graph` reads. A refusal is raised as a `Problem`."""
    with Budget():
        return question_named(question).ask(read_graph(graph, graph_format), fields)
