"""Chooses each option's candidate paths: the best single rows, and the best chains."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tableilp.align import terms
from tableilp.align.chains import MAX_ROWS, Chain
from tableilp.align.parts import parts_of
from tableilp.align.pool import Pool
from tableilp.align.terms import Measures, weigh
from tableilp.arrays import Array, best

MIN_MATCH = 0.1
STATED = 0.95  # share of a cell
IMPOSSIBLE = -1e6
COMPLEMENTS = 3  # rows added for what the best row leaves uncovered
MERGES = 3
CHAIN_SLACK, NAMED_SLACK = 1.0, 4.0  # how far a chain may trail the best path


class Route(NamedTuple):
    """A path through the pool: each row with the cells by which it is entered and left."""

    steps: tuple[tuple[int, int, int], ...]


class Side:
    """The stem or one option, against the pool. Arrays are by row, cell and phrase."""

    def __init__(
        self, pool: Pool, phrases: slice, worth: dict[str, Measures], weights: Mapping[str, float]
    ) -> None:
        self.worth = worth
        self.kinds = terms.match_kinds(pool, phrases)
        self.strength = self.kinds["overall"]
        gain = sum(self.kinds[kind] * weigh(worth[kind], weights) for kind in worth)
        self.gain = (gain + 1e-3 * self.strength) * (self.strength >= MIN_MATCH)
        self.exact = self.kinds["whole"].max(axis=2, initial=0) > 0
        self.row_gain = self.gain.max(axis=1)
        aligned = (self.strength >= MIN_MATCH).any(axis=2)
        self.cell_gain = np.where(aligned, self.gain.sum(axis=2), IMPOSSIBLE)

    def coverage(self, term: str) -> Array:
        return self.strength * self.worth["lexical"][term]

    def alone(self, term: str) -> Array:
        """By row: a term's measure if that row were the whole graph."""
        kind = next(kind for kind, worth in self.worth.items() if term in worth)
        return self.kinds[kind].max(axis=1) @ self.worth[kind][term]


