"""Fine-tunes the encoder's upper layers, keeping a running mean of their weights."""

import copy
import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from .encoder import LAYERS, Encoder
from .lessons import Lesson
from .loss import WEIGHTS, Targets
from .pieces import Vocabulary
from .windows import windows

#: These stay as they are, so each window passes them once.
FIXED_LAYERS = 3
#: A step is two shares, each on its own thread. The result does not depend on how many cores there are.
SHARES, SHARE_PIECES = 2, 640
TOP_RATE, RATE_DECAY, HEAD_RATE, WARM_UP = 2.2e-4, 0.9, 1.5e-3, 40
MEAN_DECAY = 0.992


@dataclass
class Example:
    states: Tensor
    targets: Targets


class Trainer:
    def __init__(self, encoder: Encoder, vocabulary: Vocabulary, gate: list[float]) -> None:
        self.encoder, self.vocabulary, self.gate = encoder, vocabulary, gate
        self.mean = copy.deepcopy(encoder)
        rates = [(encoder.layers[at], TOP_RATE * RATE_DECAY ** (LAYERS - 1 - at)) for at in range(FIXED_LAYERS, LAYERS)]
        rates.append((encoder.heads, HEAD_RATE))
        self.rates = [rate for _, rate in rates]
        groups = [{"params": list(module.parameters())} for module, _ in rates]
        self.fitted = [it for group in groups for it in group["params"]]
        twins = dict(zip(encoder.parameters(), self.mean.parameters(), strict=True))
        self.means = [twins[it] for it in self.fitted]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
        self.steps = 0
        self.threads = ThreadPoolExecutor(SHARES, initializer=torch.set_num_threads, initargs=(1,))

    def examples(self, lessons: list[Lesson]) -> list[Example]:
        @torch.no_grad()
        def of_lesson(lesson: Lesson) -> list[Example]:
            return [
                Example(self.encoder.lower(it.ids, FIXED_LAYERS).half(), Targets(lesson, it, at == 0))
                for at, it in enumerate(windows(lesson.report, lesson.found["sentences"], self.vocabulary, self.gate))
            ]

        return [it for some in self.threads.map(of_lesson, lessons) for it in some]

    def slopes(self, share: list[Example], noise: torch.Generator | None) -> tuple[float, tuple[Tensor, ...]]:
        scores = self.encoder.upper([it.states for it in share], FIXED_LAYERS, noise)
        # The empty sum keeps a share without labels in the graph.
        loss = scores[0][:0].sum()
        for example, its_scores in zip(share, scores, strict=True):
            loss = loss + sum(WEIGHTS[head] * it for head, it in example.targets.losses(its_scores).items())
        return loss.item(), torch.autograd.grad(loss, self.fitted)

    def epoch(self, examples: list[Example], seed: int, pace: tuple[float, float], dropout: bool) -> None:
        """One pass, in which the rate moves from one share of its full size to another."""
        batches, recent = list(batched(random.Random(seed).sample(examples, len(examples)))), 0.0
        noises = [torch.Generator().manual_seed(SHARES * seed + it) if dropout else None for it in range(SHARES)]
        for at, shares in enumerate(batches):
            losses, slopes = zip(*self.threads.map(self.slopes, shares, noises), strict=True)
            self.steps += 1
            share = min(1, self.steps / WARM_UP) * (pace[0] + (pace[1] - pace[0]) * at / len(batches))
            for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
                group["lr"] = rate * share
            for weight, first, *others in zip(self.fitted, *slopes, strict=True):
                weight.grad = sum(others, first)
            torch.nn.utils.clip_grad_norm_(self.fitted, 1.0)
            self.optimiser.step()
            with torch.no_grad():
                for mean, weight in zip(self.means, self.fitted, strict=True):
                    mean.lerp_(weight, max(1 - MEAN_DECAY, 8 / (self.steps + 7)))
            recent += sum(losses)
            if at % 50 == 49:
                print(f"  step {at + 1} of {len(batches)}: loss {recent / 50:.1f}", flush=True)
                recent = 0

    def losses(self, examples: list[Example]) -> dict[str, float]:
        """The mean weights' loss for each head, summed over some windows."""

        @torch.no_grad()
        def of_example(example: Example) -> dict[str, Tensor]:
            return example.targets.losses(self.mean.upper([example.states], FIXED_LAYERS)[0])

        sums: dict[str, float] = defaultdict(float)
        for losses in self.threads.map(of_example, examples):
            for head, loss in losses.items():
                sums[head] += loss.item()
        return {head: round(sums[head]) for head in WEIGHTS}

    def save(self, path: Path) -> None:
        parts = (self.encoder, self.mean, self.optimiser)
        torch.save({"steps": self.steps, "parts": [it.state_dict() for it in parts]}, path)

    def restore(self, path: Path) -> None:
        saved = torch.load(path)
        self.steps = saved["steps"]
        for part, state in zip((self.encoder, self.mean, self.optimiser), saved["parts"], strict=True):
            part.load_state_dict(state)


def batched(examples: list[Example]) -> list[list[list[Example]]]:
    """Each step's examples, dealt into shares of about equal length."""
    batches: list[list[Example]] = [[]]
    for example in examples:
        if sum(len(it.states) for it in batches[-1]) >= SHARES * SHARE_PIECES:
            batches.append([])
        batches[-1].append(example)
    dealt = []
    for batch in batches:
        shares: list[list[Example]] = [[] for _ in range(SHARES)]
        for example in sorted(batch, key=lambda it: -len(it.states)):
            min(shares, key=lambda share: sum(len(it.states) for it in share)).append(example)
        dealt.append([share for share in shares if share])
    return dealt
