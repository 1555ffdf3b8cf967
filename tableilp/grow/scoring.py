"""How patterns, rules and instances are assessed."""

from collections.abc import Iterable
from math import exp, log, sqrt

CERTAIN = 0.99


def precision(right: float, wrong: float, prior: float = 0.5, strength: float = 1.0) -> float:
    """The m-estimate: the prior counts as `strength` observations."""
    return (right + prior * strength) / (right + wrong + strength)


def shortfall(hits: int, tries: int, rate: float) -> float:
    """The hits missing at this rate, beyond half of the binomial's standard deviation."""
    return max(0, tries * rate - hits - sqrt(tries * rate * (1 - rate)) / 2)


def naive_bayes(precisions: Iterable[float]) -> float:
    """Independent witnesses multiply their odds, from even odds."""
    evidence = sum(log(p / (1 - p)) for p in sorted(min(each, CERTAIN) for each in precisions))
    return 1 / (1 + exp(-evidence))
