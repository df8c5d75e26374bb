"""Screening 1,000 sets and listing 100, through `singleworld.ask`, beside ciflypy."""

from functools import partial

import ciflypy

from benchmarks.cifly import CONNECTED, Cifly
from benchmarks.studies import SHAPES, named, studies
from benchmarks.timing import heading, row, seconds, seconds_each, shown
from singleworld import ask


def screening(shape: str, seed: int) -> None:
    ours = theirs = 0.0
    chosen = [*studies(shape, seed)]
    for study in chosen:
        sets = [*map(named, study.sets(1000))]
        mine, peer = (
            partial(ask, study.graph, "screening", sets=sets, **study.roles),
            partial(Cifly(study).screen, sets),
        )
        assert mine()["admissible"] == peer()
        ours, theirs = ours + seconds(mine, repeat=3), theirs + seconds(peer, repeat=3)
    row(shape, shown(ours / len(chosen)), shown(theirs / len(chosen)), f"{theirs / ours:.1f}×")


def listing(shape: str, seed: int) -> None:
    """A traversal is one admissibility check on ciflypy, with the set prepared, of the sets that `screening` uses."""
    ours = theirs = count = 0.0
    for study in studies(shape, seed):
        cifly, mine = Cifly(study), partial(ask, study.graph, "adjustment-sets", **study.roles)
        found = mine()["sets"]
        assert all(cifly.screen(found))
        shorter = [names[:place] + names[place + 1 :] for names in found for place in range(len(names))]
        assert not any(cifly.screen(shorter))
        reaches = [partial(ciflypy.reach, cifly.backdoor, cifly.given(it), CONNECTED) for it in study.sets(20)]
        ours, count = ours + seconds(mine, repeat=3), count + len(found)
        theirs += len(found) * seconds_each(lambda reaches=reaches: [reach() for reach in reaches]) / len(reaches)
    row(shape, int(count), shown(ours / count), shown(theirs / count), f"{ours / theirs:.1f}")


def run(seed: int = 1) -> None:
    heading("Screening 1,000 sets, names in and verdicts out", ["Graph", "singleworld", "ciflypy", "Ratio"])
    for shape in SHAPES:
        screening(shape, seed)
    heading("Listing up to 100 minimal sets", ["Graph", "Sets", "Time a set", "One traversal", "Traversals a set"])
    for shape in SHAPES:
        listing(shape, seed)
