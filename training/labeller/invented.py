"""Lessons from the marked-up events in `training/invented`, whose README gives the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .heads import COVERS, FATES, KINDS, ROLES
from .lessons import CountLabel, Json, Lesson, Span, namings, overlap, parts_of, span_of, within

MARK = re.compile(r"\[([^][]+)]\(([a-zA-Z ]+)\)")


@dataclass
class Invented:
    event: str
    header: dict[str, list[str]]
    title: str
    text: str = ""
    marks: list[tuple[Span, list[str]]] = field(default_factory=list)
    sentences: dict[str, list[Span]] = field(default_factory=lambda: {"background": [], "contested": []})

    def add_line(self, line: str) -> None:
        head = {"~ ": "background", "! ": "contested"}.get(line[:2])
        start, pieces = len(self.text), MARK.split(line[2:] if head else line)
        for before, words, tags in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            self.text += before + words
            self.marks.append(((len(self.text) - len(words), len(self.text)), tags.split()))
        self.text += pieces[-1] + "\n\n"
        if head:
            self.sentences[head].append((start, len(self.text) - 2))

    def report(self) -> Json:
        return {"id": self.event, "title": self.title or None, "text": self.text}

    def tolls(self, fate: str) -> list[int]:
        return [int(it) if it.isdigit() else 0 for it in self.header.get(fate, ["none"])]

    def taught(self, found: Json) -> Lesson:
        kinds = self.header["kind"]
        lesson = Lesson(self.event, self.report(), found, sentences=self.sentences, real=kinds != ["none"])
        lesson.kinds = None if kinds == ["unsaid"] else [it for it in kinds if it in KINDS]
        lesson.tolls = {fate: self.tolls(fate) for fate in FATES[:2]}
        lesson.counts = {span_of(it): self.count(it) for it in found["counts"]}
        for it in found["title"]["counts"]:
            if it["numbered"] and it["cue"] in FATES and it["value"] in self.tolls(it["cue"]):
                lesson.title_counts[span_of(it)] = CountLabel(it["cue"], "whole")
        lesson.days = {span_of(it): within(span_of(it), self.marked("day")) for it in found["times"]}
        heads = {"place": ["place"], "what": ["what"], "claimed": ["claimed"], "denied": ["denied"]}
        heads |= {"blamed": ["blamed", "claimed"], "doer": ["doer", *ROLES[:2]]}
        lesson.words = {head: [(it, 1) for it in self.marked(*tags)] for head, tags in heads.items()}
        lesson.words["victim"] = [
            (span, 1 + FATES.index(tags[-1])) for span, tags in self.marks if tags[0] == "victim" and tags[-1] in FATES
        ]
        return lesson

    def marked(self, *wanted: str) -> list[Span]:
        return [span for span, tags in self.marks if set(tags) & set(wanted)]

    def count(self, mention: Json) -> CountLabel:
        near = [tags for span, tags in self.marks if overlap(span, span_of(mention))]
        tags = next((tags for tags in near if tags[0] in FATES and set(tags) & set(COVERS)), None)
        if tags is None:
            victims = [self.text[slice(*it)] for it in self.marked("victim")]
            is_victim = within(span_of(mention), namings(self.text, parts_of(victims)))
            # People who are called up again ("she", "the man") have no mark.
            is_unsaid = self.header["kind"] != ["none"] and (is_victim or not mention["numbered"])
            return CountLabel(None if is_unsaid else "none")
        label = CountLabel(tags[0], next(it for it in tags if it in COVERS))
        if label.covers == "whole":
            letters = {it for it in tags if it.isupper()}
            label.source = [span for span, tags in self.marks if tags[0] == "source" and letters & set(tags)]
            label.replaced, label.disputed = "replaced" in tags, "disputed" in tags
        return label


def read(path: Path) -> list[Invented]:
    reports: list[Invented] = []
    event = ""
    header: dict[str, list[str]] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if line.startswith("##"):
            reports.append(Invented(event, header, line[2:].strip()))
        elif line.startswith("#"):
            event = f"{path.stem}:{number}"
            header = {name: values.split(",") for name, values in re.findall(r"(\w+)=(\S+)", line)}
        elif line.strip():
            reports[-1].add_line(line)
    return reports
