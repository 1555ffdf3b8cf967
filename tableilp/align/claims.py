"""Compares a path's sentences with the claim of stem and option: word order, rise and fall."""

from functools import cache
from itertools import combinations, groupby
from math import prod

from tableilp.align.evidence import Terms
from tableilp.align.query import Passage, Query
from tableilp.knowledge.index import Index
from tableilp.text.words import words

MAX_ORDERED_WORDS = 12


class Claims:
    def __init__(self, index: Index, query: Query) -> None:
        self.index, self.query = index, query
        self._stems = cache(self._row_stems)
        self._signs = cache(self._row_signs)
        asking = self._signs_in(words(query.asking))
        self._stem_signs = asking or self._signs_in([token.word for token in query.stem.tokens])
        self._option_signs = [
            self._signs_in([t.word for t in each.tokens]) for each in query.options
        ]
        orders = [self._ordered_pairs(option) for option in query.options]
        # Order counts only where a rival has the same words the other way round.
        self._contested = [
            [(a, b) for a, b in own if any((b, a) in other for other in orders)] for own in orders
        ]

    def terms(self, option: int, rows: list[int]) -> Terms:
        terms = {}
        if pairs := self._contested[option]:
            place = self._stems(rows[-1])
            orders = [
                1 if place[a] < place[b] else -1 for a, b in pairs if a in place and b in place
            ]
            terms["word-order"] = sum(orders) / len(pairs)
        claimed = self._stem_signs + self._option_signs[option]
        if self._option_signs[option] and len(claimed) == 2:
            # "As X rises Y falls" also says that as X falls Y rises; along a chain, signs multiply.
            trends = [prod(signs) for row in rows if len(signs := self._signs(row)) == 2]
            if trends:
                terms["trend"] = float(prod(claimed) * prod(trends))
        return terms

    def _ordered_pairs(self, option: Passage) -> list[tuple[str, str]]:
        stem = self.index.morphology.stem
        stems = dict.fromkeys(stem(word) for chunk in option.chunks for word in chunk.words)
        return list(combinations([*stems][:MAX_ORDERED_WORDS], 2))

    def _row_stems(self, row: int) -> dict[str, int]:
        stems = map(self.index.morphology.stem, words(self.index.row_sentence.text(row)))
        return {stem: place for place, stem in reversed([*enumerate(stems)])}

    def _row_signs(self, row: int) -> list[int]:
        schema = self.index.schemas[self.index.table_of(row)]
        cells = zip(schema.columns, self.index.row(row).cells)
        firsts = [(column.alternatives(cell) or [""])[0] for column, cell in cells]
        return self._signs_in(words(schema.sentence(firsts)))

    def _signs_in(self, said: list[str]) -> list[int]:
        """+1 for each word of more, -1 for each of less; "grows larger" is one."""
        return [
            [*run][-1]
            for signed, run in groupby(map(self.index.lexicon.sign, said), bool)
            if signed
        ]
