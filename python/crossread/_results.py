"""The results. Each stays in the compiled half, and a field becomes Python objects when it is first used."""

import json
import os
import pathlib
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, SupportsIndex, TypeVar, overload

from . import _native, model
from ._build import field_builders
from ._notebook import framed
from ._tables import Tabular, write_text

if TYPE_CHECKING:
    from typing_extensions import Self

_WIDTH = 100
# More reports than this are not made into a page merely to be shown.
_MOST_SHOWN = 1000
_Handle = TypeVar("_Handle", _native.Reading, _native.Comparison, _native.Check)


class _Result(Generic[_Handle]):
    _handle: _Handle
    _native_class: ClassVar[type]

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from one of crossread's functions, or from from_json()")

    @classmethod
    def _of(cls, handle: _Handle) -> "Self":
        result = cls.__new__(cls)
        result._handle = handle
        return result

    @classmethod
    def from_json(cls, text: str) -> "Self":
        """The result that `to_json`, the command or the Spark job wrote."""
        return cls._of(cls._native_class(text))

    def to_json(self) -> str:
        """The line that the command prints with `--format jsonl`."""
        return self._handle.json()

    def to_dict(self) -> dict[str, Any]:
        """`to_json`, parsed."""
        parsed: dict[str, Any] = json.loads(self.to_json())
        return parsed

    @cached_property
    def _fields(self) -> dict[str, Any]:
        handle = self._handle
        parsed: dict[str, Any] = json.loads(
            handle.json() if isinstance(handle, _native.Reading) else handle.brief_json()
        )
        return parsed

    # Hidden from type checkers, which would otherwise accept any attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in field_builders(type(self)):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
            value = self.__dict__[name] = field_builders(type(self))[name](self._fields.get(name))
            return value

    def __dir__(self) -> Iterable[str]:
        kind: type = type(self)
        return {*super().__dir__(), *field_builders(kind)}

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, _Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_json, (self.to_json(),)

    def __str__(self) -> str:
        return self._handle.text(_WIDTH)


class Reading(_Result[_native.Reading], model.ReadingFields):
    """One report, and everything that was read from it. Its spans slice `text`."""

    _native_class = _native.Reading

    def __repr__(self) -> str:
        return f"<Reading {self.id!r}: {self.toll}>"


class Comparison(_Result[_native.Comparison], model.ComparisonFields, Tabular):
    """The reports of one event, reconciled."""

    _native_class = _native.Comparison
    _usual_table = "findings"

    @cached_property
    def reports(self) -> "Readings":
        """The readings, by time of publication and then by id."""
        return Readings(map(Reading._of, self._handle.reports()))

    def report(self, id: str) -> Reading:
        """The reading with this id."""
        return self._by_id[id]

    def words(self, evidence: model.Evidence | model.Point) -> str:
        """The words that a piece of evidence or a point points at."""
        return self.report(evidence.report).text[evidence.span]

    def account_text(self) -> str:
        """The account with numbered sources, as the page's Copy button gives it."""
        return self._handle.account_text()

    def to_html(self) -> str:
        """A whole page, with the evidence marked."""
        return self._handle.html()

    @cached_property
    def _by_id(self) -> dict[str, Reading]:
        return {reading.id: reading for reading in self.reports}

    def _pile(self) -> _native.Pile:
        return _native.Pile.of_events([self._handle])

    def _own_files(self, ending: str) -> str | None:
        return _page_or_json(self, ending)

    def _repr_html_(self) -> str | None:
        return framed(self.to_html()) if len(self.reports) <= _MOST_SHOWN else None

    def __repr__(self) -> str:
        conflicts = sum(finding.status == "conflict" for finding in self.findings)
        return f"<Comparison: reports={len(self.reports)} findings={len(self.findings)} conflicts={conflicts}>"


class Check(_Result[_native.Check], model.CheckFields):
    """A draft, checked. The spans of its notes slice `draft.text`."""

    _native_class = _native.Check

    @cached_property
    def draft(self) -> Reading:
        """The draft's reading."""
        return Reading._of(self._handle.draft())

    @cached_property
    def sources(self) -> "Readings":
        """The sources, by time of publication and then by id."""
        return Readings(map(Reading._of, self._handle.sources()))

    def words(self, evidence: model.Evidence) -> str:
        """The words of a source that a piece of evidence points at."""
        return self._by_id[evidence.report].text[evidence.span]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each note, with the first of the sources' passages that it cites."""

        def row(note: model.Note) -> dict[str, Any]:
            own = {"verdict": note.verdict, "kind": note.kind, "words": self.draft.text[note.span], "why": note.why}
            cited = note.evidence[0] if note.evidence else None
            return own | {"report": cited and cited.report, "source_words": cited and self.words(cited)}

        return [row(note) for note in self.notes]

    def to_html(self) -> str:
        """A whole page: the draft with notes in its margin."""
        return self._handle.html()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whose ending gives the format: html or json."""
        path = pathlib.Path(path).expanduser()
        write_text(path, _page_or_json(self, path.suffix.lower()))

    @cached_property
    def _by_id(self) -> dict[str, Reading]:
        return {reading.id: reading for reading in self.sources}

    def _repr_html_(self) -> str | None:
        return framed(self.to_html()) if len(self.sources) <= _MOST_SHOWN else None

    def __repr__(self) -> str:
        return f"<Check: verdict={self.verdict} notes={len(self.notes)} sources={len(self.sources)}>"


def _page_or_json(result: Comparison | Check, ending: str) -> str | None:
    if ending in (".html", ".htm"):
        return result.to_html()
    return result.to_json() + "\n" if ending in (".json", ".jsonl") else None


_Item = TypeVar("_Item", bound=Reading | Comparison)


class _Results(list[_Item], Tabular):
    """A list whose slices keep their tables."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Self": ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        return type(self)(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def _own_files(self, ending: str) -> str | None:
        return "".join(item.to_json() + "\n" for item in self) if ending == ".jsonl" else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)}>"


class Readings(_Results[Reading]):
    """A list of readings. In its tables each report is an event of its own."""

    _usual_table = "figures"

    def _pile(self) -> _native.Pile:
        return _native.Pile.of_readings([reading._handle for reading in self])


class Events(_Results[Comparison]):
    """A list of comparisons. Its tables number them from 1, or as their casebook does."""

    _usual_table = "events"

    def to_html(self) -> str:
        """A whole page: a table that opens each comparison."""
        return self._pile().html()

    def _pile(self) -> _native.Pile:
        return _native.Pile.of_events([event._handle for event in self])

    def _own_files(self, ending: str) -> str | None:
        return self.to_html() if ending in (".html", ".htm") else super()._own_files(ending)

    def _repr_html_(self) -> str | None:
        few = len(self) <= _MOST_SHOWN and sum(len(event.reports) for event in self) <= _MOST_SHOWN
        return framed(self.to_html()) if few else None

    def __str__(self) -> str:
        return self._pile().text(_WIDTH)
