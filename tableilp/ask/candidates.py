"""Measures each walk against the question, and keeps a shortlist for the ranker."""

import numpy as np

from tableilp.align.matching.matcher import Matcher
from tableilp.align.pool import Pool
from tableilp.align.reading import Reading
from tableilp.arrays import Array, best
from tableilp.ask.alignment import Alignment
from tableilp.ask.cells import NUMBER, Cells, unit
from tableilp.ask.contexts import Contexts, in_context
from tableilp.ask.echoes import echo_measures
from tableilp.ask.steps import step_measures
from tableilp.ask.understanding import Form, Understanding
from tableilp.ask.walks import Walks
from tableilp.ilp.support import CitedRow
from tableilp.text.negation import is_negative

SHORTLIST, ALONE = 56, 16
MAX_WORDS = 32  # of a longer question, attention reads the end


class Candidates:
    def __init__(
        self,
        reading: Reading,
        understanding: Understanding,
        cells: Cells,
        walks: Walks,
        matcher: Matcher | None,
    ) -> None:
        self.reading, self.understanding, self.cells = reading, understanding, cells
        index = reading.index
        used = np.concatenate([walks.joins[walks.joins >= 0], walks.answer])
        self.pool = Pool(reading, np.unique(index.cell_row[used]))
        rough = Alignment(self.pool, walks, understanding)
        promise = np.maximum(rough.covered, 0.5 * rough.idle_header) @ rough.weight
        promise += 0.3 * rough.overall @ understanding.entities - 0.15 * rough.own_share
        promise += 0.1 * (rough.own_header * rough.head).max(axis=1) - 0.03 * rough.hops
        promise -= 0.04 * rough.unnamed + 0.1 * cells.is_id[index.cell_column[walks.answer]]
        promise -= 0.08 * reading.unnamed[index.cell_column[walks.answer]]
        # A walk that meets another name's walk in one cell is needed, however little it covers.
        names = rough.whole * [chunk.name for chunk in reading.query.stem.chunks]
        cell = np.unique(walks.answer, return_inverse=True)[1]
        met = np.zeros_like(names)
        np.maximum.at(met, cell, names * (rough.hops < 2)[:, None])
        promise += 0.4 * (met[cell].sum(axis=1) > 1) * names.any(axis=1) * (rough.hops < 2)
        # Walks by joins are many, and must not crowd out every row that answers alone.
        alone = best(np.where(rough.hops, -np.inf, promise), ALONE)
        kept = np.union1d(best(promise, SHORTLIST), alone)
        self.walks = walks.take(kept[best(promise[kept], len(kept))])
        self.aligned = Alignment(self.pool, self.walks, understanding)
        self.column = index.cell_column[self.walks.answer]
        self.value = cells.value[self.walks.answer]
        self.aspects = self._aspects() if cells.vectors else None
        """By walk: the vectors of its answer's text, relation, type and row context."""
        self.words = self._words() if cells.vectors else None
        self.measures = self._coverage() | self._answer() | self._route()
        self.measures |= echo_measures(reading, understanding.wording, cells, self.walks.answer)
        self.measures |= self._meaning() | step_measures(self.pool, self.aligned, cells)
        self.contexts = Contexts({}, {})
        if matcher:
            self.contexts = in_context(
                matcher, reading, cells, self.walks.answer, self.aligned.head
            )
        self.measures |= self.contexts.by_walk

    @property
    def features(self) -> Array:
        size = len(self.value)
        return np.column_stack([np.broadcast_to(m, size) for m in self.measures.values()]).astype(
            "f4"
        )

    def cited(self, line: int) -> tuple[CitedRow, ...]:
        return tuple(map(self.cells.cite, dict.fromkeys(self.aligned.rows[line].tolist())))

    def _aspects(self) -> Array:
        cells = self.cells
        assert cells.vectors
        kinds = np.array([cells.type_vector(column) for column in self.column.tolist()])
        context = unit(cells.vectors.rows(self.aligned.rows).mean(axis=1))
        text, relation = cells.text_vectors(self.walks.answer), cells.relation_vectors(self.column)
        return np.stack([text, relation, kinds, context], axis=1)

    def _words(self) -> Array:
        assert self.cells.vectors
        said = self.reading.query.stem.tokens[-MAX_WORDS:]
        return np.array([self.cells.vectors.word(token.word) for token in said])

    def _coverage(self) -> dict[str, Array]:
        a, entities = self.aligned, self.understanding.entities
        cover = a.covered @ a.weight
        same_answer = self.value[:, None] == self.value
        together = (same_answer[:, :, None] * a.covered).max(axis=1)
        names = np.array([chunk.name for chunk in self.reading.query.stem.chunks]) * a.weight
        relevance = self.reading.bm25[0][a.rows].max(axis=1)
        sides = np.maximum(a.side.sum(axis=(1, 2)), 1)
        open_cells = a.side & ~self.pool.plain[a.at][:, :, None]
        return {
            "cover": cover,
            "cover-least": np.where(a.weight > 0.3 / len(a.weight), a.covered, 1).min(axis=1),
            "sides-whole": (a.side & (a.share > 0.99)).sum(axis=(1, 2)).clip(max=3) / 2,
            "width": np.log(self.pool.width[a.at[:, -1]]) / 2,
            "column-agrees": np.log(
                ((self.column[:, None] == self.column) * (cover >= cover[:, None] - 0.05)).sum(
                    axis=1
                )
            )
            / 3,
            "cover-gap": cover - cover.max(),
            "cover-together": together @ a.weight,
            "cover-with-answer": np.maximum(a.covered, a.own) @ a.weight,
            "cover-with-headers": np.maximum(a.covered, a.idle_header) @ a.weight,
            "cover-cells": a.overall @ a.weight,
            "cover-lexical": a.lexical @ a.weight,
            "cover-whole": a.whole @ a.weight,
            "cover-wording": a.wording @ a.weight,
            "cover-joins": a.join_header @ a.weight,
            "names-missed": (1 - a.lexical) @ names,
            "entity": a.overall @ entities,
            "entity-whole": a.whole @ entities,
            "entity-in-answer": a.own @ entities,
            "bm25": relevance / max(relevance.max(), 1e-6),
            "side-mean": (a.share * a.side).sum(axis=(1, 2)) / sides,
            "side-best": (a.share * a.side).max(axis=(1, 2)),
            "side-worst": np.where(open_cells, a.share, 1).min(axis=(1, 2)),
            "side-open": np.minimum(((1 - a.share) * open_cells).sum(axis=(1, 2)), 4) / 2,
        }

    def _answer(self) -> dict[str, Array]:
        a, cells, index = self.aligned, self.cells, self.reading.index
        answer, wording = self.walks.answer, self.understanding.wording
        # "Less than 1" is a number too, among others of its column.
        number = (cells.kind[answer] == NUMBER) | cells.is_coded[self.column] & ~cells.is_id[
            self.column
        ]
        others = np.maximum(a.join_header, a.side_header)
        return {
            "said": a.own_share,
            "said-least": a.own_share <= np.where(a.side, a.share, 1).min(axis=(1, 2)),
            "said-whole": a.own_share > 0.99,
            "said-only-here": np.maximum(a.own - a.overall, 0) @ a.weight,
            "column-given": (self._in_own_column() * (1 - a.lexical)).max(axis=1),
            "header": a.own_header @ a.weight,
            "header-only-here": np.maximum(a.own_header - others, 0).max(axis=1),
            "header-unnamed": self.reading.unnamed[self.column],
            "has-head": np.array(bool(wording.head)),
            "head-header": (a.own_header * a.head).max(axis=1),
            "first-head-header": a.own_header[:, wording.head[:1]].sum(axis=1),
            "head-other-header": (np.maximum(a.idle_header, others) * a.head).max(axis=1),
            "head-in-answer": (a.own * a.head).max(axis=1),
            "head-in-side": (a.overall * a.head).max(axis=1),
            "head-in-wording": (a.wording * a.head).max(axis=1),
            "type": self.understanding.types[cells.kind[answer]],
            "number": number,
            "offers-options": np.array(wording.wh == "or"),
            "why": np.array(wording.wh == "why"),
            "where": np.array(wording.wh == "where"),
            "how-many": np.array(wording.form == Form.COUNT),
            "length": np.log(cells.length[answer]) / 2,
            "variety": cells.variety[self.column],
            "subject": index.column_subject[self.column] & index.column_plain[self.column],
            "id": cells.is_id[self.column],
            "flag": cells.is_flag[self.column],
        }

    def _in_own_column(self) -> Array:
        """By walk and chunk: it is a value of the answer's column, so that column is not open."""
        pool = self.pool
        holds = np.zeros((len(self.reading.index.column_table), self.reading.chunks.stop))
        np.maximum.at(holds, pool.column, pool.whole[:, :, self.reading.chunks])
        return holds[self.column]

    def _route(self) -> dict[str, Array]:
        a, index, joins = self.aligned, self.reading.index, self.walks.joins
        real = joins[:, ::2] >= 0
        by_id = self.cells.is_id[index.cell_column[joins[:, ::2]]] & real
        turned = index.cell_column[joins[:, 1::2]] == index.cell_column[joins[:, ::2]]
        sides = map(self.cells.neighbours, self.walks.answer.tolist())
        negative = np.array([is_negative(before + after) for before, after, _ in sides])
        denied = np.array(bool(self.understanding.wording.denials))
        opposed = self.pool.has_opposite[a.at[:, -1]][:, self.reading.said[:, 0]].any(axis=1)
        return {
            "plain": index.column_plain[self.column],
            "joined": a.hops > 0,
            "joins": a.hops / 2,
            "joins-by-id": by_id.sum(axis=1) / 2,
            "joins-unnamed": a.unnamed,
            "joins-loose": (index.is_loose(joins[:, ::2], joins[:, 1::2]) & real).sum(axis=1),
            "joins-turning": (turned & real).sum(axis=1),
            "negation-differs": (negative != denied) & ~index.column_plain[self.column],
            "denial-unmet": denied & ~negative & ~opposed,
            "opposite": opposed & ~denied,
            "opposite-denied": opposed & denied,
        }

    def _meaning(self) -> dict[str, Array]:
        embeddings, vectors = self.reading.embeddings, self.reading.words.vectors
        if self.aspects is None or embeddings is None or vectors is None:
            return {}
        head = unit(
            (self.reading.words.member[:, self.reading.chunks] @ self.aligned.head) @ vectors
        )
        to_stem, to_head = self.aspects @ embeddings.stem, self.aspects @ head
        return {
            "row-meaning": to_stem[:, 3],
            "row-meaning-gap": to_stem[:, 3] - to_stem[:, 3].max(),
            "text-meaning": to_stem[:, 0],
            "relation-meaning": to_stem[:, 1],
            "head-text": to_head[:, 0],
            "head-relation": to_head[:, 1],
            "head-type": to_head[:, 2],
        }
