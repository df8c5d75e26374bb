"""Seals and receipts, against someone who can edit the database and nothing else."""

import base64
import hashlib
import json
import shutil

import pytest
import rfc8785
from alembic import command
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from sqlalchemy import select

from singleworld.cli import main
from singleworld.store import tables
from singleworld.store.migrating import _config
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.signatures import TrustedKeys
from tests.api.histories import MODEL, rehashed, tamper, write_history
from tests.helpers import ROOT, unsealed

pytestmark = pytest.mark.both_databases

REPORT = f"{MODEL}/versions/2/report"
APPROVE = {"verdict": "approve"}


@pytest.fixture
def client(make_client):
    client = make_client()
    write_history(client)
    return client


@pytest.fixture(params=["whole", "spot"])
def any_length(request, monkeypatch):
    if request.param == "spot":
        monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 0)


def decoded(part):
    return base64.urlsafe_b64decode(part + "==")


def content_of(token):
    return json.loads(decoded(token.split(".")[1]))


def fault(client, query=""):
    return (client.get(f"{MODEL}/verify{query}").json["fault"] or {}).get("code")


def storing(events):
    for it in events:
        previous = f"'{it['previous']}'" if it["previous"] else "NULL"
        yield (
            f"UPDATE events SET payload = '{json.dumps(it['payload'])}', hash = '{it['hash']}', previous = {previous} "
            f"WHERE sequence = {it['sequence']}"
        )


def rewrite(client, service):
    """The objection becomes an approval, and every hash is made to fit. Returns the export of that."""
    export = client.get(f"{MODEL}/export").json
    export["events"][5]["payload"]["verdict"] = export["reviews"][0]["verdict"] = "approve"
    export = json.loads(rehashed(export))
    tamper(service.database, *storing(export["events"][5:]), "UPDATE reviews SET verdict = 'approve'")
    return export


def cut_last_review(service):
    """Back to the seven events of `write_history`, as a restored backup would be."""
    cuts = [f"DELETE FROM {table} WHERE sequence = 8" for table in ("events", "labels", "seals", "reviews")]
    tamper(service.database, *cuts, """UPDATE outlines SET content = replace(content, ',"1":[8]', '')""")


def as_imported(client, make_client, tmp_path, name="other"):
    other = make_client(database_url=f"sqlite:///{tmp_path / name}.db")
    assert other.post("/v1/models/import", data=client.get(f"{MODEL}/export").data).status_code == 201
    return other


@pytest.mark.usefixtures("any_length")
@pytest.mark.parametrize(
    "more",
    [[], ["DELETE FROM seals"], ["DELETE FROM seals", "DELETE FROM signers"], ["DELETE FROM seals WHERE sequence > 5"]],
)
def test_a_rewritten_chain_fails_also_after_a_restart_and_an_honest_write(client, service, make_client, more):
    assert (fault(client), "DAMAGED" in client.get(REPORT).text) == (None, False)
    rewrite(client, service)
    tamper(service.database, *more)
    restarted = make_client()
    assert (fault(restarted), "DAMAGED" in restarted.get(REPORT).text) == ("seal", True)
    for path, body in [("versions", {"graph": "A -> Y; K"}), ("versions/1/reviews", APPROVE)]:
        assert restarted.post(f"{MODEL}/{path}", json=body).json["code"] == "damaged-history"
    archived = restarted.delete(MODEL).json
    assert (archived["archived"], "receipt" in archived, fault(restarted)) == (True, False, "seal")


def test_winding_the_migrations_back_adopts_nothing(client, service, make_service):
    rewrite(client, service)
    with service.database.writing() as connection:
        for table in ("seals", "outlines", "signers"):
            connection.exec_driver_sql(f"DROP TABLE {table}")
        connection.exec_driver_sql("ALTER TABLE outcomes DROP COLUMN checksum")
        (config := _config()).attributes["connection"] = connection
        command.stamp(config, "0009")
        command.upgrade(config, "0010")
        command.stamp(config, "head")
    assert "without a trusted seal, which will not verify: 1" in service.prepare()
    assert make_service().project("default").histories.verify("study").fault.code == "seal"


def test_a_released_database_put_back_in_place_is_not_adopted_twice(make_service, tmp_path):
    def upgraded():
        shutil.copyfile(ROOT / "tests/store/released/0.1.0/database.sqlite", file := tmp_path / "old.db")
        found = (service := make_service(database_url=f"sqlite:///{file}")).project("default").histories.verify("study")
        service.database.close()
        return found

    first = upgraded()
    assert (first.intact, first.signing.signed_from, first.signing.earlier.origin) == (True, 9, "adopted")
    assert upgraded().fault.code == "seal"


