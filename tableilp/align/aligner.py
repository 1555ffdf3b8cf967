"""The way from a question's text to each option's evidence."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from tableilp.align.amounts import Comparisons
from tableilp.align.assembly import Assembler
from tableilp.align.candidates import Candidates
from tableilp.align.chains import Chain, ChainSearch
from tableilp.align.converses import align_converses
from tableilp.align.direction import Directions
from tableilp.align.encoder import Encoder
from tableilp.align.evidence import Evidence
from tableilp.align.matching.matcher import Matcher
from tableilp.align.measured import Measured
from tableilp.align.ordering import ordered_chains
from tableilp.align.pool import Pool
from tableilp.align.published import PublishedAligner
from tableilp.align.query import Analyser
from tableilp.align.reading import Reading
from tableilp.align.records import demote_stray_records
from tableilp.align.retrieval import similar_rows
from tableilp.align.settings import Search
from tableilp.align.similarity import Thesaurus
from tableilp.align.spelling import Speller
from tableilp.align.survey import survey
from tableilp.align.trends import align_trends
from tableilp.align.vectors import Vectors
from tableilp.knowledge.index import Index


class Aligner:
    def __init__(self, index: Index, encoder: Encoder | None, search: Search) -> None:
        self.index = index
        self.search = search
        self.name = "semantic" if encoder else "lexical"
        vectors = Vectors(index, encoder) if encoder else None
        self.thesaurus = Thesaurus(index, vectors, search.exact_words)
        self.analyser = Analyser(index, Speller(index, encoder.cutter.knows if encoder else None))

    @cached_property
    def directions(self) -> Directions:
        return Directions(self.index)

    @cached_property
    def published(self) -> PublishedAligner:
        return PublishedAligner(self.index, self.search)

    @cached_property
    def matcher(self) -> Matcher | None:
        vectors = self.thesaurus.vectors
        return Matcher(self.index, vectors) if vectors else None

    def read(self, stem: str, options: Sequence[str]) -> Reading:
        return Reading(self.analyser.analyse(stem, options), self.thesaurus)

    def evidence(self, reading: Reading, weights: Mapping[str, float]) -> list[Evidence]:
        if self.search.method == "tables":
            return self.published.evidence(reading)
        pool, chains = self.pool(reading)
        if not pool:
            return [Evidence([], []) for _ in reading.pieces]
        search, measured = self.search, Measured(pool)
        candidates = Candidates(
            measured, self.matcher.judge(measured) if self.matcher else None, weights
        )
        assembler = Assembler(candidates, self.directions if search.relations else None)
        evidence = [
            assembler.evidence(option, candidates.routes(option, found, search.rows, search.chains))
            for option, found in enumerate(chains)
        ]
        for each, measures in zip(evidence, survey(candidates)):
            each.survey = measures
        return evidence

    def pool(self, reading: Reading) -> tuple[Pool | None, list[list[Chain]]]:
        """The rows that may bear on a question, if any, and each option's chains among them."""
        if not reading.query.stem.chunks:
            return None, []
        for_stem, for_options = similar_rows(reading)
        chains: list[list[Chain]] = [[] for _ in for_options]
        if self.search.chain_length > 1:
            chains = ChainSearch(reading).search(for_stem, for_options, self.search.chain_length)
            chains = [ordered + found for ordered, found in zip(ordered_chains(reading), chains)]
        if reading.without:
            for_stem, *for_options = (
                rows[list(map(reading.allows, rows.tolist()))] for rows in (for_stem, *for_options)
            )
            row_of = self.index.cell_row.item
            chains = [
                [chain for chain in found if all(map(reading.allows, map(row_of, chain.cells)))]
                for found in chains
            ]
        cells = [cell for found in chains for chain in found for cell in chain.cells]
        rows = np.unique(np.concatenate([for_stem, *for_options, self.index.cell_row[cells]]))
        rows = rows[self.index.row_cells[rows + 1] - self.index.row_cells[rows] > 1]
        if not len(rows):
            return None, []
        pool = Pool(reading, rows)
        Comparisons(pool).align()
        demote_stray_records(pool)
        align_trends(pool)
        align_converses(pool)
        return pool, chains
