"""Fits the built-in labeller. `docs/labeller.md` has the command and the method."""
