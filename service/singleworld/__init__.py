"""Causal graphs, SWIGs and identification, without the server.

>>> graph = read_graph("L -> A -> Y; L -> Y")
>>> ask(graph, "admissibility", treatments=["A"], outcomes=["Y"], adjust=["L"])["admissible"]
True
"""

from singleworld.formats import read_graph
from singleworld.graph import CausalGraph
from singleworld.problems import Problem
from singleworld.questions import ask
from singleworld.version import __version__

__all__ = ["CausalGraph", "Problem", "__version__", "ask", "read_graph"]
