"""The matcher's network. Written in what numpy and torch share, it serves answering and training.

It is given measures of likeness and never the words themselves, so it can hold no fact.
"""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

from tableilp.align.matching.comparison import Comparison
from tableilp.align.matching.words import PRESENT, RARITY, SALIENCE

MEMBERS = 3  # networks that are trained apart and averaged
WORD_UNITS, ROW_UNITS = 24, 32
_COMMON_WORD = 0.1  # what a word counts for, beside its rarity
_GAIN = 3.0  # word measures vary little, so their weights would be slow to learn


def shapes(example: Comparison) -> dict[str, tuple[int, int]]:
    stem, option, whole = (each.shape[-1] for each in example)
    return {
        "stem": (stem, WORD_UNITS),
        "option": (option, WORD_UNITS),
        "row": (4 * WORD_UNITS + whole, 1 + ROW_UNITS),
        "bias": (1, 1 + ROW_UNITS),
        "own_rows": (ROW_UNITS, ROW_UNITS),
        "all_rows": (ROW_UNITS, ROW_UNITS),
        "out": (ROW_UNITS, 1),
    }


def judge(xp: ModuleType, weights: Mapping[str, Any], comparison: Comparison) -> Any:
    """A score for each pair of an option and a row. `xp` is numpy or torch."""
    pooled = []
    for words, layer in ((comparison.stem, "stem"), (comparison.option, "option")):
        rarity = words[..., RARITY] + _COMMON_WORD * words[..., PRESENT]
        worth = (rarity * words[..., SALIENCE])[..., None]
        units = (words.reshape(-1, words.shape[-1]) @ (_GAIN * weights[layer])).clip(0)
        units = units.reshape(*words.shape[:-1], -1) * worth
        pooled += [xp.amax(units, -2), units.sum(-2) / (worth.sum(-2) + 0.01) ** 0.5]
    whole = (comparison.whole - weights["mean"]) / weights["spread"]
    row = xp.concatenate([*pooled, whole], -1) @ weights["row"] + weights["bias"]
    first, units = row[..., :1], row[..., 1:]
    # A row is judged again in the light of its option's best rows, and of every option's.
    odds = xp.exp(first - xp.amax(first, -2)[..., None])
    own = ((odds * units.clip(0)).sum(-2) / odds.sum(-2))[..., None, :]
    units = units + own @ weights["own_rows"] + own.mean(-3)[..., None, :, :] @ weights["all_rows"]
    return (first + units.clip(0) @ weights["out"])[..., 0]
