#!/usr/bin/env python3
"""Times `crossread read` beside spaCy's small English pipeline, on the same text, and prints the ratios.

The text is invented from a seed, or taken from a folder or a JSON Lines file. crossread is timed as a whole
process, from its input file to its JSON; spaCy's words a second leave its start-up, input and output out.
The peer is installed under target/ with micromamba on the first run. Exits 1 if a ratio misses its target.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import ONE_THREAD, ROOT, Bench, confined, measure, parser, run_steps

PEER = ROOT / "target" / "peers" / "spacy"
START_SPACY = "import spacy; nlp = spacy.load('en_core_web_sm')"
TIME_SPACY = f"""{START_SPACY}
import json, sys, time
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
nlp("A first sentence warms it up.")
start = time.perf_counter()
for _ in nlp.pipe(texts): pass
print(time.perf_counter() - start)
"""


def spacy(bench: Bench) -> Path:
    if not bench.args.spacy and not PEER.exists():
        if not shutil.which("micromamba"):
            sys.exit("installing spaCy needs micromamba; or give --spacy a Python that has en_core_web_sm")
        packages = ["spacy", "spacy-model-en_core_web_sm"]
        subprocess.run(["micromamba", "create", "-qy", "-p", PEER, "-c", "conda-forge", *packages], check=True)
    return Path(bench.args.spacy or PEER / "bin" / "python")


def start_up(bench: Bench) -> None:
    pile = bench.pile(2, one_event=True) if bench.args.event is None else bench.args.event
    ours, peer = bench.crossread(pile), bench.run(spacy(bench), "-c", START_SPACY)
    print(f"  comparing {bench.args.event or 'two invented reports'}: {ours.seconds * 1000:.1f} ms")
    print(f"  starting spaCy: {peer.seconds * 1000:.0f} ms")
    bench.judge("spaCy's start over the whole comparison", peer.seconds / ours.seconds, least=4)


def one_core(bench: Bench) -> None:
    pile, python = bench.pile(bench.args.reports), spacy(bench)
    reports, words = measure(pile)
    ours = bench.crossread("read", pile, "--format", "jsonl", "--threads", "1", cores=1).seconds
    with confined(1):
        peer = float(subprocess.check_output([python, "-c", TIME_SPACY, pile], env=os.environ | ONE_THREAD))
    print(f"  {reports:,} reports, {words:,} words: {words / ours:,.0f} words a second; spaCy {words / peer:,.0f}")
    bench.judge("crossread over spaCy (the aim is 2)", peer / ours, least=1)


def two_cores(bench: Bench) -> None:
    pile = bench.pile(bench.args.reports * 2)
    one, two = (bench.crossread("read", pile, "--format", "jsonl", "--threads", str(n), cores=n) for n in (1, 2))
    print(f"  one core {one.seconds:.2f} s; two {two.seconds:.2f} s, in {two.gibibytes * 1024:.0f} MiB")
    bench.judge("two cores over one", one.seconds / two.seconds, least=1.8)


def main() -> int:
    flags = parser(__doc__)
    flags.add_argument("--reports", type=int, default=150, help="reports that both read; two_cores takes twice")
    flags.add_argument("--event", type=Path, help="the reports that start_up compares [default: two invented ones]")
    flags.add_argument("--spacy", type=Path, help="a Python that has spaCy and en_core_web_sm")
    return run_steps(flags, start_up, one_core, two_cores)


if __name__ == "__main__":
    sys.exit(main())
