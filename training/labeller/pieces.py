"""Cuts text into the base model's word pieces, of which only those that English news needs are kept.

`crossread-encoder/src/pieces.rs` cuts in the same way, and a test holds it to this.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

START, SEPARATOR, UNKNOWN = 1, 2, 3
MARKS = 4
WORD_START = "▁"
PLAIN_MARKS = str.maketrans("‘’“”`", "''\"\"'")
WORD = re.compile(r"[^\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
LONGEST_PIECE = 17
UNKNOWN_SCORE = -30.0
KEPT = 36_000


class Piece(NamedTuple):
    id: int
    start: int
    end: int


class Vocabulary:
    """Each piece with its log chance. The first few are marks, which no text can spell."""

    def __init__(self, entries: list[tuple[str, float]]) -> None:
        self.entries = entries
        self.ids = {piece: at for at, (piece, _) in enumerate(entries) if at >= MARKS}
        self.known_words: dict[str, list[Piece]] = {}

    def cut(self, text: str, start: int, end: int) -> list[Piece]:
        """The pieces of one sentence. One in capitals is read in lower case, as the base model knows few such."""
        sentence = text[start:end].translate(PLAIN_MARKS)
        if sentence.isascii() and not any(letter.islower() for letter in sentence):
            sentence = sentence.lower()
        return [
            Piece(piece.id, start + word.start() + max(piece.start - 1, 0), start + word.start() + piece.end - 1)
            for word in WORD.finditer(sentence)
            for piece in self.cut_word(WORD_START + word[0])
        ]

    def cut_word(self, word: str) -> list[Piece]:
        if word not in self.known_words:
            best = [(0.0, Piece(0, 0, 0))] + [(-math.inf, Piece(0, 0, 0))] * len(word)
            for start in range(len(word)):
                for end in range(start + 1, min(start + LONGEST_PIECE, len(word)) + 1):
                    found = self.ids.get(word[start:end])
                    if found is not None or end == start + 1:
                        score = best[start][0] + (UNKNOWN_SCORE if found is None else self.entries[found][1])
                        if score > best[end][0]:
                            best[end] = (score, Piece(found or UNKNOWN, start, end))
            pieces = [best[-1][1]]
            while pieces[-1].start:
                pieces.append(best[pieces[-1].start][1])
            self.known_words[word] = pieces[::-1]
        return self.known_words[word]

    def needed_for(self, texts: Iterable[str]) -> list[int]:
        """The ids to keep: the marks, Latin letters, and the pieces that are commonest here and in general."""
        used = Counter(piece.id for text in texts for piece in self.cut(text, 0, len(text)))

        def worth(at: int) -> float:
            piece, score = self.entries[at]
            is_letter = len(piece) == 1 and (piece < "\u0250" or piece == WORD_START)
            return math.inf if at < MARKS or is_letter else used[at] / used.total() + math.exp(score)

        spellable = (
            at for at, (piece, _) in enumerate(self.entries) if at < MARKS or not re.match(r"<0x|\[\w+]", piece)
        )
        return sorted(sorted(spellable, key=worth, reverse=True)[:KEPT])
