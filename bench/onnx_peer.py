"""For `encoder.py`, in the peer's environment: writes the embedded weights as an ONNX model in int8.

Prints the windows of a pile, and the first one's scores in floats, against which both sides' rounding is measured.
"""

import json
import logging
import re
import sys
import warnings
from pathlib import Path

import onnx
import torch
from harness import ROOT
from labeller.encoder import Encoder
from labeller.lessons import load
from labeller.pieces import Vocabulary
from labeller.windows import windows
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

WEIGHTS = ROOT / "crates" / "crossread-encoder" / "data" / "labeller.safetensors"
#: As in crossread, attention and the heads stay in floats.
DENSE = re.compile(r"/(projections|attention_output|expand|contract)(_\d+)?/")


class OneWindow(Encoder):
    """Without the splitting and joining of windows, which would only cost the peer time."""

    def forward(self, ids: Tensor) -> Tensor:
        states = self.norm(self.pieces(ids))
        for layer in self.layers:
            states = layer.attention_norm(states + layer.attention_output(layer.attend(layer.projections(states))))
            states = layer.norm(states + layer.contract(functional.gelu(layer.expand(states))))
        return self.heads(states)


def in_floats(tensors: dict[str, Tensor]) -> OneWindow:
    """Undoes `labeller.export.write_weights`."""
    model = OneWindow(len(tensors["pieces"]))
    state = tensors | {"heads.weight": tensors["heads.weight"].T}
    for name in ["pieces", *dict(model.named_buffers())]:
        state[name] = tensors[name] * tensors[f"{name}.scale"][:, None]
    state["pieces.weight"] = state["pieces"]
    for name, module in model.layers.named_modules(prefix="layers"):
        if isinstance(module, nn.Linear):
            state[f"{name}.weight"] = (tensors[name] * tensors[f"{name}.scale"]).T * tensors[f"{name}.input_scale"]
    model.load_state_dict({name: state[name] for name in model.state_dict()})
    return model


def windows_of(pile: Path, tensors: dict[str, Tensor]) -> list[list[int]]:
    """Each line of an invented report stands for a sentence."""
    pieces = bytes(tensors["vocabulary.pieces"].tolist()).decode().split("\n")
    vocabulary = Vocabulary(list(zip(pieces, tensors["vocabulary.scores"].tolist(), strict=True)))
    gate, found = tensors["vocabulary.gate"].tolist(), []
    for report in load(pile):
        sentences = [{"span": line.span(), "needed": False} for line in re.finditer(".+", report["text"])]
        found += [window.ids for window in windows(report, sentences, vocabulary, gate)]
    return found


def write_model(path: Path, model: OneWindow, ids: Tensor) -> None:
    floats = path.with_name("floats.onnx")
    shapes = {"input_names": ["ids"], "dynamic_axes": {"ids": {0: "length"}}}
    torch.onnx.export(model, (ids,), floats, dynamo=False, opset_version=20, **shapes)
    nodes = [node.name for node in onnx.load(floats).graph.node if node.op_type == "Gemm" and DENSE.search(node.name)]
    # The quantiser first turns each Gemm into a MatMul, and renames it so.
    names = [f"{name}_MatMul" for name in nodes]
    # Seven bits, as in crossread: with eight, AVX2's pairwise sums saturate.
    quantize_dynamic(floats, path, nodes_to_quantize=names, per_channel=True, reduce_range=True)
    rounded = sum(node.op_type == "MatMulInteger" for node in onnx.load(path).graph.node)
    if rounded != 4 * len(model.layers):
        sys.exit(f"only {rounded} dense layers were quantised, so the comparison would be unfair")


@torch.no_grad()
def main() -> None:
    pile, path = map(Path, sys.argv[1:])
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore", DeprecationWarning)
    # The tracer warns of the unpacking into queries, keys and values, which are always three.
    warnings.filterwarnings("ignore", "Iterating over a tensor")
    tensors = load_file(WEIGHTS)
    model, found = in_floats(tensors), windows_of(pile, tensors)
    first = torch.tensor(found[0])
    scores = model(first).flatten().tolist()
    write_model(path, model, first)
    print(json.dumps({"windows": found, "first": scores}))


if __name__ == "__main__":
    main()
