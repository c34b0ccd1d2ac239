"""Reconciles news reports of one event: what they agree on, where they conflict, and who said it.

>>> import crossread
>>> reading = crossread.read("A van overturned, killing two and injuring 30.")
>>> reading.toll.killed, reading.toll.missing
(2, None)
"""

from . import model
from ._api import Reader, SecondReader, ask, check, compare, load, read, stories
from ._native import VERSION as _VERSION
from ._problems import InputError, InputWarning
from ._results import Check, Comparison, Events, Reading, Readings
from .model import Report

__version__: str = _VERSION
__all__ = [
    "Check",
    "Comparison",
    "Events",
    "InputError",
    "InputWarning",
    "Reader",
    "Reading",
    "Readings",
    "Report",
    "SecondReader",
    "ask",
    "check",
    "compare",
    "load",
    "model",
    "read",
    "stories",
]
