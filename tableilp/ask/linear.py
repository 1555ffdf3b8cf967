"""A linear model that chooses among items with named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tableilp.arrays import Array
from tableilp.solvers.scores import softmax

Features = Mapping[str, float]


@dataclass(frozen=True)
class Linear:
    weights: dict[str, float] = field(default_factory=dict)

    def scores(self, items: Sequence[Features]) -> Array:
        weight = self.weights.get
        return np.array([sum(weight(n, 0.0) * x for n, x in item.items()) for item in items], "f8")

    def chances(self, items: Sequence[Features]) -> Array:
        return softmax(self.scores(items)) if items else np.zeros(0)

    def probability(self, item: Features) -> float:
        """The logistic model: a choice between the item and one with no features."""
        return float(self.chances([item, {}])[0])