def test_a_key_that_is_slipped_into_the_database_is_not_trusted(client, service, make_client, tmp_path):
    forger = make_client(database_url=f"sqlite:///{tmp_path / 'forger.db'}")
    forger.post("/v1/models/import", json=rewrite(client, service))
    forged = forger.get(f"{MODEL}/export").json
    tamper(
        service.database,
        "DELETE FROM seals",
        f"INSERT INTO seals VALUES ('study', 1, 7, '{forged['seals'][0]}')",
        f"INSERT INTO signers VALUES ('{forged['signing_keys']['keys'][0]['kid']}')",
    )
    assert "not among the trusted keys" in make_client().get(f"{MODEL}/verify").json["fault"]["message"]
    assert forged["signing_keys"]["keys"][0] not in client.get("/v1/signing-keys").json["keys"]


@pytest.mark.usefixtures("any_length")
def test_seals_do_not_move_between_projects_even_with_the_same_hashes(client, service):
    client.post("/v1/models/import?project=theirs", data=client.get(f"{MODEL}/export").data)
    assert fault(client, "?project=theirs") is None
    moved = [f"DELETE FROM {table} WHERE model = 'theirs/study'" for table in ("seals", "outlines")]
    moved += [f"UPDATE {table} SET model = 'theirs/study'" for table in ("seals", "outlines")]
    tamper(service.database, *moved)
    assert "another model or project" in client.get(f"{MODEL}/verify?project=theirs").json["fault"]["message"]
    assert "DAMAGED" in client.get(f"{REPORT}?project=theirs").text


@pytest.mark.parametrize("sequence", [1, 4, 7])
def test_no_seal_can_be_dropped_or_changed(client, service, sequence):
    with service.database.reading() as connection:
        token = connection.scalar(select(tables.seals.c.token).where(tables.seals.c.sequence == sequence))
    header, _, signature = token.split(".")
    content = base64.urlsafe_b64encode(json.dumps(content_of(token) | {"authenticated": True}).encode()).decode()
    receipt = client.put(f"{MODEL}/aliases/draft", json={"version": 2}).json["receipt"]
    for forged in (f"{header}.{content.rstrip('=')}.{signature}", f"{header}..", receipt, "é"):
        tamper(service.database, f"UPDATE seals SET token = '{forged}' WHERE sequence = {sequence}")
        assert fault(client) == "seal"
    tamper(service.database, f"DELETE FROM seals WHERE sequence = {sequence}")
    assert fault(client) == "seal"


@pytest.mark.parametrize("within", ["", "?project=imported"])
@pytest.mark.parametrize("forgery", ["rewritten", "hidden", "unlisted"])
def test_a_spot_check_sees_an_objection_that_was_rewritten_or_hidden(client, service, within, forgery, monkeypatch):
    monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 0)
    monkeypatch.setattr("singleworld.store.seals._STRIDE", 5)
    for version in (1, 2, 2, 2):
        client.post(f"{MODEL}/versions/{version}/reviews", json={"verdict": "object"})
    export, report = client.get(f"{MODEL}/export").json, f"{MODEL}/versions/1/report{within}"
    client.post("/v1/models/import?project=imported", json=export)
    assert "DAMAGED" not in client.get(report).text
    export["events"][7]["payload"]["verdict"] = "approve"
    forged = json.loads(rehashed(export))["events"][7]
    hidden = [f"DELETE FROM {table} WHERE sequence = 8" for table in ("reviews", "labels")]
    forgeries = {
        "rewritten": [  # the event and its neighbour's link alone, so that the head and its seal still fit
            *storing([forged]),
            f"UPDATE events SET previous = '{forged['hash']}' WHERE sequence = 9",
            "UPDATE reviews SET verdict = 'approve' WHERE sequence = 8",
        ],
        "hidden": hidden,
        "unlisted": [*hidden, """UPDATE outlines SET content = replace(content, ',"1":[8]', '')"""],
    }
    tamper(service.database, *forgeries[forgery])
    why = {"rewritten": "does not cover event", "hidden": "is hidden", "unlisted": "stored outline"}
    assert why[forgery] in client.get(report).text


