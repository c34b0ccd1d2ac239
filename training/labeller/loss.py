"""What one window should score, and how far its scores are from that."""

from collections import defaultdict
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional

from .heads import COLUMNS, COVERS, FATES, KINDS, SMALL_TOLLS, WIDTHS
from .lessons import CountLabel, Lesson, Span, span_of, within
from .pieces import Piece
from .windows import Window

WEIGHTS = {"fate": 1, "covers": 1, "replaced": 0.5, "disputed": 0.5, "source": 0.5, "day": 0.4, "real": 0.7}
WEIGHTS |= {"victim": 0.3, "doer": 0.15, "blamed": 0.4, "claimed": 0.4, "denied": 0.4, "place": 0.15, "what": 0.1}
WEIGHTS |= {"background": 0.4, "contested": 0.3, "kind": 0.4, "few_killed": 0.7, "few_wounded": 0.7}
SOURCE_SCALE = WIDTHS["is_source"] ** -0.5


def truth(head: str, *right: float) -> list[float]:
    """For a yes or no, its chance. For a choice, 1 at each right answer."""
    return [float(it) for it in right] if WIDTHS[head] == 1 else [float(it in right) for it in range(WIDTHS[head])]


class Targets:
    def __init__(self, lesson: Lesson, window: Window, is_first: bool) -> None:
        self.window = window
        rows: dict[str, list[tuple[list[int], list[float]]]] = defaultdict(list)
        self.sources: list[tuple[list[int], list[int]]] = []
        for span, label in lesson.counts.items():
            if places := self.places(span):
                for head, right in count_truths(label):
                    rows[head].append((places, right))
                named = [at for it in label.source or [] for at in self.places(it)]
                if named or label.source == []:
                    self.sources.append((places, named))
        for span, label in lesson.title_counts.items():
            if places := covered(window.title, span, 1):
                for head, right in count_truths(label):
                    rows[head].append((places, right))
        rows["day"] = [(places, [float(it)]) for span, it in lesson.days.items() if (places := self.places(span))]
        for head, spans in lesson.sentences.items():
            sentences = (span_of(it) for it in lesson.found["sentences"])
            rows[head] = [(places, [float(within(it, spans))]) for it in sentences if (places := self.places(it))]
        if is_first:
            everything = list(range(len(window.ids)))
            rows["real"] = [] if lesson.real is None else [(everything, [float(lesson.real)])]
            rows["kind"] = [] if lesson.kinds is None else [(everything, [float(it in lesson.kinds) for it in KINDS])]
            for fate, tolls in lesson.tolls.items():
                rows[f"few_{fate}"] = [([0], truth(f"few_{fate}", *(min(it, SMALL_TOLLS - 1) for it in tolls)))]
        self.pooled = {
            head: (self.means([places for places, _ in some]), torch.tensor([right for _, right in some]))
            for head, some in rows.items()
            if some
        }
        self.words: dict[str, tuple[Tensor, Tensor]] = {}
        for head, marks in lesson.words.items():
            labels: dict[int, float | None] = dict.fromkeys(range(window.head, window.head + len(window.body)), 0)
            for span, value in marks:
                labels |= dict.fromkeys(self.places(span), value)
            if known := {at: truth(head, value) for at, value in labels.items() if value is not None}:
                self.words[head] = (torch.tensor(list(known)), torch.tensor(list(known.values())))

    def places(self, span: Span) -> list[int]:
        return covered(self.window.body, span, self.window.head)

    def means(self, mentions: list[list[int]]) -> Tensor:
        matrix = torch.zeros(len(mentions), len(self.window.ids))
        for row, places in enumerate(mentions):
            matrix[row, places] = 1 / len(places)
        return matrix

    def losses(self, scores: Tensor) -> dict[str, Tensor]:
        found = {head: cost(head, means @ scores[:, COLUMNS[head]], it) for head, (means, it) in self.pooled.items()}
        found |= {head: cost(head, scores[places, COLUMNS[head]], it) for head, (places, it) in self.words.items()}
        if self.sources:
            counts = self.means([places for places, _ in self.sources]) @ scores
            body = scores[self.window.head : -1, COLUMNS["is_source"]]
            answers = torch.cat(
                [counts[:, COLUMNS["unsourced"]], counts[:, COLUMNS["seeks_source"]] @ body.T * SOURCE_SCALE], 1
            )
            right = torch.zeros_like(answers)
            for row, (_, named) in enumerate(self.sources):
                right[row, [at - self.window.head + 1 for at in named] or [0]] = 1
            found["source"] = cost("source", answers, right)
        return found


def covered(pieces: list[Piece], span: Span, first: int) -> list[int]:
    if not pieces or span[1] <= pieces[0].start or pieces[-1].end <= span[0]:
        return []
    return [at for at, it in enumerate(pieces, first) if it.start < span[1] and span[0] < it.end]


def count_truths(label: CountLabel) -> Iterator[tuple[str, list[float]]]:
    if label.fate:
        yield "fate", truth("fate", ("none", *FATES).index(label.fate))
    if label.covers:
        yield "covers", truth("covers", COVERS.index(label.covers))
    for head, holds in (("replaced", label.replaced), ("disputed", label.disputed)):
        if holds is not None:
            yield head, [float(holds)]


def cost(head: str, scores: Tensor, right: Tensor) -> Tensor:
    if scores.shape[1] == 1 or head == "kind":
        return functional.binary_cross_entropy_with_logits(scores, right, reduction="sum")
    return (scores.logsumexp(1) - (scores + right.log()).logsumexp(1)).sum()
