"""What the benchmarks of the crossread command share: the pile, the timing and the flags.

Each time is the least wall-clock time of a few runs of the whole process, output included.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import invent
from multiply import multiplied

ROOT = Path(__file__).resolve().parents[1]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    gibibytes: float


@dataclass
class Bench:
    args: argparse.Namespace
    scratch: Path
    missed: bool = False

    def run(self, *command: str | Path, cores: int | None = None) -> Run:
        """The quickest of several runs, on at most so many cores."""
        runs = []
        for _ in range(self.args.runs):
            start = time.perf_counter()
            with confined(cores):
                child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | ONE_THREAD)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode not in (0, 3):
                sys.exit(f"{' '.join(map(str, command))} exited {child.returncode}")
            peak = usage.ru_maxrss / 2 ** (30 if sys.platform == "darwin" else 20)
            runs.append(Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak))
        return min(runs, key=lambda run: run.seconds)

    def crossread(self, *arguments: str | Path, cores: int | None = None) -> Run:
        return self.run(self.args.bin, *arguments, cores=cores)

    def judge(self, what: str, value: float, *, least: float = 0, most: float = float("inf")) -> None:
        met = least <= value <= most
        self.missed |= not met
        target = f"at least {least:g}" if least else f"at most {most:g}"
        print(f"  {what}: {value:.2f} (target: {target}){'' if met else '  MISSED'}", flush=True)

    def pile(self, count: int, *, one_event: bool = False) -> Path:
        path = self.scratch / f"{'event' if one_event else 'pile'}-{count}.jsonl"
        if not path.exists():
            own = self.args.folder and not one_event
            write(path, self.from_folder(count) if own else invent.reports(self.args.seed, count, one_event))
        return path

    def from_folder(self, count: int) -> Iterable[invent.Report]:
        """The user's own reports, up to so many."""
        command = [self.args.bin, "read", self.args.folder, "--format", "jsonl"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as child:
            for reading in map(json.loads, islice(child.stdout or (), count)):
                yield {name: reading[name] for name in ("id", "title", "outlet", "published", "text")}

    def full_pile(self, count: int) -> Path:
        """As `pile`, but the user's reports are multiplied if they are too few."""
        path = self.scratch / f"full-{count}.jsonl"
        if not self.args.folder:
            return self.pile(count)
        if not path.exists():
            write(path, multiplied(list(self.from_folder(count)), count, self.args.seed))
        return path


@contextmanager
def confined(cores: int | None) -> Iterator[None]:
    """Processes that start within it keep to so many cores, where the system allows that."""
    if cores is None or not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def write(path: Path, reports: Iterable[invent.Report]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(report) + "\n" for report in reports)


def measure(path: Path) -> tuple[int, int]:
    """The reports and the words in a pile."""
    with path.open(encoding="utf-8") as file:
        words = [len(json.loads(line)["text"].split()) for line in file]
    return len(words), sum(words)


def parser(description: str | None) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(description=description)
    flags.add_argument("--seed", type=int, default=1, help="the seed of the invented pile")
    flags.add_argument("--folder", type=Path, help="take the pile from this folder or file instead")
    flags.add_argument("--runs", type=int, default=3, help="runs of each command")
    flags.add_argument("--bin", type=Path, help="the binary to time [default: build the release one]")
    return flags


def run_steps(flags: argparse.ArgumentParser, *steps: Callable[[Bench], None]) -> int:
    """Runs the steps that the command line names. Gives 1 if a ratio misses its target."""
    named = {step.__name__: step for step in steps}
    flags.add_argument("steps", nargs="*", metavar="STEP", help=f"any of {', '.join(named)} [default: all]")
    args = flags.parse_args()
    if unknown := [step for step in args.steps if step not in named]:
        flags.error(f"no such step: {unknown[0]}")
    if not args.bin:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
        args.bin = ROOT / "target" / "release" / "crossread"
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args, Path(scratch))
        for step in args.steps or named:
            print(step, flush=True)
            named[step](bench)
    return int(bench.missed)