@pytest.mark.parametrize("within", ["", "?project=imported"])
@pytest.mark.parametrize("depth", ["row", "event", "chain"])
def test_no_answer_rests_on_a_version_whose_graph_and_digest_were_both_altered(client, service, within, depth):
    export = client.get(f"{MODEL}/export").json
    client.post("/v1/models/import?project=imported", json=export)
    graph = rfc8785.dumps(export["versions"][0]["graph"])
    export["events"][1]["payload"]["digest"] = digest = hashlib.sha256(graph).hexdigest()
    events = json.loads(rehashed(export))["events"][1 : {"row": 1, "event": 2, "chain": 7}[depth]]
    altered = f"UPDATE versions SET graph = '{graph.decode()}', digest = '{digest}' WHERE version = 2"
    tamper(service.database, altered, *storing(events))
    asked = client.post(f"{MODEL}/versions/2/admissibility{within}", json={"treatments": "A", "outcomes": "Y"})
    assert asked.json["code"] == "damaged-history"


def test_an_honest_write_does_not_inherit_altered_claims(client, service):
    tamper(service.database, "UPDATE versions SET claims = '[]' WHERE version = 2")
    assert client.post(f"{MODEL}/versions", json={"graph": "A -> Y; K"}).json["code"] == "damaged-history"


def test_the_shared_cache_serves_only_what_this_key_put_there(client, make_client, make_service, service, tmp_path):
    def ask(**settings):
        path = f"{MODEL}/versions/2/admissibility?treatments=A&outcomes=Y"
        reply = make_client(shared_cache_seconds=0, **settings).get(path)
        return reply.json["admissible"], "hit" in reply.headers["Cache-Status"]

    assert [ask(), ask()] == [(False, False), (False, True)]
    with service.database.reading() as connection:
        row = connection.execute(select(tables.answers)).one()
    # The forger has the program, and so makes the checksum as it does, with a key of their own.
    forger = make_service(signing_key_file=str(tmp_path / "forger.key"))
    body = forger.caches.shared.get(key := bytes.fromhex(row.key))
    assert body is None
    honest = service.caches.shared.get(key)
    forger.caches.shared.keep(key, honest._replace(content=row.content.replace(b'ible":false', b'ible":true')))
    with service.database.reading() as connection:
        assert b'"admissible":true' in connection.scalar(select(tables.answers.c.content))
    assert ask() == (False, False)


@pytest.mark.parametrize("change", ["etag = 'x'", "created = false", "location = 'x'", "content = substr(content, 2)"])
def test_a_retry_gets_the_same_receipt_and_never_a_forged_reply(client, service, change):
    def send():
        return client.post(f"{MODEL}/versions/1/reviews", json=APPROVE, headers={"Idempotency-Key": "one"})

    first = send()
    client.post(f"{MODEL}/versions/2/reviews", json=APPROVE)
    assert (send().data, content_of(first.json["receipt"])["sequence"]) == (first.data, 8)
    tamper(service.database, f"UPDATE outcomes SET {change}")
    assert (send().json["code"], client.get(f"{MODEL}/verify").json["events"]) == ("damaged-history", 9)


def test_every_write_has_a_receipt_that_an_outsider_can_check(make_client):
    client = make_client()
    replies = write_history(client)
    (key,) = client.get("/v1/signing-keys").json["keys"]
    assert key.keys() == {"kty", "crv", "x", "kid"}
    for reply, event in zip(replies, client.get(f"{MODEL}/history").json["items"], strict=True):
        covered, _, signature = reply.json["receipt"].rpartition(".")
        Ed25519PublicKey.from_public_bytes(decoded(key["x"])).verify(decoded(signature), covered.encode())
        expected = {"project": "default", "model": "study", "sequence": event["sequence"], "hash": event["hash"]}
        assert content_of(reply.json["receipt"]).items() >= expected.items()
    assert replies[1].headers["ETag"] == client.get(f"{MODEL}/versions/2").headers["ETag"]


def test_a_receipt_exposes_a_history_that_was_cut_short_or_went_another_way(client, service, tmp_path, capsys):
    def offline(*more):
        (tmp_path / "export.json").write_bytes(client.get(f"{MODEL}/export").data)
        return main(["verify", str(tmp_path / "export.json"), "--keys", str(keys), *more]), capsys.readouterr().out

    (keys := tmp_path / "keys.json").write_text(client.get("/v1/signing-keys").text, "utf-16")
    reply = client.post(f"{MODEL}/versions/1/reviews", json={"verdict": "object"})
    (saved := tmp_path / "reply.json").write_text(reply.text, "utf-8-sig")
    query = f"?receipt={reply.json['receipt']}"
    assert (fault(client, query), offline("--receipt", str(saved))[0]) == (None, 0)
    assert client.get(f"{MODEL}/verify{query[:-4]}AAAA").json["code"] == "invalid-request"
    cut_last_review(service)
    assert (fault(client), fault(client, query), offline()[0]) == (None, "receipt", 0)
    status, said = offline("--receipt", reply.json["receipt"])
    assert (status, "cut short" in said) == (1, True)
    client.post(f"{MODEL}/versions/1/reviews", json=APPROVE)
    assert (fault(client), fault(client, query), offline("--receipt", str(saved))[0]) == (None, "receipt", 1)


