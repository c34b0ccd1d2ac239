"""Results as tables and as files."""

import json
import os
import pathlib
from typing import Any, ClassVar, Literal

from . import _native

Table = Literal["events", "findings", "figures", "quotations", "victims", "who_says_what"]
_Path = str | os.PathLike[str]
_EXPORTS = {".csv": "csv", ".xlsx": "xlsx", ".md": "markdown", ".geojson": "geojson"}


class Tabular:
    """Has the tables that the command writes as CSV."""

    _usual_table: ClassVar[Table]

    def _pile(self) -> _native.Pile:
        raise NotImplementedError

    def _own_files(self, ending: str) -> str | None:
        """The content of a file that is not an export."""
        raise NotImplementedError

    def columns(
        self, table: Table | None = None, *, scheme: _Path | None = None, actors: _Path | None = None
    ) -> dict[str, list[Any]]:
        """A table by its columns, for `pandas.DataFrame` or `polars.DataFrame`. What is unknown is `None`.

        `scheme` gives a coder's draft rows instead: "ucdp", "acled", "gtd", or the path of your own.
        `actors` is the path of your own names and codes for its actors.
        """
        if table and scheme:
            raise ValueError("a scheme has columns of its own, so no table can be chosen with it")
        header, rows = json.loads(self._pile().sheet(table or self._usual_table, _scheme(scheme, actors)))
        return {name: _of_one_type([row[index] for row in rows]) for index, name in enumerate(header)}

    def rows(
        self, table: Table | None = None, *, scheme: _Path | None = None, actors: _Path | None = None
    ) -> list[dict[str, Any]]:
        """The table of `columns`, with a dict for each row."""
        columns = self.columns(table, scheme=scheme, actors=actors)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def save(
        self,
        path: str | os.PathLike[str],
        table: Table | None = None,
        *,
        scheme: _Path | None = None,
        actors: _Path | None = None,
    ) -> None:
        """Writes a file as the command does. Its ending gives the format: xlsx, csv, md, geojson, html, jsonl."""
        path = pathlib.Path(path).expanduser()
        ending = path.suffix.lower()
        if ending in _EXPORTS:
            usual = self._usual_table if ending == ".csv" and not scheme else None
            path.write_bytes(self._pile().export(_EXPORTS[ending], table or usual, _scheme(scheme, actors)))
        elif table or scheme:
            raise ValueError("a table or a scheme is written as .csv or .xlsx")
        else:
            write_text(path, self._own_files(ending))


def write_text(path: pathlib.Path, text: str | None) -> None:
    if text is None:
        raise ValueError(f"this result cannot be saved as {path.suffix or 'a file without an ending'}")
    path.write_bytes(text.encode())


def _scheme(scheme: _Path | None, actors: _Path | None) -> tuple[str, bytes | None, bytes | None] | None:
    """The scheme's name, its file unless it is built in, and the list of actors."""
    if scheme is None:
        if actors is not None:
            raise ValueError("a list of actors needs a scheme")
        return None
    is_built_in = isinstance(scheme, str) and scheme.isalnum()
    file, listed = (
        None if path is None else pathlib.Path(path).expanduser().read_bytes()
        for path in (None if is_built_in else scheme, actors)
    )
    return os.fspath(scheme), file, listed


def _of_one_type(column: list[Any]) -> list[Any]:
    """polars takes a column's type from its first values, and refuses or rounds the rest."""
    types = {type(value) for value in column if value is not None}
    if len(types) < 2:
        return column
    common = str if str in types else float
    return [None if value is None else common(value) for value in column]
