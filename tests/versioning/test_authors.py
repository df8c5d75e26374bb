"""Who an author is taken to be, and whose approval counts."""

import re

import pytest

from singleworld.versioning.approvals import discounts
from singleworld.versioning.model import Review

MODEL = "/v1/models/study"
REVIEWS = f"{MODEL}/versions/1/reviews"


def counted(client):
    report = client.get(f"{MODEL}/versions/1/report").text
    return tuple(map(int, re.search(r"Reviews: (\d+) approving, (\d+) objecting", report).groups()))


@pytest.mark.parametrize(
    ("author", "reviews", "expected"),
    [
        ("ana", "ana+", (0, 0)),
        ("Ana Núñez", " ana  NU\u0301N\u0303EZ+", (0, 0)),
        ("ana", "ana-", (0, 1)),
        ("ana", "ana-,ana+", (0, 0)),
        ("ana", "ben+,ben+,Ben+,cy+", (2, 0)),
        ("ana", "ben+,ben-", (0, 1)),
        ("ana", "ben-,cy-,ben+", (1, 1)),
        ("ana", "+, +", (0, 0)),
        ("ana", "-,-,+", (0, 1)),
        ("", "+,ben+", (1, 0)),
    ],
)
def test_each_reviewer_counts_once_and_the_author_never_approves(client, author, reviews, expected):
    def by(name):
        return {"author": name} if name else {}

    client.post("/v1/models", json={"name": "study", "graph": "A -> Y", **by(author)})
    for review in reviews.split(","):
        verdict = {"+": "approve", "-": "object"}[review[-1]]
        assert client.post(REVIEWS, json={"verdict": verdict, **by(review[:-1])}).status_code == 201
    assert counted(client) == expected


@pytest.fixture
def study(client, service):
    """Version 1 under a stated name, then version 2 and two approvals of it with keys."""
    client.post("/v1/models", json={"name": "study", "graph": "A -> Y", "author": "ana"})
    ana, ben = ({"Authorization": f"Bearer {service.keys.create(name, 'editor')}"} for name in ("ana", "ben"))
    client.environ_base["HTTP_AUTHORIZATION"] = ana["Authorization"]
    assert client.post(f"{MODEL}/versions", json={"graph": "A -> Y; K"}).json["authenticated"]
    return [
        client.post(f"{MODEL}/versions/2/reviews", json={"verdict": "approve"}, headers=it).json for it in (ana, ben)
    ]


def authenticated(client):
    lists = ("versions", "versions/2/reviews", "history")
    return [[it["authenticated"] for it in client.get(f"{MODEL}/{path}").json["items"]] for path in lists]


@pytest.mark.both_databases
def test_a_stated_author_looks_different_from_an_authenticated_one(client, study):
    assert authenticated(client) == [[False, True], [True, True], [False, True, True, True]]
    assert [it["authenticated"] for it in client.get(f"{MODEL}/diff").json["origins"].values()] == [False, True]
    reports = [client.get(f"{MODEL}/versions/{it}/report").text for it in (1, 2)]
    assert [re.search(r"Saved by ana \((.*?)\)", it)[1] for it in reports] == ["name not verified", "authenticated"]
    timeline = client.get("/models/study").text.partition('id="timeline"')[2]
    assert (timeline.count("(authenticated)"), timeline.count("(name not verified)")) == (3, 1)


def test_an_own_approval_is_shown_as_such(client, study):
    assert [it["own"] for it in study] == [True, False]
    assert [it["own"] for it in client.get(f"{MODEL}/versions/2/reviews").json["items"]] == [True, False]
    page, report = client.get("/models/study").text, client.get(f"{MODEL}/versions/2/report").text
    assert (page.count("✓ Approves"), page.count("not counted: by the version")) == (1, 1)
    assert ("1 approving, 0 objecting" in report, report.count("not counted: by the version")) == (True, 1)


def test_no_author_in_an_imported_file_is_authenticated(client, study, make_client, tmp_path):
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    other.post("/v1/models/import", data=client.get(f"{MODEL}/export").data)
    assert authenticated(other) == [[False] * 2, [False] * 2, [False] * 4]
    assert "a name that was not verified: 1" in other.get(f"{MODEL}/versions/2/report").text


def test_a_stated_name_does_not_undo_an_authenticated_review():
    def review(sequence, verdict, proved):
        content = {"version": 1, "verdict": verdict, "comment": "", "author": "ben", "created_at": ""}
        return Review(**content, sequence=sequence, authenticated=proved)

    assert discounts([review(2, "object", True), review(3, "approve", False)]) == {3: "superseded"}
    assert discounts([review(2, "object", False), review(3, "approve", True)]) == {2: "superseded"}