def test_an_exports_own_keys_prove_nothing(client, make_client, tmp_path, capsys):
    (keys := tmp_path / "keys.json").write_bytes(client.get("/v1/signing-keys").data)
    resigned = as_imported(client, make_client, tmp_path).get(f"{MODEL}/export").json
    for export, caveat in [(resigned, "anyone can make such a file"), (unsealed(resigned), "has no seals")]:
        (file := tmp_path / "export.json").write_text(json.dumps(export))
        assert (main(["verify", str(file)]), caveat in capsys.readouterr().out) == (0, True)
        assert main(["verify", str(file), "--keys", str(keys)]) == 1


@pytest.mark.usefixtures("any_length")
def test_verify_and_the_report_say_from_when_a_history_is_signed(client, make_client, tmp_path):
    other = as_imported(client, make_client, tmp_path)
    other.post(f"{MODEL}/versions/1/reviews", json=APPROVE)
    own, moved = (it.get(f"{MODEL}/verify").json["signing"] for it in (client, other))
    assert (own["signed_from"], own["earlier"]) == (1, None)
    assert (moved["signed_from"], moved["earlier"]["origin"], moved["earlier"]["events"]) == (8, "imported", 7)
    assert "Events 1 to 7 were not signed here when written" in moved["statement"]
    assert (own["statement"] in client.get(REPORT).text, moved["statement"] in other.get(REPORT).text) == (True, True)


def test_a_seal_says_whether_the_author_proved_their_name(client, service):
    key = {"Authorization": f"Bearer {service.keys.create('ana', 'editor')}"}
    client.post(f"{MODEL}/versions/1/reviews", json=APPROVE, headers=key)
    seals = [*map(content_of, client.get(f"{MODEL}/export", headers=key).json["seals"])]
    assert [(it["by"], it["authenticated"]) for it in (seals[1], seals[7])] == [("b", False), ("ana", True)]


def test_an_import_signs_only_every_so_many_events(client, make_client, tmp_path, monkeypatch):
    monkeypatch.setattr("singleworld.store.seals._STRIDE", 3)
    signed, sign = [], Keyring.sign
    monkeypatch.setattr(Keyring, "sign", lambda self, content: signed.append(content.sequence) or sign(self, content))
    assert fault(as_imported(client, make_client, tmp_path)) is None
    assert signed == [3, 6, 7, 7]  # the last is the receipt


def test_a_page_of_authors_costs_two_signatures_and_a_forged_seal_spoils_only_its_own(client, service, monkeypatch):
    key = {"Authorization": f"Bearer {service.keys.create('ana', 'editor')}"}
    for _ in range(6):
        client.post(f"{MODEL}/versions/1/reviews", json=APPROVE, headers=key)
    tokens, opened, checked = client.get(f"{MODEL}/export", headers=key).json["seals"], TrustedKeys.opened, []
    monkeypatch.setattr(TrustedKeys, "opened", lambda *given: checked.append(given) or opened(*given))

    def authenticated():
        return [
            it["sequence"] for it in client.get(f"{MODEL}/history", headers=key).json["items"] if it["authenticated"]
        ]

    assert (authenticated(), len(checked)) == ([8, 9, 10, 11, 12, 13], 2)
    header, _, signature = tokens[1].split(".")
    content = base64.urlsafe_b64encode(json.dumps(content_of(tokens[1]) | {"authenticated": True}).encode()).decode()
    forged = f"UPDATE seals SET token = '{header}.{content.rstrip('=')}.{signature}' WHERE sequence = 2"
    tamper(service.database, forged, "DELETE FROM seals WHERE sequence = 10")
    assert authenticated() == [8, 9, 11, 12, 13]


def test_an_import_cannot_be_cut_back_to_one_of_its_own_seals(client, service, monkeypatch):
    monkeypatch.setattr("singleworld.store.seals._STRIDE", 6)
    client.post("/v1/models/import?project=imported", data=client.get(f"{MODEL}/export").data)
    cuts = [f"DELETE FROM {table} WHERE sequence = 7" for table in ("events", "labels", "seals")]
    tamper(service.database, *cuts, "DELETE FROM aliases WHERE locked")
    written = client.post(f"{MODEL}/versions/1/reviews?project=imported", json=APPROVE)
    assert "shows that it had 7 events" in written.json["detail"]
    assert not client.get(f"{MODEL}/verify?project=imported").json["intact"]
