"""How patterns, rules and instances are assessed."""

from collections.abc import Iterable
from math import exp, log, sqrt

from tableilp.grow.clauses import Footing

CERTAIN = 0.99
NARROWED = 0.65  # the most that a mention can show if its sentence may narrow it
# What a mention's grammar does to the odds of its pattern. Set from model-labelled textbook rows.
ODDS = {Footing.STATED: 1.4, Footing.ASIDE: 0.9, Footing.LOOSE: 0.6, Footing.SKETCHED: 0.3}


def precision(right: float, wrong: float, prior: float = 0.5, strength: float = 1.0) -> float:
    """The m-estimate: the prior counts as `strength` observations."""
    return (right + prior * strength) / (right + wrong + strength)


def shortfall(hits: int, tries: int, rate: float) -> float:
    """The hits missing at this rate, beyond half of the binomial's standard deviation."""
    return max(0, tries * rate - hits - sqrt(tries * rate * (1 - rate)) / 2)


def weighed(estimate: float, odds: float) -> float:
    return estimate * odds / (estimate * odds + 1 - estimate)


def on_footing(estimate: float, footing: Footing) -> float:
    """What one mention shows, given the precision of its pattern."""
    return weighed(estimate, ODDS[footing]) if footing in ODDS else min(estimate, NARROWED)


def naive_bayes(precisions: Iterable[float]) -> float:
    """Independent witnesses multiply their odds, from even odds."""
    evidence = sum(log(p / (1 - p)) for p in sorted(min(each, CERTAIN) for each in precisions))
    return 1 / (1 + exp(-evidence))
