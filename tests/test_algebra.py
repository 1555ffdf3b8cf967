"""Each primitive against its truth table."""

from itertools import product

import pytest

from tableilp.ilp.algebra import (
    at_least,
    at_most,
    both_need_one,
    exactly_one,
    implies,
    needs_one,
    weighs_at_least,
)

SIZES = pytest.mark.parametrize("size", range(5))
COUNTS = pytest.mark.parametrize("count", range(4))


def assert_means(constraint, size, meaning):
    for bits in product((0, 1), repeat=size):
        active = {variable for variable, bit in enumerate(bits) if bit}
        assert constraint.holds(active) == bool(meaning(*bits)), bits


def test_implies():
    assert_means(implies(0, 1), 2, lambda condition, consequence: consequence or not condition)


@SIZES
def test_needs_one(size):
    constraint = needs_one(0, range(1, size + 1))
    assert_means(constraint, size + 1, lambda condition, *x: any(x) or not condition)


@SIZES
def test_both_need_one(size):
    constraint = both_need_one(0, 1, range(2, size + 2))
    assert_means(constraint, size + 2, lambda first, second, *x: any(x) or not (first and second))


@SIZES
@COUNTS
def test_at_most(count, size):
    assert_means(at_most(count, range(size)), size, lambda *x: sum(x) <= count)
    tied = at_most(count, range(1, size + 1), when=0)
    assert_means(tied, size + 1, lambda when, *x: sum(x) <= count if when else not any(x))


@SIZES
@COUNTS
def test_at_least(count, size):
    assert_means(at_least(count, range(size)), size, lambda *x: sum(x) >= count)
    tied = at_least(count, range(1, size + 1), when=0)
    assert_means(tied, size + 1, lambda when, *x: sum(x) >= count or not when)


def test_weighs_at_least():
    constraint = weighs_at_least(5, [(1, 2), (2, 3), (3, 0)], when=0)
    assert_means(constraint, 4, lambda when, two, three, _: (two and three) or not when)


@SIZES
def test_exactly_one(size):
    assert_means(exactly_one(range(size)), size, lambda *x: sum(x) == 1)
    tied = exactly_one(range(1, size + 1), when=0)
    assert_means(tied, size + 1, lambda when, *x: sum(x) == 1 if when else not any(x))
