"""Short invented reports, filled in from the patterns in `training/invented/drills.tsv`.

Real reports nearly always mean their first number, so a model that has read only those heeds no "not" or "could".
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from .invented import Invented

#: How many reports each pattern gives.
FILLINGS = 12
SPELT = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
CHOICE, SLOT = re.compile(r"\{([^{}]*)}"), re.compile(r"<(\w+)>")


def numbers(draw: random.Random) -> dict[str, int]:
    small = draw.randint(2, 7)
    middle = small + draw.choice([draw.randint(1, 6), draw.randint(5, 30)])
    large = middle + draw.choice([draw.randint(1, 9), draw.randint(5, 60), draw.randint(40, 400)])
    return {"small": small, "middle": middle, "large": large, "sum": small + middle}


def filled(pattern: str, slots: dict[str, str], draw: random.Random) -> str:
    while CHOICE.search(pattern) or SLOT.search(pattern):
        pattern = CHOICE.sub(lambda found: draw.choice(found[1].split("|")), pattern)
        pattern = SLOT.sub(lambda found: slots[found[1]], pattern)
    return pattern


def capitalised(sentence: str) -> str:
    return re.sub(r"\w", lambda found: found[0].upper(), sentence, count=1)


def read(path: Path) -> Iterator[Invented]:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    choices = {row[0][1:-1]: row[1] for row in rows if SLOT.fullmatch(row[0])}
    for head, *sentences in (row for row in rows if not SLOT.fullmatch(row[0])):
        draw = random.Random(" ".join(sentences))
        for _ in range(FILLINGS):
            values = numbers(draw)
            slots = {
                name: SPELT[it - 2] if it <= 12 and draw.random() < 0.7 else str(it) for name, it in values.items()
            }
            for name, choice in choices.items():
                slots[name] = filled(choice, slots, draw)
                if name == "happening":
                    slots["kind"], slots["event"] = slots[name].split("=")
            header = filled(head, slots | {name: str(it) for name, it in values.items()}, draw)
            report = Invented("drill", {name: it.split(",") for name, it in re.findall(r"(\w+)=(\S+)", header)}, "")
            for sentence in sentences:
                if line := filled(sentence, slots, draw):
                    report.add_line(capitalised(line))
            yield report
