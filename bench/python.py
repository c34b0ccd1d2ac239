#!/usr/bin/env python3
"""Times the Python package beside the command on one invented pile. Exits 1 if it is more than 10% slower.

Builds both for release, and installs the wheel under target/. Each time is the least wall-clock time of a few
alternating runs. The command's is its whole process, with JSON Lines thrown away. Python's is one call in a
fresh process, from the same file or from a list of dicts, until the result is there.

`--spark` instead runs the Spark job in local mode on two sizes of pile, and gives what one more report costs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import invent

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / "target" / "tools" / "bench-wheel"
MOST_RATIO = 1.10
CRAWL = 100_000_000
TIME_CALL = """
import json, pathlib, sys, time, crossread
job, source, pile = sys.argv[1:]
given = pathlib.Path(pile) if source == "file" else [json.loads(line) for line in open(pile, encoding="utf-8")]
start = time.perf_counter()
result = getattr(crossread, job)(given)
print(time.perf_counter() - start)
"""


def install(extra: str) -> Path:
    python = ENVIRONMENT / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", f"{ROOT}{extra}"], check=True)
    return python


def write_pile(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(report) + "\n" for report in invent.reports(1, count, False))
    return path


def beside_command(args: argparse.Namespace, scratch: Path) -> bool:
    pile, met = write_pile(scratch / "pile.jsonl", args.reports), True
    for job in "read", "stories":
        times: dict[str, list[float]] = {"command": [], "file": [], "dicts": []}
        for _ in range(args.runs):
            start = time.perf_counter()
            subprocess.run([args.bin, job, pile, "--format", "jsonl"], stdout=subprocess.DEVNULL, check=True)
            times["command"].append(time.perf_counter() - start)
            for source in "file", "dicts":
                times[source].append(float(subprocess.check_output([args.python, "-c", TIME_CALL, job, source, pile])))
        command = min(times.pop("command"))
        print(f"{job}, {args.reports:,} reports: the command {command:.2f} s")
        for source, seconds in times.items():
            ratio = min(seconds) / command
            met &= ratio <= MOST_RATIO
            verdict = "" if ratio <= MOST_RATIO else "  MISSED"
            print(f"  Python, from {source}: {min(seconds):.2f} s, {ratio:.2f} times (at most {MOST_RATIO}){verdict}")
    return met


def spark_costs(python: Path, scratch: Path, count: int) -> Counter[str]:
    """From Spark's own event log. With one core for each task, a task's running time is core time."""
    pile, logs, output = write_pile(scratch / f"{count}.jsonl", count), scratch / f"log-{count}", scratch / f"{count}"
    logs.mkdir()
    settings = ["driver.host=127.0.0.1", "driver.memory=4g", "ui.enabled=false", "sql.shuffle.partitions=4"]
    settings += ["eventLog.enabled=true", f"eventLog.dir={logs}", "eventLog.compress=false"]
    submit = " ".join(f"--conf spark.{setting}" for setting in settings) + " --master local[1] pyspark-shell"
    environment = os.environ | {"PYSPARK_SUBMIT_ARGS": submit, "PYSPARK_PYTHON": str(python)}
    subprocess.run([python, "-m", "crossread.spark", pile, "-o", output], env=environment, check=True)
    costs = Counter({"bytes of input": pile.stat().st_size})
    costs["bytes of result"] = sum(file.stat().st_size for file in output.glob("*/*.parquet"))
    for line in (line for log in logs.glob("*/events*") for line in log.read_text().splitlines()):
        if '"SparkListenerTaskEnd"' in line and (task := json.loads(line).get("Task Metrics")):
            costs["milliseconds of a core"] += task["Executor Run Time"]
            costs["bytes shuffled"] += task["Shuffle Write Metrics"]["Shuffle Bytes Written"]
            costs["bytes written"] += task["Output Metrics"]["Bytes Written"]
    return costs


def on_spark(args: argparse.Namespace, scratch: Path) -> bool:
    few = args.reports // 10
    small, large = (spark_costs(args.python, scratch, count) for count in (few, args.reports))
    for name in large:
        each = (large[name] - small[name]) / (args.reports - few)
        total = f"{each * CRAWL / 1e12:,.2f} TB" if "bytes" in name else f"{each * CRAWL / 3.6e6:,.0f} core-hours"
        print(f"{name}: {each:,.2f} for each report; for {CRAWL:,}, an estimated {total}")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spark", action="store_true", help="measure the Spark job")
    parser.add_argument("--reports", type=int, default=200, help="reports in the pile")
    parser.add_argument("--runs", type=int, default=3, help="runs of each")
    parser.add_argument("--bin", type=Path, help="the command to time [default: build the release one]")
    parser.add_argument("--python", type=Path, help="a Python that has the wheel [default: build and install it]")
    args = parser.parse_args()
    if not args.bin and not args.spark:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
        args.bin = ROOT / "target" / "release" / "crossread"
    args.python = args.python or install("[spark]" if args.spark else "")
    with tempfile.TemporaryDirectory() as scratch:
        return int(not (on_spark if args.spark else beside_command)(args, Path(scratch)))


if __name__ == "__main__":
    sys.exit(main())
