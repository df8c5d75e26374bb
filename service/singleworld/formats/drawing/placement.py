"""Where Graphviz puts boxes and routes arrows. It sees numbers only, never a user's text."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from singleworld.core.problems import Problem
from singleworld.formats.drawing import engine
from singleworld.formats.drawing.geometry import Curve
from singleworld.formats.drawing.ranking import rows

_INCH = 72
_SMALL = 120  # nodes and arrows together, or half as many with routes; some tens of milliseconds at most
_PIPE = 4096  # bytes that any pipe's buffer holds
CROWDED = 300  # arrows; past this, the search for bows costs seconds and seldom finds room
_DENSE = 600  # arrows; past this, untangling them and curving them round nodes would use up the time


def place(
    sizes: Sequence[complex],
    arrows: Sequence[tuple[int, int]],
    split: Collection[int],
    gap: float,
    width: float | None = None,
) -> tuple[list[complex], dict[tuple[int, int], list[Curve]]]:
    """The centre of each box, in ranks that are `gap` apart, and the routes of the arrows between each pair.

    The ranks run from left to right, or down a page of this `width`, closely packed. Routes take up to half of
    Graphviz's time, so there are none unless the picture is packed or crowded, where many arrows need them.
    """
    is_routed = bool(width) or len(arrows) > CROWDED
    direction, apart, out, into = ("TB", 0.1, ":s", ":n") if width else ("LR", 0.42, ":e", ":w")
    pinned = _in_rows(rows([it.real for it in sizes], arrows, width)) if width else []
    source = "\n".join(
        [
            f"digraph {{ rankdir={direction}; ranksep={gap / _INCH:.2f}; nodesep={apart}; nslimit=4; nslimit1=4;",
            "" if is_routed else "splines=none;",
            "mclimit=0.1; nslimit=0.2; splines=line;" if len(arrows) > _DENSE else "",
            'node [shape=box, fixedsize=true, label=""]; edge [dir=none];',
            *(f"{n} [width={size.real / _INCH:.3f}, height={size.imag / _INCH:.3f}];" for n, size in enumerate(sizes)),
            *(f"{tail}{out * (tail in split)} -> {head}{into * (head in split)};" for tail, head in arrows),
            *pinned,
            f'ratio=compress; size="{width / _INCH:.2f},1000";' if width else "",
            "}\n",
        ]
    )
    is_small = (len(sizes) + len(arrows)) * (1 + is_routed) <= _SMALL and len(source) <= _PIPE
    try:
        plain = (engine.here if is_small else engine.in_child)(source.encode())
    except (ImportError, OSError, ValueError) as error:
        raise Problem(
            "layout-failed",
            f"Graphviz failed: {str(error).rstrip('.')}. If every drawing fails, install the libraries that "
            "docs/guides/deployment.md lists under Platforms. `format=dot` needs no layout.",
        ) from error
    centres, routes = [0j] * len(sizes), dict[tuple[int, int], list[Curve]]()
    for kind, *words in filter(None, map(str.split, plain.decode().replace("\\\n", "").splitlines())):
        if kind == "node":
            centres[int(words[0])] = _points(words[1:3])[0]
        elif kind == "edge" and "invis" not in words:
            routes.setdefault((int(words[0]), int(words[1])), []).append(_points(words[3 : 3 + 2 * int(words[2])]))
    return centres, routes


def _in_rows(ranks: Sequence[Sequence[int]]) -> list[str]:
    """Each in one rank, under the one before."""
    same = [f"{{ rank=same; {'; '.join(map(str, row))} }}" for row in ranks]
    return same + [f"{upper[0]} -> {lower[0]} [style=invis, weight=0];" for upper, lower in pairwise(ranks)]


def probe() -> None:
    """Fails if nothing can be laid out, as when Graphviz lacks a library."""
    place([_INCH + _INCH * 1j] * 2, [(0, 1)], (), _INCH)


def _points(numbers: list[str]) -> Curve:
    return [complex(float(x), -float(y)) * _INCH for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