class Candidates:
    def __init__(self, pool: Pool, weights: Mapping[str, float]) -> None:
        reading, index = pool.reading, pool.reading.index
        self.pool, self.weights = pool, weights
        self.stem = Side(pool, reading.chunks, terms.chunk_worth(reading), weights)
        self.options = [
            Side(pool, pieces, terms.piece_worth(reading, option), weights)
            for option, pieces in enumerate(reading.pieces)
        ]
        self.parts = list(map(parts_of, reading.query.options))
        plain = pool.plain[:, None]
        self.header_label = index.column_label[pool.column]
        self.wording_label = index.table_label[pool.table]
        kind = terms.kind_words(pool)
        self.header_terms = terms.label_terms(reading, self.header_label, plain[:, :, None], kind)
        self.wording_terms = terms.label_terms(reading, self.wording_label, plain, kind)
        self.header_gain = weigh(self.header_terms, weights)
        self.wording_gain = weigh(self.wording_terms, weights)
        self.stem_gain = np.maximum(self.stem.row_gain, self.wording_gain)
        self.unmatched = terms.unmatched(pool)
        self.row_terms = terms.row_terms(pool, self.unmatched)
        self.entry_terms, self.exit_terms = terms.entry_terms(pool), terms.exit_terms(pool)
        self.lead_terms = terms.relevance(
            pool,
            self.unmatched,
            self.stem.coverage("question-focus"),
            [side.coverage("option-distinction") for side in self.options],
        )
        self.sound = terms.sound_sentences(pool, self.row_terms)
        self.end_terms = terms.end_terms(self.lead_terms, self.sound)
        self.end_gain = weigh(self.end_terms, weights)
        self.row_cost = weigh(self.row_terms, weights)
        self.lead_gain = weigh(self.lead_terms, weights)
        self.single_scores = np.empty((len(self.options), len(pool.rows)))
        """What each row would score alone, for each option."""
        self.starts_record = plain & (self.stem.exact | (pool.stem_share[:, :, 0] >= STATED))
        """Cells of plain tables that the stem states in full, as a phrase or word by word."""
        self.entry_cost = weigh(self.entry_terms, weights)
        self.exit_cost = weigh(self.exit_terms, weights)
        self.entry_rank = self.stem.cell_gain + self.entry_cost

    def add_terms(self, lead: Measures, end: Measures) -> None:
        """Further measures by row and option, which were made from those above."""
        by_cell = {n: np.broadcast_to(m[:, None], self.lead_gain.shape) for n, m in lead.items()}
        end = {name: each * self.sound for name, each in end.items()}
        self.lead_terms |= by_cell
        self.end_terms |= end
        self.lead_gain = self.lead_gain + weigh(by_cell, self.weights)
        self.end_gain = self.end_gain + weigh(end, self.weights)

    def routes(self, option: int, chains: list[Chain], rows: int, chain_count: int) -> list[Route]:
        side = self.options[option]
        exit_rank = side.cell_gain + self.exit_cost[:, :, option] + self.header_gain.max(axis=2)
        exit_rank += self.lead_gain[:, :, option] * ~self.pool.plain[:, None]
        singles, top = self._singles(option, exit_rank, rows)
        return singles + (
            self._chains(option, exit_rank, chains, chain_count, top) if chains else []
        )

    def _ends(self, option: int, first: Array, entry: Array, last: Array, leave: Array) -> Array:
        """What paths earn at their two ends, apart from the stem's coverage."""
        side = self.options[option]
        possible = np.minimum(self.stem.cell_gain[first, entry], side.cell_gain[last, leave]) >= 0
        gain = self.entry_cost[first, entry] + self.exit_cost[last, leave, option]
        exact = self.starts_record[first, entry] & side.exact[last, leave]
        lead = self.lead_gain[last, leave, option]
        lead = np.where(exact, self.weights.get("record-path", 0.0), lead)
        gain += side.row_gain[last].sum(axis=1) + lead + self.end_gain[last, option]
        return np.where(possible, gain, IMPOSSIBLE)

    def _singles(self, option: int, exit_rank: Array, count: int) -> tuple[list[Route], float]:
        rows = np.arange(len(exit_rank))
        leave, entry = exit_rank.argmax(axis=1), self.entry_rank.argmax(axis=1)
        # Where one cell is best for both ends, it goes to the end that loses more without it.
        other_leave, other_entry = (
            _best_other(exit_rank, entry),
            _best_other(self.entry_rank, leave),
        )
        keep_exit = (
            exit_rank[rows, leave] + self.entry_rank[rows, other_entry]
            >= exit_rank[rows, other_leave] + self.entry_rank[rows, entry]
        )
        leave, entry = np.where(keep_exit, (leave, other_entry), (other_leave, entry))
        headers = np.maximum(self.header_gain[rows, entry], self.header_gain[rows, leave])
        covers = np.maximum(self.stem_gain, headers)
        ends = np.where(entry != leave, self._ends(option, rows, entry, rows, leave), IMPOSSIBLE)
        score = covers.sum(axis=1) + ends + self.row_cost[:, option]
        self.single_scores[option] = score
        possible = score > IMPOSSIBLE / 2
        chosen = [row for row in best(score, count).tolist() if possible[row]]
        if chosen:
            covers = np.hstack([covers, self.options[option].row_gain, *self._part_gains(option)])
            cost = self.row_cost[:, option] + self.end_gain[:, option]
            cost += self.entry_cost[rows, entry] + self.exit_cost[rows, leave, option]
            covered, cost[chosen[0]] = covers[chosen[0]], IMPOSSIBLE
            for _ in range(COMPLEMENTS):
                added = np.where(possible, np.maximum(covers - covered, 0).sum(axis=1) + cost, -1)
                if added[row := int(added.argmax())] <= 0:
                    break
                covered, cost[row] = np.maximum(covered, covers[row]), IMPOSSIBLE
                chosen.append(row)
        routes = [Route(((r, int(entry[r]), int(leave[r])),)) for r in dict.fromkeys(chosen)]
        return routes, float(score.max())

    def _part_gains(self, option: int) -> list[Array]:
        """For each part of an option, by row: about what holding it would save."""
        matches = self.options[option].strength.max(axis=1)
        saved = -self.weights.get("unproved-part", 0.0)
        return [saved * matches[:, part].mean(axis=1, keepdims=True) for part in self.parts[option]]

    def _chains(
        self, option: int, exit_rank: Array, chains: list[Chain], count: int, top: float
    ) -> list[Route]:
        pool, weights = self.pool, self.weights
        # Padding repeats the last join, which changes no maximum.
        longest = max(len(chain.cells) for chain in chains)
        cells = np.array([(c.cells + c.cells[-2:] * 2)[:longest] for c in chains])
        real = np.arange(longest) < np.array([len(chain.cells) for chain in chains])[:, None]
        row = pool.rows.searchsorted(pool.reading.index.cell_row[cells])
        place = cells - pool.cell[row, 0]
        first, last = row[:, 0], row[:, -1]
        entry = _best_other(self.entry_rank[first], place[:, 0])
        leave = _best_other(exit_rank[last], place[:, -1])
        covers = np.maximum.reduce(
            [
                np.maximum(self.stem_gain[row], self.header_gain[row, place]).max(axis=1),
                self.header_gain[first, entry],
                self.header_gain[last, leave],
            ]
        )
        named = np.array([chain.named for chain in chains])
        costs = self.row_cost[row, option] * (np.arange(longest) % 2) + weights.get("join", 0.0) / 2
        index = pool.reading.index
        unnamed = pool.reading.unnamed[index.cell_column[cells]].reshape(len(cells), -1, 2)
        costs[:, ::2] += unnamed.max(axis=2) * weights.get("unnamed-column", 0.0)
        costs[:, ::2] += index.is_loose(cells[:, ::2], cells[:, 1::2]) * weights.get(
            "loose-join", 0
        )
        costs -= self.unmatched[row, place, option] * weights.get("unmatched", 0.0)
        costs[[chain.ordered for chain in chains]] = weights.get("ordered-join", 0.0) / 2
        score = covers.sum(axis=1) + (costs * real).sum(axis=1) + self.row_cost[first, option]
        score += self._ends(option, first, entry, last, leave)
        score += named * pool.is_option[last, leave, option] * weights.get("named-path", 0.0)
        possible = (score > IMPOSSIBLE / 2) & (entry != place[:, 0]) & (leave != place[:, -1])
        ranked = [line for line in best(score, len(chains)).tolist() if possible[line]]
        top = max(top, float(score.max()))
        slack = np.where(named, NAMED_SLACK, CHAIN_SLACK)
        chosen = [line for line in ranked if score[line] > top - slack[line]][:count]
        # Paths may merge: add the pairs that do best together in one last row.
        one, other = np.nonzero(
            (last[:, None] == last)
            & (first[:, None] != first)
            & (possible & named)[:, None]
            & possible
        )
        added = np.maximum(covers[other] - covers[one], 0).sum(axis=1)
        together = score[one] + added + (costs * real).sum(axis=1)[other]
        left_open = (
            self.unmatched[first, :, option].sum(axis=1)
            - self.unmatched[first, place[:, 0], option]
        )
        shut = (
            (left_open < 0.05)
            & pool.is_option[last, leave, option].astype(bool)
            & ~pool.plain[first]
        )
        together += (shut[one] & shut[other]) * weights.get("closed-proof", 0.0)
        pairs = [
            (int(one[p]), int(other[p]))
            for p in best(together, 10 * MERGES)
            if added[p] > 0 and together[p] > top
        ]
        fitting = [pair for pair in pairs if len(set(row[list(pair)].flat)) <= MAX_ROWS]
        chosen += [line for pair in fitting[:MERGES] for line in pair]
        routes = []
        for line in dict.fromkeys(chosen):
            size = len(chains[line].cells)
            places = [int(entry[line]), *place[line, :size].tolist(), int(leave[line])]
            rows = [int(first[line]), *row[line, 1:size:2].tolist()]
            routes.append(Route(tuple(zip(rows, places[::2], places[1::2]))))
        return routes


def _best_other(scores: Array, taken: Array) -> Array:
    """For each line, the place of the highest score other than the one taken."""
    return np.where(np.arange(scores.shape[1]) == taken[:, None], -np.inf, scores).argmax(axis=1)
