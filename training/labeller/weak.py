"""Lessons from public data that gives only a report's tolls, or only its place."""

from .heads import FATES
from .lessons import CountLabel, Json, Lesson, namings, span_of


def taught(row: Json, found: Json) -> Lesson:
    lesson = Lesson(row["id"], row, found)
    lesson.tolls = {fate: [row[fate]] for fate in FATES[:2] if row.get(fate) is not None}
    if any(row.get(fate) for fate in FATES) or row.get("place"):
        lesson.real = True
    for mention in found["counts"]:
        fate, size = mention["cue"], mention["value"]
        # Only where the parser's cue and the toll bear each other out.
        if fate in FATES and size and size <= (row.get(fate) or 0):
            lesson.counts[span_of(mention)] = CountLabel(fate, "whole" if size == row[fate] else "part")
    if places := namings(row["text"], [it.strip() for it in (row.get("place") or "").split(",")]):
        names = [(span_of(it), None) for it in found["places"]]
        lesson.words["place"] = [*names, *((it, 1) for it in places)]
    return lesson
