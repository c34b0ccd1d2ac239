#!/usr/bin/env python3
"""Times the labeller's encoder beside ONNX Runtime in int8, on one core, and prints the ratio.

Both get the embedded weights and the same windows, cut from invented reports. Each time is the least of a few
alternating runs, and leaves out loading and a first window. The peer is installed under target/ on the first run.
Exits 1 if the ratio misses its target.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import invent
from harness import ONE_THREAD, ROOT, confined, write

PEER = ROOT / "target" / "peers" / "onnxruntime"
ENVIRONMENT = os.environ | ONE_THREAD | {"PYTHONPATH": str(ROOT / "training")}
TARGET = 1
# It takes and gives what the example `encode` does.
TIME_ONNX = """
import json, sys, time, numpy, onnxruntime
windows = [{"ids": numpy.array(json.loads(line), numpy.int64)} for line in sys.stdin]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = options.inter_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
first = session.run(None, windows[0])[0].ravel().tolist()
start = time.perf_counter()
for window in windows: session.run(None, window)
print(json.dumps({"seconds": time.perf_counter() - start, "first": first, "version": onnxruntime.__version__}))
"""
Result = dict[str, Any]


def install_peer() -> Path:
    python = PEER / "bin" / "python"
    if not (PEER / "bin" / "onnxruntime_test").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        packages = ["-r", str(ROOT / "training" / "requirements.txt"), "onnx", "onnxruntime"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
    return python


def build_example() -> Path:
    example = ["-p", "crossread-encoder", "--example", "encode"]
    subprocess.run(["cargo", "build", "--release", "--locked", *example], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "examples" / "encode"


def run(*command: str | Path, given: str = "") -> Result:
    result: Result = json.loads(subprocess.check_output(command, input=given, text=True, env=ENVIRONMENT))
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the seed of the invented reports")
    parser.add_argument("--reports", type=int, default=60, help="how many reports to invent")
    parser.add_argument("--runs", type=int, default=3, help="runs of each")
    parser.add_argument("--bin", type=Path, help="the built example `encode` [default: build the release one]")
    parser.add_argument("--python", type=Path, help="a Python that can train and has onnx and onnxruntime")
    args = parser.parse_args()
    if min(args.reports, args.runs) < 1:
        parser.error("--reports and --runs must be at least 1")
    binary, python = args.bin or build_example(), args.python or install_peer()
    with tempfile.TemporaryDirectory() as scratch:
        pile, model = Path(scratch, "pile.jsonl"), Path(scratch, "int8.onnx")
        write(pile, invent.reports(args.seed, args.reports, one_event=False))
        made = run(python, Path(__file__).with_name("onnx_peer.py"), pile, model)
        lines = "".join(f"{ids}\n" for ids in made["windows"])
        with confined(1):
            rounds = [
                (run(binary, given=lines), run(python, "-c", TIME_ONNX, model, given=lines)) for _ in range(args.runs)
            ]
    ours, peer = (min(side, key=lambda result: result["seconds"]) for side in zip(*rounds, strict=True))
    pieces = sum(map(len, made["windows"]))
    print(f"{len(made['windows']):,} windows, {pieces:,} word pieces")
    for name, result in ("crossread", ours), (f"ONNX Runtime {peer['version']}", peer):
        error = statistics.mean(abs(a - b) for a, b in zip(result["first"], made["first"], strict=True))
        print(f"  {name}: {pieces / result['seconds']:,.0f} pieces a second; mean error of a score {error:.3f}")
    ratio = peer["seconds"] / ours["seconds"]
    met = ratio >= TARGET
    print(f"  one core, over ONNX Runtime: {ratio:.2f} (target: at least {TARGET}){'' if met else '  MISSED'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
