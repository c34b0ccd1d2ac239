#!/usr/bin/env python3
"""Writes a pile of invented news reports as JSON Lines. The same seed gives the same pile.

Each line also has `event`, the number of the event that it is about. Events differ in kind, place, people
and size; a toll rises over the days; some reports are cuts of others, and some have no date.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

WORDS = Path(__file__).resolve().parents[1] / "crates" / "crossread-label" / "data" / "en" / "familiar.txt"
EVENTS_A_DAY = 40
Report = dict[str, str | int | None]

SYLLABLES = [c + v + e for c in "bdfghklmnprstvz" for v in "aeiou" for e in ("", "", "n", "r", "l", "s")]
KINDS = {
    "earthquake": ("An earthquake struck", "A strong tremor shook", "An earthquake flattened streets in"),
    "flood": ("Floods swept through", "A river burst its banks in", "Flash floods tore through"),
    "bombing": ("A car bomb exploded in", "A blast ripped through a market in", "A suicide bomber struck"),
    "shooting": ("A gunman opened fire in", "Gunmen attacked a bar in", "Shots were fired at a party in"),
    "crash": ("A bus plunged off a bridge near", "A train derailed outside", "Two lorries collided near"),
    "fire": ("Fire swept a hostel in", "A blaze gutted a factory in", "Flames engulfed a warehouse in"),
    "protest": ("Police fired on a march in", "A rally turned violent in", "Protesters fought troops in"),
    "sinking": ("A ferry capsized off", "A crowded boat sank near", "A trawler overturned off"),
}
LEADS = (
    "{what} {town} on {weekday}, killing {bound}{killed} people and injuring {wounded}, {source} said.",
    "{Bound}{killed} people were killed in the {kind} in {town} on {weekday}, according to {source}.",
    "The death toll from {weekday}'s {kind} in {town} has risen to {killed}, {source} said.",
    "{what} {town} on {weekday}. {Source} said {killed} people died and {wounded} others were hurt.",
    "{weekday}'s {kind} in {town} left {bound}{killed} dead, {children} of them children.",
)
BODY = (
    "{victim}, {age}, a {role} from {district}, was killed near the {a}, relatives said.",
    "Among the dead was {victim}, {age}, who had worked at the {b} for {small} years.",
    "About {many} residents of {district} were evacuated to a {c} as the {d} gave way.",
    "More than {homes} homes were destroyed between {district} and the {a}, {official} told reporters.",
    "{Source} said {missing} people were still missing and that the {x} had slowed the search.",
    "Police arrested {small} men in {district} and seized a {y}, a spokesman said.",
    '"We heard the {x} and then the {a} was gone," said {witness}, who lives beside the {b}.',
    '"Nobody warned us about the {c}," {witness} said. "The {y} came too late for {district}."',
    '{official}, the {title} of {town}, promised an inquiry. "The {d} will answer for the {x}," she said.',
    "Rescuers from {other} worked through the night with a {x} and a {y} borrowed from the {b}.",
    "The {a} in {town}, about {far} km from {other}, has long been known for its {c} and its {z}.",
    "In {year}, {past} people died in a similar {kind} in {other}.",
    "Doctors at {district} Hospital appealed for blood, and said the {z} was running short.",
    "{organisation} said in a statement that it had sent {small} teams, a {x} and {many} blankets.",
    "A {y} lay across the road to {district}, where a crowd had gathered around the {z} by dawn.",
    "{official} did not say whether the {d} had been inspected, or why the {z} was left open.",
    "Schools in {town} will stay closed until the {x} has been cleared from the {b}.",
    "Television pictures showed a {z} beside the {c}, and a {y} being carried towards the {a}.",
    "Critics of {organisation} have warned for months that the {d} could not withstand a {x}.",
    "{witness} said he had been buying a {z} when the {y} fell, and that he ran towards the {c}.",
    "The {x}, which {other} had paid for, stood empty, although a {z} was found under the {y}.",
    "Neighbours described a {z} that lasted more than {small} hours and a {x} unlike any before.",
)
ASIDES = ("", "", "", "Earlier, ", "By evening, ", "Meanwhile, ", "Soon afterwards, ", "However, ")


@dataclass
class Inventor:
    """Draws events and their reports from one stream of random numbers."""

    rng: random.Random
    nouns: list[str] = field(init=False)
    given: list[str] = field(init=False)
    towns: list[str] = field(init=False)
    outlets: list[str] = field(init=False)

    def __post_init__(self) -> None:
        lines = WORDS.read_text(encoding="utf-8").splitlines()
        words = (word for line in lines if not line.startswith("#") for word in line.split())
        self.nouns = [word for word in words if not word.endswith(("ed", "ing", "ly", "est", "s"))]
        self.given = [self.name() for _ in range(800)]
        self.towns = [self.name() for _ in range(5000)]
        self.outlets = [f"{self.name()} {kind}" for kind in ("Herald", "Post", "Radio", "Wire") for _ in range(60)]

    def name(self) -> str:
        return "".join(self.rng.choices(SYLLABLES, k=self.rng.choice((2, 2, 3)))).title()

    def person(self) -> str:
        return f"{self.rng.choice(self.given)} {self.name()}"

    def town(self) -> str:
        """A few towns are in the news much more often than the rest."""
        return self.towns[int(len(self.towns) * self.rng.random() ** 3)]

    def event(self, number: int, size: int) -> Iterator[Report]:
        rng = self.rng
        start = datetime(2019, 1, 1, 6) + timedelta(days=number // EVENTS_A_DAY)
        kind, toll = rng.choice(list(KINDS)), 2 + int(rng.paretovariate(1.2) * 3) % 400
        facts: dict[str, object] = dict(zip("abcd", rng.sample(self.nouns, 4), strict=True))
        facts |= {"kind": kind, "town": self.town(), "district": self.name(), "weekday": f"{start:%A}"}
        facts |= {"official": self.person(), "title": rng.choice(("mayor", "governor", "police chief"))}
        facts |= {"organisation": f"The {self.name()} Relief Society", "year": rng.randint(1980, 2015)}
        facts |= {"many": rng.randint(2, 90) * 100, "homes": rng.randint(2, 40) * 10, "past": rng.randint(9, 300)}
        victims = [(self.person(), rng.randint(4, 85)) for _ in range(min(toll, 6))]
        witnesses = [self.person() for _ in range(2 + size // 3)]
        written: list[list[str]] = []
        for n in range(size):
            hours = 72 * (n + rng.random()) / size
            if written and rng.random() < 0.25:
                original = rng.choice(written)
                sentences = original[: rng.randint(len(original) // 2, len(original))]
            else:
                killed = max(2, round(toll * (0.5, 0.8, 1.0)[int(hours // 24)]) + (rng.random() < 0.1))
                facts |= {
                    "killed": killed,
                    "wounded": toll * 2,
                    "children": killed // 2 + 1,
                    "missing": toll - killed + 2,
                }
                sentences = self.sentences(facts, victims, witnesses)
                written.append(sentences)
            yield {
                "id": f"{rng.getrandbits(64):016x}",
                "event": number,
                "title": f"Many feared dead in {facts['town']} {kind}",
                "outlet": rng.choice(self.outlets),
                "published": f"{start + timedelta(hours=hours):%Y-%m-%dT%H:%M:%SZ}" if rng.random() < 0.95 else None,
                "text": "\n\n".join(sentences),
            }

    def sentences(self, facts: dict[str, object], victims: list[tuple[str, int]], witnesses: list[str]) -> list[str]:
        rng = self.rng
        source = rng.choice(("police", "officials", "rescue workers", "the health ministry", str(facts["official"])))
        bound = rng.choice(("", "at least "))
        report = facts | {"source": source, "Source": capitalised(source), "bound": bound, "Bound": capitalised(bound)}
        report |= {"what": rng.choice(KINDS[str(facts["kind"])]), "other": self.town(), "far": rng.randint(5, 300)}
        sentences = [rng.choice(LEADS).format_map(report)]
        for template in rng.sample(BODY, rng.randint(6, len(BODY))):
            report["victim"], report["age"] = rng.choice(victims)
            report["x"], report["y"], report["z"] = rng.choices(self.nouns, k=3)
            report |= {"witness": rng.choice(witnesses), "small": rng.randint(2, 12)}
            report["role"] = rng.choice(("teacher", "driver", "nurse", "farmer", "student"))
            aside = rng.choice(ASIDES) if template[0].isalpha() else ""
            sentence = self.vary(template).format_map(report)
            sentences.append(aside + sentence[0].lower() + sentence[1:] if aside else sentence)
        return sentences

    def vary(self, template: str) -> str:
        """Puts a word of its own before some nouns, so that independent reports are not copies of one another."""
        parts = template.split(" the ")
        return parts[0] + "".join(
            f" the {self.rng.choice(self.nouns)} {p}" if self.rng.random() < 0.5 else f" the {p}" for p in parts[1:]
        )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def reports(seed: int, count: int, one_event: bool) -> Iterator[Report]:
    inventor = Inventor(random.Random(seed))

    def endless() -> Iterator[Report]:
        for number in range(count):
            yield from inventor.event(number, count if one_event else min(300, int(inventor.rng.paretovariate(1.1))))

    return islice(endless(), count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many reports")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--one-event", action="store_true", help="make them all about one event")
    args = parser.parse_args()
    sys.stdout.writelines(json.dumps(report) + "\n" for report in reports(args.seed, args.count, args.one_event))


if __name__ == "__main__":
    main()
