"""What each edit does to the graph, whatever its text. The refusals are for someone who has only drawn."""

from collections.abc import Iterator
from typing import assert_never

from singleworld.causal.classes.members import members_of_class
from singleworld.core.names import checked_name, folded, normal
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.core.series import member
from singleworld.core.shapes import UNSET
from singleworld.formats.editing import edits
from singleworld.formats.editing.sketch import Notes, Sketch, edge_between, updated
from singleworld.formats.editing.spelling import is_suggestive
from singleworld.formats.readers.common.signs import says_latent
from singleworld.graph import CompiledGraph
from singleworld.graph.draft import dispute_in
from singleworld.graph.indices import NOW, reference
from singleworld.graph.shapes import ALL_MARKS, IS_ARROW, IS_SYMMETRIC, KINDS_OF, Edge, EdgeKind, Notice

_DECIMALS = 3  # as dagitty.net writes them


def apply(sketch: Sketch, edit: edits.Edit) -> Iterator[Notice]:
    match edit:
        case edits.AddVariable():
            yield from _add_variable(sketch, edit)
        case edits.Rename():
            yield from _rename(sketch, edit)
        case edits.RemoveVariable():
            yield from _remove_variable(sketch, edit.name)
        case edits.Move():
            for name, position in edit.positions.items():
                _move(sketch, name, position)
        case edits.ForgetPositions():
            sketch.note(sketch.nodes, {"pos": None})
        case edits.SetMark():
            sketch.note(_named(sketch, edit.name), {edit.mark: edit.on})
        case edits.NoteVariable():
            yield from _note_variable(sketch, edit)
        case edits.AddEdge():
            _add_edge(sketch, edit)
        case edits.RemoveEdge():
            for edge in _drawn(sketch, edit):
                del sketch.edges[edge]
        case edits.Reverse():
            _reverse(sketch, edit)
        case edits.NoteEdge():
            _note_edge(sketch, edit)
        case edits.ConfirmDirection():
            pass
        case _:
            assert_never(edit)


def checked(sketch: Sketch) -> CompiledGraph:
    try:
        graph = sketch.build()
    except Problem as problem:
        if problem.code != "cycle":
            raise
        loop = problem.extra["cycle"]
        shown = " → ".join(loop if len(loop) <= 12 else [*loop[:6], "…", *loop[-5:]])
        unsure = " If the direction is in doubt, mark both arrows as disputed." * (
            len(loop) == 3 and not sketch.graph_class
        )
        raise Problem(
            "cycle",
            f"That would make a loop, {shown}, and a variable cannot cause itself. Remove or reverse another of these "
            f"arrows first. For feedback, draw a variable once for each time at which it acts.{unsure}",
            cycle=loop,
        ) from None
    if graph.graph_class:
        members_of_class(graph)  # which refuses one that has none
    return graph


def _in_words(source: str, target: str, kind: EdgeKind) -> str:
    if IS_ARROW[kind]:
        return f"arrow from {quoted(source)} to {quoted(target)}"
    return f"edge {quoted(f'{source} {kind.arrow} {target}')}"


def _named(sketch: Sketch, name: str) -> list[str]:
    if names := sketch.meant(name):
        return names
    raise invalid(f"{quoted(name)} is not at one of the times of {quoted(reference(name).series)}.")


def _given(edit: edits.Edit, *keys: str) -> Notes:
    given = {key: value for key in keys if (value := getattr(edit, key)) is not UNSET}
    return {key: value.strip() if isinstance(value, str) else value for key, value in given.items()}


def _new_name(name: str) -> str:
    return checked_name(name.strip())


def _require_free(sketch: Sketch, names: list[str], own: list[str]) -> None:
    """Names that differ only in case or spaces would be mistaken for each other."""
    series = sketch.series()
    wanted = {folded(stem if (stem := reference(it).series) in series else it) for it in names}
    for other in sketch.nodes.keys() - own:
        for taken in (sketch.nodes[other].get("series", other), other):
            if folded(taken) in wanted:
                raise Problem("name-taken", f"There is already a variable called {quoted(taken)}. Choose another name.")


def _heed_name(sketch: Sketch, names: list[str], shown: str) -> Iterator[Notice]:
    """As when it is typed. To take "Unmeasured need" for measured could turn a no into a yes."""
    if says_latent(shown):
        recorded = {notes.get("missing") for notes in sketch.nodes.values()}
        if not any(name in recorded or sketch.nodes[name].keys() & {"latent", "missing", *ALL_MARKS} for name in names):
            sketch.note(names, {"latent": True})
            yield Notice("inferred-latent", f"{quoted(shown)} was marked as unmeasured, because its name says so.")


def _note_variable(sketch: Sketch, edit: edits.NoteVariable) -> Iterator[Notice]:
    names, notes = _named(sketch, edit.name), _given(edit, "label", "rationale", "missing")
    is_settled = any(is_suggestive(sketch, name) for name in names)  # then its author has said which it is
    sketch.note(names, notes)
    if notes.get("label") and not is_settled:
        yield from _heed_name(sketch, names, notes["label"])


def _add_variable(sketch: Sketch, edit: edits.AddVariable) -> Iterator[Notice]:
    name = _new_name(edit.name)
    if name.endswith(own := f"[{sketch.letter}]"):
        name = f"{name.removesuffix(own)}[t]"
    series, index = reference(name)
    added: dict[str, Notes] = {name: {}}
    if index == NOW:
        if not sketch.series():
            raise invalid(
                f"{quoted(name)} would be measured at each time, but this graph has no times. Give it a plain name, or "
                "add a line such as `for t in 0..11` to the text, and write the variable there."
            )
        name, added = series, {member(series, time): {"series": series, "time": time} for time in sketch.times}
    _require_free(sketch, [name, *added], [])
    sketch.nodes |= added
    if edit.pos and index != NOW:
        _move(sketch, name, edit.pos)
    yield from _heed_name(sketch, [*added], name)


