"""Fits the ensemble: logistic regression on the right option against each wrong one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from tableilp.arrays import Array
from tableilp.solvers.ensemble import FEATURES

STRENGTH = 0.03  # scikit-learn's C, on standardised features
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


def _temperature(cases: Sequence[Case], weights: Array) -> float:
    scores = [case.features @ weights for case in cases]

    def loss(factor: float) -> float:
        misfit = sum(logsumexp(factor * s) - factor * s[c.key] for s, c in zip(scores, cases))
        return float(misfit) + 2 * np.log(factor) ** 2  # a few questions should move it little

    return float(minimize_scalar(loss, bounds=(0.1, 5), method="bounded").x)


def fit_ensemble(cases: Sequence[Case], earlier: dict[str, float]) -> dict[str, float]:
    """Questions with a complete proof and those without share no feature, and are fitted apart."""
    weights = np.array([earlier.get(name, 0.0) for name in FEATURES])
    for columns in (_PROOF, ~_PROOF):
        if own := [case for case in cases if case.features[:, columns].any()]:
            weights[columns] = _regress(own, columns)
            if columns is _PROOF:  # whatever the examples say, a better proof never scores lower
                weights[columns] = np.maximum(weights[columns], 0.05)
            calibrating = own if columns is _PROOF else [case for case in own if case.real]
            weights[columns] *= _temperature(calibrating, weights * columns)
    return {name: round(float(weight), 4) for name, weight in zip(FEATURES, weights)}
