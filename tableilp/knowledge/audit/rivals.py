"""Finds rows that agree in every cell but one, where they exclude each other."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from tableilp.knowledge import joins
from tableilp.knowledge.audit.claims import contradiction, relations_of
from tableilp.knowledge.audit.facts import Fact, combinations_of
from tableilp.knowledge.audit.findings import Finding
from tableilp.knowledge.audit.shelf import Stored
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.table import same_name
from tableilp.text.numbers import amount
from tableilp.text.stopwords import NEGATIONS
from tableilp.text.words import words

ROUNDING = 0.05  # by which two amounts may differ, and still be about the same
MAX_RIVALS = 40  # rows; more than that make a list, not rival answers
# A magnet has a north pole and a south pole, but a thing *is* only one of two opposites.
_EXCLUSIVE = frozenset({"is", "kind-of", "means", "located-in"})


def rival_rows(facts: list[Fact], lexicon: Lexicon) -> Iterator[Finding]:
    roles = cache(lambda source: _roles(source, lexicon))
    for position in range(len(facts[0].cells)):
        agreeing = defaultdict(list)
        for fact in facts:
            if fact.places[position] in roles(fact.source):
                for rest in combinations_of(fact.cells[:position] + fact.cells[position + 1 :]):
                    if any(rest):
                        agreeing[rest].append(fact)
        small = (group for group in agreeing.values() if 1 < len(group) <= MAX_RIVALS)
        for one, other in dict.fromkeys(pair for each in small for pair in combinations(each, 2)):
            ours, theirs = one.cells[position], other.cells[position]
            if not set(ours).isdisjoint(theirs):
                continue
            exclusive = roles(other.source)[other.places[position]]
            if any(_denies(a, b) or _denies(b, a) for a in ours for b in theirs):
                yield contradiction(other, "one row denies the other", one)
            elif exclusive and any(_opposed(a, b, lexicon) for a in ours for b in theirs):
                yield contradiction(other, "the rows say opposite things", one)
            elif _amounts_differ(one, other, position):
                yield contradiction(other, "the rows give different amounts", one)


def _roles(source: Stored, lexicon: Lexicon) -> dict[int, bool]:
    """The columns that say something about a row's subject, and whether opposites clash there."""
    schema = source.table.schema
    if source.in_lexicon:
        return {}
    content = [place for place, column in enumerate(schema.columns) if not column.filler]
    subjects = [place for place in content if schema.columns[place].key] or content[:1]
    roles = {place: True for place in content if place not in subjects}
    for left, name, right, *_ in relations_of(schema, lexicon):
        for place in roles.keys() & {left, right}:
            roles[place] &= place == right and name in _EXCLUSIVE
    return roles


def _denies(one: str, other: str) -> bool:
    if one in joins.NO and other in joins.YES:
        return True
    said = one.split()
    affirmed = [word for word in said if word not in NEGATIONS]
    return bool(other) and len(affirmed) == len(said) - 1 and affirmed == other.split()


def _opposed(one: str, other: str, lexicon: Lexicon) -> bool:
    """Whether two phrases differ in just one word, for its opposite."""
    ours, theirs = one.split(), other.split()
    differing = [(a, b) for a, b in zip(ours, theirs) if a != b]
    if len(ours) != len(theirs) or len(differing) != 1:
        return False
    return differing[0][1] in lexicon.opposites.get(differing[0][0], ())


def _amounts_differ(one: Fact, other: Fact, position: int) -> bool:
    ours, theirs = (words(" ".join(f.written(f.places[position])[:1])) for f in (one, other))
    if not ours or not theirs or ours[1:] != theirs[1:]:
        return False
    # Bare numbers may be ids, steps or years, of which one thing can have many.
    has_unit = ours[1:] or any("unit" in same_name(c.name).split() for c in one.schema.columns)
    a, b = amount(ours), amount(theirs)
    return bool(has_unit) and not math.isnan(a + b) and not math.isclose(a, b, rel_tol=ROUNDING)
