"""`singleworld verify EXPORT`, which needs no server and no database."""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path

from singleworld.cli.output import Commands, say
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, attempt, invalid

_TOKEN = regex(r"eyJ[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
_OWN_KEYS = (
    "Only the file's own keys were used, and anyone can make such a file. To learn who signed, save the server's "
    "/v1/signing-keys and give it as --keys."
)


def add_commands(commands: Commands, _: Sequence[str]) -> None:
    parser = commands.add_parser("verify", help="check an exported history, offline")
    parser.add_argument("export", metavar="EXPORT", type=Path)
    parser.add_argument("--head", metavar="HASH", help="a cited hash that must be in the chain")
    parser.add_argument("--receipt", help="a write's receipt, or a file with one, whose event must be in the chain")
    parser.add_argument(
        "--keys", metavar="JWKS", type=Path, action="append", help="saved from /v1/signing-keys; repeat it for several"
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    from singleworld.versioning.export_audit import audit_export
    from singleworld.versioning.seals import Receipt, in_words
    from singleworld.versioning.signatures import TrustedKeys, claimed

    keys = TrustedKeys.read(*map(Path.read_bytes, options.keys)) if options.keys else None
    receipt = None if options.receipt is None else _receipt(options.receipt)
    audited = attempt(audit_export, options.export.read_bytes(), options.head, keys=keys, receipt=receipt)
    if isinstance(audited, Problem):
        if audited.code != "damaged-history":
            raise audited
        say(f"NOT intact. {audited.detail}")
        return 1
    found = audited.verification
    if found.fault:
        say(f"NOT intact. {found.fault.message}")
        return 1
    if keys and not (found.signing or receipt):  # else whoever forges a file would only have to leave the seals out
        say("NOT proved. The file has no seals, so those keys vouch for none of it. Export the history again.")
        return 1
    events = f"{found.events:,} event{'s' * (found.events > 1)}"
    say(f"The history of {audited.model.name} is intact: {events}, head {found.head}")
    for record in audited.model.imports:
        by = record.author or "an unnamed author"
        say(f"It says that {by} imported it at {record.at}, from the file with the SHA-256 {record.file_digest}.")
    for finding in audited.findings:
        say(f"Warning: {finding.message}")
    say(found.signing.statement if found.signing else "The file has no seals, so it does not show who recorded it.")
    if receipt:
        given = claimed(Receipt, receipt)
        say(f"It holds event {given.sequence:,} as the receipt has it (project {given.project}, {in_words(given.at)}).")
    if found.signing:
        say("The seals were made with the keys that you gave." if keys else _OWN_KEYS)
    return 0


def _receipt(given: str) -> str:
    """The receipt itself, or a file that holds one, such as the saved reply to a write."""
    if _TOKEN.fullmatch(text := given.strip()):
        return text
    if given.startswith("eyJ") or not Path(given).is_file():
        raise invalid("--receipt is neither a whole receipt nor a file. Copy `receipt` from the reply to a write.")
    content = Path(given).read_bytes()
    text = content.decode(json.detect_encoding(content), "replace").strip()
    try:
        found = json.loads(text)["receipt"] if text.startswith("{") else text.strip('"')
    except (ValueError, KeyError, RecursionError):
        found = None
    if not (isinstance(found, str) and _TOKEN.fullmatch(found)):
        raise invalid(f"{given} holds neither a receipt alone nor the reply to a write.")
    return found
