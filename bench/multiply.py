"""Makes a pile of any size from a few thousand real reports.

The first round is the reports as they are. Each later round is moved on by whole weeks, and all but its commonest words
are spelled anew, so that it tells of other events, in texts of the same length and grammar.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice

from invent import Report

# The words that carry the grammar, the figures and the harm. With more, two rounds would be copies of each other.
KEPT_WORDS = 600
CONSONANTS = "bcfhjklmpqrtvwxz"
VOWELS = "aouy"
WEEKS_APART = 26
WORD = re.compile(r"([A-Za-z]{3,})")


def multiplied(reports: list[Report], total: int, seed: int) -> Iterator[Report]:
    texts = [[WORD.split(str(report[field] or "")) for field in ("title", "text")] for report in reports]
    counts = Counter(word for pair in texts for pieces in pair for word in pieces[1::2])
    common = Counter(word.lower() for word in counts.elements()).most_common(KEPT_WORDS)
    kept = {word for word, _ in common}
    rare = [word for word in counts if word.lower() not in kept]
    rng = random.Random(seed)

    def endless() -> Iterator[Report]:
        yield from reports
        for number in count(1):
            letters = cipher(rng)
            spelled = {word: word.translate(letters) for word in rare}
            for report, pair in zip(reports, texts, strict=True):
                title, text = ("".join(map(spelled.get, pieces, pieces)) for pieces in pair)
                published = later(report["published"], number * WEEKS_APART)
                yield report | {"id": f"{report['id']}~{number}", "title": title, "text": text, "published": published}

    return islice(endless(), total)


def cipher(rng: random.Random) -> dict[int, int]:
    """It spares the letters of the endings -s, -ed and -ing."""
    new = "".join(rng.sample(CONSONANTS, len(CONSONANTS)) + rng.sample(VOWELS, len(VOWELS)))
    old = CONSONANTS + VOWELS
    return str.maketrans(old + old.upper(), new + new.upper())


def later(published: str | int | None, weeks: int) -> str | None:
    try:
        day = date.fromisoformat(str(published)[:10])
    except ValueError:
        return None
    return f"{day + timedelta(weeks=weeks)}{str(published)[10:]}"
