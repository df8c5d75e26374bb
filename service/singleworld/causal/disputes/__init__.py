"""Verdicts and sets that hold whichever of the disputed edges are real."""
