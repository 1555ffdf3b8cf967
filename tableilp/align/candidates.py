"""Chooses each option's candidate paths: the best single rows, and the best chains."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tableilp.align import terms
from tableilp.align.chains import MAX_ROWS, Chain
from tableilp.align.evidence import Terms
from tableilp.align.links import Links, lay_out
from tableilp.align.matching.matcher import Judgement
from tableilp.align.measured import Measured, Phrases
from tableilp.align.terms import Measures, terms_at, weigh
from tableilp.arrays import Array, best

MIN_MATCH = 0.1
IMPOSSIBLE = -1e6
COMPLEMENTS = 3  # rows added for what the best row leaves uncovered
MERGES = 3
CHAIN_SLACK, NAMED_SLACK = 1.0, 4.0  # how far a chain may trail the best path


class Route(NamedTuple):
    """A path through the pool: each row with the cells by which it is entered and left."""

    steps: tuple[tuple[int, int, int], ...]
    is_record: bool
    """It joins whole values of plain tables."""
    joins: tuple[tuple[Terms, bool], ...] = ()
    """The terms of each, and whether it goes sideways."""
    idle: float = 0.0


class _Laid(NamedTuple):
    """Chains, one on each line, with their best ends."""

    links: Links
    entry: Array
    leave: Array
    named: Array
    is_record: Array
    covers: Array
    """What each chunk of the stem earns."""
    cost: Array
    """Of its joins and of the rows that they enter."""
    score: Array


class Side:
    """What the phrases of the stem or of one option earn, by row, cell and phrase."""

    def __init__(self, phrases: Phrases, weights: Mapping[str, float]) -> None:
        self.phrases, worth = phrases, phrases.worth
        gain = sum(phrases.kinds[kind] * weigh(worth[kind], weights) for kind in worth)
        aligned = phrases.strength >= MIN_MATCH
        self.gain = (gain + 1e-3 * phrases.strength) * aligned
        self.row_gain = self.gain.max(axis=1)
        self.cell_gain = np.where(aligned.any(axis=2), self.gain.sum(axis=2), IMPOSSIBLE)


class Candidates:
    def __init__(
        self, measured: Measured, judgement: Judgement | None, weights: Mapping[str, float]
    ) -> None:
        self.measured, self.pool = measured, measured.pool
        self.judgement, self.weights = judgement, weights
        self.stem = Side(measured.stem, weights)
        self.options = [Side(each, weights) for each in measured.options]
        self.header_gain = weigh(measured.header_terms, weights)
        self.wording_gain = weigh(measured.wording_terms, weights)
        self.stem_gain = np.maximum(self.stem.row_gain, self.wording_gain)
        self.lead_terms, self.end_terms = self._relevance_terms()
        self.end_gain = weigh(self.end_terms, weights)
        self.row_cost = weigh(measured.row_terms, weights)
        self.lead_gain = weigh(self.lead_terms, weights)
        self.single_scores = np.empty((len(self.options), len(self.pool.rows)))
        """What each row would score alone, for each option."""
        self.entry_cost = weigh(measured.entry_terms, weights)
        self.exit_cost = weigh(measured.exit_terms, weights)
        self.entry_rank = self.stem.cell_gain + self.entry_cost

    def _relevance_terms(self) -> tuple[Measures, Measures]:
        """What a row earns if it leads, and what it earns or pays for reaching the option."""
        pool, judgement = self.pool, self.judgement
        ends = {"end": np.ones((len(pool.rows), len(self.options)))}
        if not judgement:
            sound = terms.sound_sentences(pool, self.measured.row_terms)
            lead, names = self.measured.relevance, ("coverage-product", "telling-words")
            return lead, {f"end-{name}": lead[name].max(axis=1) * sound for name in names} | ends
        # Every sentence pays for straying, and the lead row is paid that back.
        stray = judgement.shortfall * ~pool.plain[:, None]
        lead = {"agreement": judgement.agreement, "stray-row": -stray}
        by_cell = {n: np.broadcast_to(m[:, None], pool.is_option.shape) for n, m in lead.items()}
        return by_cell, ends | {"stray-row": stray}

    def routes(self, option: int, chains: list[Chain], rows: int, chain_count: int) -> list[Route]:
        side = self.options[option]
        exit_rank = side.cell_gain + self.exit_cost[:, :, option] + self.header_gain.max(axis=2)
        exit_rank += self.lead_gain[:, :, option] * ~self.pool.plain[:, None]
        singles, top = self._singles(option, exit_rank, rows)
        if not chains:
            return singles
        laid = self._lay(option, exit_rank, chains)
        return singles + self._chains(option, laid, chain_count, top)

    def _ends(self, option: int, rows: Array, entry: Array, leave: Array) -> tuple[Array, Array]:
        """What paths earn at their ends, apart from the stem's coverage; and which join records."""
        side, first, last = self.options[option], rows[:, 0], rows[:, -1]
        possible = np.minimum(self.stem.cell_gain[first, entry], side.cell_gain[last, leave]) >= 0
        gain = self.entry_cost[first, entry] + self.exit_cost[last, leave, option]
        exact = self.measured.is_record_path(option, rows, entry, leave)
        lead = self.lead_gain[last, leave, option]
        lead = np.where(exact, self.weights.get("record-path", 0.0), lead)
        gain += side.row_gain[last].sum(axis=1) + lead + self.end_gain[last, option]
        return np.where(possible, gain, IMPOSSIBLE), exact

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
        ends, is_record = self._ends(option, rows[:, None], entry, leave)
        ends[entry == leave] = IMPOSSIBLE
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
        routes = [
            Route(((row, entry.item(row), leave.item(row)),), is_record.item(row))
            for row in dict.fromkeys(chosen)
        ]
        return routes, float(score.max())

    def _part_gains(self, option: int) -> list[Array]:
        """For each part of an option, by row: about what holding it would save."""
        matches = self.measured.options[option].strength.max(axis=1)
        saved = -self.weights.get(self.measured.unproved[option], 0.0)
        return [
            saved * matches[:, part].mean(axis=1, keepdims=True)
            for part in self.measured.parts[option]
        ]

    def _lay(self, option: int, exit_rank: Array, chains: list[Chain]) -> _Laid:
        """Scores each chain as if it were the whole graph, to choose by."""
        pool, weights, links = self.pool, self.weights, lay_out(self.measured, option, chains)
        row, place = links.row, links.place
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
        steps = weigh(links.terms, weights) + self.row_cost[row[:, 1::2], option]
        cost = (steps * links.real).sum(axis=1) + links.idle * weights.get("idle-text", 0.0)
        ends, is_record = self._ends(option, row, entry, leave)
        score = covers.sum(axis=1) + cost + self.row_cost[first, option] + ends
        score += named * pool.is_option[last, leave, option] * weights.get("named-path", 0.0)
        score[(entry == place[:, 0]) | (leave == place[:, -1])] = IMPOSSIBLE
        return _Laid(links, entry, leave, named, is_record, covers, cost, score)

    def _merges(self, option: int, laid: _Laid, top: float) -> list[int]:
        """Paths may merge: the lines of the pairs that do best together in one last row."""
        row, place, *_ = laid.links
        first, last, possible = row[:, 0], row[:, -1], laid.score > IMPOSSIBLE / 2
        meet = (last[:, None] == last) & (first[:, None] != first)
        one, other = np.nonzero(meet & (possible & laid.named)[:, None] & possible)
        added = np.maximum(laid.covers[other] - laid.covers[one], 0).sum(axis=1)
        unmatched = self.measured.unmatched[:, :, option]
        shut = unmatched[first].sum(axis=1) - unmatched[first, place[:, 0]] < 0.05
        shut &= (self.pool.is_option[last, laid.leave, option] > 0) & ~self.pool.plain[first]
        together = laid.score[one] + added + laid.cost[other]
        together += (shut[one] & shut[other]) * self.weights.get("closed-proof", 0.0)
        pairs = [
            [int(one[p]), int(other[p])]
            for p in best(together, 10 * MERGES)
            if added[p] > 0 and together[p] > top
        ]
        fitting = [pair for pair in pairs if len(set(row[pair].flat)) <= MAX_ROWS]
        return [line for pair in fitting[:MERGES] for line in pair]

    def _chains(self, option: int, laid: _Laid, count: int, top: float) -> list[Route]:
        named, score = laid.named, laid.score
        top = max(top, float(score.max()))
        near = score > np.maximum(top - np.where(named, NAMED_SLACK, CHAIN_SLACK), IMPOSSIBLE / 2)
        chosen = [line for line in best(score, len(score)).tolist() if near[line]][:count]
        chosen += self._merges(option, laid, top)
        return [_route(laid, line) for line in dict.fromkeys(chosen)]


def _route(laid: _Laid, line: int) -> Route:
    links, joins = laid.links, int(laid.links.real[line].sum())
    joined = links.place[line, : 2 * joins].tolist()
    places = [laid.entry.item(line), *joined, laid.leave.item(line)]
    rows = [links.row.item(line, 0), *links.row[line, 1 : 2 * joins : 2].tolist()]
    return Route(
        tuple(zip(rows, places[::2], places[1::2])),
        laid.is_record.item(line),
        tuple((terms_at(links.terms, line, j), links.sideways.item(line, j)) for j in range(joins)),
        links.idle.item(line),
    )


def _best_other(scores: Array, taken: Array) -> Array:
    """For each line, the place of the highest score other than the one taken."""
    return np.where(np.arange(scores.shape[1]) == taken[:, None], -np.inf, scores).argmax(axis=1)
