"""Chooses the sentences that the encoder reads, and packs them into windows behind the headline and the lead.

`crossread-encoder/src/windows.rs` does the same, and a test holds it to this.
"""

from dataclasses import dataclass

import torch
from torch.nn import functional

from .heads import ROLES
from .lessons import Json, Lesson, Span, span_of, within
from .pieces import SEPARATOR, START, Piece, Vocabulary

BODY, TITLE, CONTEXT = 256, 36, 56
#: A sentence is read where the chance that it holds a label is at least this.
LEAST_CHANCE = 0.115


@dataclass
class Window:
    #: The headline's pieces, in the first window alone.
    title: list[Piece]
    #: How many pieces stand before the body.
    head: int
    body: list[Piece]
    ids: list[int]


def is_telling(lesson: Lesson, sentence: Span) -> bool:
    counts = (span for span, it in lesson.counts.items() if it.covers in ("whole", "part"))
    named = (span for head in ("victim", *ROLES) for span, truth in lesson.words.get(head, []) if truth)
    return within(sentence, [*counts, *named, *lesson.sentences.get("contested", [])])


def fit_gate(lessons: list[Lesson], vocabulary: Vocabulary) -> list[float]:
    """A weight for each piece, by which a sentence is judged worth reading. The start mark's is the base rate."""
    bags, truths = [], []
    for lesson in (it for it in lessons if "what" in it.words):
        for sentence in lesson.found["sentences"]:
            pieces = vocabulary.cut(lesson.report["text"], *span_of(sentence))
            bags.append(sorted({START, *(it.id for it in pieces)}))
            truths.append(float(is_telling(lesson, span_of(sentence))))
    ids = torch.tensor([it for bag in bags for it in bag])
    starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    weights = torch.zeros(len(vocabulary.entries), 1, requires_grad=True)
    optimiser = torch.optim.Adam([weights], 0.1)
    for _ in range(200):
        scores = functional.embedding_bag(ids, weights, starts, mode="sum")[:, 0]
        loss = functional.binary_cross_entropy_with_logits(scores, torch.tensor(truths), reduction="sum")
        optimiser.zero_grad()
        torch.autograd.backward(loss + 2.0 * weights.square().sum())
        optimiser.step()
    # In 256ths, sums are exact, so that Rust chooses as Python does.
    gate: list[float] = (weights[:, 0] * 256).round().div(256).tolist()
    gate[START] -= round(256 * torch.tensor(LEAST_CHANCE).logit().item()) / 256
    return gate


def windows(report: Json, sentences: list[Json], vocabulary: Vocabulary, gate: list[float]) -> list[Window]:
    bodies: list[list[Piece]] = [[]]
    for sentence in sentences:
        pieces = vocabulary.cut(report["text"], *span_of(sentence))
        if sentence["needed"] or sum(gate[it] for it in {START, *(it.id for it in pieces)}) >= 0:
            for start in range(0, len(pieces), BODY):
                some = pieces[start : start + BODY]
                if len(bodies[-1]) + len(some) > BODY:
                    bodies.append([])
                bodies[-1] += some
    headline = report.get("title") or ""
    title = vocabulary.cut(headline, 0, len(headline))[:TITLE]
    heads = [title] + [(title + bodies[0])[:CONTEXT]] * (len(bodies) - 1)
    return [
        Window(
            [] if at else title,
            len(head) + 2,
            body,
            [START, *(it.id for it in head), SEPARATOR, *(it.id for it in body), SEPARATOR],
        )
        for at, (head, body) in enumerate(zip(heads, bodies, strict=True))
    ]
