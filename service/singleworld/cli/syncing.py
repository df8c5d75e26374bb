"""Keeping a graph file and a stored model in step, so that neither side's work is lost.

A record beside the file says which version it last matched, and what it then held. The first tells whether the
model has moved on, and the second whether the file has.
"""

import argparse
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import orjson

from singleworld.cli.checking import read_claims, sentence
from singleworld.cli.files import about_file, write_whole
from singleworld.cli.output import say
from singleworld.cli.remote import Remote, connect, refusal
from singleworld.core.budget import Budget
from singleworld.core.hashing import text_digest
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.core.shapes import JsonObject, from_json, to_json
from singleworld.formats import read_graph
from singleworld.formats.decoding import decode
from singleworld.versioning.checking import ClaimChecker
from singleworld.versioning.claims import BrokenClaim
from singleworld.versioning.claims_file import ClaimsFile

_PRETTY = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE


@dataclass(frozen=True)
class Record:
    model: str
    project: str | None
    version: int
    created_at: str  # tells the version from its namesake on another server
    text: str  # the fingerprint of the graph file
    claims: str | None = None  # and of the claims file
    receipt: str | None = None


@dataclass(frozen=True)
class Link:
    """A file and its model."""

    options: argparse.Namespace
    remote: Remote
    project: str | None  # recorded, since a colleague's key may default to another
    latest: JsonObject | None
    record: Record | None  # only if the server has the version that it names

    def remember(self, version: JsonObject, text: str, claims: str | None) -> None:
        record = Record(self.remote.model, self.project, version["version"], version["created_at"], _fingerprint(text))
        old = self.record or record
        record = replace(
            record, claims=_fingerprint(claims) if claims else old.claims, receipt=version.get("receipt", old.receipt)
        )
        write_whole(_record_path(self.options.file), orjson.dumps(record, option=_PRETTY).decode())


def run(options: argparse.Namespace) -> int:
    _require_usable(options.file, options.claims)
    record = _read_record(_record_path(options.file))
    project = options.project or os.environ.get("SINGLEWORLD_PROJECT") or (record.project if record else None)
    remote = connect(options.server, project, options.model or (record.model if record else options.file.stem))
    with remote.client:
        latest = remote.version("latest")
        if record:
            then = latest if latest is None or latest["version"] == record.version else remote.version(record.version)
            record = record if then and then["created_at"] == record.created_at else None
        link = Link(options, remote, remote.project(), latest, record)
        return _push(link) if options.direction == "push" else _pull(link)


def _require_usable(file: Path, claims: Path | None) -> None:
    if claims and claims.resolve() == file.resolve():
        raise invalid(f"{claims} is the graph. Keep the claims in a file of their own.")
    for path in filter(None, (file, claims)):
        if not path.parent.is_dir():
            raise invalid(f"There is no folder {path.parent} for {path.name}. Check the path, or make the folder.")


def _record_path(file: Path) -> Path:
    return file.with_name(f"{file.name}.sync.json")


def _read_record(path: Path) -> Record | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record) if path.exists() else None
    except msgspec.DecodeError as error:
        raise invalid(f"{path} is damaged: {error}. Restore it, or delete it and pull.") from None


def _text_of(path: Path) -> str:
    with about_file(path):
        return decode(path.read_bytes())


def _fingerprint(text: str) -> str:
    """Git may change a file's line ends, which is no edit."""
    return text_digest(text.removeprefix("\ufeff").replace("\r\n", "\n"))


def _source(version: JsonObject) -> str:
    return version["source"] or orjson.dumps(version["graph"], option=_PRETTY).decode()


