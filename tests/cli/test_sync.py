"""`push` and `pull` against the real application. tests/test_docs.py runs them over a socket."""

import json
from functools import partial
from pathlib import Path

import httpx
import pytest

from singleworld.cli import main

STUDY = "# Âge drives prescribing\nA [exposure]; Y [outcome]; L [adjusted]\nL -> A -> Y; L -> Y\n"


class Wire(httpx.WSGITransport):
    """`meddle` sees each request, and the function that would deliver it."""

    def meddle(self, request, deliver):
        return deliver(request)

    def handle_request(self, request):
        return self.meddle(request, super().handle_request)


@pytest.fixture
def wire(client, monkeypatch):
    wire = Wire(client.application)
    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=wire))
    monkeypatch.setattr("singleworld.cli.remote._PAUSES", (0, 0))
    return wire


@pytest.fixture
def run(wire, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SINGLEWORLD_URL", "http://localhost")
    for variable in ("SINGLEWORLD_KEY", "SINGLEWORLD_PROJECT"):
        monkeypatch.delenv(variable, raising=False)
    write(STUDY)
    Path("claims.json").write_text('[{"name": "primary", "question": "admissibility"}]')
    return lambda line: (main(line.split()), "".join(capsys.readouterr()))


def write(text, name="study.dag"):
    Path(name).write_bytes(text.encode())


def read(name="study.dag"):
    return Path(name).read_bytes().decode()


def latest(client):
    return client.get("/v1/models/study/versions/latest").json


def colleague(client, graph=STUDY + "Z -> A\n"):
    assert client.post("/v1/models/study/versions", json={"graph": graph, "message": "Theirs"}).status_code == 201


def test_a_file_comes_back_as_it_was_written_with_claims_that_check_it(run, client):
    assert run("push study.dag --claims claims.json -m Protocol --author ana")[0] == 0
    assert (latest(client)["message"], latest(client)["author"]) == ("Protocol", "ana")
    assert run("pull copy.dag --model study --claims frozen.json")[0] == 0
    assert read("copy.dag") == STUDY
    assert run("check copy.dag --claims frozen.json") == (0, "Claims that hold: 1 of 1.\n")
    assert run("push copy.dag --claims frozen.json -m Again")[1].startswith("Nothing to push")


def test_an_edit_of_comments_alone_is_kept(run, client):
    for comment in ("", "# one\n", "# two\n", "# three\n"):
        write(STUDY + comment)
        assert run("push study.dag -m Same")[0] == 0
        assert latest(client)["source"] == STUDY + comment


def test_a_dry_run_stores_nothing_and_a_break_must_be_accepted(run, client):
    assert run("push study.dag --claims claims.json --dry-run") == (0, "Would create `study`.\n")
    assert (latest(client)["code"], Path("study.dag.sync.json").exists()) == ("not-found", False)
    run("push study.dag --claims claims.json")
    write(STUDY + "A <-> Y")
    for options in ("", "--dry-run"):
        status, output = run(f"push study.dag {options}")
        assert (status, "A <-> Y is open" in output) == (1, True)
    assert run("push study.dag --dry-run --accept-broken primary")[0] == 0
    assert latest(client)["version"] == 1
    assert run("push study.dag --accept-broken primary")[0] == 0
    assert latest(client)["accepted_broken"][0]["name"] == "primary"


@pytest.mark.parametrize("theirs", [STUDY + "Z -> A\n", STUDY + "# only a comment\n"])
@pytest.mark.parametrize("has_record", [True, False])
def test_a_stale_file_does_not_overwrite_a_colleague_s_version(run, client, theirs, has_record):
    run("push study.dag")
    colleague(client, theirs)
    if not has_record:
        Path("study.dag.sync.json").unlink()
    for mine in (STUDY, STUDY + "W -> Y\n"):
        write(mine)
        assert run("push study.dag -m Mine")[0] == run("push study.dag --parent 1")[0] == 1
    assert latest(client)["source"] == theirs
    assert run("push study.dag --parent 2")[0] == 0


def test_a_version_saved_during_a_push_is_not_overwritten(run, client, wire):
    def race(request, deliver):
        if request.url.path.endswith("/versions"):
            colleague(client)
        return deliver(request)

    run("push study.dag")
    write(STUDY + "W -> Y\n")
    wire.meddle = race
    assert (run("push study.dag")[0], latest(client)["message"]) == (1, "Theirs")


def test_a_record_of_another_model_is_no_licence(run, client):
    run("push study.dag")
    client.post("/v1/models", json={"name": "other", "graph": "X -> Y"})
    assert run("push study.dag --model other")[0] == run("pull study.dag --model other")[0] == 1


@pytest.mark.parametrize("edited", ["study.dag", "claims.json"])
def test_pull_keeps_local_edits_unless_forced(run, client, edited):
    run("push study.dag --claims claims.json")
    colleague(client)
    write(read(edited) + " ", edited)
    before = read(), read("claims.json")
    assert run("pull study.dag --claims claims.json")[0] == 1
    assert (read(), read("claims.json")) == before
    assert run("pull study.dag --claims claims.json --force")[0] == 0
    assert read() == STUDY + "Z -> A\n"


def test_other_line_ends_are_no_edit(run, client):
    run("push study.dag")
    colleague(client)
    write(STUDY.replace("\n", "\r\n"))
    assert run("pull study.dag") == (0, "Pulled version 2 of `study`.\n")


def test_a_version_sent_as_a_document_is_pulled_as_one(run, client):
    run("push study.dag")
    colleague(client, document := latest(client)["graph"])
    run("pull study.dag")
    assert json.loads(read()) == document
    assert run("push study.dag")[1].startswith("Nothing to push")


@pytest.mark.parametrize(("losses", "status"), [(1, 0), (3, 2)])
def test_a_write_whose_reply_is_lost_is_stored_once(run, client, wire, losses, status):
    def lose(request, deliver):
        reply = deliver(request)
        if request.url.path.endswith(("/models", "/versions")) and next(left, None) is not None:
            reply.close()
            raise httpx.ReadError("lost")
        return reply

    wire.meddle = lose
    for number, text in enumerate([STUDY, STUDY + "W -> Y\n"], 1):
        left = iter(range(losses))
        write(text)
        assert (run("push study.dag -m Once")[0], run("push study.dag -m Once")[0]) == (status, 0)
        assert latest(client)["version"] == json.loads(read("study.dag.sync.json"))["version"] == number


def test_the_key_and_project_are_sent_but_never_after_a_redirect(run, wire, monkeypatch):
    seen = []
    wire.meddle = lambda request, _: seen.append(request) or httpx.Response(307, headers={"Location": "/elsewhere"})
    monkeypatch.setenv("SINGLEWORLD_KEY", "sw_secret\n")
    status, output = run("push study.dag --project heart --server http://localhost/causal")
    assert (status, "redirects" in output, "sw_secret" in output) == (2, True, False)
    assert [(str(it.url), it.headers["Authorization"]) for it in seen] == [
        ("http://localhost/causal/v1/models/study/versions/latest?project=heart", "Bearer sw_secret")
    ]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--server localhost:8000", "SINGLEWORLD_URL"),
        ("--server http://ana:secret@localhost", "SINGLEWORLD_KEY"),
        ("--model ../keys", "cannot name a model"),
        ("--model absent", "no model `absent`"),
    ],
)
def test_bad_input_exits_with_two(run, options, named):
    status, output = run(f"pull study.dag {options}")
    assert (status, named in output, "secret" in output) == (2, True, False)


