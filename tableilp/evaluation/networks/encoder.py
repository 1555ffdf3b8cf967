"""Tunes the encoder, so that a question's words come near to those of the rows that answer it.

A small scorer compares the words' vectors, as in ColBERT (Khattab and Zaharia 2020), and a softmax
over a question's pairs of option and row should pick the key's. Only its word weights are kept.
"""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tableilp.align.encoder import DIMENSIONS, FILES, Encoder
from tableilp.align.matching.words import OPTION_WORDS, PRESENT, RARITY, STEM_WORDS, Traits
from tableilp.arrays import Array
from tableilp.evaluation.networks.readings import Reading
from tableilp.evaluation.networks.transformer import LINE, Transformer, laid_out
from tableilp.knowledge.passages import term
from tableilp.notices import track

EPOCHS, BATCH, RATE, SCORER_RATE, WARM_UP = 2, 16, 4e-4, 3e-3, 30
RETRIEVAL, SHARPNESS = 0.3, 20.0  # the share and the scale of the loss on whole sentences
_UNITS = 8


class _Text(NamedTuple):
    ids: Array
    mixture: Array
    """By piece: what it gives to the sentence's vector, and then to each word's."""
    rarity: Array


class _Side(NamedTuple):
    sentence: Tensor
    words: Tensor
    rarity: Tensor


def _preparer(encoder: Encoder, traits: Traits) -> Callable[[str], _Text]:
    @cache
    def prepare(text: str) -> _Text:
        ids, tokens, within = encoder.cutter.cut(text, LINE)
        known = traits.of([term(token.word, traits.index.morphology) for token in tokens])
        read = known[:, PRESENT] > 0
        mixture = np.vstack([np.ones(len(ids)), within[read]], dtype="f2")
        return _Text(ids, mixture[: len(ids)], known[read, RARITY][: len(ids) - 1])

    return prepare


def _embedded(transformer: Transformer, texts: Sequence[_Text], *wanted: Array) -> list[_Side]:
    """For each array of numbers of texts, their unit vectors."""
    starts, lines = laid_out([len(text.ids) for text in texts])
    mixture, rarity = np.zeros((lines * LINE, LINE), dtype="f4"), np.zeros(lines * LINE, dtype="f4")
    for text, start in zip(texts, starts):
        end, place = start + len(text.mixture), start % LINE
        mixture[start:end, place : place + len(text.ids)] = text.mixture
        rarity[start + 1 : end] = text.rarity
    states = transformer([text.ids for text in texts], starts, lines)
    vectors = (torch.tensor(mixture).view(lines, LINE, LINE) @ states).view(-1, DIMENSIONS)
    vectors = functional.pad(functional.normalize(vectors), (0, 0, 0, 1))
    sides, lengths = [], np.array([len(text.rarity) for text in texts])
    for numbers, most in zip(wanted, (STEM_WORDS, OPTION_WORDS, STEM_WORDS)):
        first, length = np.array(starts)[numbers][..., None], lengths[numbers][..., None]
        back = np.arange(np.clip(length.max(), 1, most))
        at = np.where(back < length, first + length - back, len(rarity))
        places = torch.tensor(np.concatenate([first, at], axis=-1))
        found = functional.embedding(places, vectors)
        weights = torch.tensor(np.append(rarity, np.float32(0))[at])
        sides.append(_Side(found[..., 0, :], found[..., 1:, :], weights))
    return sides


