import timeit
from collections.abc import Callable


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    """The best of a few runs."""
    return min(timeit.repeat(work, number=1, repeat=repeat))
