"""Writes the labels that a faultless labeller would give to keyed reports, so that reconciling can be scored alone.

python -m labeller.perfect KEYS.jsonl FOLDER, and then crossread-train compare --labels FOLDER
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from .corpus import TRAINING
from .heads import FATES, SMALL_TOLLS
from .keyed import Keyed
from .lessons import CountLabel, Json, Lesson, Span, find, load, span_of, within

TAGS = {"place": "scene", **{it: it for it in ("doer", "blamed", "claimed", "denied", "what")}}
#: The order of the product's tags, by which labels with one span are sorted.
ORDER = (*FATES, "doer", "blamed", "claimed", "denied", "scene", "day", "what", "contested", "background")


def count(span: Span, label: CountLabel, mention: Json, in_title: bool) -> Json:
    """What a key leaves open is an even chance."""
    fate = label.fate or mention["cue"]
    covers = {it: float(label.covers == it) for it in ("whole", "part", "other")}
    source = min(label.source or [], key=lambda it: abs(it[0] - span[0]), default=None)
    return {
        **{"span": span, "in_title": in_title, "fate": fate if fate in FATES else None, "chance": 1, "source": source},
        **(covers if label.covers else {"whole": 0.5, "part": 0.5, "other": 0}),
        **{"replaced": float(bool(label.replaced)), "disputed": float(bool(label.disputed)), "by": "built_in"},
    }


def words(lesson: Lesson) -> Iterator[tuple[Span, str, float]]:
    for head, marks in lesson.words.items():
        for span, truth in marks:
            if truth:
                yield (span, FATES[int(truth) - 1], 1) if head == "victim" else (span, TAGS[head], truth)
    yield from ((span, "day", 1) for span, is_day in lesson.days.items() if is_day)
    for sentence in map(span_of, lesson.found["sentences"]):
        yield sentence, "background", float(within(sentence, lesson.sentences.get("background", [])))
        if within(sentence, lesson.sentences["contested"]):
            yield sentence, "contested", 1


def labels(lesson: Lesson) -> Json:
    counts = []
    for in_title, known, found in (
        (True, lesson.title_counts, lesson.found["title"]),
        (False, lesson.counts, lesson.found),
    ):
        mentions = {span_of(it): it for it in found["counts"]}
        told = ((span, it) for span, it in sorted(known.items()) if it.fate in FATES or mentions[span]["cue"])
        counts += [count(span, it, mentions[span], in_title) for span, it in told]
    ordered = sorted(set(words(lesson)), key=lambda it: (it[0], ORDER.index(it[1]), it[2]))
    few = {}
    for fate in FATES[:2]:
        tolls = {min(it, SMALL_TOLLS - 1) for it in lesson.tolls.get(fate, range(SMALL_TOLLS))}
        few[f"few_{fate}"] = [(it in tolls) / len(tolls) for it in range(SMALL_TOLLS)]
    return {
        **few,
        "real": float(bool(lesson.real)),
        "kinds": [{"kind": it, "chance": 1} for it in lesson.kinds or []],
        "counts": counts,
        "words": [{"span": span, "tag": tag, "chance": chance} for span, tag, chance in ordered],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tool", type=Path, default=TRAINING.parent / "target/debug/crossread-train")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    pairs = [(key, report) for key in load(options.keys) for report in key["reports"]]
    for (key, report), found in zip(pairs, find(options.tool, [it for _, it in pairs]), strict=True):
        # Of a stray, a key says only that all of it is about something else.
        is_stray = report["id"] in key["stray"]
        everything = [{"report": report["id"], "span": [0, len(report["text"])]}]
        lesson = Keyed(key | {"background": everything} if is_stray else key, report, found).taught()
        (options.folder / f"{report['id']}.json").write_text(json.dumps(labels(lesson)), encoding="utf-8")


if __name__ == "__main__":
    main()
