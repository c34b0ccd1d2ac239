"""From the keyed corpora to the embedded weights: `python -m labeller CORPORA`, in this folder's parent."""

import argparse
import subprocess
from pathlib import Path

import torch

from . import export, rankers
from .calibration import temper
from .corpus import TRAINING, Corpus
from .course import Course

ROOT = TRAINING.parent
CRATE = ROOT / "crates/crossread-encoder"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with keyed/, pool/, tolls/ and located/")
    parser.add_argument("--work", type=Path, default=ROOT / "target/labeller", help="the folder for checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    subprocess.run(["cargo", "build", "--package", "crossread-train"], cwd=ROOT, check=True)
    tool = ROOT / "target/debug/crossread-train"
    course = Course(Corpus(options.corpora, tool), options.work, options.seed)
    for stage in course.stages():
        print(stage, course.trainer.losses(course.measured), flush=True)
    print("tempered", temper(course.trainer, course.measured), flush=True)
    export.write_weights(CRATE / "data/labeller.safetensors", course.trainer, course.samples)
    export.write_outputs(CRATE / "tests/pytorch.jsonl", course.trainer, course.corpus.checked())
    events = options.work / "ranked.jsonl"
    rankers.write_events(events, course.corpus)
    # Cargo builds the tool again, so the rankers are fitted on the weights that are now embedded.
    subprocess.run(
        ["cargo", "run", "--package", "crossread-train", "--", "rankers", events.resolve()], cwd=ROOT, check=True
    )


main()
