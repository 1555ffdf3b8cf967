"""Fits the ensemble: logistic regression on the right option against each wrong one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from tableilp.arrays import Array
from tableilp.solvers.ensemble import CUES, FEATURES, cues

STRENGTH = 0.03  # scikit-learn's C, on standardised features
CAUTION = np.array([2.0] + [10.0] * len(CUES))  # a few questions should move confidence little
MIN_SPREAD = 0.1
_PROOF = np.array([name.startswith("proof-") for name in FEATURES])


class Case(NamedTuple):
    features: Array
    key: int
    weight: float
    real: bool
    """An exam question as it was set. Confidence is calibrated on these."""


def _regress(cases: Sequence[Case], columns: Array) -> Array:
    gaps = np.vstack([np.delete(c.features[c.key] - c.features, c.key, axis=0) for c in cases])
    weights = np.concatenate([[case.weight] * (len(case.features) - 1) for case in cases])
    gaps = gaps[:, columns]
    scale = np.maximum(np.sqrt((gaps**2).mean(axis=0)), 1e-3)
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=1000)
    model.fit(
        np.vstack([gaps, -gaps]) / scale, [1] * len(gaps) + [0] * len(gaps), np.tile(weights, 2)
    )
    return model.coef_[0] / scale


def _calibrate(cases: Sequence[Case], weights: Array) -> tuple[float, Array]:
    """A factor for all the weights, and a weight for each cue."""
    scores = np.full((len(cases), max(len(case.features) for case in cases)), np.nan)
    for line, case in zip(scores, cases):
        line[: len(case.features)] = case.features @ weights
    found = np.array([cues(case.features, case.features @ weights) for case in cases])
    centre, spread = found.mean(axis=0), np.maximum(found.std(axis=0), MIN_SPREAD)
    standard = np.column_stack([np.ones(len(cases)), (found - centre) / spread])
    keys = np.arange(len(cases)), [case.key for case in cases]

    def loss(fitted: Array) -> float:
        scaled = np.nan_to_num(scores * np.exp(standard @ fitted)[:, None], nan=-np.inf)
        misfit = (logsumexp(scaled, axis=1) - scaled[keys]).sum()
        return float(misfit + CAUTION @ fitted**2)

    level, *fitted = minimize(loss, np.zeros(len(CAUTION)), bounds=[(-2, 2)] * len(CAUTION)).x
    slopes = fitted / spread
    return float(np.exp(level - slopes @ centre)), slopes


def fit_ensemble(cases: Sequence[Case], earlier: dict[str, float]) -> dict[str, float]:
    """Questions with a complete proof and those without share no feature, and are fitted apart."""
    weights = np.array([earlier.get(name, 0.0) for name in FEATURES])
    slopes = np.array([earlier.get(name, 0.0) for name in CUES])
    if proved := [case for case in cases if case.features[:, _PROOF].any()]:
        # Whatever the examples say, a better proof never scores lower.
        weights[_PROOF] = np.maximum(_regress(proved, _PROOF), 0.05)
        weights[_PROOF] *= _calibrate(proved, weights)[0]
    if others := [case for case in cases if case.features[:, ~_PROOF].any()]:
        weights[~_PROOF] = _regress(others, ~_PROOF)
        factor, slopes = _calibrate([case for case in others if case.real] or others, weights)
        weights[~_PROOF] *= factor
    named = zip((*FEATURES, *CUES), (*weights, *slopes))
    return {name: round(float(weight), 4) for name, weight in named}
