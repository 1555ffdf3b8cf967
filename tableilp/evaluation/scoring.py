"""Accuracy, its uncertainty, and calibration."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from tableilp.solvers.result import Result

Z = 1.96
BINS = 10
PERMUTATIONS = 10_000


class Mark(NamedTuple):
    """What scoring keeps of a result. A tie among k that holds the key earns 1/k; an error, 0."""

    id: str
    stem: str
    answer: list[str]
    key: str | None
    credit: float
    confidence: float
    cited: list[str]
    """The ids of the rows in the chosen option's graph."""
    error: str | None

    @classmethod
    def of(cls, result: Result) -> "Mark":
        supports = [each.support for each in result.options if each.label in result.answer[:1]]
        return cls(
            result.id,
            result.question.stem,
            result.answer,
            result.question.key,
            result.credit or 0.0,
            result.confidence,
            [row.id for support in supports if support for row in support.rows],
            result.error,
        )


def accuracy(marks: Sequence[Mark]) -> float:
    return sum(mark.credit for mark in marks) / max(len(marks), 1)


def interval(marks: Sequence[Mark]) -> tuple[float, float]:
    """Wilson's 95% interval."""
    count, share = len(marks), accuracy(marks)
    centre = share + Z**2 / (2 * count)
    spread = Z * sqrt(max(share * (1 - share), 0) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def paired_p(one: Sequence[Mark], other: Sequence[Mark]) -> float:
    """Two-sided, by flipping the signs of the differences in credit at random."""
    gaps = np.array([a.credit - b.credit for a, b in zip(one, other, strict=True)])
    sizes, counts = np.unique(np.abs(gaps[gaps != 0]), return_counts=True)
    heads = np.random.default_rng(0).binomial(counts, 0.5, (PERMUTATIONS, len(counts)))
    as_large = np.abs((2 * heads - counts) @ sizes) >= abs(gaps.sum()) - 1e-9
    return float(as_large.sum() + 1) / (PERMUTATIONS + 1)


def calibration_error(marks: Sequence[Mark]) -> float:
    """Expected calibration error, over ten bins of equal width."""
    confidence = np.array([mark.confidence for mark in marks])
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    gaps = np.bincount(bins, confidence - [mark.credit for mark in marks])
    return float(np.abs(gaps).sum() / len(marks))


def accuracy_at(marks: Sequence[Mark], coverage: float) -> float:
    """On that share of the questions, the most confident first."""
    ranked = sorted(marks, key=lambda mark: -mark.confidence)
    return accuracy(ranked[: max(1, round(coverage * len(marks)))])
