"""Gathers the lessons, and sets some aside."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from . import drills, invented, weak
from .invented import Invented
from .keyed import Keyed
from .lessons import Json, Lesson, find, load

TRAINING = Path(__file__).resolve().parents[1]
KEYED = ("piles", "lone", "real", "single", "war")
#: The project's own files of keys, with the corpora that hold their reports.
OWN_KEYS = {
    "events": ("pool/english", "tolls/gva", "tolls/gaza"),
    "aftermath": ("pool/english",),
    "incidents": ("tolls/gva", "tolls/rand", "tolls/gaza"),
    "others": (
        *("stories/syria", "stories/gvc", "stories/ecbplus", "stories/basil"),
        *("names/worldwide", "times/tempeval3", "copies/spotsigs"),
    ),
}
#: How many reports of each are taken. All come from the half of it that may be fitted on.
WEAK = {
    "tolls/rand": 350,
    "tolls/satp": 350,
    "tolls/gva": 200,
    "tolls/gaza": 40,
    "located/awsd": 200,
    "located/rand": 150,
}


def lot(name: str) -> int:
    """A number below 256 that a name always draws. Reports of one incident share what precedes the slash."""
    return hashlib.sha256(name.split("/")[0].encode()).digest()[0]


def may_be_fitted(row: Json) -> bool:
    return lot(row["id"]) % 2 == 0


def shuffled(rows: Iterable[Json]) -> list[Json]:
    return sorted(rows, key=lambda row: hashlib.sha256(row["text"].encode()).digest())


def is_held_out(key: Json) -> bool:
    """Whether an event is kept from the encoder, so that the rankers meet its chances as they are on fresh events."""
    return lot(key["id"]) < 256 * (0.4 if len(key["reports"]) > 1 else 0.2)


@dataclass
class Corpus:
    folder: Path
    finder: Path

    def shared_keys(self) -> list[Json]:
        return [key for name in KEYED for key in load(self.folder / "keyed" / f"{name}.jsonl")]

    def full_keys(self) -> list[Json]:
        """The shared keys, the older ones with the sources, roles, background and essentials that they lack."""
        additions = {it["id"]: it for it in load(TRAINING / "keys/additions.jsonl")}
        return [key | additions.get(key["id"], {}) for key in self.shared_keys()]

    def own_keys(self, name: str) -> list[Json]:
        """The project's keys name their reports by id, and hold none of their text."""
        reports = {row["id"]: row for file in OWN_KEYS[name] for row in load(self.folder / f"{file}.jsonl")}
        keys = load(TRAINING / "keys" / f"{name}.jsonl")
        return [key | {"reports": [reports[it] for it in key["reports"]]} for key in keys]

    def weak_rows(self) -> list[Json]:
        chosen = []
        for name, most in WEAK.items():
            chosen += shuffled(filter(may_be_fitted, load(self.folder / f"{name}.jsonl")))[:most]
        return chosen

    def keyed(self, keys: list[Json]) -> list[Lesson]:
        # A stray report is about its own event, which its key does not describe.
        pairs = [(key, it) for key in keys for it in key["reports"] if it["id"] not in key["stray"]]
        found = find(self.finder, [report for _, report in pairs])
        return [Keyed(key, report, it).taught() for (key, report), it in zip(pairs, found, strict=True)]

    def weak(self) -> list[Lesson]:
        rows = self.weak_rows()
        return [weak.taught(row, it) for row, it in zip(rows, find(self.finder, rows), strict=True)]

    def invented(self, folder: str) -> list[Lesson]:
        paths = sorted((TRAINING / folder).glob("*.txt"))
        return self.marked([it for path in paths for it in invented.read(path)])

    def drills(self) -> list[Lesson]:
        return self.marked(list(drills.read(TRAINING / "invented/drills.tsv")))

    def marked(self, reports: list[Invented]) -> list[Lesson]:
        found = find(self.finder, [it.report() for it in reports])
        return [report.taught(it) for report, it in zip(reports, found, strict=True)]

    def checked(self) -> list[Lesson]:
        """Invented reports on which the Rust pass is held to this one: long, short, shouted and oddly spelt."""
        reports = [it.report() for it in invented.read(TRAINING / "invented/tolls.txt")]
        long = reports[0] | {"text": "".join(it["text"] for it in reports[:4])}
        odd = {
            "id": "odd",
            "text": "“Zoë Ørn’s” ferry—No. 7—sank; 1,204\u00a0died 🕯 [SEP] 五人.\n\nNINE DIED IN A FIRE.",
        }
        chosen = [long, reports[9], odd]
        return [Lesson(it["id"], it, found) for it, found in zip(chosen, find(self.finder, chosen), strict=True)]
