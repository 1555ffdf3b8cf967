"""The paper's alignment: single tokens, whole options, and entailment between short texts."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from tableilp.align.evidence import ANY, Edge, Evidence, Join, Phrase, RowEvidence, TableEvidence
from tableilp.align.published_relations import RelationMatcher
from tableilp.align.published_selection import Selector
from tableilp.align.query import MAX_CHUNKS, Chunk, Passage
from tableilp.align.reading import Reading
from tableilp.align.settings import Search
from tableilp.align.similarity import QuestionWords, best_match
from tableilp.arrays import Array, Ragged, offsets
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import STOPWORDS
from tableilp.text.words import keywords

DISCOUNT = 0.1  # taken off every entailment score
TOKEN_EDGE, OPTION_EDGE, PIECE_EDGE, JOIN_EDGE, FITS = 0.1, 0.2, 0.4, 0.6, 0.6
_SPLITTERS = (" to ", " and ", " & ", " for ")
_TOO_GENERAL = (["object"], ["measure"], ["part"])


class Site(NamedTuple):
    """A cell or header, as the word numbers of each alternative."""

    table: int
    row: int
    column: int
    on: Literal["cell", "header"]
    alternatives: list[list[int]]


def _keyword_chunks(passage: Passage) -> list[Chunk]:
    return [
        Chunk(passage.text[start:end], start, end, place, place, [word], word)
        for place, (word, start, end) in enumerate(passage.tokens)
        if word not in STOPWORDS and word[0].isalpha()
    ][-MAX_CHUNKS:]


def _pieces(option: Passage, split: bool) -> list[Chunk]:
    said = keywords([token.word for token in option.tokens])
    whole = [Chunk(option.text, 0, len(option.text), 0, 0, said, " ".join(said))] if said else []
    return _keyword_chunks(option) if split else whole


def _which_terms(stem: Passage, tokens: list[Chunk]) -> set[int]:
    """The first two keywords after each "which"."""
    found: set[int] = set()
    for place, token in enumerate(stem.tokens):
        if token.word == "which":
            after = [i for i, t in enumerate(tokens) if t.first > place and t.key != "example"]
            found.update(after[:2])
    return found


class PublishedAligner:
    def __init__(self, index: Index, search: Search) -> None:
        self.index, self.search = index, search
        self.selector = Selector(index, search)
        self.relations = RelationMatcher(index)

    def evidence(self, reading: Reading) -> list[Evidence]:
        query = reading.query
        tokens = _keyword_chunks(query.stem)
        split = all(any(each in option.text for each in _SPLITTERS) for option in query.options)
        pieces = [_pieces(option, split) for option in query.options]
        phrases = tokens + [piece for each in pieces for piece in each]
        if not tokens:
            return [Evidence([], []) for _ in pieces]
        stem = self.index.morphology.stem
        selected = self.selector.select([stem(word) for each in phrases for word in each.words])
        sites = list(self._sites(selected))
        forwards, backwards = self._entailments(reading, phrases, sites)
        which = _which_terms(query.stem, tokens)
        short = np.array([min(map(len, site.alternatives)) <= 2 for site in sites])
        fits = short & (backwards[:, sorted(which)] >= FITS).any(axis=1)

        def edges(weights: Array, floor: float, term: str) -> list[Edge]:
            return [
                Edge(phrase, *sites[site][:4], weight, {term: weight}, fits=bool(fits[site]))
                for site, phrase in np.argwhere(weights >= floor - 1e-6).tolist()
                if (weight := round(weights.item(site, phrase), 4))
            ]

        question_edges = edges(forwards[:, : len(tokens)], TOKEN_EDGE, "token-edges")
        # The paper's list of science terms is not published; a term here is any value of a cell.
        known = self.index.find_values([self.index.morphology.key(t.words) for t in tokens]) >= 0
        chunks = [
            Phrase(
                t.text, t.key, t.start, i, {"token": 1, "science-term": int(known[i])}, i in which
            )
            for i, t in enumerate(tokens)
        ]
        joins = list(self._joins(sites)) if self.search.chain_length > 1 else []
        found, first = [], len(tokens)
        for option, own in zip(query.options, pieces):
            weights, first = backwards[:, first : first + len(own)], first + len(own)
            evidence = Evidence(
                chunks,
                [Phrase(p.text, p.key, p.start, i, {"piece": 1.0}) for i, p in enumerate(own)],
                question_edges=question_edges,
                option_edges=edges(weights, PIECE_EDGE if split else OPTION_EDGE, "option-edges"),
                joins=joins,
                short_options=all(len(each.tokens) <= 2 for each in query.options),
            )
            self._keep_linked_rows(evidence, selected, sites)
            if self.search.relations:
                evidence.relations = list(self.relations.matches(evidence, query.stem, option))
            found.append(evidence)
        return found

    def _sites(self, selected: dict[int, tuple[float, list[int]]]) -> Iterator[Site]:
        index = self.index
        for table, (_, rows) in selected.items():
            for column in range(*index.table_columns[table : table + 2]):
                if not index.column(column).filler:
                    header = index.label_words.at(index.column_label[column]).tolist()
                    yield Site(table, ANY, column, "header", [header])
            for row in rows:
                for cell in range(*index.row_cells[row : row + 2]):
                    texts = [index.value_words.at(v).tolist() for v in index.cell_values.at(cell)]
                    yield Site(table, row, int(index.cell_column[cell]), "cell", texts)

    def _entailments(
        self, reading: Reading, phrases: list[Chunk], sites: list[Site]
    ) -> tuple[Array, Array]:
        """Sites by phrases: W(phrase -> site) and W(site -> phrase).

        A text entails another as far as it matches the other's words, on average.
        """
        words = QuestionWords(reading.thesaurus, phrases)
        alternatives = [text for site in sites for text in site.alternatives]
        texts = Ragged.of(alternatives)
        matches = words.against(texts.items).overall
        by_phrase = best_match(matches, words.member)
        forwards = np.add.reduceat(by_phrase, texts.starts[:-1]) / np.diff(texts.starts)[:, None]
        backwards = np.maximum.reduceat(matches, texts.starts[:-1]) @ words.member
        backwards /= words.member.sum(axis=0)
        general = [[self.index.words[w] for w in text] in _TOO_GENERAL for text in alternatives]
        forwards[np.array(general)[:, None] & (forwards < 1)] = 0
        backwards[np.array([p.words in _TOO_GENERAL for p in phrases]) & (backwards < 1)] = 0
        starts = offsets([len(site.alternatives) for site in sites])[:-1]
        return (
            np.maximum.reduceat(forwards, starts) - DISCOUNT,
            np.maximum.reduceat(backwards, starts) - DISCOUNT,
        )

    def _stems(self, site: Site) -> list[frozenset[int]]:
        return [frozenset(self.index.word_stem[text].tolist()) for text in site.alternatives]

    def _joins(self, sites: list[Site]) -> Iterator[Join]:
        cells: dict[int, list[tuple[int, list[frozenset[int]]]]] = {}
        for site in sites:
            if site.on == "cell":
                cells.setdefault(site.column, []).append((site.row, self._stems(site)))
        for one in cells:
            for other in self.selector.joined_columns.get(one, ()):
                for (a, first), (b, second) in product(
                    cells[one], cells.get(other, ()) if one < other else ()
                ):
                    both_ways = max(
                        len(x & y) * (1 / len(x) + 1 / len(y)) / 2 for x in first for y in second
                    )
                    if (weight := round(both_ways - DISCOUNT, 4)) >= JOIN_EDGE:
                        yield Join((a, one), (b, other), weight, {"join-edges": weight, "join": 1})

    def _keep_linked_rows(
        self, evidence: Evidence, selected: dict[int, tuple[float, list[int]]], sites: list[Site]
    ) -> None:
        """Omit the rows that have fewer than two cells with an edge, and whatever touches them."""
        edges = evidence.question_edges + evidence.option_edges
        linked = {(edge.row, edge.column) for edge in edges}
        linked.update(cell for join in evidence.joins for cell in join[:2])
        by_row: dict[int, list[Site]] = {}
        for site in sites:
            by_row.setdefault(site.row, []).append(site)
        for row, cells in by_row.items():
            if row != ANY and sum((row, cell.column) in linked for cell in cells) >= 2:
                table = cells[0].table
                contents = {
                    cell.column: str(sorted(map(sorted, self._stems(cell)))) for cell in cells
                }
                evidence.rows[row] = RowEvidence(table, {"row": 1.0}, contents=contents)
                columns = [site.column for site in by_row[ANY] if site.table == table]
                keys = frozenset(column for column in columns if self.index.column(column).key)
                terms = {"table": 1.0, "table-score": selected[table][0]}
                evidence.tables[table] = TableEvidence(terms, len(columns), keys)

        def kept(edges: list[Edge]) -> list[Edge]:
            rows, tables = evidence.rows, evidence.tables
            return [e for e in edges if e.row in rows or (e.row == ANY and e.table in tables)]

        evidence.question_edges = kept(evidence.question_edges)
        evidence.option_edges = kept(evidence.option_edges)
        evidence.joins = [
            j for j in evidence.joins if {j.source[0], j.target[0]} <= evidence.rows.keys()
        ]
