"""Every measure of a pool of rows that needs no weights."""

from functools import cached_property

from tableilp.align import terms
from tableilp.align.parts import parts_of
from tableilp.align.pool import Pool
from tableilp.align.records import ASKED, matches_in_records, names_in
from tableilp.align.terms import Measures
from tableilp.arrays import Array

STATED = 0.95  # share of a cell
HELD = 0.75  # share of an option


class Phrases:
    """The stem or one option, against the pool. Arrays are by row, cell and phrase."""

    def __init__(self, pool: Pool, phrases: slice, worth: dict[str, Measures]) -> None:
        self.worth = worth
        self.kinds = terms.match_kinds(pool, phrases)
        self.strength = self.kinds["overall"]
        self.exact = self.kinds["whole"].max(axis=2, initial=0) > 0

    def coverage(self, term: str) -> Array:
        return self.strength * self.worth["lexical"][term]

    def alone(self, term: str) -> Array:
        """By row: a term's measure if that row were the whole graph."""
        kind = next(kind for kind, worth in self.worth.items() if term in worth)
        return self.kinds[kind].max(axis=1) @ self.worth[kind][term]


class Measured:
    def __init__(self, pool: Pool) -> None:
        reading, index, plain = pool.reading, pool.reading.index, pool.plain[:, None]
        self.pool = pool
        self.stem = Phrases(pool, reading.chunks, terms.chunk_worth(reading))
        self.options = [
            Phrases(pool, pieces, terms.piece_worth(reading, option))
            for option, pieces in enumerate(reading.pieces)
        ]
        self.parts = list(map(parts_of, reading.query.options))
        self.unproved = [
            "unproved-value" if each.kinds["record"].any() else "unproved-part"
            for each in self.options
        ]
        """By option: the term that it pays for a part that no row holds."""
        self.header_label = index.column_label[pool.column]
        self.wording_label = index.table_label[pool.table]
        kind = terms.kind_words(pool)
        self.header_terms = terms.label_terms(reading, self.header_label, plain[:, :, None], kind)
        self.wording_terms = terms.label_terms(reading, self.wording_label, plain, kind)
        self.unmatched = terms.unmatched(pool)
        self.row_terms = terms.row_terms(pool, self.unmatched)
        self.entry_terms, self.exit_terms = terms.entry_terms(pool), terms.exit_terms(pool)
        self.relevance = terms.relevance(
            pool,
            self.unmatched,
            self.stem.coverage("question-focus"),
            [each.coverage("option-distinction") for each in self.options],
        )
        self._starts_record = plain & (self.stem.exact | (pool.stem_share[:, :, 0] >= STATED))
        """Cells of plain tables that the stem states in full, as a phrase or word by word."""
        self._ends_record = [
            each.exact & (bool(parts) | (each.alone("option-distinction") >= HELD)[:, None])
            for each, parts in zip(self.options, self.parts)
        ]
        """By option: cells that it names, in rows that hold all of it or one of its parts."""

    def is_record_path(self, option: int, rows: Array, entry: Array, leave: Array) -> Array:
        """For paths, a line of `rows` each: whether they join whole values of plain tables."""
        found = self._starts_record[rows[:, 0], entry]
        found &= self._ends_record[option][rows[:, -1], leave]
        if not found.any():
            return found
        # A common word that happens to be a cell does not make the question one about that record.
        named = self._names[rows[:, 0], entry]
        asked = self._matched[rows].max(axis=1) @ self.stem.worth["lexical"]["asking-coverage"]
        return found & (named | (asked >= ASKED))

    @cached_property
    def _names(self) -> Array:
        return names_in(self.pool)

    @cached_property
    def _matched(self) -> Array:
        return matches_in_records(self.pool)
