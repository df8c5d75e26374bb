"""What `singleworld check` does."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from singleworld.cli.files import FileProblem, about_file, write_whole
from singleworld.cli.findings import Finding, line_of_path
from singleworld.cli.output import say
from singleworld.core.budget import Budget
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.formats import read_graph
from singleworld.formats.decoding import decode
from singleworld.graph import CompiledGraph
from singleworld.versioning import gate
from singleworld.versioning.claims import BrokenClaim
from singleworld.versioning.claims_file import ClaimsFile
from singleworld.versioning.conflicts import conflicts

_VERBS = {"fails": "fails", "errors": "cannot be asked", "reworded": "is reworded", "dropped": "is dropped"}
_LOOSE_MARKS = (
    "The file freezes no marks, so an edit could pass by changing what is latent, selected or censored, or a "
    "template's range. Freeze them with `--write`."
)


def read_claims(path: Path) -> ClaimsFile:
    with about_file(path):
        return ClaimsFile.read(path.read_bytes())


def sentence(broken: BrokenClaim) -> str:
    path = f" The path is {broken.path.folded}." if broken.path and broken.path.folded not in broken.message else ""
    return f"The claim {quoted(broken.name)} {_VERBS[broken.how]}. {broken.message}{path}"


def check(options: argparse.Namespace) -> int:
    try:
        with Budget():
            return _check(options)
    except FileProblem as problem:
        if not options.github:
            raise
        Finding("error", problem.detail, problem.path, problem.extra.get("line")).annotate()
        return 2


def _check(options: argparse.Namespace) -> int:
    _require_usable(options)
    with about_file(options.file):
        text = decode(options.file.read_bytes())
        graph = read_graph(text, options.graph_format, options.graph_pick)
    file = read_claims(options.claims) if options.claims else None
    with about_file(options.claims or options.file):
        if file is None or options.write:
            file = gate.freeze(graph, file)
        if not file.claims:
            raise invalid("It holds no claim, so nothing would be checked. Add one.")
        warnings = [*_warnings(options, graph, file)]
        broken = [(it, options.file) for it in gate.failures(graph, file)]
    if options.base:
        base, failed = read_claims(options.base), {it.name for it, _ in broken}
        with about_file(options.base):
            broken += [(it, options.claims) for it in gate.edits(graph, base, file)]
            broken += [(it, options.file) for it in gate.failures(graph, base) if it.name not in failed]
    for finding in [*warnings, *(_finding(it, path, text, options) for it, path in broken)]:
        finding.annotate() if options.github else finding.print()
    names = {it.name for it, _ in broken}
    if unaccepted := names - {*options.accept_broken}:
        say(f"Broken claims: {len(unaccepted)}." + " Nothing was written." * bool(options.write))
        return 1
    if options.write:
        write_whole(options.write, file.text())
        say(f"Froze {listed(claim.name for claim in file.claims)} in {options.write}.")
    held = sum(claim.name not in names for claim in file.claims)
    say(f"Claims that hold: {held} of {len(file.claims)}.")
    return 0


def _require_usable(options: argparse.Namespace) -> None:
    if not (options.claims or options.write):
        raise invalid("Give `--claims`, or make that file from the graph's marks with `--write claims.json`.")
    if options.write and options.write.exists():
        if options.write.samefile(options.file):
            raise invalid(f"{options.write} is the graph. Write the claims to a file of their own.")
        if not options.force:
            raise Problem("name-taken", f"{options.write} exists. Add `--force` to replace it.")


def _warnings(options: argparse.Namespace, graph: CompiledGraph, file: ClaimsFile) -> Iterator[Finding]:
    for warning in graph.warnings:
        yield Finding("warning", warning.message, options.file)
    for conflict in conflicts(graph.marks, gate.held_to(graph, file)):
        yield Finding("warning", conflict.message, options.file)
    if file.marks is None:
        yield Finding("warning", _LOOSE_MARKS, options.claims)


def _finding(broken: BrokenClaim, path: Path, text: str, options: argparse.Namespace) -> Finding:
    line = line_of_path(text, broken.path.nodes) if broken.path else None
    if broken.name in options.accept_broken:
        return Finding("warning", f"Accepted: {sentence(broken)}", path, line)
    return Finding("error", sentence(broken), path, line)
