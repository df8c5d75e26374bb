import json

import pytest

from singleworld import ask
from singleworld.cli import main
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH


@pytest.fixture
def study(tmp_path):
    (path := tmp_path / "study.dag").write_text(EXAMPLE_GRAPH)
    return str(path)


def options(fields):
    for key, value in fields.items():
        yield f"--{key.replace('_', '-')}"
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield from value
        else:
            yield value if isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_prints_its_answer(study, capsys, tmp_path, name):
    fields = dict(QUESTIONS[name].example)
    if "data" in fields:
        (path := tmp_path / "data.csv").write_text(fields["data"])
        fields["data"] = str(path)
    arguments = ["ask", name, study, *options(fields)]
    assert main([*arguments, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == ask(EXAMPLE_GRAPH, name, **QUESTIONS[name].example)
    assert main(arguments) == 0
    assert capsys.readouterr().out.strip()


def test_a_negative_verdict_exits_with_one(study, capsys):
    assert main(["ask", "admissibility", study, "--treatments", "A", "--outcomes", "Y", "--adjust"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "Adjusting for nothing is not admissible for the effect of `A` on `Y`.",
        "- The non-causal path A <- L -> Y is open; adjusting for `L` would block it.",
        "Adjust for `L` instead.",
    ]


def test_an_error_exits_with_two(study, capsys):
    assert main(["ask", "swig", study, "--treatments", "a"]) == 2
    assert "Did you mean `A`?" in capsys.readouterr().err
    assert main(["ask", "graph", study + ".missing"]) == 2


def test_a_name_cannot_drive_the_terminal(tmp_path, capsys):
    (path := tmp_path / "study.dag").write_text('"\x1b[2J" -> Y')
    main(["ask", "graph", str(path)])
    assert capsys.readouterr().out == "\\x1b[2J -> Y\n"


def test_without_keys_the_server_refuses_to_listen_beyond_loopback(capsys, monkeypatch, database_url):
    monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", database_url)
    monkeypatch.setattr("singleworld.server._Server.run", lambda _: pytest.fail("the server started"))
    assert main(["serve", "--host", "0.0.0.0"]) == 2
    assert "loopback" in capsys.readouterr().err
