"""Aliases and reviews."""

import pytest

from tests.api.histories import MODEL


@pytest.mark.both_databases
def test_an_alias_moves_at_once_until_it_is_locked(call, make_client):
    other, draft = make_client(), f"{MODEL}/aliases/draft"
    assert other.get(f"{MODEL}/versions/draft/graph").json["model"]["version"] == 2
    assert call("PUT", draft, {"version": 1, "locked": True}).status_code == 200
    assert other.get(f"{MODEL}/versions/draft/graph").json["model"]["version"] == 1
    assert call("PUT", draft, {"version": 1, "locked": True}).status_code == 200
    for body in ({"version": 2, "locked": True}, {"version": 1, "locked": False}):
        assert call("PUT", draft, body).json["code"] == "alias-locked"
    assert call("GET", MODEL).json["aliases"]["draft"] == {"version": 1, "locked": True}
    assert call("GET", f"{MODEL}/verify").json["events"] == 8


@pytest.mark.both_databases
@pytest.mark.parametrize(("alias", "version", "status"), [("latest", 1, 422), ("007", 1, 422), ("next", 3, 404)])
def test_an_alias_cannot_shadow_a_version_or_name_a_missing_one(call, alias, version, status):
    assert call("PUT", f"{MODEL}/aliases/{alias}", {"version": version}).status_code == status


@pytest.mark.both_databases
def test_reviews_belong_to_their_version(call):
    lists = [call("GET", f"{MODEL}/versions/{number}/reviews").json["items"] for number in (1, 2)]
    assert [[review["comment"] for review in reviews] for reviews in lists] == [[], ["No"]]


@pytest.mark.both_databases
def test_an_archived_model_takes_no_alias_or_review(call):
    call("DELETE", MODEL)
    assert call("PUT", f"{MODEL}/aliases/new", {"version": 1}).json["code"] == "archived"
    assert call("POST", f"{MODEL}/versions/1/reviews", {"verdict": "approve"}).json["code"] == "archived"
