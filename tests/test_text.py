import math

import pytest

from tableilp.align.story import asking_span
from tableilp.text.negation import exception_marker
from tableilp.text.numbers import amount, bounds
from tableilp.text.words import Morphology, header_words, tokens, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H₂O at −5°C", ["h2o", "at", "-5", "degree", "c"]),
        ("Café’s crème isn’t", ["cafe", "'s", "creme", "not"]),
        ("cafe\u0301", ["cafe"]),
        ("ORD-1042 and 007", ["ord-1042", "and", "007"]),
        ("1,000.5kg, a 10-gram x-ray", ["1000.5", "kg", "a", "10", "gram", "x", "ray"]),
        ("type O+ or O-", ["type", "o+", "or", "o-"]),
        ("A(n) egg is a(n) f(n)", ["a", "egg", "is", "a", "f", "n"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected
    assert [token.word for token in tokens(text)] == expected


def test_headers_split_at_underscores_and_humps():
    assert header_words("reports_to") == header_words("reportsTo") == ["reports", "to"]


def test_keys_join_plurals_but_keep_names_apart():
    key = Morphology({"leaves": "leaf"}).key
    assert key(words("The green leaves")) == key(words("green leaf"))
    assert key(["berries"]) == key(["berry"])
    assert key(["zorbling"]) != key(["zorble"])


@pytest.mark.parametrize(
    ("stem", "marker"),
    [
        ("Which is NOT a metal?", "not"),
        ("Which trait is not inherited?", "not"),
        ("All of these conduct heat except", "except"),
        ("Which is least likely to float?", "least"),
        ("Which statement is false?", "false"),
        ("Which bird that cannot fly lays eggs?", None),
        ("Why does oil not mix with water?", None),
        ("What happens if a plant does not get light?", None),
        ("Which has the least mass?", None),
        ("Sam did not sleep. Which organ needs rest?", None),
    ],
)
def test_only_a_negated_main_clause_asks_for_the_odd_one_out(stem, marker):
    start, end = asking_span(stem)
    found = exception_marker(stem, [t for t in tokens(stem) if start <= t.start < end])
    assert (found and found.word) == marker


def test_amounts():
    assert amount(words("4.5 billion years")) == 4.5e9
    assert amount(["2024-02-01"]) > amount(["2023-12-31"])
    assert math.isnan(amount(["many"]))


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("more than 5", 6, 5),
        ("at least 5", 5, 4),
        ("no more than 5", 5, 6),
        ("is under 5", 4, 5),
        ("is 5 or less", 5, 6),
        ("between 2 and 5", 3, 6),
    ],
)
def test_bounds(text, inside, outside):
    bound, *_ = bounds(words(text), {"more": True, "less": False})
    assert bound.low <= inside <= bound.high
    assert not bound.low <= outside <= bound.high


@pytest.mark.parametrize(
    ("stem", "turned"),
    [("Which sign tells people not to swim?", False), ("Which tool is not to be heated?", True)],
)
def test_a_negated_infinitive_turns_nothing_round(stem, turned):
    assert bool(exception_marker(stem, tokens(stem))) == turned
