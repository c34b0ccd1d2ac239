"""Lessons from keyed events. Older keys know nothing of sources, roles and background."""

import re

from .heads import FATES, ROLES
from .lessons import CountLabel, Json, Lesson, Span, namings, overlap, parts_of, span_of, within

#: A key marks every such number that counts casualties, so one without a mark counts none.
MARKABLE = re.compile(
    r"(?i)\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty"
    r"|dozens?|scores|hundreds?|thousands?|millions?)\b"
)
DENIAL = re.compile(r"(?i)[^.]*\b(den(y|ies|ied|ial)|reject|dismiss)[^.]*")


class Keyed:
    def __init__(self, key: Json, report: Json, found: Json) -> None:
        self.key, self.report, self.text = key, report, report["text"]
        self.figures = [it for it in key["figures"] if it["report"] == report["id"]]
        self.is_newer = "sources" in key
        self.background = self.here(key.get("background", []))
        self.lesson = Lesson(key["id"], report, found, kinds=key["kind"], real=bool(key["kind"]))

    def here(self, places: list[Json]) -> list[Span]:
        return [span_of(at) for at in places if at["report"] == self.report["id"]]

    def taught(self) -> Lesson:
        lesson, key = self.lesson, self.key
        lesson.counts = {span_of(it): self.count(it) for it in lesson.found["counts"]}
        lesson.title_counts = {span_of(it): title_count(key, it) for it in lesson.found["title"]["counts"]}
        self.victims()
        self.actors()
        places = namings(self.text, key["place"])
        lesson.words["place"] = [(it, None if within(it, self.background) else 1) for it in places]
        for time in lesson.found["times"]:
            if key["date"] and len(time["value"] or "") >= len(key["date"][0]):
                lesson.days[span_of(time)] = time["value"][:10] in key["date"] and not within(
                    span_of(time), self.background
                )
        if self.is_newer:
            essentials = namings(self.text, [name for names in key["what"] for name in names])
            lesson.words["what"] = [(it, 1) for it in essentials if not within(it, self.background)]
            if key["kind"]:
                lesson.sentences["background"] = self.background
        contested = [at for it in key["rivals"] if it["over"] == "accounts" for at in it["at"]]
        lesson.sentences["contested"] = self.here(contested)
        lesson.tolls = {fate: tolls for fate in FATES[:2] if (tolls := self.tolls(fate))}
        return lesson

    def tolls(self, fate: str) -> list[int]:
        """A key gives the pile's toll, which is this report's only if nothing says otherwise."""
        best = [it or 0 for it in self.key[fate]["best"]]
        if len(self.key["reports"]) == 1 or best == [0]:
            return best
        return [it["value"] for it in self.wholes(fate) if it["value"]]

    def wholes(self, fate: str) -> list[Json]:
        return [it for it in self.figures if (it["measure"], it["covers"]) == (fate, "whole")]

    def count(self, mention: Json) -> CountLabel:
        span = span_of(mention)
        marks = [it for it in self.figures if overlap(span_of(it), span)]
        if not marks:
            is_markable = mention["numbered"] and MARKABLE.search(self.text[slice(*span)])
            return CountLabel("none") if is_markable else self.unmarked(mention)
        mark = marks[0]
        label = CountLabel(mark["measure"] if len({it["measure"] for it in marks}) == 1 else None, mark["covers"])
        if label.covers == "whole":
            best = self.key[mark["measure"]]["best"]
            rivals = (self.here(it["at"]) for it in self.key["rivals"] if it["status"] == "conflict")
            label.disputed = any(span_of(mark) in places and len(places) > 1 for places in rivals)
            # Whether another report replaces it is for reconciling to see.
            if mark["value"]:
                has_best = any(it["value"] in best for it in self.wholes(mark["measure"]) if it["value"])
                label.replaced = has_best and mark["value"] not in best and not label.disputed
            if self.is_newer:
                sources = (it for it in self.key["sources"] if span_of(mark) in self.here(it["at"]))
                names = [name for it in sources for name in it["names"]]
                label.source = namings(self.text, names) or (None if names else [])
        return label

    def unmarked(self, mention: Json) -> CountLabel:
        """People who are told of without a number have no mark, so the key's tolls must say what they are."""
        fate, size = mention["cue"], mention["value"]
        if not fate:
            return CountLabel(None if mention["value"] is None else "none")
        if not self.key["kind"] or within(span_of(mention), self.background):
            return CountLabel(fate if fate in FATES and self.key["kind"] else None, "other")
        told = [it for it in FATES if any(self.key[it]["best"]) or self.has_some(it)]
        if fate == "harmed":
            fate = told[0] if len(told) == 1 and size != 0 else None
        if fate is None or (size != 0 and fate not in told):
            return CountLabel()
        best = self.key[fate]["best"]
        if size is not None and size in best and (size == 0 or len(self.key["reports"]) == 1):
            return CountLabel(fate, "whole")
        is_part = self.is_newer and size is not None and all(it is None or it > size for it in best)
        return CountLabel(fate, "part" if is_part else None)

    def has_some(self, fate: str) -> bool:
        counted = any(it["measure"] == fate and it["covers"] in ("whole", "part") for it in self.key["figures"])
        return counted or any(it["fate"] == fate for it in self.key["victims"])

    def victims(self) -> None:
        victims = self.key["victims"]
        marks: list[tuple[Span, float | None]] = [
            (span, None) for it in victims for span in namings(self.text, parts_of(it["names"]))
        ]
        for it in victims:
            fate = None if it.get("optional") else 1 + FATES.index(it["fate"])
            marks += [(span, fate) for span in namings(self.text, it["names"])]
        self.lesson.words["victim"] = marks

    def actors(self) -> None:
        words, doers = self.lesson.words, namings(self.text, self.key["actor"])
        unknown: list[tuple[Span, float | None]] = [
            (it, None) for it in namings(self.text, parts_of(self.key["actor"]))
        ]
        if not self.is_newer:
            words["doer"] = unknown + [(it, 1) for it in doers]
            words |= {role: unknown + [(it, None) for it in doers] for role in ROLES}
            words["denied"] += [(it.span(), None) for it in DENIAL.finditer(self.text)]
            return
        words |= {head: [] for head in ROLES} | {"doer": unknown}
        for actor in sorted(self.key["actors"], key=lambda it: not it.get("optional")):
            truth, said = 0.5 if actor.get("optional") else 1, self.here(actor["at"])
            spans = namings(self.text, actor["names"])
            roles = ["claimed", "blamed"] if actor["role"] == "claimed" else [actor["role"]]
            for role in roles:
                short = [(it, None) for it in namings(self.text, parts_of(actor["names"])) if within(it, said)]
                words[role] = [*short, *words[role], *((it, truth) for it in spans if within(it, said))]
            if actor["role"] != "denied":
                words["doer"] += [(it, truth) for it in spans]


def title_count(key: Json, mention: Json) -> CountLabel:
    """Keys do not mark headlines, so a number there is what the same number is in the text."""
    same = {(it["measure"], it["covers"]) for it in key["figures"] if it["value"] and it["value"] == mention["value"]}
    same |= {(fate, "whole") for fate in FATES if mention["value"] in key[fate]["totals"]}
    same = {it for it in same if it[0] == mention["cue"]} or same
    if not mention["numbered"] or not same:
        return CountLabel(None if mention["cue"] else "none")
    fates, covers = ({it[at] for it in same} for at in (0, 1))
    if len(fates) > 1 or (not mention["cue"] and mention["value"] < 8):
        return CountLabel()
    return CountLabel(fates.pop(), "whole" if "whole" in covers else min(covers))
