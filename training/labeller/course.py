"""The stages of a fit, in order. Each ends in a checkpoint, so that a fit which was stopped goes on from there."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch

from . import encoder
from .corpus import Corpus, is_held_out
from .fit import Example, Trainer
from .lessons import Lesson, load
from .pieces import Vocabulary
from .windows import fit_gate


@dataclass
class Course:
    corpus: Corpus
    work: Path
    seed: int

    @cached_property
    def keyed_lessons(self) -> list[Lesson]:
        return self.corpus.keyed([it for it in self.corpus.shared_keys() if not is_held_out(it)])

    @cached_property
    def trainer(self) -> Trainer:
        torch.manual_seed(self.seed)
        reports = [report for key in self.corpus.shared_keys() for report in key["reports"]]
        reports += load(self.corpus.folder / "pool/english.jsonl") + self.corpus.weak_rows()
        every_piece = Vocabulary(encoder.base_pieces())
        kept = every_piece.needed_for(it["text"] for it in reports)
        vocabulary = Vocabulary([every_piece.entries[at] for at in kept])
        return Trainer(encoder.pretrained(kept), vocabulary, fit_gate(self.keyed_lessons, vocabulary))

    @cached_property
    def keyed(self) -> list[Example]:
        return self.trainer.examples(self.keyed_lessons)

    @cached_property
    def more_keyed(self) -> list[Example]:
        return self.trainer.examples(self.corpus.keyed([it for it in self.corpus.own_keys() if not is_held_out(it)]))

    @cached_property
    def invented(self) -> list[Example]:
        return self.trainer.examples(self.corpus.invented())

    @cached_property
    def weak(self) -> list[Example]:
        return self.trainer.examples(self.corpus.weak())

    @cached_property
    def measured(self) -> list[Example]:
        """Half of the held-out reports that have every kind of label. Each stage's loss on them is printed."""
        lessons = self.corpus.keyed([it for it in self.corpus.shared_keys() if is_held_out(it)])
        return self.trainer.examples([it for it in lessons if "what" in it.words][::2])

    @cached_property
    def samples(self) -> list[Lesson]:
        """They show the sizes of each layer's inputs, for rounding its weights."""
        return self.keyed_lessons[::30]

    def third(self, which: int) -> list[Example]:
        return random.Random(self.seed).sample(self.keyed, len(self.keyed))[which::3]

    def drilled(self) -> list[Example]:
        """The drills twice, among enough of the rest that it is not forgotten."""
        draw, weak = random.Random(self.seed), self.corpus.weak()
        lessons = draw.sample(self.keyed_lessons, len(self.keyed_lessons) // 4) + draw.sample(weak, len(weak) // 3)
        return self.trainer.examples(lessons + self.corpus.invented()[::3]) + 2 * self.trainer.examples(
            self.corpus.drills()
        )

    def stages(self) -> Iterator[str]:
        """Yields each stage's name once the trainer has passed it. None sees the events held out."""
        plan: dict[str, tuple[Callable[[], list[Example]], tuple[float, float]]] = {
            "keys": (lambda: self.keyed, (1.0, 1.0)),
            "more-keys": (lambda: self.more_keyed + self.third(0), (1.0, 1.0)),
            "weak": (lambda: self.weak + self.third(1), (1.0, 1.0)),
            "invented": (lambda: self.invented + self.third(2), (1.0, 0.9)),
            "again": (lambda: self.keyed + self.more_keyed + self.invented, (0.9, 0.4)),
            "drills": (self.drilled, (0.5, 0.1)),
        }
        for at, (name, (examples, pace)) in enumerate(plan.items()):
            checkpoint = self.work / f"{name}.pt"
            if checkpoint.exists():
                self.trainer.restore(checkpoint)
            else:
                self.trainer.epoch(examples(), self.seed + at, pace)
                self.trainer.save(checkpoint)
            yield name
