"""Turns what a caller holds into the inputs of the compiled half.

Strings, dicts and a data frame's rows cross as JSON Lines, so they are taken exactly as the command takes such a file.
"""

import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, time
from typing import Any, Protocol, TypeAlias

from . import _native
from ._results import Reading
from ._tables import Tabular
from .model import Report


class Frame(Protocol):
    """A pandas or polars data frame, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


Path: TypeAlias = str | os.PathLike[str]
Single: TypeAlias = str | Mapping[str, Any] | Report | Reading
Many: TypeAlias = os.PathLike[str] | Frame | Iterable[Single | os.PathLike[str] | Frame]

SINGLE = (str, Mapping, Report, Reading)
_URL = re.compile(r"https?://", re.IGNORECASE)
_LOCATION = re.compile(r"\S*[/\\]\S*|\S+\.[a-z][a-z0-9]{1,6}")


def gather(
    given: Single | Many, *, name: str = "report", locate: bool = False, reread: bool = False, with_review: bool = False
) -> _native.Inputs:
    """With `locate`, a string is a path or a URL and not a text. With `reread`, a reading stands for its report."""
    inputs, items = _native.Inputs(), list(_items(given))
    if with_review:
        inputs.ask_for_review()
    if not locate and items and all(isinstance(item, str) and _seems_a_location(item) for item in items):
        raise ValueError(f"a string is a report's text, but {items[0]!r} looks like a path or a URL: give it to load()")
    for number, item in enumerate(items, 1):
        # The usual row needs no converting, and a batch should not wait for the checks below.
        if type(item) is dict and inputs.add_plain(name, number, item):
            continue
        if isinstance(item, os.PathLike) or (locate and isinstance(item, str)):
            _add_location(inputs, item)
        elif isinstance(item, Reading) and not reread:
            inputs.add_reading(item._handle)
        else:
            inputs.add_json(name, number, json.dumps(_row(item)))
    return inputs


def _items(given: Any) -> Iterator[Any]:
    if isinstance(given, (*SINGLE, os.PathLike)):
        yield given
    elif _is_frame(given):
        yield from _rows_of(given)
    elif isinstance(given, Iterable) and not isinstance(given, bytes | bytearray) and not hasattr(given, "read"):
        for item in given.to_pylist() if hasattr(given, "to_pylist") else given:
            yield from _rows_of(item) if type(item) is not dict and _is_frame(item) else [item]
    else:
        raise _not_a_report(given)


def _is_frame(value: Any) -> bool:
    return hasattr(type(value), "columns") and not isinstance(value, Tabular)


def _rows_of(frame: Any) -> Any:
    """A list of dicts."""
    if hasattr(type(frame), "to_dicts"):
        return frame.to_dicts()
    if hasattr(type(frame), "to_pylist"):
        return frame.to_pylist()
    if hasattr(type(frame), "reset_index"):
        # A named index, such as an id, is a column like any other.
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        return (frame.reset_index(named) if named else frame).to_dict("records")
    raise TypeError(f"this {type(frame).__name__} is not in memory: collect it first, or use crossread.spark")


def _seems_a_location(text: str) -> bool:
    return len(text) < 1000 and (_LOCATION.fullmatch(text) is not None or os.path.exists(text))


def _add_location(inputs: _native.Inputs, location: Path) -> None:
    if isinstance(location, str) and _URL.match(location):
        inputs.add_url(location)
    else:
        path = os.path.expanduser(location)
        os.stat(path)  # A mistyped path should stop a notebook, and not leave it with fewer reports.
        inputs.add_path(path)


def _row(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Mapping):
        return {str(key): _cell(value) for key, value in item.items()}
    if isinstance(item, Report | Reading):
        return {name: getattr(item, name) for name in Report.__dataclass_fields__}
    if isinstance(item, str) or _is_missing(item):
        return {"text": _cell(item)}
    raise _not_a_report(item)


def _not_a_report(value: Any) -> TypeError:
    return TypeError(f"expected texts, paths, dicts, reports or a data frame, not {type(value).__name__}")


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, float) and not math.isfinite(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _cell(value: Any) -> Any:
    """A value as JSON can hold it."""
    if isinstance(value, str | int):
        return value
    if _is_missing(value) or isinstance(value, bytes):
        return None
    if isinstance(value, float):
        # A gap makes pandas hold a column of whole numbers as floats.
        return int(value) if value.is_integer() else value
    if isinstance(value, datetime) and value.tzinfo is None and value.time() == time():
        # A column of days is held as midnights. As times, they would put one day's reports in a false order.
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return _row(value)
    if isinstance(value, list | tuple):
        return [_cell(item) for item in value]
    if hasattr(value, "tolist") and type(value).__name__ != "datetime64":
        return _cell(value.tolist())
    return str(value)
