"""The events on which `crossread-train` fits the rankers. Its `Use` says what each kind can teach."""

import json
from pathlib import Path

from .corpus import OWN_KEYS, WEAK, Corpus, is_held_out, may_be_fitted, shuffled
from .heads import FATES
from .lessons import Json, load

#: How many further reports of each are taken, from the half that may be fitted on.
TOLLS = {"tolls/rand": 600, "tolls/satp": 600, "tolls/gva": 250, "tolls/gaza": 80}


def weak_event(row: Json) -> Json:
    """These corpora write 0 where a report gives no count."""
    tolls = {fate: {"best": [row[fate]] if row[fate] else [0, None]} for fate in FATES if row.get(fate) is not None}
    return {"id": row["id"], "use": "weak", "reports": [row], **tolls}


def write_events(path: Path, corpus: Corpus) -> None:
    keys = corpus.full_keys() + [key for name in OWN_KEYS for key in corpus.own_keys(name)]
    events = [key | {"use": "held_out"} for key in keys if is_held_out(key)]
    events += [key | {"use": "seen"} for key in keys if not is_held_out(key) and len(key["reports"]) > 1]
    keyed = {report["id"] for key in keys for report in key["reports"]}
    for name, most in TOLLS.items():
        rows = shuffled(filter(may_be_fitted, load(corpus.folder / f"{name}.jsonl")))[WEAK[name] :]
        events += [weak_event(row) for row in rows[:most] if row["id"] not in keyed]
    path.write_text("".join(json.dumps(event) + "\n" for event in events), encoding="utf-8")
