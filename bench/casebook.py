#!/usr/bin/env python3
"""Times a casebook at two sizes, and prints the ratios. Exits 1 if one misses its target.

The reports are invented from a seed, and each casebook holds the first so many of them. Pages are asked of
both servers in turn, and each time is a median. Adding is timed as the whole process, on a fresh copy.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import invent
from harness import ROOT, write

BROWSER = build_opener(ProxyHandler({}))
MOST = 2.0


def add(binary: Path, book: Path, reports: Path) -> float:
    start = time.perf_counter()
    subprocess.run([binary, "add", book, reports], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


@contextmanager
def served(binary: Path, book: Path) -> Iterator[str]:
    command = [str(binary), "serve", str(book)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as server:
        try:
            yield next(iter(server.stdout or ())).strip()
        finally:
            server.kill()


def fetch(url: str) -> tuple[float, str]:
    start = time.perf_counter()
    with BROWSER.open(url) as response:
        page = response.read()
    return time.perf_counter() - start, page.decode()


def events_on(url: str) -> list[str]:
    return re.findall(r'href="/\w+/(events/\d+)["?]', fetch(url)[1])


def judge(what: str, small: Sequence[float], large: Sequence[float]) -> bool:
    first, second = statistics.median(small), statistics.median(large)
    met = second <= MOST * first
    verdict = f"{second / first:.2f} (target: at most {MOST:g}){'' if met else '  MISSED'}"
    print(f"  {what}: {first * 1000:.1f} ms, then {second * 1000:.1f} ms: {verdict}", flush=True)
    return met


def event_of(url: str, report: invent.Report) -> str:
    """The page of the event that holds a report, found by the report's longest sentence."""
    sentence = max(str(report["text"]).replace('"', " ").split("\n\n"), key=len)
    return url + events_on(url + "?" + urlencode({"q": f'"{sentence}"'}))[0]


def pages(urls: Sequence[str], shared: Sequence[invent.Report], runs: int) -> list[bool]:
    """Times the same requests on each server. `shared` are reports that both casebooks hold."""
    sizes = Counter(report["event"] for report in shared)
    firsts = {report["event"]: report for report in reversed(shared)}
    ordinary = [firsts[event] for event, size in sizes.items() if 3 <= size <= 10][:10]
    rare = [str(report["text"]).replace('"', " ").split("\n\n")[1] for report in ordinary]
    queries: dict[str, list[dict[str, str]]] = {
        "the list": [{}],
        "the list, by status and date": [{"status": "new", "from": "2019-01-02", "to": "2019-01-09"}],
        "a search for a common word": [{"q": word} for word in ("killed", "earthquake", "police")],
        "a search for a phrase in one report": [{"q": f'"{sentence}"'} for sentence in rare],
    }
    asked = {what: [[f"{url}?{urlencode(q)}" for url in urls] for q in each] for what, each in queries.items()}
    if empty := [url for pairs in asked.values() for pair in pairs for url in pair if not events_on(url)]:
        sys.exit(f"nothing was found at {empty[0]}")
    asked["an event of 3 to 10 reports"] = [[event_of(url, report) for url in urls] for report in ordinary]
    met = []
    for what, pairs in asked.items():
        rounds = [[statistics.mean(fetch(pair[n])[0] for pair in pairs) for n in (0, 1)] for _ in range(runs)]
        met.append(judge(what, *zip(*rounds, strict=True)))
    return met


def add_to_copy(binary: Path, reports: Path, book: Path) -> float:
    copy = shutil.copy(book, book.with_suffix(".copy"))
    # Otherwise the first write would wait for the whole copy to reach the disk.
    os.sync()
    return add(binary, Path(copy), reports)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=3000, help="reports in the largest casebook")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the invented reports")
    parser.add_argument("--runs", type=int, default=15, help="times that each request is timed")
    parser.add_argument("--bin", type=Path, help="the binary to time [default: build the release one]")
    args = parser.parse_args()
    if not args.bin:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
        args.bin = ROOT / "target" / "release" / "crossread"
    least, middle, most = sizes = args.reports // 30, args.reports // 10, args.reports
    reports = list(invent.reports(args.seed, most, one_event=False))
    # Half of the ten belong to events that every casebook has, and half to none.
    counts = Counter(report["event"] for report in reports[:least])
    later = list({report["event"]: report for report in reports[:least] if 3 <= counts[report["event"]] <= 10}.values())
    later = [report | {"id": f"later-{n}", "outlet": "Later Post"} for n, report in enumerate(later[:5])]
    later += invent.reports(args.seed + 1, 10 - len(later), one_event=False)

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        books = {size: scratch / f"{size}.casebook" for size in sizes}
        for size, book in books.items():
            write(scratch / "pile.jsonl", reports[:size])
            seconds = add(args.bin, book, scratch / "pile.jsonl")
            print(f"{size:,} reports: added in {seconds:.1f} s, {book.stat().st_size / 2**20:.0f} MiB", flush=True)

        print(f"with {middle:,} reports, then {most:,}")
        with served(args.bin, books[middle]) as small, served(args.bin, books[most]) as large:
            met = pages([small, large], reports[:middle], args.runs)

        print(f"with {least:,} reports, then {most:,}")
        write(scratch / "later.jsonl", later)
        timed = partial(add_to_copy, args.bin, scratch / "later.jsonl")
        rounds = [[timed(books[size]) for size in (least, most)] for _ in range(max(3, args.runs // 2))]
        met.append(judge("adding 10 reports", *zip(*rounds, strict=True)))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
