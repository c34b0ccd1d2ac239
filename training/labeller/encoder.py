"""DeBERTa-v3, written out for a processor: windows lie end to end, so no work is spent on padding.

It departs from the base model in two ways, both for speed. Each layer's position tables are fixed at their first
values, and all distances beyond `REACH` count as `REACH`.
"""

import json
from functools import cache
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from . import heads

BASE = "cross-encoder/nli-deberta-v3-xsmall"
WIDTH, HEADS, INNER, LAYERS, EPSILON = 384, 6, 1536, 12, 1e-7
HEAD_WIDTH = WIDTH // HEADS
REACH = 64
#: The base model's row for the distance 0.
NO_DISTANCE = 256
DROPOUT = 0.1


def base_folder() -> Path:
    return Path(snapshot_download(BASE, allow_patterns=["model.safetensors", "tokenizer.json"]))


def base_pieces() -> list[tuple[str, float]]:
    entries = json.loads((base_folder() / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    # In 256ths, sums are exact, so that Rust breaks ties as Python does.
    return [(piece, round(score * 256) / 256) for piece, score in entries]


@cache
def distances() -> Tensor:
    places = torch.arange(512)
    return (places[:, None] - places[None, :]).clamp(-REACH, REACH) + REACH


def thinned(states: Tensor, noise: torch.Generator | None) -> Tensor:
    """Dropout, with a generator of its own, so that the order of threads does not matter."""
    if noise is None:
        return states
    return states * torch.rand(states.shape, generator=noise).ge_(DROPOUT).div_(1 - DROPOUT)


class Layer(nn.Module):
    position_queries: Tensor
    position_keys: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.projections = nn.Linear(WIDTH, 3 * WIDTH)
        self.attention_output = nn.Linear(WIDTH, WIDTH)
        self.attention_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.expand = nn.Linear(WIDTH, INNER)
        self.contract = nn.Linear(INNER, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.register_buffer("position_queries", torch.zeros(2 * REACH + 1, WIDTH))
        self.register_buffer("position_keys", torch.zeros(2 * REACH + 1, WIDTH))

    def forward(self, states: Tensor, lengths: list[int], noise: torch.Generator | None = None) -> Tensor:
        attended = torch.cat([self.attend(window) for window in self.projections(states).split(lengths)])
        states = self.attention_norm(states + thinned(self.attention_output(attended), noise))
        output: Tensor = self.norm(states + thinned(self.contract(functional.gelu(self.expand(states))), noise))
        return output

    def attend(self, projected: Tensor) -> Tensor:
        # Unlike `len`, this stays variable when the benchmark traces the model.
        length = projected.size(0)
        queries, keys, values = projected.view(length, 3, HEADS, HEAD_WIDTH).permute(1, 2, 0, 3).contiguous()
        scale = (3 * HEAD_WIDTH) ** -0.5
        position_queries, position_keys = (
            table.view(-1, HEADS, HEAD_WIDTH).permute(1, 2, 0) for table in (self.position_queries, self.position_keys)
        )
        rows = distances()[:length, :length].expand(HEADS, -1, -1)
        by_position = (queries @ position_keys).gather(2, rows) + (keys @ position_queries).transpose(1, 2).gather(
            1, rows
        )
        weights = torch.baddbmm(by_position, queries, keys.transpose(1, 2), beta=scale, alpha=scale).softmax(2)
        return (weights @ values).transpose(0, 1).reshape(length, WIDTH)


class Encoder(nn.Module):
    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.heads = nn.Linear(WIDTH, heads.WIDTH)

    def lower(self, ids: list[int], layers: int) -> Tensor:
        """One window's states after its first layers."""
        states: Tensor = self.norm(self.pieces(torch.tensor(ids)))
        for layer in list(self.layers)[:layers]:
            states = layer(states, [len(ids)])
        return states

    def upper(self, windows: list[Tensor], first_layer: int, noise: torch.Generator | None = None) -> list[Tensor]:
        """Each window's scores, from its states before a layer."""
        states, lengths = torch.cat(windows).float(), [len(window) for window in windows]
        for layer in list(self.layers)[first_layer:]:
            states = layer(states, lengths, noise)
        return list(self.heads(states).split(lengths))


def pretrained(kept: list[int]) -> Encoder:
    """The base model with some of its pieces, and heads that have learned nothing."""
    base = {name.removeprefix("deberta."): it for name, it in load_file(base_folder() / "model.safetensors").items()}
    encoder = Encoder(len(kept))
    state = encoder.state_dict() | {"pieces.weight": base["embeddings.word_embeddings.weight"][kept]}
    positions = base["encoder.rel_embeddings.weight"][NO_DISTANCE - REACH : NO_DISTANCE + REACH + 1]
    positions = functional.layer_norm(
        positions, [WIDTH], base["encoder.LayerNorm.weight"], base["encoder.LayerNorm.bias"], EPSILON
    )
    parts = {
        "projections": [f"attention.self.{it}_proj" for it in ("query", "key", "value")],
        "attention_output": ["attention.output.dense"],
        "attention_norm": ["attention.output.LayerNorm"],
        "expand": ["intermediate.dense"],
        "contract": ["output.dense"],
        "norm": ["output.LayerNorm"],
    }
    for tensor in ("weight", "bias"):
        state[f"norm.{tensor}"] = base[f"embeddings.LayerNorm.{tensor}"]
        for at in range(LAYERS):
            for ours, theirs in parts.items():
                joined = torch.cat([base[f"encoder.layer.{at}.{it}.{tensor}"] for it in theirs])
                state[f"layers.{at}.{ours}.{tensor}"] = joined
    for at in range(LAYERS):
        weight, bias = (state[f"layers.{at}.projections.{tensor}"] for tensor in ("weight", "bias"))
        queries, keys, _ = functional.linear(positions, weight, bias).split(WIDTH, 1)
        state |= {f"layers.{at}.position_queries": queries, f"layers.{at}.position_keys": keys}
    state["heads.weight"] *= 0.2
    encoder.load_state_dict(state)
    return encoder
