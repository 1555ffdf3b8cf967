"""Question types. Each pairs wordings with a way to draw one question from the rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from .data import Hop, Tables, column, follow, parse_path, row_mates, shuffled
from .names import look_alike


@dataclass(frozen=True)
class Draft:
    slots: dict[str, str]
    answer: str
    wrong: list[str]


@dataclass(frozen=True)
class Ask:
    """`draw` returns None when its random pick makes no fair question, and is then tried again."""

    category: str
    wordings: Sequence[str]
    draw: Callable[[Tables, Random], Draft | None]


def _draft(
    answer: str, candidates: Iterable[str], barred: Iterable[str] = (), /, **slots: str
) -> Draft | None:
    """Take the first three candidates that are not barred as the wrong options."""
    excluded = {answer, *barred, *slots.values()}
    wrong = [value for value in dict.fromkeys(candidates) if value not in excluded][:3]
    return Draft(slots, answer, wrong) if len(wrong) == 3 else None


def _starts(tables: Tables, path: Sequence[Hop]) -> list[str]:
    return column(tables, path[0].table, path[0].source)


def _near_misses(tables: Tables, rng: Random, path: Sequence[Hop], start: str) -> list[str]:
    """An answer for a look-alike name, then the answers for any other name."""
    starts = _starts(tables, path)
    twins = [value for value in starts if look_alike(value, start)]
    for_twins = shuffled(rng, follow(tables, path, twins))
    return for_twins[:1] + shuffled(rng, follow(tables, path, starts))


def chain(text: str, *wordings: str) -> Ask:
    """Follow a path from {x}. A path of one row is a lookup."""
    path = parse_path(text)
    back = [Hop(hop.table, hop.target, hop.source) for hop in reversed(path)]

    def draw(tables: Tables, rng: Random) -> Draft | None:
        # The answer is drawn first, from the same pool as the wrong options, so that how often a
        # value occurs says nothing.
        answer = rng.choice(follow(tables, path, _starts(tables, path)))
        start = rng.choice(follow(tables, back, [answer]))
        # In a chain no option may share a row with the name in the stem.
        mates = row_mates(tables, start) if len(path) > 1 else set()
        if answer in mates:
            return None
        barred = [*follow(tables, path, [start]), *mates]
        return _draft(answer, _near_misses(tables, rng, path, start), barred, x=start)

    return Ask("lookup" if len(path) == 1 else f"chain{len(path)}", wordings, draw)


def _contrast(category: str, path: list[Hop], rival: list[Hop], wordings: Sequence[str]) -> Ask:
    def draw(tables: Tables, rng: Random) -> Draft | None:
        start = rng.choice(_starts(tables, path))
        answers = follow(tables, path, [start])
        # A manager's manager is arguably right too, so it is never offered.
        barred = set(answers)
        while further := set(follow(tables, path, barred)) - barred:
            barred |= further
        lures = [value for value in follow(tables, rival, [start]) if value not in barred]
        if not answers or not lures:
            return None
        candidates = [rng.choice(lures), *_near_misses(tables, rng, path, start)]
        return _draft(rng.choice(answers), candidates, barred, x=start)

    return Ask(category, wordings, draw)


def relation(text: str, rival: str, *wordings: str) -> Ask:
    """Follow a path from {x}; the rival path leads to a wrong option of the same type."""
    return _contrast("relation", parse_path(text), parse_path(rival), wordings)


def direction(text: str, *wordings: str) -> Ask:
    """Follow a path from {x}; the same path backwards leads to a wrong option."""
    path = parse_path(text)
    back = [Hop(hop.table, hop.target, hop.source) for hop in reversed(path)]
    return _contrast("direction", path, back, wordings)


def _route_columns(text: str) -> tuple[str, str, str, str]:
    table, headers = text.split(": ")
    label, origin, end = headers.split(", ")
    return table, label, origin, end


def route(text: str, *wordings: str) -> Ask:
    """Given "table: label, from, to", ask for the label that goes from {x} to {y}."""
    table, label, origin, end = _route_columns(text)

    def draw(tables: Tables, rng: Random) -> Draft | None:
        rows = tables[table]
        row = rng.choice(rows)
        x, y = row[origin], row[end]
        right = [r[label] for r in rows if (r[origin], r[end]) == (x, y)]
        reverse = [r[label] for r in rows if (r[origin], r[end]) == (y, x)]
        partial = [r[label] for r in rows if r[origin] == x or r[end] == y]
        return _draft(row[label], reverse + shuffled(rng, partial), right, x=x, y=y)

    return Ask("direction", wordings, draw)


def route_ends(text: str, *wordings: str) -> Ask:
    """Given "table: label, from, to", ask about the label {x} with options like "A to B"."""
    table, label, origin, end = _route_columns(text)

    def draw(tables: Tables, rng: Random) -> Draft | None:
        row, other = rng.sample(tables[table], 2)
        a, b, c, d = row[origin], row[end], other[origin], other[end]
        if len({a, b, c, d}) != 3:
            return None
        # Two pairs, each both ways, so that the options alone favor none.
        wrong = [f"{b} to {a}", f"{c} to {d}", f"{d} to {c}"]
        return _draft(f"{a} to {b}", wrong, x=row[label])

    return Ask("direction", wordings, draw)


def _meet(category: str, text: str, paths: Sequence[list[Hop]], wordings: Sequence[str]) -> Ask:
    table, both, target = parse_path(text)[0]
    first, second = both.split(" + ")

    def draw(tables: Tables, rng: Random) -> Draft | None:
        rows = tables[table]
        slots = {}
        row = rng.choice(rows)
        for slot, header, path in zip("xy", (first, second), paths):
            value = row[header]
            starts = _starts(tables, path) if path else [value]
            starts = [start for start in starts if follow(tables, path, [start]) == [value]]
            if not starts:
                return None
            slots[slot] = rng.choice(starts)
        a, b = row[first], row[second]
        only_a = [r for r in rows if r[first] == a and r[second] != b]
        only_b = [r for r in rows if r[first] != a and r[second] == b]
        if not only_a or not only_b:
            return None
        # The options are the corners of a rectangle where there is one: either condition alone
        # leaves two of them.
        one, two = rng.choice(only_a), rng.choice(only_b)
        corner = [r for r in rows if (r[first], r[second]) == (two[first], one[second])]
        candidates = [r[target] for r in (one, two, *corner, *only_a, *only_b)]
        right = [r[target] for r in rows if (r[first], r[second]) == (a, b)]
        return _draft(row[target], candidates, right, **slots)

    return Ask(category, wordings, draw)


def conditions(text: str, *wordings: str) -> Ask:
    """Given "table: a + b > answer", ask for the row whose cells are {x} and {y}."""
    return _meet("conditions", text, [[], []], wordings)


def merge(first: str, second: str, text: str, *wordings: str) -> Ask:
    """Like `conditions`, but the two cells are reached by paths from {x} and {y}."""
    return _meet("merge", text, [parse_path(first), parse_path(second)], wordings)


def parallel(text: str, *wordings: str) -> Ask:
    """Ask what {x}, {y} and {z} share. Each wrong option fits one or two of them."""
    path = parse_path(text)

    def draw(tables: Tables, rng: Random) -> Draft | None:
        x, y, z = rng.sample(_starts(tables, path), 3)
        groups = [value for member in (x, y, z) for value in follow(tables, path, [member])]
        shared = [value for value in groups if groups.count(value) == 3]
        if len(shared) != 3:
            return None
        closest = sorted(shuffled(rng, groups), key=groups.count, reverse=True)
        return _draft(shared[0], closest, x=x, y=y, z=z)

    return Ask("parallel", wordings, draw)


def negation(text: str, *wordings: str) -> Ask:
    """Ask for the one option that the path from {x} does not reach."""
    path = parse_path(text)

    def draw(tables: Tables, rng: Random) -> Draft | None:
        start = rng.choice(_starts(tables, path))
        inside = follow(tables, path, [start])
        outside = [v for v in _near_misses(tables, rng, path, start) if v not in inside]
        return _draft(outside[0], shuffled(rng, inside), x=start) if outside else None

    return Ask("negation", wordings, draw)


def yesno(text: str, *wordings: str) -> Ask:
    """Given "table: name > flag", ask for the one option marked yes."""
    table, name, flag = parse_path(text)[0]

    def draw(tables: Tables, rng: Random) -> Draft | None:
        yes = [row[name] for row in tables[table] if row[flag].lower() == "yes"]
        no = [row[name] for row in tables[table] if row[flag].lower() == "no"]
        answer = rng.choice(yes)
        return _draft(answer, [v for v in no if look_alike(v, answer)] + shuffled(rng, no))

    return Ask("yesno", wordings, draw)


def _numeric(category: str, text: str, high: bool, wordings: Sequence[str]) -> Ask:
    table, name, number = parse_path(text)[0]

    def draw(tables: Tables, rng: Random) -> Draft | None:
        rows = sorted(rng.sample(tables[table], 4), key=lambda r: int(r[number]), reverse=high)
        low, top = sorted(int(row[number]) for row in rows[:2])
        if top - low < 2:
            return None
        # The limit lies strictly between two values, so "more than" has no borderline case.
        limit = str(rng.randrange(low + 1, top))
        slots = {"n": limit} if category == "threshold" else {}
        return _draft(rows[0][name], [row[name] for row in rows[1:]], **slots)

    return Ask(category, wordings, draw)


def largest(text: str, *wordings: str) -> Ask:
    return _numeric("superlative", text, True, wordings)


def smallest(text: str, *wordings: str) -> Ask:
    return _numeric("superlative", text, False, wordings)


def above(text: str, *wordings: str) -> Ask:
    return _numeric("threshold", text, True, wordings)


def below(text: str, *wordings: str) -> Ask:
    return _numeric("threshold", text, False, wordings)


def order(text: str, which: Literal["first", "next", "before"], *wordings: str) -> Ask:
    """Given "table: process, step, stage", ask for a stage of {x}, first or beside stage {y}."""
    table, headers = text.split(": ")
    process, step, stage = headers.split(", ")

    def draw(tables: Tables, rng: Random) -> Draft | None:
        x = rng.choice(column(tables, table, process))
        rows = sorted((r for r in tables[table] if r[process] == x), key=lambda r: int(r[step]))
        stages = [row[stage] for row in rows]
        if which == "first":
            return _draft(stages[0], shuffled(rng, stages), x=x)
        at = rng.randrange(1, len(stages) - 1)
        answer, reverse = stages[at + 1], stages[at - 1]
        if which == "before":
            answer, reverse = reverse, answer
        return _draft(answer, [reverse, *shuffled(rng, stages)], x=x, y=stages[at])

    return Ask("order", wordings, draw)
