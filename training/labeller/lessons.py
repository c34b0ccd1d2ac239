"""One report with its right labels, whichever file they came from. `None` is a label that is not known."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Span = tuple[int, int]


@dataclass
class CountLabel:
    #: "none" for a number that counts no casualties.
    fate: str | None = None
    covers: str | None = None
    replaced: bool | None = None
    disputed: bool | None = None
    #: Every naming of its source; empty if it has none.
    source: list[Span] | None = None


@dataclass
class Lesson:
    event: str
    report: Json
    #: What `crossread-train find` found in the text and in the title.
    found: Json
    counts: dict[Span, CountLabel] = field(default_factory=dict)
    title_counts: dict[Span, CountLabel] = field(default_factory=dict)
    #: For each head that is known, the words that are not its 0. Later entries overrule earlier ones.
    words: dict[str, list[tuple[Span, float | None]]] = field(default_factory=dict)
    #: For each head that is known, the sentences of which it is true.
    sentences: dict[str, list[Span]] = field(default_factory=dict)
    days: dict[Span, bool] = field(default_factory=dict)
    kinds: list[str] | None = None
    real: bool | None = None
    #: For each fate that is known, the tolls that would be right, with 0 for none or unknown.
    tolls: dict[str, list[int]] = field(default_factory=dict)


def load(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def find(finder: Path, reports: list[Json]) -> Iterator[Json]:
    """The mentions of each report, as the product finds them."""
    lines = "".join(json.dumps(report) + "\n" for report in reports)
    done = subprocess.run([finder, "find"], input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return (json.loads(line) for line in done.stdout.split("\n") if line)


def span_of(mention: Json) -> Span:
    start, end = mention["span"]
    return start, end


def overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def within(span: Span, spans: Iterable[Span]) -> bool:
    return any(overlap(span, it) for it in spans)


def namings(text: str, names: Iterable[str]) -> list[Span]:
    """Where the names stand. A proper name is no common word, so it needs its capital."""
    found = []
    for name in filter(str.strip, names):
        pattern = r"\s+".join(re.escape(word) for word in name.split())
        matches = re.finditer(rf"(?i)(?<!\w){pattern}(?!\w)", text)
        found += [it.span() for it in matches if it[0] != it[0].lower() or name == name.lower() or " " in name]
    return found


def parts_of(names: Iterable[str]) -> list[str]:
    """The single words by which a report may call someone again."""
    return [word for name in names for word in re.findall(r"[^\W\d]{3,}", name) if word[0].isupper()]
