"""Turns an option's candidate routes into evidence: rows, edges, joins and paths, with terms."""

from functools import cache

import numpy as np

from tableilp.align.candidates import Candidates, Route, Side
from tableilp.align.claims import Claims
from tableilp.align.direction import Directions
from tableilp.align.evidence import (
    ANY,
    Cell,
    Edge,
    Evidence,
    Join,
    Path,
    Phrase,
    RowEvidence,
    TableEvidence,
)
from tableilp.align.following import Follower, Hop, Placed
from tableilp.align.query import Passage
from tableilp.align.terms import terms_at

MIN_GAIN = 0.02  # an edge worth less is left out of the program
MIN_LABEL_MATCH = 0.2
MATCHED = 0.85  # share of a cell


def _phrases(passage: Passage) -> list[Phrase]:
    return [
        Phrase(chunk.text, chunk.key, chunk.start, position, {}, chunk.asked)
        for position, chunk in enumerate(passage.chunks)
    ]


class Assembler:
    def __init__(self, candidates: Candidates, directions: Directions | None) -> None:
        self.candidates, self.measured = candidates, candidates.measured
        self.pool = pool = candidates.pool
        self.index, self.query = pool.reading.index, pool.reading.query
        self.rows, self.tables = pool.rows.tolist(), pool.table.tolist()
        self.claims = Claims(self.index, self.query)
        self.chunks = _phrases(self.query.stem)
        self._edge, self._edges = cache(self._edge), cache(self._edges)  # type: ignore[method-assign]
        self.follower = Follower(directions, self.query.stem) if directions else None

    def evidence(self, option: int, routes: list[Route]) -> Evidence:
        candidates, side = self.candidates, self.candidates.options[option]
        evidence = Evidence(self.chunks, _phrases(self.query.options[option]))
        chunks = enumerate(self.query.stem.chunks)
        evidence.names = [place for place, c in chunks if c.name and c.asking and not c.repeat]
        evidence.parts = self.measured.parts[option]
        evidence.part_terms = {self.measured.unproved[option]: 1.0}
        stem = self.query.stem.text
        evidence.premises = {
            range(*span): stem[slice(*span)].strip() for span in self.query.premises
        }
        if self.follower:
            may_repeat, tables = self.follower.may_repeat, self.tables
            routes = [r for r in routes if may_repeat([tables[row] for row, _, _ in r.steps])]
        used: dict[int, set[int]] = {}
        for route in routes:
            for row, entry, leave in route.steps:
                used.setdefault(row, set()).update((entry, leave))
        ends = {route.steps[-1][0] for route in routes}
        for row, places in sorted(used.items()):
            table = self.tables[row]
            unmatched = self.pool.present[row] & (self.pool.joint_share[row, :, option] < MATCHED)
            evidence.rows[self.rows[row]] = RowEvidence(
                table,
                terms_at(self.measured.row_terms, row, option),
                terms_at(candidates.end_terms, row, option) if row in ends else {},
                open_columns=None
                if self.pool.plain[row]
                else self.pool.column[row, unmatched].tolist(),
            )
            evidence.tables[table] = TableEvidence({}, int(self.pool.width[row]), frozenset())
            evidence.question_edges += self._edges(candidates.stem, row)
            evidence.question_edges += self._label_edges(row, places)
            if row in ends:
                evidence.option_edges += self._edges(side, row)
        joins: dict[tuple[int, ...], int] = {}
        for route in routes:
            links = [
                (a, out, b, into) for (a, _, out), (b, into, _) in zip(route.steps, route.steps[1:])
            ]
            for link, (terms, sideways) in zip(links, route.joins):
                if joins.setdefault(link, len(joins)) == len(evidence.joins):
                    cells = self._cell(*link[:2]), self._cell(*link[2:])
                    evidence.joins.append(Join(*cells, 1.0, terms, sideways))
            evidence.paths.append(self._path(option, route, tuple(joins[link] for link in links)))
        return evidence

    def _edge(self, side: Side, row: int, place: int, phrase: int) -> Edge:
        terms: dict[str, float] = {}
        for kind, worth in side.phrases.worth.items():
            if match := side.phrases.kinds[kind].item(row, place, phrase):
                terms |= {
                    n: match * value for n, each in worth.items() if (value := each.item(phrase))
                }
        return Edge(
            phrase,
            self.tables[row],
            self.rows[row],
            self.pool.column.item(row, place),
            "cell",
            side.phrases.strength.item(row, place, phrase),
            terms,
            side.phrases.kinds["whole"].item(row, place, phrase) > 0,
        )

    def _edges(self, side: Side, row: int) -> list[Edge]:
        """Each phrase's best edge into a row; the others could never be worth more."""
        places = side.gain[row].argmax(axis=0).tolist()
        phrases = (side.row_gain[row] >= MIN_GAIN).nonzero()[0].tolist()
        return [self._edge(side, row, places[phrase], phrase) for phrase in phrases]

    def _label_edges(self, row: int, used: set[int]) -> list[Edge]:
        candidates, edges = self.candidates, []
        table, number, stems = self.tables[row], self.rows[row], self.pool.reading.labels.stem
        for phrase in (candidates.wording_gain[row] >= MIN_GAIN).nonzero()[0].tolist():
            terms = terms_at(self.measured.wording_terms, row, phrase)
            if (weight := max(terms.values())) >= MIN_LABEL_MATCH:
                word = stems.item(self.measured.wording_label[row], phrase)
                edges.append(Edge(phrase, table, number, ANY, "wording", weight, terms, word=word))
        exact = {e.column for e in self._edges(candidates.stem, row) if e.exact}
        for place, phrase in np.argwhere(candidates.header_gain[row] >= MIN_GAIN).tolist():
            column = self.pool.column.item(row, place)
            if self.pool.present[row, place] and (place in used or column in exact):
                terms = terms_at(self.measured.header_terms, row, place, phrase)
                if (weight := max(terms.values())) >= MIN_LABEL_MATCH:
                    word = stems.item(self.measured.header_label[row, place], phrase)
                    edges.append(
                        Edge(phrase, table, number, column, "header", weight, terms, word=word)
                    )
        return edges

    def _cell(self, row: int, place: int) -> Cell:
        return self.rows[row], self.pool.column.item(row, place)

    def _path(self, option: int, route: Route, joins: tuple[int, ...]) -> Path:
        candidates, side = self.candidates, self.candidates.options[option]
        (first, entry, _), (last, _, leave) = route.steps[0], route.steps[-1]
        start = self._edge(
            candidates.stem, first, entry, int(candidates.stem.gain[first, entry].argmax())
        )
        end = self._edge(side, last, leave, int(side.gain[last, leave].argmax()))
        terms = terms_at(self.measured.entry_terms, first, entry)
        terms |= terms_at(self.measured.exit_terms, last, leave, option)
        anchor = self.query.stem.chunks[start.phrase]
        if start.exact and end.exact and (anchor.name or self.pool.plain[first]):
            terms["named-path"] = start.weight * end.weight
        if route.idle:
            terms["idle-text"] = route.idle
        wrong, skipped = 0, False
        if self.follower:
            wrong, skipped = self.follower.faults(self._hops(option, route), anchor)
        if wrong:
            terms["wrong-way" if start.exact and end.exact else "loosely-wrong-way"] = min(wrong, 2)
        if skipped:
            terms["skipped-relation"] = 1.0
        rows = [row for row, _, _ in route.steps]
        if route.is_record:
            # Embeddings can't tell one name or code from the next, and equal proofs should tie.
            lead = {"record-path": 1.0}
        else:
            lead = terms_at(candidates.lead_terms, last, leave, option)
            lead |= self.claims.terms(option, [self.rows[row] for row in rows])
        return Path(tuple(self.rows[row] for row in rows), joins, start, end, terms, lead)

    def _hops(self, option: int, route: Route) -> list[Hop]:
        sides = (
            (self.query.stem, self.candidates.stem),
            (self.query.options[option], self.candidates.options[option]),
        )
        return [
            Hop(
                self.tables[row],
                self.pool.column.item(row, entry),
                self.pool.column.item(row, leave),
                [
                    Placed(passage, passage.chunks[edge.phrase], edge.column)
                    for passage, side in sides
                    for edge in self._edges(side, row)
                    if edge.exact
                ],
            )
            for row, entry, leave in route.steps
        ]