def renaming(sketch: Sketch, edit: edits.Rename) -> dict[str, str]:
    """The new name of the variable, or of the series and each of its members."""
    name, to = normal(edit.name), _new_name(edit.to)
    old = _named(sketch, name)
    if (series := sketch.nodes[old[0]].get("series")) not in (None, name):
        raise invalid(
            f"{quoted(name)} is {quoted(series)} at one time, and takes its name from that. Rename {quoted(series)}, "
            "which renames it at every time."
        )
    new = {it: member(to, sketch.nodes[it]["time"]) if series else to for it in old}
    _require_free(sketch, [to, *new.values()], old)
    return {name: to} | new


def _rename(sketch: Sketch, edit: edits.Rename) -> Iterator[Notice]:
    new = renaming(sketch, edit)
    to = new[name := normal(edit.name)]
    renamed = [new[it] for it in _named(sketch, name)]
    sketch.nodes = {
        new.get(it, it): updated(notes, {"missing": new[notes["missing"]]}) if notes.get("missing") in new else notes
        for it, notes in sketch.nodes.items()
    }
    sketch.note((it for it in renamed if "series" in sketch.nodes[it]), {"series": to})
    sketch.edges = {
        edge_between(new.get(source, source), new.get(target, target), kind): notes
        for (source, target, kind), notes in sketch.edges.items()
    }
    if not says_latent(name):
        yield from _heed_name(sketch, renamed, to)


def _remove_variable(sketch: Sketch, name: str) -> Iterator[Notice]:
    gone = {*_named(sketch, name)}
    sketch.nodes = {it: notes for it, notes in sketch.nodes.items() if it not in gone}
    sketch.edges = {edge: notes for edge, notes in sketch.edges.items() if gone.isdisjoint(edge[:2])}
    if bereft := [it for it, notes in sketch.nodes.items() if notes.get("missing") in gone]:
        sketch.note(bereft, {"missing": None})
        yield Notice(
            "no-longer-missing",
            f"{quoted(name)} said in which rows {listed(bereft)} is recorded. Without it, the graph assumes that no "
            "value of that is missing.",
        )


def _move(sketch: Sketch, name: str, position: edits.Position) -> None:
    sketch.note(_named(sketch, name), {"pos": tuple(round(it, _DECIMALS) + 0.0 for it in position)})


def _now(sketch: Sketch, end: str) -> str:
    """The end of a new edge."""
    return f"{end}[t]" if end not in sketch.nodes and normal(end) in sketch.series() else end


def _add_edge(sketch: Sketch, edit: edits.AddEdge) -> None:
    edges = sketch.edges_meant(_now(sketch, edit.source), _now(sketch, edit.target), edit.kind)
    if not edges:
        raise invalid(f"There is no time at which both {quoted(edit.source)} and {quoted(edit.target)} exist.")
    if any(source == target for source, target, _ in edges):
        raise invalid(f"An arrow cannot lead from {quoted(edit.source)} to itself. Draw it to another variable.")
    if edit.kind not in KINDS_OF[sketch.graph_class]:
        what = (sketch.graph_class or "dag").upper()
        raise invalid(f"This graph is a {what}, which cannot have an {_in_words(edit.source, edit.target, edit.kind)}.")
    open_edges = {frozenset(it[:2]): it for it in sketch.edges if it[2] not in KINDS_OF[None]}
    for edge in edges:
        settled = open_edges.get(frozenset(edge[:2]), edge)  # to draw over an open edge gives it a direction
        sketch.edges[edge] = sketch.edges.pop(settled, sketch.edges.get(edge, {}))


def _drawn(sketch: Sketch, edit: edits.EdgeEdit) -> list[Edge]:
    if edges := [it for it in sketch.edges_meant(edit.source, edit.target, edit.kind) if it in sketch.edges]:
        return edges
    raise invalid(f"The graph has no {_in_words(edit.source, edit.target, edit.kind)}.")


def _reverse(sketch: Sketch, edit: edits.Reverse) -> None:
    edges = _drawn(sketch, edit)
    if IS_SYMMETRIC[edit.kind]:
        raise invalid(f"The {_in_words(edit.source, edit.target, edit.kind)} has no direction to reverse.")
    for source, target, kind in edges:
        if (target, source, kind) in sketch.edges:
            raise invalid(f"There is already an {_in_words(target, source, kind)}. To keep only that, remove this one.")
        sketch.edges[target, source, kind] = sketch.edges.pop((source, target, kind))


def _note_edge(sketch: Sketch, edit: edits.NoteEdge) -> None:
    """Edges that are disputed by one edit stand or fall together, as those of one line of a template do."""
    edges, changes = _drawn(sketch, edit), _given(edit, "label", "rationale", "disputed")
    if isinstance(note := changes.get("disputed"), str):
        changes["disputed"] = dispute_in(note)
    if changes.get("disputed") and any(it[2] not in KINDS_OF[None] for it in sketch.edges):
        raise invalid("An edge cannot be disputed while the graph leaves directions open. Settle those first.")
    if changes.get("disputed") is False:
        changes["dispute"] = None
    elif "disputed" in changes and edges[1:] and not all("disputed" in sketch.edges[it] for it in edges):
        changes["dispute"] = f"new {edges[0]}"
    for edge in edges:
        sketch.edges[edge] = updated(sketch.edges[edge], changes)
