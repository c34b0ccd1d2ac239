"""The stages of a fit, in order. Each ends in a checkpoint, so that a fit which was stopped goes on from there.

The early stages each bring in one kind of data, so that its worth shows in the loss on held-out reports.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch

from . import encoder
from .corpus import Corpus, is_held_out
from .fit import Example, Trainer
from .lessons import Json, Lesson, load
from .pieces import Vocabulary
from .windows import fit_gate


@dataclass
class Stage:
    name: str
    examples: Callable[[], list[Example]]
    #: The share of the full rate at its start and at its end.
    pace: tuple[float, float]
    dropout: bool = False


@dataclass
class Course:
    corpus: Corpus
    work: Path
    seed: int

    def fitted(self, keys: list[Json]) -> list[Lesson]:
        return self.corpus.keyed([it for it in keys if not is_held_out(it)])

    @cached_property
    def keyed_lessons(self) -> list[Lesson]:
        return self.fitted(self.corpus.shared_keys())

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
        return self.trainer.examples(self.fitted(self.corpus.own_keys("events")))

    @cached_property
    def fully_keyed(self) -> list[Example]:
        return self.trainer.examples(self.fitted(self.corpus.full_keys() + self.corpus.own_keys("aftermath")))

    @cached_property
    def other_keyed(self) -> list[Example]:
        return self.trainer.examples(self.fitted(self.corpus.own_keys("others")))

    @cached_property
    def incidents(self) -> list[Example]:
        return self.trainer.examples(self.fitted(self.corpus.own_keys("incidents")))

    @cached_property
    def articles(self) -> list[Example]:
        return self.trainer.examples(self.corpus.invented("invented/articles"))

    @cached_property
    def invented(self) -> list[Example]:
        return self.trainer.examples(self.corpus.invented("invented"))

    @cached_property
    def passages(self) -> list[Example]:
        return self.trainer.examples(self.corpus.invented("invented/passages"))

    @cached_property
    def drills(self) -> list[Example]:
        return self.trainer.examples(self.corpus.drills())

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

    def third(self, examples: list[Example], which: int) -> list[Example]:
        return random.Random(self.seed).sample(examples, len(examples))[which::3]

    def drilled(self) -> list[Example]:
        """The drills twice, among enough of the rest that it is not forgotten."""
        draw, weak = random.Random(self.seed), self.corpus.weak()
        lessons = draw.sample(self.keyed_lessons, len(self.keyed_lessons) // 4) + draw.sample(weak, len(weak) // 3)
        return self.trainer.examples(lessons + self.corpus.invented("invented")[::3]) + 2 * self.drills

    def with_passages(self) -> list[Example]:
        """The weak labels and the drills say little that is new, so a third of them will do."""
        thirds = self.third(self.weak, 0) + self.third(self.drills, 0)
        return self.fully_keyed + self.more_keyed + self.invented + self.passages + thirds

    def rounded_off(self) -> list[Example]:
        """What has been met least often, whole, and a share of the rest."""
        contrasts = self.trainer.examples(self.corpus.invented("invented/contrasts"))
        shares = [self.third(self.fully_keyed, 0), self.third(self.fully_keyed, 1), self.third(self.passages, 0)]
        shares += [self.third(self.weak, 1), self.third(self.drills, 1), self.third(self.invented, 0)]
        return (
            2 * contrasts + self.incidents + self.other_keyed + self.articles + [it for some in shares for it in some]
        )

    def plan(self) -> list[Stage]:
        return [
            Stage("keys", lambda: self.keyed, (1.0, 1.0)),
            Stage("more-keys", lambda: self.more_keyed + self.third(self.keyed, 0), (1.0, 1.0)),
            Stage("weak", lambda: self.weak + self.third(self.keyed, 1), (1.0, 1.0)),
            Stage("invented", lambda: self.invented + self.third(self.keyed, 2), (1.0, 0.9)),
            Stage("again", lambda: self.keyed + self.more_keyed + self.invented, (0.9, 0.4)),
            Stage("drills", self.drilled, (0.5, 0.1)),
            Stage("mixed", lambda: self.keyed + self.more_keyed + self.invented + self.drills, (0.8, 0.8)),
            Stage("passages", self.with_passages, (0.8, 0.7), dropout=True),
            Stage(
                "others", lambda: self.other_keyed + self.passages + self.third(self.fully_keyed, 0), (0.7, 0.6), True
            ),
            Stage(
                "articles", lambda: self.articles + self.other_keyed + self.third(self.fully_keyed, 1), (0.6, 0.5), True
            ),
            Stage(
                "incidents",
                lambda: self.incidents + self.more_keyed + self.third(self.fully_keyed, 2),
                (0.5, 0.4),
                True,
            ),
            Stage("last", self.rounded_off, (0.4, 0.0), dropout=True),
        ]

    def stages(self) -> Iterator[str]:
        """Yields each stage's name once the trainer has passed it. None sees the events held out."""
        for at, stage in enumerate(self.plan()):
            checkpoint = self.work / f"{stage.name}.pt"
            if checkpoint.exists():
                self.trainer.restore(checkpoint)
            else:
                self.trainer.epoch(stage.examples(), self.seed + at, stage.pace, stage.dropout)
                self.trainer.save(checkpoint)
            yield stage.name
