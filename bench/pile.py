#!/usr/bin/env python3
"""Measures `stories`, `compare` and `check` as their input grows: the time, and the peak memory.

The pile is invented from a seed, or made from the real reports in a folder. Exits 1 if a figure misses its target.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness import Bench, Run, parser, run_steps

FORMATS = ("csv", "jsonl", "xlsx", "geojson", "html", "text")
SOURCE_BYTES = 200_000


def describe(what: str, run: Run) -> None:
    print(f"  {what}: {run.seconds:.2f} s ({run.cpu_seconds:.2f} s of CPU), {run.gibibytes * 1024:,.0f} MiB")


def stories(bench: Bench) -> None:
    counts = (bench.args.reports // 10, bench.args.reports)
    first, second = (bench.crossread("stories", bench.full_pile(count), "--format", "csv") for count in counts)
    for count, run in zip(counts, (first, second), strict=True):
        describe(f"{count:,} reports", run)
    if not bench.args.folder:
        score = accuracy(bench, bench.pile(counts[0]))
        print(f"  B-cubed F1 against the invented events of the smaller pile: {score:.3f}")
    bench.judge("CPU time for ten times the reports", second.cpu_seconds / first.cpu_seconds, most=11)


def memory(bench: Bench) -> None:
    """The growth between two sizes, since the encoder's weights would outweigh a pile that is quick to read."""
    few, many = bench.args.reports // 10, bench.args.reports
    for name in bench.args.formats or ("csv", "html"):
        small, large = (bench.crossread("stories", bench.full_pile(n), "--format", name) for n in (few, many))
        describe(f"{many:,} reports as {name}", large)
        growth = max(0, large.gibibytes - small.gibibytes) * 2**30 / 1000
        bench.judge("KB for each further report", growth / (many - few), most=8)


def accuracy(bench: Bench, pile: Path) -> float:
    """Shows that the time was not won by leaving the pile unsorted."""
    with pile.open(encoding="utf-8") as file:
        wanted = {report["id"]: report["event"] for report in map(json.loads, file)}
    lines = subprocess.check_output([bench.args.bin, "stories", pile, "--format", "jsonl"]).splitlines()
    given = {report["id"]: n for n, line in enumerate(lines) for report in json.loads(line)["reports"]}
    both = Counter((given[report], wanted[report]) for report in wanted)
    ours, theirs = Counter(given.values()), Counter(wanted.values())
    precision = sum(n * n / ours[story] for (story, _), n in both.items()) / len(wanted)
    recall = sum(n * n / theirs[event] for (_, event), n in both.items()) / len(wanted)
    return 2 * precision * recall / (precision + recall)


def compare(bench: Bench) -> None:
    first, second = (bench.crossread("compare", bench.pile(n, one_event=True), "--format", "json") for n in (30, 300))
    print(f"  30 reports of one invented event: {first.seconds:.3f} s; 300: {second.seconds:.3f} s")
    bench.judge("time for ten times the reports", second.seconds / first.seconds, most=15)


def check(bench: Bench) -> None:
    """The draft is one of the reports, with a word more in each sentence so that none is found as it stands."""
    with bench.full_pile(SOURCE_BYTES // 500).open(encoding="utf-8") as file:
        lines = list(up_to(SOURCE_BYTES, file))
    draft = bench.scratch / "draft.txt"
    texts = [json.loads(line)["text"] for line in lines]
    draft.write_text(max(islice(texts, 10), key=len).replace(". ", " too. "), encoding="utf-8")
    for shape, suffix, pieces in (("many reports", "jsonl", lines), ("one text", "txt", [f"{t}\n\n" for t in texts])):
        runs = []
        for size in (SOURCE_BYTES // 10, SOURCE_BYTES):
            sources = bench.scratch / f"sources-{size}.{suffix}"
            sources.write_text("".join(up_to(size, iter(pieces))), encoding="utf-8")
            runs.append(bench.crossread("check", draft, "--against", sources))
            describe(f"{size / 1e6:g} MB as {shape}", runs[-1])
        bench.judge("CPU time for ten times the sources", runs[1].cpu_seconds / runs[0].cpu_seconds, most=11)


def up_to(size: int, pieces: Iterator[str]) -> Iterator[str]:
    for piece in pieces:
        size -= len(piece.encode())
        if size < 0:
            return
        yield piece


def main() -> int:
    flags = parser(__doc__)
    flags.add_argument("--reports", type=int, default=1000, help="reports in the larger pile")
    flags.add_argument(
        "--format", dest="formats", action="append", choices=FORMATS, help="for memory [default: csv, html]"
    )
    flags.set_defaults(runs=1)
    return run_steps(flags, stories, memory, compare, check)


if __name__ == "__main__":
    sys.exit(main())
