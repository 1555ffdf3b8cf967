"""From the options' scores to probabilities."""

from collections.abc import Sequence

import numpy as np

from tableilp.arrays import Array

NO_EVIDENCE_GAP = 2.0  # how far an option without evidence trails the weakest one with some


def filled(scores: Sequence[float | None]) -> Array:
    floor = min((score for score in scores if score is not None), default=0.0) - NO_EVIDENCE_GAP
    return np.array([floor if score is None else score for score in scores])


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()
