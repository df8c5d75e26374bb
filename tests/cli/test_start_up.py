import subprocess
import sys

import pytest

SCRIPT = """
import sys
from singleworld.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
ASK = "ask admissibility - --treatments A --outcomes Y"
EVERY_QUESTION = """
import sys
from singleworld import ask
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH
for name in QUESTIONS.keys() - {"analysis", "estimate", "simulate"}:
    str(ask(EXAMPLE_GRAPH, name, **QUESTIONS[name].example))
print(*sys.modules, file=sys.stderr)
"""
SLOW_TO_LOAD = """
    flask gunicorn sqlalchemy httpx jinja2 yaml numpy scipy pyarrow networkx pygraphviz docx xml.etree
    hashlib difflib html importlib.metadata questions.wording.appendix
"""
FOR_OTHERS = """
    cli.keys library.verdicts questions.simulate causal.identification.strategies
    formats.prose formats.writers.dagitty_and_dot formats.readers.dot formats.readers.mermaid formats.readers.bnlearn
"""


def loaded_by(command, graph="", script=SCRIPT):
    done = subprocess.run([sys.executable, "-c", script, *command.split()], input=graph, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {name.removeprefix("singleworld.") for name in done.stderr.split()}


@pytest.mark.parametrize("graph", ["dag { A -> Y }", "A -> Y"])
def test_a_question_loads_neither_the_server_nor_what_only_others_need(graph):
    loaded = loaded_by(ASK, graph)
    assert "questions.admissibility" in loaded
    assert not loaded & {*SLOW_TO_LOAD.split(), *FOR_OTHERS.split()}


def test_no_question_without_data_loads_a_slow_library():
    loaded = loaded_by("", script=EVERY_QUESTION)
    assert "questions.target_trial" in loaded
    assert not loaded & {*SLOW_TO_LOAD.split()}


def test_an_estimate_by_models_loads_only_the_parts_of_scipy_that_it_uses(tmp_path):
    rows = [f"{it % 2},{it % 3 % 2},{it % 7}" for it in range(84)]
    (data := tmp_path / "data.csv").write_text("\n".join(["L,A,Y", *rows]))
    command = f"ask estimate - --treatments A --outcomes Y --method weighting --data {data}"
    loaded = loaded_by(command, "L -> A -> Y; L -> Y")
    assert "scipy.optimize" in loaded
    assert not loaded & {"sklearn", "scipy.stats", "scipy.interpolate", "narwhals", "pyarrow.parquet"}


@pytest.mark.parametrize(("command", "module"), [("backup --help", "cli.backup"), ("--version", "cli")])
def test_a_command_without_a_graph_loads_no_question(command, module):
    loaded = loaded_by(command)
    assert module in loaded
    assert not loaded & {"marshmallow", "formats", "graph", "causal", "sqlalchemy"}
