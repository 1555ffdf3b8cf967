"""Builds one option's integer program. Every solver file and every engine goes through here."""

from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np

from tableilp.align.evidence import Evidence
from tableilp.arrays import offsets
from tableilp.ilp.constraints import FAMILIES
from tableilp.ilp.engines import Matrix
from tableilp.ilp.objective import PRECISION, measured
from tableilp.ilp.settings import Limits
from tableilp.ilp.variables import Variables


class Program:
    def __init__(
        self,
        evidence: Evidence,
        families: Iterable[str],
        limits: Limits,
        weights: Mapping[str, float],
    ) -> None:
        self.evidence, self.weights = evidence, weights
        self.variables = x = Variables(evidence, limits)
        self.terms = dict(measured(x, weights))
        self.constraints = {name: list(FAMILIES[name](x)) for name in families}
        self.matrix = self._matrix()

    def _matrix(self) -> Matrix:
        weight = self.weights.get
        terms = [
            (variable, weight(name, 0.0) * value)
            for variable, each in self.terms.items()
            for name, value in each.items()
        ]
        owners, values = zip(*terms) if terms else ((), ())
        gains = np.zeros(len(self.variables.names))
        np.add.at(gains, list(owners), np.rint(np.array(values) * PRECISION))
        rows = list(chain.from_iterable(self.constraints.values()))
        variables, coefficients, bounds, equal = zip(*rows) if rows else ((), (), (), ())
        upper = np.array(bounds, dtype=float)
        return Matrix(
            gains,
            offsets([len(each) for each in variables]).astype(np.int32),
            np.fromiter(chain.from_iterable(variables), dtype=np.int32),
            np.fromiter(chain.from_iterable(coefficients), dtype=float),
            np.where(equal, upper, -np.inf),
            upper,
        )
