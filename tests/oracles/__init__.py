"""Slow reference implementations, written from the definitions. They share no code with the package."""
