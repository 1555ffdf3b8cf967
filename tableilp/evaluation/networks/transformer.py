"""MiniLM in torch, from the weights of its ONNX file, with low-rank corrections to learn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn import functional

from tableilp.align.encoder import DIMENSIONS
from tableilp.arrays import Array

RANK, HEADS = 32, 12
# In full, the corrections fit the practice questions too well (Wortsman et al. 2022).
KEPT = 0.6
LINE = 64  # pieces; short texts share a line, so that little is padding
_PROJECTIONS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)
_SHORT = torch.bfloat16


class _Projection(torch.nn.Module):
    """Matrices that are applied to one input, side by side."""

    def __init__(self, matrices: dict[str, Tensor], biases: list[Tensor]) -> None:
        super().__init__()
        self.names = list(matrices)
        self.matrix = torch.hstack([*matrices.values()]).T.contiguous().to(_SHORT)
        self.bias = torch.hstack(biases).to(_SHORT)
        outputs, inputs = self.matrix.shape
        self.into = torch.nn.Parameter(torch.randn(inputs, RANK) / inputs**0.5)
        self.out = torch.nn.Parameter(torch.zeros(RANK, outputs))
        self.range = torch.zeros(2)
        """A running mean of the least and the greatest input of a batch."""

    def forward(self, states: Tensor) -> Tensor:
        self.range.lerp_(torch.stack(states.detach().aminmax()).float(), 0.05)
        plain = functional.linear(states, self.matrix, self.bias)
        return plain.addmm_(states @ self.into.to(_SHORT), self.out.to(_SHORT))


class Transformer(torch.nn.Module):
    def __init__(self, model: Path) -> None:
        super().__init__()
        graph = onnx.load(model).graph
        self._held = {
            e.name: torch.tensor(onnx.numpy_helper.to_array(e)) for e in graph.initializer
        }
        # The file numbers its matrices in the order of their use.
        products = (node.input[1] for node in graph.node if node.op_type == "MatMulInteger")
        names = iter(sorted(name.removesuffix("_quantized") for name in products))
        layers = sum(name.endswith("intermediate.dense.bias") for name in self._held)
        self.layers = torch.nn.ModuleList(
            torch.nn.ModuleList(
                _Projection(
                    {name: self._restored(name) for _, name in zip(parts, names)},
                    [self._held[f"encoder.layer.{layer}.{part}.bias"] for part in parts],
                )
                for parts in _PROJECTIONS
            )
            for layer in range(layers)
        )
        kinds = ("word", "position", "token_type")
        self._tables = [self._restored(f"embeddings.{kind}_embeddings.weight") for kind in kinds]

    def _restored(self, name: str) -> Tensor:
        steps, zero, scale = (
            self._held[f"{name}_{e}"] for e in ("quantized", "zero_point", "scale")
        )
        return (steps.float() - zero) * scale

    def _normed(self, states: Tensor, name: str) -> Tensor:
        gain, bias = (self._held[f"{name}.LayerNorm.{e}"].to(_SHORT) for e in ("weight", "bias"))
        return functional.layer_norm(states, (DIMENSIONS,), gain, bias, 1e-12)

    def forward(self, texts: Sequence[Array], starts: Sequence[int], lines: int) -> Tensor:
        """By line and place: the states of the texts' pieces, each text laid at its start."""
        pieces, places, owners = np.zeros((3, lines * LINE), dtype=int)
        for number, (ids, start) in enumerate(zip(texts, starts), 1):
            span = slice(start, start + len(ids))
            pieces[span], places[span], owners[span] = ids, range(len(ids)), number
        owner = torch.tensor(owners).view(lines, 1, LINE, 1)
        apart = (owner != owner.mT).to(_SHORT) * -1e4
        by_piece, by_place, by_type = self._tables
        states = (by_piece[pieces] + by_place[places] + by_type[0]).to(_SHORT)
        states = self._normed(states, "embeddings")
        for layer, (attend, mix, widen, narrow) in enumerate(self.layers):
            heads = attend(states).view(lines, LINE, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            query, key, value = heads.unbind()
            # Spelled out, as torch's fused attention is far slower to differentiate on a CPU.
            attention = ((query * key.shape[-1] ** -0.5) @ key.mT + apart).softmax(-1)
            seen = (attention @ value).transpose(1, 2).reshape(states.shape)
            states = self._normed(states + mix(seen), f"encoder.layer.{layer}.attention.output")
            states = states + narrow(functional.gelu(widen(states)))
            states = self._normed(states, f"encoder.layer.{layer}.output")
        return states.view(lines, LINE, -1).float()

    def corrections(self) -> dict[str, Array]:
        found: dict[str, Tensor] = {}
        for each in (module for module in self.modules() if isinstance(module, _Projection)):
            for name, out in zip(each.names, each.out.chunk(len(each.names), 1)):
                found |= {
                    f"{name}.in": each.into,
                    f"{name}.out": KEPT * out,
                    f"{name}.range": each.range,
                }
        return {name: each.detach().numpy().astype("f2") for name, each in found.items()}


def laid_out(lengths: Sequence[int]) -> tuple[list[int], int]:
    """Where each text starts, and how many lines they take."""
    starts, filled = [0] * len(lengths), np.zeros(len(lengths), dtype=int)
    for text in sorted(range(len(lengths)), key=lambda text: -lengths[text]):
        line = int((filled + lengths[text] <= LINE).argmax())
        starts[text] = line * LINE + int(filled[line])
        filled[line] += lengths[text]
    # Few distinct sizes, so that the matrix library can reuse its plans.
    return starts, -(-int(np.count_nonzero(filled)) // 4) * 4
