"""Checks that a path follows the relations of its rows as the question words them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tableilp.align.direction import Axis, Cue, Directions, expected_column, words_again
from tableilp.align.query import Chunk, Passage


class Placed(NamedTuple):
    """A phrase of the stem or the option that is the whole value of a cell."""

    passage: Passage
    phrase: Chunk
    column: int


class Hop(NamedTuple):
    """A row of a path, with the columns by which it is entered and left."""

    table: int
    entry: int
    exit: int
    placed: Sequence[Placed]


class Follower:
    def __init__(self, directions: Directions, stem: Passage) -> None:
        self.directions, self.stem = directions, stem
        self.cues = cache(directions.cues)

    def may_repeat(self, tables: Sequence[int]) -> bool:
        """A relation that is not transitive repeats only as often as the question words it."""
        schemas = self.directions.index.schemas
        stated = [r.name for table in tables for r in schemas[table].relations if not r.transitive]
        repeated = {name for name in stated if stated.count(name) > 1}
        return all(stated.count(name) <= self._times_worded(name) for name in repeated)

    def _times_worded(self, relation: str) -> int:
        keys = {f"={relation}", *self.directions.index.morphology.stems(relation)}
        return sum(any(key in keys for key, _ in cue.senses) for cue in self.cues(self.stem))

    def faults(self, hops: Sequence[Hop], anchor: Chunk) -> tuple[int, bool]:
        """How many terms stand on the wrong side, and whether a worded step is left out.

        `anchor` is the chunk that the path starts from. Its nearest cues go to the first hops.
        """
        spent: set[Cue] = set()
        wrong, followed = 0, []
        for step, hop in enumerate(hops):
            in_use = {hop.entry, hop.exit, *(each.column for each in hop.placed)}
            for axis in self.directions.axes(hop.table):
                both = in_use.issuperset(axis.columns)
                if (side := _side_of_anchor(axis, hop)) is not None:
                    direct = step == 0 and side == hop.entry
                    cues = self.cues(self.stem)
                    expected = expected_column(axis, cues, anchor, spent, direct, both)
                    wrong += expected not in (None, side)
                    followed += [axis] if expected is not None and axis.repeats else []
                for passage, phrase, column in hop.placed if both else ():
                    if column in axis.columns and phrase is not anchor:
                        cues = self.cues(passage)
                        expected = expected_column(axis, cues, phrase, set(), True, both)
                        wrong += expected not in (None, column)
        return wrong, any(words_again(axis, self.cues(self.stem), spent) for axis in followed)


def _side_of_anchor(axis: Axis, hop: Hop) -> int | None:
    """A row entered by a name and left by `manager_id` puts the anchor on the side of `id`."""
    one, other = axis.columns
    return hop.entry if hop.entry in axis.columns else {one: other, other: one}.get(hop.exit)