def test_a_reply_from_something_else_is_named(run, wire):
    wire.meddle = lambda *_: httpx.Response(200, text="<html>Sign in</html>")
    assert "not as singleworld does" in run("push study.dag")[1]


def test_a_receipt_is_shown_and_outlasts_a_pull(run, client, wire):
    def sign(request, deliver):
        (reply := deliver(request)).read()
        return httpx.Response(201, json=reply.json() | {"receipt": "a.b.c"}) if reply.status_code == 201 else reply

    wire.meddle = sign
    assert "Receipt: a.b.c" in run("push study.dag")[1]
    colleague(client)
    run("pull study.dag")
    assert json.loads(read("study.dag.sync.json"))["receipt"] == "a.b.c"


def test_a_key_with_several_projects_is_told_of_the_option(run, service, monkeypatch):
    monkeypatch.setenv("SINGLEWORLD_KEY", service.keys.create("two", "editor", ["a", "b"]))
    status, said = run("push study.dag")
    assert (status, "`--project`" in said) == (2, True)
    assert run("push study.dag --project b")[0] == 0


def test_a_colleague_with_wider_rights_pushes_to_the_same_project(run, service, monkeypatch):
    monkeypatch.setenv("SINGLEWORLD_KEY", service.keys.create("team", "editor", ["cardio"]))
    assert run("push study.dag")[0] == 0
    monkeypatch.setenv("SINGLEWORLD_KEY", service.keys.create("lead", "editor"))
    write(STUDY + "K -> Y\n")
    assert "Pushed version 2" in run("push study.dag")[1]
    assert service.project("cardio").models.get("study").latest == 2


@pytest.mark.parametrize(("claims", "cause"), [("./copy.dag", "is the graph"), ("gone/claims.json", "no folder gone")])
def test_a_pull_that_cannot_keep_both_files_writes_neither(run, claims, cause):
    run("push study.dag")
    status, said = run(f"pull copy.dag --model study --claims {claims}")
    assert (status, cause in said, Path("copy.dag").exists()) == (2, True, False)


def test_disputes_travel_with_the_file_and_one_that_matters_stops_a_push_and_a_check(run):
    write(harmless := STUDY + "K -> L [disputed]; L -> K [disputed]\n")
    assert run("push study.dag --model study --claims claims.json")[0] == 0
    assert run("pull theirs.dag --model study --claims frozen.json")[0] == 0
    assert (read("theirs.dag"), run("check theirs.dag --claims frozen.json")[0]) == (harmless, 0)
    write(harmless + 'A <-> Y [disputed="Frailty is not recorded"]\n')
    for command in ("push study.dag --model study", "check study.dag --claims frozen.json"):
        status, said = run(command)
        assert (status, "Frailty is not recorded" in said) == (1, True)
