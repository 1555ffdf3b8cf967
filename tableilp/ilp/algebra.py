"""Linear constraints over binary variables, and the few primitives that families are made of.

Variables are numbers handed out by `Variables`. Every constraint has the one form
sum(coefficient * variable) <= bound, or = bound.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Constraint(NamedTuple):
    variables: Sequence[int]
    coefficients: Sequence[float]
    bound: float
    equal: bool = False

    def holds(self, active: set[int]) -> bool:
        total = sum(c for v, c in zip(self.variables, self.coefficients) if v in active)
        return total == self.bound if self.equal else total <= self.bound


def implies(condition: int, consequence: int) -> Constraint:
    return Constraint((condition, consequence), (1, -1), 0)


def needs_one(condition: int, choices: Sequence[int]) -> Constraint:
    return at_least(1, choices, when=condition)


def at_most(count: int, choices: Sequence[int], when: int | None = None) -> Constraint:
    """At most `count` of the choices; and none of them unless `when` holds."""
    if when is None:
        return Constraint(choices, [1] * len(choices), count)
    return Constraint([*choices, when], [1] * len(choices) + [-count], 0)


def at_least(count: int, choices: Sequence[int], when: int | None = None) -> Constraint:
    """At least `count` of the choices, if `when` holds."""
    if when is None:
        return Constraint(choices, [-1] * len(choices), -count)
    return Constraint([*choices, when], [-1] * len(choices) + [count], 0)


def weighs_at_least(total: int, choices: Sequence[tuple[int, int]], when: int) -> Constraint:
    """The active choices' weights reach `total`, if `when` holds."""
    variables, weights = [v for v, w in choices if w], [-w for _, w in choices if w]
    return Constraint([*variables, when], [*weights, total], 0)


def exactly_one(choices: Sequence[int], when: int | None = None) -> Constraint:
    """One of the choices; or, if `when` does not hold, none."""
    variables, coefficients, bound, _ = at_most(1, choices, when)
    return Constraint(variables, coefficients, bound, True)


def both_need_one(first: int, second: int, choices: Sequence[int]) -> Constraint:
    return Constraint([first, second, *choices], [1, 1] + [-1] * len(choices), 1)
