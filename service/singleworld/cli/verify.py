"""`singleworld verify EXPORT`, which needs no server and no database."""

import argparse
from pathlib import Path

from singleworld.cli.output import Commands, say
from singleworld.core.problems import Problem, attempt


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("verify", help="check an exported history, offline")
    parser.add_argument("export", metavar="EXPORT", type=Path)
    parser.add_argument("--head", metavar="HASH", help="a cited hash that must be in the chain")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    from singleworld.versioning.export_audit import audit_export

    audited = attempt(audit_export, options.export.read_bytes(), options.head)
    if isinstance(audited, Problem):
        if audited.code != "damaged-history":
            raise audited
        say(f"NOT intact. {audited.detail}")
        return 1
    found = audited.verification
    if found.fault:
        say(f"NOT intact. {found.fault.message}")
        return 1
    say(f"The history of {audited.model.name} is intact: {found.events:,} events, head {found.head}")
    for record in audited.model.imports:
        by = record.author or "an unnamed author"
        say(f"It says that {by} imported it at {record.at}, from the file with the SHA-256 {record.file_digest}.")
    for finding in audited.findings:
        say(f"Warning: {finding.message}")
    return 0
