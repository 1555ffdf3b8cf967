"""Low-rank corrections (LoRA; Hu et al. 2022) that tune MiniLM to match questions with rows."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from tableilp.arrays import Array
from tableilp.knowledge.cache import Bundle, cached, code_digest

FILE = Path(__file__).with_name("tuning.npz")
_STEPS = 64  # the model keeps to seven bits, so that sums don't overflow on older processors


@cache
def salience() -> Array:
    """For a stem, an option and a row: the direction of the vectors of their telling words."""
    with np.load(FILE) as file:
        return np.array(file["salience"])


def tuned(model: bytes, sha256: str) -> bytes | None:
    """An ONNX model with its corrections, if it is the one that they were made for."""
    with np.load(FILE) as file:
        if sha256 != file["model"]:
            return None
        digest = code_digest(("align/tuning.*",))
        bundle = cached("model", [digest], lambda: Bundle({"onnx": _corrected(model, file)}, {}))
    return bundle.arrays["onnx"].tobytes()


def _corrected(content: bytes, corrections: Mapping[str, Array]) -> Array:
    from onnx import load_from_string
    from onnx.numpy_helper import from_array, to_array

    model = load_from_string(content)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    makers = {output: node for node in model.graph.node for output in node.output}
    for product in (node for node in model.graph.node if node.op_type == "MatMulInteger"):
        name = product.input[1].removesuffix("_quantized")
        steps, scale = tensors[product.input[1]], tensors[f"{name}_scale"]
        into, out = (corrections[f"{name}.{part}"].astype("f4") for part in ("in", "out"))
        matrix = to_array(steps) * to_array(scale) + into @ out
        size = np.abs(matrix).max(axis=0) / _STEPS
        steps.CopyFrom(from_array(np.rint(matrix / size).astype(np.int8), steps.name))
        scale.CopyFrom(from_array(size, scale.name))
        # Inputs are rounded on a fixed scale, not on their batch's: neighbours then move nothing.
        if (rounding := makers[product.input[0]]).op_type == "DynamicQuantizeLinear":
            low, high = corrections[f"{name}.range"]
            step = (high - low) / 255
            fixed = np.array(step, dtype="f4"), np.array(np.rint(-low / step), dtype=np.uint8)
            model.graph.initializer.extend(map(from_array, fixed, rounding.output[1:]))
            rounding.op_type = "QuantizeLinear"
            rounding.input.extend(rounding.output[1:])
            del rounding.output[1:]
    return np.frombuffer(model.SerializeToString(), dtype=np.uint8)
