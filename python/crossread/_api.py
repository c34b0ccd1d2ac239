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
_MOST_REQUESTS = 64
_CONTEXT, _LEAST_CONTEXT = 32_768, 4096


class Reader:
    """Reads with your own words and places, as `--lexicon` and `--gazetteer` do. Give it to a function as `reader`."""

    def __init__(self, *, lexicon: Path | Iterable[Path] = (), gazetteer: Path | Iterable[Path] = ()) -> None:
        self._handle = _native.Reader(_existing(lexicon), _existing(gazetteer))
        announce(self._handle.problems, found=True)


class SecondReader:
    """Your own language model, as `--reader` and `--answers` give it. Pass it to a function as `second_reader`.

    Give the `url` of an OpenAI-compatible endpoint and the `model`, or else the files of `answers` to `ask`.
    A key is taken from CROSSREAD_READER_KEY. `context` is in tokens, and `timeout` in seconds.
    """

    def __init__(
        self,
        url: str | None = None,
        model: str | None = None,
        *,
        answers: Path | Iterable[Path] = (),
        context: int = _CONTEXT,
        requests: int = 2,
        timeout: int = 600,
        cache: Path | None = None,
    ) -> None:
        paths = _existing(answers)
        _check_context(context)
        if not 1 <= requests <= _MOST_REQUESTS or timeout < 1:
            raise ValueError(f"requests must be from 1 to {_MOST_REQUESTS}, and timeout at least 1")
        if url is not None and model is not None and not paths:
            folder = None if cache is None else os.path.expanduser(cache)
            self._handle = _native.SecondReader.at(url, model, folder, (context, requests, timeout))
        elif url is None and paths:
            self._handle = _native.SecondReader.of_answers(paths, model, context)
        else:
            raise ValueError("give either a url and a model, or answers")

    @property
    def usage(self) -> dict[str, int]:
        """The `requests` that its server has answered, with the `tokens_read` and `tokens_written`."""
        return dict(zip(("requests", "tokens_read", "tokens_written"), self._handle.usage(), strict=True))


def _check_context(context: int) -> None:
    if context < _LEAST_CONTEXT:
        raise ValueError(f"context must be at least {_LEAST_CONTEXT}")


def _second(given: SecondReader | None) -> _native.SecondReader | None:
    return None if given is None else given._handle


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
    encoding: str | None = None,
    with_review: bool = False,
) -> list[Report]:
    """Opens files, folders, URLs and data frames as reports, in any format that the command takes.

    Here alone, a string is a path or a URL. A table's columns are found by their usual names unless they are given.
    `date_order` says whether 03/04/2021 has the day or the month first.
    `encoding` names the character set of files that are not UTF-8.
    """
    gathered = gather(inputs[0] if len(inputs) == 1 else inputs, locate=True, reread=True, with_review=with_review)  # type: ignore[arg-type]
    options = {
        "text_column": text_column,
        "id_column": id_column,
        "title_column": title_column,
        "outlet_column": outlet_column,
        "date_column": date_column,
        "url_column": url_column,
        "date_order": date_order,
        "encoding": encoding,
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


def compare(
    reports: Single | Many,
    *,
    reader: Reader | None = None,
    threads: int | None = None,
    second_reader: SecondReader | None = None,
    with_review: bool = False,
) -> Comparison:
    """Reconciles the reports of one event: texts, dicts, reports, readings, `pathlib.Path`s or a data frame.

    With `with_review`, a casebook also gives what its reviewers took out, and their names, notes and reasons.
    """
    inputs = gather(reports, with_review=with_review)
    comparison = _native.compare(inputs, *_settings(reader, threads), _second(second_reader))
    announce(inputs.problems(), found=comparison is not None)
    assert comparison is not None
    return Comparison._of(comparison)


def stories(
    reports: Single | Many,
    *,
    reader: Reader | None = None,
    threads: int | None = None,
    incidents: bool = False,
    second_reader: SecondReader | None = None,
    with_review: bool = False,
) -> Events:
    """Sorts a pile of reports into events, and reconciles each. A casebook by itself gives its events as filed.

    With `incidents`, each incident of a round-up joins its own event. `with_review` is as in `compare`.
    """
    inputs = gather(reports, with_review=with_review)
    events = Events(
        map(Comparison._of, _native.stories(inputs, *_settings(reader, threads), _second(second_reader), incidents))
    )
    announce(inputs.problems(), found=bool(events) or not inputs.problems())
    return events


def check(
    draft: Single | os.PathLike[str],
    against: Single | Many,
    *,
    reader: Reader | None = None,
    threads: int | None = None,
    second_reader: SecondReader | None = None,
) -> Check:
    """Checks a draft's figures, quotations, names and statements against reports."""
    settings, own, sources = _settings(reader, threads), gather(draft, name="draft"), gather(against)
    drafts = _native.read(own, *settings)
    announce(own.problems(), found=bool(drafts))
    if len(drafts) > 1:
        raise InputError(f"a draft must be one report, and this holds {len(drafts)}")
    checked = _native.check(drafts[0], sources, *settings, _second(second_reader))
    announce(sources.problems(), found=checked is not None)
    assert checked is not None
    return Check._of(checked)


def ask(
    reports: Single | Many, model: str, *, reader: Reader | None = None, context: int = _CONTEXT
) -> list[dict[str, Any]]:
    """The requests that a second reader would get for one event, as lines of OpenAI's batch input."""
    _check_context(context)
    inputs = gather(reports)
    lines = _native.ask(inputs, _settings(reader, None)[0], model, context)
    announce(inputs.problems(), found=bool(lines))
    return [json.loads(line) for line in lines]
