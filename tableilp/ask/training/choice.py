"""Fits a `Linear` model by softmax over each choice's items, any of whose right ones will do."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from tableilp.arrays import Array, offsets
from tableilp.ask.linear import Features, Linear

Choice = tuple[Sequence[Features], Sequence[bool]]
MIN_USES = 8  # a rarer feature would only remember its questions


def fit_choices(choices: Sequence[Choice], ridge: float, faults: Container[str] = ()) -> Linear:
    """The weights of `faults` are held at 0 or below."""
    choices = [choice for choice in choices if any(choice[1])]
    items = [item for each, _ in choices for item in each]
    uses = Counter(name for item in items for name, value in item.items() if value)
    names = {n: i for i, n in enumerate(sorted(n for n in uses if uses[n] >= MIN_USES))}
    line, place, value = zip(
        *((i, names[n], x) for i, item in enumerate(items) for n, x in item.items() if n in names)
    )
    matrix = csr_array((np.array(value, "f8"), (line, place)), shape=(len(items), len(names)))
    right = np.concatenate([each for _, each in choices])
    sizes = [len(each) for each, _ in choices]
    starts = offsets(sizes)[:-1]

    def loss(weights: Array) -> tuple[float, Array]:
        scores = matrix @ weights
        raised = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes)) + 1e-30
        total, good = np.add.reduceat(raised, starts), np.add.reduceat(raised * right, starts)
        slope = raised / total.repeat(sizes) - raised * right / good.repeat(sizes)
        penalty = ridge * weights @ weights / 2
        return np.log(total / good).sum() + penalty, matrix.T @ slope + ridge * weights

    limits = [(None, 0.0 if name in faults else None) for name in names]
    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=limits).x
    return Linear(dict(zip(names, fitted.round(4).tolist())))
