"""Tempers each head, so that its chances hold on reports that it was not fitted on. Long fitting makes it too sure."""

import torch

from .fit import FIXED_LAYERS, Example, Trainer
from .heads import COLUMNS

#: What a head's scores may be multiplied by.
SHARPNESSES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1)


@torch.no_grad()
def temper(trainer: Trainer, held_out: list[Example]) -> dict[str, float]:
    """Scales the mean weights' heads in place, and gives each one's factor."""
    upper = torch.no_grad()(lambda it: trainer.mean.upper([it.states], FIXED_LAYERS)[0])
    scored = list(zip(held_out, trainer.threads.map(upper, held_out), strict=True))
    losses = {it: [example.targets.losses(it * scores) for example, scores in scored] for it in SHARPNESSES}
    factors = {}
    for head in sorted(COLUMNS.keys() & {head for some in losses[1.0] for head in some}):
        sums = {factor: sum(float(it.get(head, 0)) for it in some) for factor, some in losses.items()}
        factors[head] = min(sums, key=sums.__getitem__)
        trainer.mean.heads.weight[COLUMNS[head]] *= factors[head]
        trainer.mean.heads.bias[COLUMNS[head]] *= factors[head]
    return factors
