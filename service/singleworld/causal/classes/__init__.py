"""Graphs that stand for many: a `pdag` (a CPDAG, perhaps with background knowledge), a MAG or a PAG."""
