"""The package's functions."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload

from . import _native
from ._inputs import SINGLE, Many, Path, Single, gather
from ._problems import InputError, announce
from ._results import Check, Comparison, Events, Reading, Readings
from .model import Report

_MOST_THREADS = 1024


class Reader:
    """Reads with your own words and places, as `--lexicon` and `--gazetteer` do. Give it to a function as `reader`."""

    def __init__(self, *, lexicon: Path | Iterable[Path] = (), gazetteer: Path | Iterable[Path] = ()) -> None:
        self._handle = _native.Reader(_existing(lexicon), _existing(gazetteer))
        announce([(True, row) for row in self._handle.skipped], found=True)


def _existing(given: Path | Iterable[Path]) -> list[str]:
    paths = [os.path.expanduser(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
    for path in paths:
        os.stat(path)
    return paths


def _settings(reader: Reader | None, threads: int | None) -> tuple[_native.Reader, int | None]:
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {_MOST_THREADS}")
    return (reader or Reader())._handle, threads


def load(
    *inputs: Single | Many,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    outlet_column: str | None = None,
    date_column: str | None = None,
    url_column: str | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
) -> list[Report]:
    """Opens files, folders, URLs and data frames as reports, in any format that the command takes.

    Here alone, a string is a path or a URL. A table's columns are found by their usual names unless they are given.
    `date_order` says whether 03/04/2021 has the day or the month first.
    """
    gathered = gather(inputs[0] if len(inputs) == 1 else inputs, locate=True, reread=True)  # type: ignore[arg-type]
    options = {
        "text_column": text_column,
        "id_column": id_column,
        "title_column": title_column,
        "outlet_column": outlet_column,
        "date_column": date_column,
        "url_column": url_column,
        "date_order": date_order,
    }
    for name, value in options.items():
        if value is not None:
            gathered.set_option(name, value)
    reports = [Report(**json.loads(report)) for report in _native.load(gathered)]
    announce(gathered.problems(), found=bool(reports) or not gathered.problems())
    return reports


@overload
def read(  # type: ignore[overload-overlap]
    reports: str | Mapping[str, Any] | Report | Reading, *, reader: Reader | None = None, threads: int | None = None
) -> Reading: ...
@overload
def read(reports: Many, *, reader: Reader | None = None, threads: int | None = None) -> Readings: ...
def read(reports: Single | Many, *, reader: Reader | None = None, threads: int | None = None) -> Reading | Readings:
    """Reads each report by itself.

    One text, dict or `Report` gives one `Reading`. A list, a `pathlib.Path` or a data frame gives `Readings`, in order.
    """
    inputs = gather(reports, reread=True)
    readings = Readings(map(Reading._of, _native.read(inputs, *_settings(reader, threads))))
    announce(inputs.problems(), found=bool(readings) or not inputs.problems())
    return readings[0] if isinstance(reports, SINGLE) and len(readings) == 1 else readings


def compare(reports: Single | Many, *, reader: Reader | None = None, threads: int | None = None) -> Comparison:
    """Reconciles the reports of one event: texts, dicts, reports, readings, `pathlib.Path`s or a data frame."""
    inputs = gather(reports)
    comparison = _native.compare(inputs, *_settings(reader, threads))
    announce(inputs.problems(), found=comparison is not None)
    assert comparison is not None
    return Comparison._of(comparison)


def stories(
    reports: Single | Many, *, reader: Reader | None = None, threads: int | None = None, incidents: bool = False
) -> Events:
    """Sorts a pile of reports into events, and reconciles each. A casebook by itself gives its events as filed.

    With `incidents`, each incident of a round-up joins its own event.
    """
    inputs = gather(reports)
    events = Events(map(Comparison._of, _native.stories(inputs, *_settings(reader, threads), incidents)))
    announce(inputs.problems(), found=bool(events) or not inputs.problems())
    return events


def check(
    draft: Single | os.PathLike[str],
    against: Single | Many,
    *,
    reader: Reader | None = None,
    threads: int | None = None,
) -> Check:
    """Checks a draft's figures, quotations, names and statements against reports."""
    settings, own, sources = _settings(reader, threads), gather(draft, name="draft"), gather(against)
    drafts = _native.read(own, *settings)
    announce(own.problems(), found=bool(drafts))
    if len(drafts) > 1:
        raise InputError(f"a draft must be one report, and this holds {len(drafts)}")
    checked = _native.check(drafts[0], sources, *settings)
    announce(sources.problems(), found=checked is not None)
    assert checked is not None
    return Check._of(checked)
