"""Whole rows for tables of three or more columns, each from one sentence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from tableilp.grow.bootstrap import (
    MIN_KNOWN_SHARE,
    MIN_PRECISION,
    MIN_SUPPORT,
    OWN_PRIOR,
    PHRASE_PRIOR,
    PRIOR_STRENGTH,
    REFERENCES,
)
from tableilp.grow.categories import Categories
from tableilp.grow.clauses import Footing
from tableilp.grow.frames import Frame, own_frame, reworded
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Category, Family
from tableilp.grow.proposals import Proposal
from tableilp.grow.rows import proposal
from tableilp.grow.scoring import naive_bayes, on_footing, precision, shortfall
from tableilp.grow.spans import Filling, Span, SpanIndex

Keys = tuple[str, ...]
Priors = dict[Frame, float | None]


class Statement(NamedTuple):
    cells: dict[int, str]
    footing: Footing
    source: str


class WideRows:
    def __init__(
        self,
        families: Sequence[Family],
        reading: Reading,
        listed: Mapping[Category, set[str]],
        coupled: bool,
    ) -> None:
        self.rows: list[Proposal] = []
        self.frames: dict[Family, dict[Frame, float]] = {}
        self.framed: dict[Family, set[str]] = {}
        """The sources that fill one of a table's frames."""
        if not (wide := [each for each in families if len(each.places) > 2]):
            return
        index, self._coupled = SpanIndex(reading), coupled
        priors = {family: _candidates(family, index) for family in wide}
        self._fillings = {frame: index.fillings(frame) for each in wide for frame in priors[each]}
        columns = [column for family in wide for column in family.columns.values()]
        self._categories = Categories(columns, _contexts(self._fillings), reading.is_term, listed)
        # Of two tables that take the same words, the one that knows more of them gets the row.
        best: dict[tuple[str, frozenset[str]], tuple[tuple[int, float], Proposal]] = {}
        for family in wide:
            for keys, row in self._grow(family, priors[family]):
                known = sum(key in each.seeds for key, each in zip(keys, family.columns.values()))
                rank, said = (known, row.confidence), (row.source, frozenset(keys))
                if said not in best or rank > best[said][0]:
                    best[said] = rank, row
        self.rows = [row for _, row in best.values()]

    def _grow(self, family: Family, priors: Priors) -> Iterator[tuple[Keys, Proposal]]:
        stated = {frame: found for frame in priors if (found := self._statements(frame))}
        trusted = _assess(family, stated, priors, {})
        self.frames[family] = estimates = _assess(family, stated, priors, trusted)
        self.framed[family] = {each.source for f in estimates for each in self._fillings[f]}
        typed = self._categories.all_typed(family.columns.values())
        witnesses = defaultdict(list)
        for frame, estimate in estimates.items():
            for keys, statement in stated[frame].items():
                if keys not in family.known_rows and keys not in family.rejected_rows:
                    footing = Footing.STATED if typed else statement.footing
                    witnesses[keys].append((on_footing(estimate, footing), statement))
        for keys, heard in witnesses.items():
            cells, _, source = max(heard, key=lambda each: each[0])[1]
            yield keys, proposal(family, cells, naive_bayes(each for each, _ in heard), source)

    def _statements(self, frame: Frame) -> dict[Keys, Statement]:
        found: dict[Keys, Statement] = {}
        for spans, footing, source in self._fillings[frame]:
            if not self._coupled or self._admitted(frame, spans):
                for keys, cells in _rows(spans):
                    if keys not in found or found[keys].footing == Footing.NARROWED:
                        found[keys] = Statement(cells, footing, source)
        return found

    def _admitted(self, frame: Frame, spans: dict[Category, Span]) -> bool:
        """Whether the cells pass their columns' checks. In a bare frame, most must be familiar."""
        admits, knows = self._categories.admits, self._categories.knows
        familiar = {column for column, span in spans.items() if knows(column, span.cell)}
        return (
            all(admits(column, item) for column, span in spans.items() for item in span.items)
            and all(column in familiar for column in spans if column.closed)
            and not (frame.is_bare and 2 * len(familiar) < len(spans))
        )


def _candidates(family: Family, index: SpanIndex) -> Priors:
    """The frames that state several known rows, which have no prior, and the table's own."""
    seen = index.frames_of(family)
    priors: Priors = {frame: None for frame, count in seen.items() if count >= MIN_SUPPORT}
    if own := own_frame(family):
        priors |= dict.fromkeys(reworded(own), PHRASE_PRIOR) | {own: OWN_PRIOR}
    return priors


def _contexts(fillings: Mapping[Frame, list[Filling]]) -> dict[str, Counter[str]]:
    """The places in frames that each name fills, from which the columns' checks are learned."""
    contexts: dict[str, Counter[str]] = defaultdict(Counter)
    for frame, found in fillings.items():
        for filling in found:
            for place, span in enumerate(filling.spans.values()):
                for item in span.items:
                    contexts[item.key][f"{place} in {frame.wordings}"] += 1
    return contexts


def _rows(spans: dict[Category, Span]) -> Iterator[tuple[Keys, dict[int, str]]]:
    """A list of subjects gives a row each. Any other stays whole, as reactants must."""
    columns = sorted(spans, key=lambda column: column.place)
    for subject in spans[columns[0]].items:
        cells = [subject, *(spans[column].cell for column in columns[1:])]
        keys = tuple(cell.key for cell in cells)
        if len(set(keys)) == len(keys):
            yield keys, {c.place: c.seeds.get(p.key, p.text) for c, p in zip(columns, cells)}


def _assess(
    family: Family,
    stated: dict[Frame, dict[Keys, Statement]],
    priors: Priors,
    trusted: Collection[Frame],
) -> dict[Frame, float]:
    """As for the patterns of pairs: a new row of a known subject counts against a frame only if
    the best attested frames give fewer of them. What other `trusted` frames state is known."""
    tallies = {}
    for frame, rows in stated.items():
        known = family.known_rows.union(*(stated[each] for each in trusted if each != frame))
        known -= family.rejected_rows
        subjects = {keys[0] for keys in known}
        tallies[frame] = len(known.intersection(rows)), sum(keys[0] in subjects for keys in rows)
    estimates = {}
    for frame, (right, tries) in tallies.items():
        wrong = len(family.rejected_rows.intersection(stated[frame]))
        peers = [tally for each, tally in tallies.items() if each != frame and tally[0]]
        best = sorted(peers, reverse=True)[:REFERENCES] or [(right, tries)]
        usual = precision(sum(hits for hits, _ in best), sum(b - a for a, b in best), prior=1)
        missed = shortfall(right, tries, usual) if right else 0
        if (prior := priors[frame]) is not None:
            estimates[frame] = precision(right, wrong + missed, prior, PRIOR_STRENGTH)
        elif right >= max(MIN_SUPPORT, MIN_KNOWN_SHARE * len(stated[frame])):
            estimates[frame] = precision(right, wrong + missed)
    return {frame: each for frame, each in estimates.items() if each >= MIN_PRECISION}
