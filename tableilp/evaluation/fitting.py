"""Fits the objective's weights to the graphs that the ILP has found so far.

An option scores as its best known graph, and a softmax across the options should pick the key.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import minimize

from tableilp.arrays import Array, offsets
from tableilp.ilp.support import Support
from tableilp.solvers.terms import TERMS

SOFTNESS = 0.1
PULL = 0.5  # towards the weights that training started from


@dataclass
class Example:
    key: int
    weight: float
    exception: bool = False
    graphs: list[set[tuple[float, ...]]] = field(default_factory=list)
    """For each option, the measures of every graph that has been its best."""

    def add(self, supports: Sequence[Support], names: Sequence[str]) -> None:
        self.graphs = self.graphs or [set() for _ in supports]
        for known, support in zip(self.graphs, supports):
            if support:
                measures = {term.name: term.measure for term in support.terms}
                known.add(tuple(measures.get(name, 0.0) for name in names))


class Graphs:
    """The examples that can teach something, as arrays."""

    def __init__(self, examples: Sequence[Example], exception_scale: float) -> None:
        self.examples = [
            each
            for each in examples
            if each.graphs[each.key] and (all(each.graphs) or not each.exception)
        ]
        options = [[sorted(known) for known in each.graphs if known] for each in self.examples]
        self.measures = np.array([g for each in options for known in each for g in known])
        self.graph_starts = offsets([len(known) for each in options for known in each])
        self.option_of_graph = np.arange(len(self.graph_starts) - 1).repeat(
            np.diff(self.graph_starts)
        )
        sizes = [len(each) for each in options]
        self.option_starts = offsets(sizes)[:-1]
        self.question = np.arange(len(sizes)).repeat(sizes)
        self.keys = self.option_starts + [sum(map(bool, e.graphs[: e.key])) for e in self.examples]
        self.weight = np.array([each.weight for each in self.examples])
        turns = [-exception_scale if each.exception else 1.0 for each in self.examples]
        self.turn = np.array(turns)[self.question]

    def loss(self, weights: Array) -> tuple[float, Array]:
        scores = self.measures @ weights
        best = np.maximum.reduceat(scores, self.graph_starts[:-1])
        # A soft maximum: under a hard one, the search stalls where an option's best graph changes.
        odds = np.exp((scores - best[self.option_of_graph]) / SOFTNESS)
        sums = np.add.reduceat(odds, self.graph_starts[:-1])
        logits = (best + SOFTNESS * np.log(sums)) * self.turn
        logits -= np.maximum.reduceat(logits, self.option_starts)[self.question]
        totals = np.add.reduceat(np.exp(logits), self.option_starts)
        errors = np.exp(logits) / totals[self.question]
        errors[self.keys] -= 1
        loss = self.weight @ (np.log(totals) - logits[self.keys])
        errors *= self.turn * self.weight[self.question] / sums
        return float(loss), (errors[self.option_of_graph] * odds) @ self.measures


def fit(
    examples: Sequence[Example],
    start: Mapping[str, float],
    prior: Mapping[str, float],
    exception_scale: float,
) -> dict[str, float]:
    """Weights for the terms of `prior`, in its order, which is that of the examples' measures."""
    graphs, centre = Graphs(examples, exception_scale), np.array(list(prior.values()), dtype=float)
    if not graphs.examples:
        return dict(start)

    def objective(weights: Array) -> tuple[float, Array]:
        loss, gradient = graphs.loss(weights)
        return loss + PULL * np.sum((weights - centre) ** 2) / 2, gradient + PULL * (
            weights - centre
        )

    bounds = [
        sorted((term.sign * term.least, term.sign * term.most)) if term.sign else (None, None)
        for term in map(TERMS.__getitem__, prior)
    ]
    first = np.array([start[name] for name in prior], dtype=float)
    found = minimize(objective, first, jac=True, method="L-BFGS-B", bounds=bounds)
    return {name: round(float(weight), 3) + 0.0 for name, weight in zip(prior, found.x)}
