"""What the executors run on Arrow batches. These only carry rows to the compiled half and back."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import pyarrow as pa

from .. import _native

Row = tuple[Any, ...]
_INT, _TEXT, _BYTES, _FLAG = pa.int64(), pa.string(), pa.binary(), pa.bool_()

FILED = pa.schema(
    {"id": _TEXT, "rank": _INT, "keys": pa.list_(_INT), "profile": _BYTES, "reading": _BYTES, "digest": _TEXT}
    | {"file": _TEXT, "row": _TEXT, "cause": _TEXT, "skipped": _FLAG}
)
# A row is either a related pair, or a posting at one end of its partition.
PAIRED = pa.schema(
    {"a": _INT, "b": _INT, "key": _INT, "rank": _INT, "id": _TEXT, "node": _INT, "profile": _BYTES, "partition": _INT}
)
PAIRS = pa.schema({"a": _INT, "b": _INT})
PLACED = pa.schema({"node": _INT, "event": _TEXT, "part": _INT, "parts": _INT, "cut": _FLAG})
RECONCILED = pa.schema(
    {"event": _TEXT, "part": _INT, "parts": _INT, "cut": _FLAG, "reports": pa.list_(_TEXT)}
    | {"record": _TEXT, "comparison": _TEXT, "cause": _TEXT}
)

# How much of a bad row the errors table keeps.
_ROW_BYTES = 10_000
_POSTINGS_AT_ONCE = 10_000
_BATCH_ROWS = 10_000
_BATCH_BYTES = 16 << 20


def rows_of(batches: Iterable[pa.RecordBatch]) -> Iterator[Row]:
    for batch in batches:
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def batches_of(rows: Iterable[Row], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Batches that are bounded in bytes too, since one row may hold a whole event."""
    large = [index for index, field in enumerate(schema) if field.name in ("reading", "comparison")]
    rows = iter(rows)
    while True:
        batch, size = [], 0
        for row in islice(rows, _BATCH_ROWS):
            batch.append(row)
            if large and (size := size + len(row[large[0]] or "")) > _BATCH_BYTES:
                break
        if not batch:
            return
        yield pa.record_batch(list(map(list, zip(*batch, strict=True))), schema=schema)


def file(rows: Iterator[Row], options: Mapping[str, str], lexicons: Sequence[str], incidents: bool) -> Iterator[Row]:
    """From (file, line, cells) to a row of `FILED` for each report and each problem."""
    reader = _native.Reader(lexicons, [])
    while some := [(path, _merged(line, cells)) for path, line, cells in islice(rows, 256)]:
        named = [(hashlib.sha256(line).hexdigest()[:24], line) for _, line in some]
        results = _native.file_rows(named, dict(options), reader, incidents)
        for (path, line), (digest, _), (reports, problems) in zip(some, named, results, strict=True):
            for report in reports:
                yield (*report, digest, path, None, None, None)
            for skipped, cause in problems:
                start, id = line[:_ROW_BYTES].decode(errors="replace"), reports[0][0] if reports else None
                yield (id, None, None, None, None, digest, path, start, cause, skipped)


def _merged(line: bytes | None, cells: bytes | None) -> bytes:
    """A line of JSON with the columns that stand beside it. Where both have a key, the later, its own, counts."""
    if line and cells and line.lstrip().startswith(b"{"):
        return cells[:-1] + b"," + line.lstrip()[1:]
    return cells or line or b""


def pair(postings: Iterator[Row]) -> Iterator[Row]:
    """From one partition's sorted (key, rank, id, node, profile, partition) to rows of `PAIRED`."""
    reach = _native.NEIGHBOURS
    first: list[Row] = []
    last: list[Row] = []
    while fresh := list(islice(postings, _POSTINGS_AT_ONCE)):
        some = last + fresh
        related = {(some[a][3], some[b][3]) for a, b in _related(some) if b >= len(last)}
        yield from ((a, b, None, None, None, None, None, None) for a, b in related)
        first, last = first or some[:reach], some[-reach:]
    ends = {(posting[0], posting[3]): posting for posting in first + last}
    yield from ((None, None, *posting) for posting in ends.values())


def pair_ends(postings: Iterator[Row]) -> Iterator[Row]:
    """The related pairs that the ends of partitions kept apart. A partition's own two ends are no neighbours."""
    for _, under_key in groupby(postings, itemgetter(0)):
        some = list(under_key)
        yield from ((some[a][3], some[b][3]) for a, b in _related(some) if some[a][5] != some[b][5])


def _related(postings: Sequence[Row]) -> list[tuple[int, int]]:
    return _native.related_neighbours([posting[0] for posting in postings], [posting[4] for posting in postings])


def place(members: Iterator[Row], largest_event: int) -> Iterator[Row]:
    """From (set, piece, node, id, profile, partners, cut), by piece and then in order of time, to rows of `PLACED`."""
    for _, rows in groupby(members, itemgetter(0, 1)):
        _, _, nodes, ids, profiles, partners, cut = zip(*rows, strict=True)
        index = {node: number for number, node in enumerate(nodes)}
        pairs = [(a, index[b]) for a, others in enumerate(partners) for b in others or () if b in index]
        for event in _native.cluster(profiles, pairs) if pairs else [[number] for number in range(len(nodes))]:
            name, is_cut = min(ids[number] for number in event), any(cut[number] for number in event)
            parts = -(-len(event) // largest_event)
            for order, number in enumerate(event):
                yield (nodes[number], name, 1 + order * parts // len(event), parts, is_cut)


def reconcile(readings: Iterator[Row]) -> Iterator[Row]:
    """From (event, part, parts, cut, id, reading), by event and part, to rows of `RECONCILED`."""
    for event, rows in groupby(readings, itemgetter(0, 1, 2, 3)):
        *_, ids, packed = zip(*rows, strict=True)
        try:
            yield (*event, *_native.story(packed), None)
        except RuntimeError as fault:
            yield (*event, sorted(ids), None, None, str(fault))
