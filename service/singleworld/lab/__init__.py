"""Numbers from formulas. It needs numpy, so a question imports it only inside `solve`."""
