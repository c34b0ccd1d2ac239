"""Writes the weights that `crossread-encoder` embeds, and the outputs to which its test holds it."""

import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from .encoder import Encoder
from .fit import Trainer
from .lessons import Lesson
from .windows import windows

#: A dense layer's weights keep a bit free, so that no processor's pairwise sums saturate.
DENSE_STEPS, TABLE_STEPS = 63, 127


def window_ids(trainer: Trainer, lesson: Lesson) -> list[list[int]]:
    return [it.ids for it in windows(lesson.report, lesson.found["sentences"], trainer.vocabulary, trainer.gate)]


def rounded(rows: Tensor, steps: int) -> tuple[Tensor, Tensor]:
    """Each row in whole steps, and the size of its step."""
    scales = rows.abs().amax(1).clamp(min=1e-8) / steps
    return (rows / scales[:, None]).round().to(torch.int8), scales


def input_moments(encoder: Encoder, samples: list[list[int]]) -> dict[nn.Module, tuple[Tensor, Tensor]]:
    """For each dense layer, its inputs' greatest sizes, and the sums of their products."""
    moments: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def note(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        most, products = inputs[0].abs().amax(0), inputs[0].T @ inputs[0]
        known = moments.get(module)
        moments[module] = (most.maximum(known[0]), products + known[1]) if known else (most, products)

    hooks = [it.register_forward_pre_hook(note) for it in encoder.layers.modules() if isinstance(it, nn.Linear)]
    for ids in samples:
        encoder.lower(ids, len(encoder.layers))
    for hook in hooks:
        hook.remove()
    return moments


def dense(layer: nn.Linear, most: Tensor, products: Tensor) -> dict[str, Tensor]:
    """Large inputs pass some of their size to their weights (SmoothQuant). Each column's rounding error is then made
    up for in the later columns (GPTQ)."""
    sizes = (most.clamp(min=0.1) / layer.weight.abs().amax(0).clamp(min=1e-3)).sqrt()
    weights, products = layer.weight * sizes, (products / sizes / sizes[:, None]).double()
    _, scales = rounded(weights, DENSE_STEPS)
    damped = products + 0.05 * products.diag().mean() * torch.eye(len(products))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped)), upper=True).float()
    columns = (weights / scales[:, None]).T.contiguous()
    for at, column in enumerate(columns):
        whole = column.round().clamp(-DENSE_STEPS, DENSE_STEPS)
        columns[at + 1 :].addr_(spread[at, at + 1 :], (whole - column) / spread[at, at])
        columns[at] = whole
    parts = {".input_scale": 1 / sizes, ".scale": scales, ".sum": columns.sum(0), ".bias": layer.bias}
    return {"": columns.to(torch.int8), **parts}


@torch.no_grad()
def write_weights(path: Path, trainer: Trainer, samples: list[Lesson]) -> None:
    encoder, vocabulary, gate = trainer.mean, trainer.vocabulary, trainer.gate
    tensors = {
        "vocabulary.pieces": torch.tensor(
            list("\n".join(it for it, _ in vocabulary.entries).encode()), dtype=torch.uint8
        ),
        "vocabulary.scores": torch.tensor([score for _, score in vocabulary.entries]),
        "vocabulary.gate": torch.tensor(gate),
        "heads.weight": encoder.heads.weight.T,
        "heads.bias": encoder.heads.bias,
    }
    for name, table in [("pieces", encoder.pieces.weight), *encoder.named_buffers()]:
        tensors[name], tensors[f"{name}.scale"] = rounded(table, TABLE_STEPS)
    moments = input_moments(encoder, [ids for it in samples for ids in window_ids(trainer, it)])
    for name, module in encoder.named_modules():
        if isinstance(module, nn.LayerNorm):
            tensors |= {f"{name}.weight": module.weight, f"{name}.bias": module.bias}
        elif isinstance(module, nn.Linear) and module in moments:
            tensors |= {name + part: it for part, it in dense(module, *moments[module]).items()}
    save_file({name: it.contiguous() for name, it in tensors.items()}, path)


@torch.no_grad()
def write_outputs(path: Path, trainer: Trainer, lessons: list[Lesson]) -> None:
    """Each report's windows, and every seventh of their scores in full precision."""
    with path.open("w", encoding="utf-8") as file:
        for lesson in lessons:
            report, sentences = lesson.report, lesson.found["sentences"]
            ids = window_ids(trainer, lesson)
            scores = [trainer.mean.upper([trainer.mean.lower(it, 0)], 0)[0].flatten()[::7].tolist() for it in ids]
            row = {"title": report.get("title") or "", "text": report["text"], "sentences": sentences, "windows": ids}
            row["scores"] = [[round(score, 1) for score in some] for some in scores]
            print(json.dumps(row, ensure_ascii=False, separators=(",", ":")), file=file)
