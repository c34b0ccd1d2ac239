#!/usr/bin/env python3
"""Tries awkward input just below the stated limits, and input beyond them, under caps on memory and CPU time.

Each shape is run at a tenth of its size and at the whole. Exits 1 if a run breaks a cap or fails, if its time
grows much faster than its input, or if what lies beyond a limit is not refused.
"""

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MB = 1 << 20
# Ten times the input may take this many times as long: sorting and the processor's caches add to ten.
MOST_GROWTH = 25
# A shorter run is mostly start-up and noise.
LEAST_SECONDS = 0.03

# A shape is a start, a piece that is repeated, and an end. In the piece {n} counts up, and {w} is a new word.
Shape = tuple[str, str, str]
PROSE: dict[str, Shape] = {
    "endless sentence": ("", "the rebels killed {n} people in {w} and then ", ""),
    "endless list": ("The blast killed ", "{n} soldiers, ", "and a child."),
    "endless name": ("Mr ", "{w} ", "died."),
    "endless noun": ("The ", "school bus driver ", "died."),
    "endless number": ("", "two hundred and ", "died."),
    "one word": ("", "a", ""),
    "digits": ("", "1,234", " died."),
    "punctuation": ("", ".,-(", ""),
    "rival tolls": ("", "Officer {w} said {n} people were killed. ", ""),
    "rising toll": ("", "The toll rose to {n}, including {n} children. ", ""),
    "other figures": ("", "The road to {w} is {n} km long and cost ${n}. ", ""),
    "victims": ("", "Ana {w}, 24, was shot. She died later.\n\n", ""),
    "one surname": ("", "{w} Ruiz was wounded, Ruiz said. ", ""),
    "unnamed victims": ("", "A man was shot. The victim died. ", ""),
    "places": ("", "Nine died in Lagos, Nigeria, near {w}, Texas, on Monday, 4 March. ", ""),
    "unclosed quotes": ("", '"Nine died in {w} ', ""),
    "unclosed curly quotes": ("", "He said: “Nine died, ‘{w}.\n\n", ""),
    "endless quotation": ('"', "We found {n} bodies in {w}. ", '" the mayor said.'),
    "quotations": ("", '"We found {n} bodies in {w}," he said. ', ""),
    "nested speech": ("", "he said that she told {w} that ", "nine died."),
    "brackets": ("", "(nine died [", ""),
    "short lines": ("", "Zoë {n}\n", ""),
}
FILES: dict[str, Shape] = {
    "nested html": ("<html><body>", "<div><b>Nine died, police said. ", ""),
    "html paragraphs": ("<html><body><article>", "<p>Some {n} people died in {w}, police said.</p>", ""),
    "html attributes": ("<html><body><p ", "a{n}=1 ", ">Nine died.</p>"),
    "html stray ends": ("<html><body>" + "<div>" * 200, "<span>Nine died.</i></table>", ""),
    "html times": ("<html><body>", "<article><time datetime=2024-05-06></time><h2>{w}</h2><p>Nine died.</p>", ""),
    "nested xml": ("<rss><channel>", "<item><title>", ""),
    "feed": ("<rss><channel>", "<item><guid>a</guid><description>Nine died.</description></item>", "</channel></rss>"),
    "markdown": ("# Title\n\n", "[*a _b ![", ""),
    "nested rtf": ("{\\rtf1 ", "{{\\b Nine died. ", ""),
    "factiva": ("", "HD\t{w}\nPD\t6 May 2024\nLP\tNine died.\nAN\tDocument INVENTED00000001\n\n", ""),
    "nexis": ("", "{n} of 9 DOCUMENTS\n\nWire\n\nMay 6, 2024\n\nTitle\n\nLENGTH: 2 words\n\nNine died.\n\n", ""),
    "wide table": ("id,text", ",c{n}", "\n1,Nine died.\n"),
    "one id": ("id,text,date\n", "a,Nine died.,03/14/2021\n", ""),
    "unclosed cell": ('id,text\n1,"', "Nine died.\n", ""),
    "nested json": ("", '[{{"a":', ""),
}
VIEWS = {
    "read": ["read", "{a}", "--format", "jsonl"],
    "explain": ["read", "{a}", "--explain"],
    "compare": ["compare", "{a}", "{b}", "--format", "html"],
    "workbook": ["stories", "{a}", "{b}", "--format", "xlsx"],
    "check": ["check", "{a}", "--against", "{b}"],
}
BEYOND: dict[str, Callable[[], bytes]] = {
    "a report of 9 MB": lambda: b"Nine died. " * (9 * MB // 11),
    "a line of 33 MB": lambda: b'{"text": "' + b"a" * (33 * MB) + b'"}',
    "a page of 257 MB": lambda: b"<html>" + b"<p>a" * (257 * MB // 4),
    "a gzip bomb": lambda: gzip.compress(b'{"id": 1}' + b" " * (32 * MB)) * 300,
    "five archives deep": lambda: packed(b"Nine died.", 5),
}


def packed(content: bytes, layers: int) -> bytes:
    return packed(gzip.compress(content), layers - 1) if layers else content


def word(number: int) -> str:
    return "".join("bdgklmnrst"[int(digit)] + "aeiou"[at % 5] for at, digit in enumerate(str(number))).title()


def text(shape: Shape, size: int, first: int) -> bytes:
    start, piece, end = shape
    made = bytearray(start.encode())
    if "{n}" not in piece and "{w}" not in piece:
        once = piece.format().encode()
        made += once * ((size - len(made)) // len(once))
    for number in count(first):
        if len(made) + 200 > size:
            break
        made += piece.format(n=number, w=word(number)).encode()
    return bytes(made + end.encode())


@dataclass
class Run:
    status: int
    seconds: float
    megabytes: int
    errors: str


def run(args: argparse.Namespace, arguments: list[str]) -> Run:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (args.seconds, args.seconds))
        resource.setrlimit(resource.RLIMIT_AS, (args.memory * MB, args.memory * MB))

    with tempfile.TemporaryFile() as errors:
        command = [args.bin, *arguments, "--threads", "1"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read(300).decode(errors="replace").strip()
    return Run(child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, said)


def below(args: argparse.Namespace, folder: Path) -> Iterator[tuple[str, str, bool]]:
    for name, shape in (PROSE | FILES).items():
        if args.shapes and name not in args.shapes:
            continue
        pairs = [{side: folder / f"{side}-{size}" for side in "ab"} for size in (args.bytes // 10, args.bytes)]
        for pair, size in zip(pairs, (args.bytes // 10, args.bytes), strict=True):
            # The second text differs in its figures and names, so that there is something to reconcile.
            pair["a"].write_bytes(text(shape, size, 2))
            pair["b"].write_bytes(text(shape, size, size // 150))
        for view in [view for view in args.views or VIEWS if name in PROSE or view == "read"]:
            small, large = (run(args, [part.format_map(pair) for part in VIEWS[view]]) for pair in pairs)
            growth = large.seconds / max(small.seconds, LEAST_SECONDS)
            allowed = (0,) if name in PROSE else (0, 2, 3)
            ended = small.status in allowed and large.status in allowed
            outcome = f"{large.seconds:6.2f} s {large.megabytes:5} MB  grew {growth:4.1f} times"
            failure = "" if ended else f"  status {large.status}: {large.errors}"
            yield f"{name}, {view}", outcome + failure, ended and growth <= MOST_GROWTH


def beyond(args: argparse.Namespace, folder: Path) -> Iterator[tuple[str, str, bool]]:
    for name, content in BEYOND.items():
        if not args.shapes or name in args.shapes:
            (folder / "beyond").write_bytes(content())
            done = run(args, ["read", str(folder / "beyond"), "--format", "jsonl"])
            refused = done.status == 2 and ("too large" in done.errors or "refused" in done.errors)
            yield name, f"{done.seconds:6.2f} s  {'refused' if refused else done.errors}", refused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help="[default: all]")
    parser.add_argument("--view", dest="views", action="append", choices=VIEWS, help="[default: all]")
    parser.add_argument("--bytes", type=int, default=8_000_000, help="the size of each input")
    parser.add_argument("--seconds", type=int, default=120, help="the cap on each run's CPU time")
    parser.add_argument("--memory", type=int, default=8192, help="the cap on each run's memory, in MB")
    parser.add_argument("--bin", type=Path, help="the binary to try [default: build the release one]")
    args = parser.parse_args()
    if unknown := [shape for shape in args.shapes if shape not in PROSE.keys() | FILES.keys() | BEYOND.keys()]:
        parser.error(f"no such shape: {unknown[0]}")
    if not args.bin:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
        args.bin = ROOT / "target" / "release" / "crossread"
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for trials in below, beyond:
            for name, outcome, passed in trials(args, Path(scratch)):
                print(f"{name:32}{outcome}{'' if passed else '  FAILED'}", flush=True)
                failed |= not passed
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
