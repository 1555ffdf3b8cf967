"""Trains the ranker with a margin loss, jointly with TransE over the tables' triples."""

from collections.abc import Sequence

import numpy as np
import torch

from tableilp.align.encoder import DIMENSIONS, SCALE
from tableilp.arrays import Array
from tableilp.ask.candidates import MAX_WORDS
from tableilp.ask.ranker import Tensor, Weights, cross_attention, measured, project
from tableilp.ask.training.examples import KEPT, Design, Example

WIDTH, HIDDEN = 24, 32
MARGIN, TRANSE_MARGIN, TRANSE_SHARE = 2.0, 1.0, 0.3
EPOCHS, BATCH = 10, 32
ATTENTION_DROPOUT = 0.5  # so that the measures learn to do without it, as on unknown words


def _padded(arrays: Sequence[Array], size: int) -> Tensor:
    padded = np.zeros((len(arrays), size, *arrays[0].shape[1:]), dtype=arrays[0].dtype)
    for line, array in zip(padded, arrays):
        line[: len(array)] = array
    return torch.from_numpy(padded)


def _transe(weights: Weights, facts: Tensor) -> Tensor:
    """head + relation should lie nearer to its own tail than to another fact's."""
    head, tail = (project(torch, weights, facts[:, i], "entity") for i in (0, 2))
    moved = head + project(torch, weights, facts[:, 1], "relation")
    near, far = ((moved - each).norm(dim=1) for each in (tail, tail.roll(1, 0)))
    return (TRANSE_MARGIN + near - far).relu().mean()


def _margin(scores: Tensor, right: Tensor, present: Tensor) -> Tensor:
    """A smooth hinge: the right answers should lead all the others by the margin."""
    scores = (scores + MARGIN * ~right).masked_fill(~present, -1e4)
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()


def train_ranker(examples: Sequence[Example], facts: Array, design: Design) -> dict[str, Array]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    size, embeds = examples[0].features.shape[1], design.embeddings and examples[0].words.size > 0
    shapes = {"hidden": (size, HIDDEN), "bias": (HIDDEN,), "output": (HIDDEN,), "direct": (size,)}
    weights = {name: 0.15 * torch.randn(shape) for name, shape in shapes.items()}
    features = _padded([each.features for each in examples], KEPT)
    right = _padded([each.right for each in examples], KEPT)
    present = _padded([np.ones(len(each.right), dtype=bool) for each in examples], KEPT)
    groups = [{"params": list(weights.values()), "lr": 0.015, "weight_decay": 0.03}]
    if embeds:
        # One starting projection for all roles keeps the encoder's own likenesses.
        start = 0.2 * torch.randn(DIMENSIONS, WIDTH)
        own = {role: start.clone() for role in ("word", "entity", "relation", "context")}
        own |= {"focus": torch.eye(WIDTH), "care": torch.eye(WIDTH), "aspect": torch.zeros(4)}
        groups.append({"params": list(own.values()), "lr": 0.002, "weight_decay": 0.3})
        weights |= own
        words = _padded([each.words for each in examples], MAX_WORDS)
        aspects = _padded([each.aspects for each in examples], KEPT)
        mask = _padded([np.ones(len(each.words), dtype="f4") for each in examples], MAX_WORDS)
    for weight in weights.values():
        weight.requires_grad_()
    optimiser = torch.optim.AdamW(groups)
    batches = [b for _ in range(EPOCHS) for b in torch.randperm(len(examples)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.02, len(batches))
    for batch in batches:
        scores, loss = measured(torch, weights, features[batch]), torch.zeros(())
        if embeds and torch.rand(()) > ATTENTION_DROPOUT:
            said, seen = words[batch] / SCALE, aspects[batch] / SCALE
            scores += cross_attention(torch, weights, said, mask[batch], seen, design.attention)
            if design.transe:
                drawn = torch.from_numpy(facts[torch.randint(len(facts), (4 * BATCH,)).numpy()])
                loss = TRANSE_SHARE * _transe(weights, drawn / SCALE)
        optimiser.zero_grad()
        (loss + _margin(scores, right[batch], present[batch])).backward()
        optimiser.step()
        schedule.step()
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    return arrays | {"attends": np.array(design.attention)}