class _Scorer(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.salience = torch.nn.Parameter(torch.zeros(3, DIMENSIONS))
        self.by_word = torch.nn.ModuleList(torch.nn.Linear(4, _UNITS) for _ in range(3))
        self.direct = torch.nn.Parameter(torch.tensor([1, -0.2, 1, -0.2, 0.2, 0.2, 1.6, 0.8]))
        self.hidden = torch.nn.Linear(3 * _UNITS + len(self.direct), 3 * _UNITS)
        self.out = torch.nn.Parameter(torch.randn(3 * _UNITS) / 100)

    def forward(self, stem: _Side, options: _Side, rows: _Side) -> Tensor:
        """By question, option and row."""
        stem_row = torch.einsum("qid,qorjd->qorij", stem.words, rows.words)
        option_row = torch.einsum("qoid,qorjd->qorij", options.words, rows.words)
        stem_option = torch.einsum("qid,qojd->qoij", stem.words, options.words)[:, :, None]
        weights = [
            side.rarity * (3 * side.words @ direction).sigmoid()
            for side, direction in zip((stem, options, rows), self.salience)
        ]
        matches = (
            (stem_row.amax(-1), stem_option.amax(-1), weights[0][:, None, None]),
            (option_row.amax(-1), stem_option.amax(-2), weights[1][:, :, None]),
            (stem_row.amax(-2), option_row.amax(-2), weights[2]),
        )
        means, units = [], []
        for layer, (one, other, weight) in zip(self.by_word, matches):
            both = torch.stack([one, other.expand_as(one), one * other, one * one], -1)
            share = (weight / (weight.sum(-1, keepdim=True) + 0.05))[..., None]
            means.append((both[..., :2] * share).sum(-2))
            units.append((layer(3 * both).relu() * share).sum(-2))
        asked = stem.sentence[:, None, None], options.sentence[:, :, None]
        means += [(each * rows.sentence).sum(-1, keepdim=True) for each in asked]
        measures = torch.cat(means, -1)
        hidden = self.hidden(torch.cat([*units, 3 * measures], -1)).relu()
        return 5 * measures @ self.direct + hidden @ self.out


def _loss(scores: Tensor, right: Tensor) -> Tensor:
    scores, right = scores.flatten(1), right.flatten(1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()


def _retrieval_loss(sides: list[_Side], right: Tensor) -> Tensor:
    """The stem with the key should find its own rows among all of the batch."""
    (stem, options, rows), questions = sides, torch.arange(len(right))
    key = options.sentence[questions, right.any(-1).float().argmax(-1)]
    query = functional.normalize(stem.sentence + 0.7 * key)
    own = torch.eye(len(right), dtype=torch.bool)[..., None, None] & right
    return _loss(SHARPNESS * torch.einsum("qd,pord->qpor", query, rows.sentence), own)


def tune(
    encoder: Encoder, traits: Traits, practice: list[Reading], real: list[Reading]
) -> dict[str, Array]:
    """Real questions are met once only, so that the matcher can still learn from them."""
    torch.manual_seed(0)
    model, draw = encoder.folder / FILES[0], Random(0)
    transformer, scorer, prepare = Transformer(model), _Scorer(), _preparer(encoder, traits)
    lessons = []
    for epoch in range(EPOCHS):
        drawn = [each.drawn(draw if epoch else None) for each in practice]
        drawn += [each.drawn(None) for each in real if epoch == EPOCHS - 1]
        lessons += draw.sample(drawn, len(drawn))
    batches = [lessons[start : start + BATCH] for start in range(0, len(lessons), BATCH)]
    groups = [
        {"params": transformer.parameters()},
        {"params": scorer.parameters(), "lr": SCORER_RATE},
    ]
    optimiser = torch.optim.Adam(groups, RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1 - step / len(batches))
    )
    for batch in track(batches, "Tuning the encoder", len(batches)):
        *texts, right = (np.array(each) for each in zip(*batch))
        distinct = np.unique(np.concatenate([each.ravel() for each in texts]))
        numbers = map(distinct.searchsorted, texts)
        sides = _embedded(transformer, [*map(prepare, distinct.tolist())], *numbers)
        wanted = torch.tensor(right)
        optimiser.zero_grad()
        (_loss(scorer(*sides), wanted) + RETRIEVAL * _retrieval_loss(sides, wanted)).backward()
        torch.nn.utils.clip_grad_norm_(transformer.parameters(), 1)
        optimiser.step()
        schedule.step()
    return transformer.corrections() | {
        "model": np.array(sha256(model.read_bytes()).hexdigest()),
        "salience": 3 * scorer.salience.detach().numpy(),
    }
