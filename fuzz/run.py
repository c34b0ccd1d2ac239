#!/usr/bin/env python3
"""Builds the fuzzer, and runs each target for a time. Exits 1 if there are findings.

Everything that it writes is under target/fuzz/TARGET: the corpus, which later runs build on, the log and the findings.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "target" / "fuzz"
FUZZER = WORK / "fuzzer"
TARGETS = sorted(seeds.name for seeds in (HERE / "seeds").iterdir() if seeds.is_dir())
LIMITS = ["-max_len=4096", "-timeout=20", "-report_slow_units=5", "-rss_limit_mb=2048"]

# A target's dictionary is the words that its code and data know, so it never falls behind them.
WORDS = {
    "reader": ["crossread-find/data/en/*.tsv"],
    "reconcile": [
        "crossread-find/data/en/harm.tsv",
        "crossread-find/data/en/numbers.tsv",
        "crossread-label/data/*/*.tsv",
    ],
    "exports": ["crossread-formats/src/exports/*.rs"],
    "pages": [
        "crossread-formats/src/page/*.rs",
        "crossread-formats/src/markup/*.rs",
        "crossread-formats/src/bulk/*.rs",
        "crossread-formats/src/tallies.rs",
    ],
    "documents": ["crossread-formats/src/document/*.rs"],
    "tables": ["crossread-formats/src/table/*.rs"],
    "dates": ["crossread-formats/src/dates.rs"],
    "lexicon": ["crossread-find/src/lexicon/*.rs", "crossread-find/data/en/function.tsv"],
    "scheme": ["crossread-output/src/export/scheme/*.rs", "crossread-output/data/schemes/*.toml"],
    "gazetteer": ["crossread-places/src/dump.rs"],
}
EDGES = ["\n\n", "\r\n", "\t", "“", "”", "‘", "’", "—", "…", "\u00a0", "\u0301", "\u202e", "İ", "ß", "½", "٣", "🕯"]
EDGES += ["0", "-1", "9999", "65536", "4294967296", "18446744073709551615", "9223372036854775807", "1e309", "NaN"]


def dictionary(target: str) -> str:
    words = set(EDGES)
    for path in (path for pattern in WORDS[target] for path in (ROOT / "crates").glob(pattern)):
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".tsv":
            entries = (entry for row in text.splitlines() for entry in re.split("[,/]", row.rpartition("\t")[2]))
            words.update(f" {entry.strip()} " for entry in entries)
        else:
            words.update(word for literal in re.findall(r'"([^"\n]+)"', text) for word in [literal, *literal.split()])
    encoded = sorted(word.encode() for word in words)
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in encoded if len(word) <= 40)


def build() -> None:
    command = "cargo build --locked -p crossread-fuzz --features libfuzzer --config profile.dev.opt-level=1"
    # A compiler cache would take our wrapper for the compiler, so any such is left out.
    wrapper = {"RUSTC_WORKSPACE_WRAPPER": str(HERE / "instrument"), "RUSTC_WRAPPER": ""}
    subprocess.run(command.split(), cwd=ROOT, env=os.environ | wrapper, check=True)
    WORK.mkdir(exist_ok=True)
    FUZZER.unlink(missing_ok=True)
    shutil.copy(ROOT / "target" / "debug" / "fuzz", FUZZER)


def fuzz(target: str, seconds: int) -> bool:
    """Whether the target ran, and found nothing."""
    folder = WORK / target
    corpus, findings, words, log = (folder / name for name in ("corpus", "findings", "dictionary", "log"))
    for made in corpus, findings:
        made.mkdir(parents=True, exist_ok=True)
    words.write_text(dictionary(target))
    environment = os.environ | {"FUZZ_TARGET": target, "FUZZ_FINDINGS": str(findings)}
    flags = [*LIMITS, f"-dict={words}", f"-artifact_prefix={findings}/", "-print_final_stats=1"]
    end, failed = time.monotonic() + seconds, False
    with log.open("wb") as file:
        # A hang or a blow-up ends libFuzzer, which is then started again for the time that is left.
        while (left := round(end - time.monotonic())) > 0:
            command = [str(FUZZER), *flags, f"-max_total_time={left}", str(corpus), str(HERE / "seeds" / target)]
            if subprocess.run(command, env=environment, stdout=file, stderr=file).returncode:
                failed = True
                time.sleep(1)
    text = log.read_text(errors="replace")
    inputs = sum(map(int, re.findall(r"stat::number_of_executed_units: (\d+)", text)))
    edges = max(map(int, re.findall(r" cov: (\d+)", text)), default=0)
    found = sorted(path for path in findings.iterdir() if path.suffix != ".why")
    lines = [f"{target}: {inputs:,} inputs, {edges:,} edges, {len(found)} findings", *found, *([log] if failed else [])]
    print("\n  ".join(map(str, lines)), flush=True)
    return not found and not failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)} [default: all]")
    parser.add_argument("--seconds", type=int, default=600, help="the time for each target")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time")
    parser.add_argument("--no-build", action="store_true", help="use the fuzzer of the last run")
    args = parser.parse_args()
    if unknown := [target for target in args.targets if target not in TARGETS]:
        parser.error(f"no such target: {unknown[0]}")
    if not args.no_build:
        build()
    with ThreadPoolExecutor(args.jobs) as pool:
        clean = list(pool.map(lambda target: fuzz(target, args.seconds), args.targets or TARGETS))
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
