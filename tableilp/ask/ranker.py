"""Stage 2: scores candidates by cross-attention (Hao et al., ACL 2017) and by their measures.

The formulas use only what numpy and torch share, so answering and training run the same code.
Entity and relation vectors are projections of the frozen encoder's, and so exist for any table.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.candidates import Candidates

Tensor = Any
"""An array of either library."""
Weights = Mapping[str, Tensor]


def _softmax(xp: Any, logits: Tensor, mask: Tensor = 1.0) -> Tensor:
    """The logits here are bounded by tanh, so they need no shift."""
    raised = xp.exp(logits) * mask
    return raised / raised.sum(-1)[..., None]


def project(xp: Any, weights: Weights, vectors: Tensor, role: str) -> Tensor:
    return xp.tanh(vectors @ weights[role])


def cross_attention(
    xp: Any, weights: Weights, words: Tensor, mask: Tensor, aspects: Tensor, attend: bool = True
) -> Tensor:
    """Each aspect attends over the question's words, and the question weighs the aspects.

    `words` is questions x words x 384, and `aspects` questions x candidates x 4 x 384.
    """
    said = project(xp, weights, words, "word")
    roles = ("entity", "relation", "entity", "context")
    seen = xp.stack([project(xp, weights, aspects[:, :, i], r) for i, r in enumerate(roles)], 2)
    sharpness = 3.0 * attend
    match = xp.einsum("qcad,qwd->qcaw", seen, said)
    focus = xp.einsum("qcad,qwd->qcaw", seen @ weights["focus"], said)
    attention = _softmax(xp, sharpness * xp.tanh(focus), mask[:, None, None])
    gist = (said * mask[:, :, None]).sum(1) / mask.sum(1)[:, None]
    care = xp.einsum("qcad,qd->qca", seen, gist @ weights["care"]) + weights["aspect"]
    return ((attention * match).sum(-1) * _softmax(xp, sharpness * xp.tanh(care))).sum(-1)


def measured(xp: Any, weights: Weights, features: Tensor) -> Tensor:
    hidden = xp.tanh(features @ weights["hidden"] + weights["bias"])
    return hidden @ weights["output"] + features @ weights["direct"]


def rank(weights: Weights, candidates: Candidates) -> Array:
    scores = measured(np, weights, candidates.features)
    if "word" in weights and candidates.words is not None and candidates.aspects is not None:
        words, mask = candidates.words[None], np.ones((1, len(candidates.words)), dtype="f4")
        attend = bool(weights["attends"])
        scores += cross_attention(np, weights, words, mask, candidates.aspects[None], attend)[0]
    return scores