def _push(link: Link) -> int:
    options, text = link.options, _text_of(link.options.file)
    claims, claims_text = (
        (read_claims(options.claims).claims, _text_of(options.claims)) if options.claims else (None, None)
    )
    given = {key: vars(options)[key] for key in ("graph_format", "graph_pick", "message", "author")}
    body = {
        key: value for key, value in {"graph": text, "claims": to_json(claims), **given}.items() if value is not None
    }
    name = quoted(link.remote.model)
    try:
        if link.latest:
            stored = _add_version(link, link.latest, body | {"accept_broken": options.accept_broken})
        elif options.parent:
            raise Problem("not-found", f"There is no model {name}. Leave `--parent` out to create it.")
        elif options.dry_run:
            with Budget(), about_file(options.file):
                graph = read_graph(text, options.graph_format, options.graph_pick)
                made = ClaimChecker(graph, claims).claims_after([])
            _warn({"warnings": to_json(graph.warnings), "conflicts": [], "claims": to_json(made)})
            say(f"Would create {name}.")
            return 0
        else:
            _warn(stored := link.remote.create(body))
            say(f"Created {name}, as version 1.")
    except Problem as problem:
        return _refused(link, problem)
    if stored and not options.dry_run:
        if "receipt" in stored:
            say(f"Receipt: {stored['receipt']}")
        link.remember(stored, text, claims_text)
    return 0


def _add_version(link: Link, latest: JsonObject, body: JsonObject) -> JsonObject | None:
    """The version that the file now matches; None if it was only tried."""
    name, number = quoted(link.remote.model), latest["version"]
    trial = link.remote.dry_run(body | {"parent": number, "message": ""})
    if not trial["changed"] and _fingerprint(body["graph"]) == _fingerprint(_source(latest)):
        _warn(trial)
        say(f"Nothing to push: version {number} of {name} is the same.")
        return latest
    if (link.options.parent or (link.record and link.record.version)) != number:
        raise Problem("stale-parent", "")
    if not trial["changed"] and body.get("message", "") in ("", latest["message"]):
        # The service keeps an edit of comments or layout only if it comes with a new message.
        body = body | {"message": f"Edit the text of version {number}"}
    if trial["problem"]:
        raise refusal(trial["problem"])
    stored = None if link.options.dry_run else link.remote.add_version(body | {"parent": number})
    _warn(stored or trial)
    for broken in from_json(list[BrokenClaim], trial["broken"]):
        say(f"warning: Accepted: {sentence(broken)}", sys.stderr)
    say(f"Pushed version {stored['version']} of {name}." if stored else f"Would push version {number + 1} of {name}.")
    return stored


def _warn(reply: JsonObject) -> None:
    failing = [f"The claim {quoted(claim['name'])} does not hold." for claim in reply["claims"] if not claim["holds"]]
    for message in [*(it["message"] for it in [*reply["warnings"], *reply["conflicts"]]), *failing]:
        say(f"warning: {message}", sys.stderr)


def _refused(link: Link, problem: Problem) -> int:
    if problem.code == "claim-broken":
        for broken in from_json(list[BrokenClaim], problem.extra["broken"]):
            say(sentence(broken))
        say("Nothing was stored. To push it all the same, name each claim after `--accept-broken`.")
    elif problem.code == "stale-parent":
        say(f"Nothing was stored: {link.options.file} is not based on the latest version. {_how_to_merge(link)}")
    else:
        raise problem
    return 1


def _how_to_merge(link: Link) -> str:
    return (
        f"If you have edits, run `singleworld pull theirs{link.options.file.suffix} --model {link.remote.model}`, "
        "merge that into your file, and push with `--parent` and the version that you pulled. Otherwise pull."
    )


def _pull(link: Link) -> int:
    options, record, name = link.options, link.record, quoted(link.remote.model)
    if link.latest is None:
        raise Problem("not-found", f"There is no model {name}. Check `--model` and `--project`.")
    text, claims = _source(link.latest), None
    wanted = [(options.file, text, record and record.text)]
    if options.claims:
        claims = ClaimsFile.of(link.latest).text()
        wanted.append((options.claims, claims, record and record.claims))
    writes = {}
    for path, new, as_left in wanted:  # both files are written, or neither
        now = _fingerprint(_text_of(path)) if path.exists() else None
        if now not in (None, as_left, _fingerprint(new)) and not options.force:
            say(f"Nothing was written: {path} has edits of its own. Push them, or discard them with `--force`.")
            return 1
        if now != _fingerprint(new):
            writes[path] = new
    for path, new in writes.items():
        write_whole(path, new)
    link.remember(link.latest, text, claims)
    number = link.latest["version"]
    say(
        f"Pulled version {number} of {name}." if writes else f"Nothing to pull: version {number} of {name} is the same."
    )
    return 0
