"""The paper's relation matching: where the question words a relation of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tableilp.align.evidence import Edge, Evidence, Phrase, RelationMatch
from tableilp.align.query import Passage
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import ARTICLES, STOPWORDS
from tableilp.text.words import words


class Worded(NamedTuple):
    columns: tuple[int, int]
    wordings: list[tuple[list[str], bool]]
    """Stems, and whether they read from right to left."""
    silent: bool
    """The relation needs no wording."""


class RelationMatcher:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.stem = index.morphology.stem
        self.wordings: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        for wording, relations in index.lexicon.wordings.items():
            for relation in relations:
                self.wordings[relation.lstrip("~")].append((wording, relation[0] == "~"))
        self.relations = cache(self._relations)

    def _stems(self, said: list[str]) -> list[str]:
        return [self.stem(word) for word in said if word not in ARTICLES]

    def _relations(self, table: int) -> list[Worded]:
        schema, first = self.index.schemas[table], int(self.index.table_columns[table])
        found = []
        for relation in schema.relations:
            known = self.wordings.get(relation.name) or [(relation.name, False)]
            wordings = [(self._stems(words(text)), backwards) for text, backwards in known]
            silent = any(STOPWORDS.issuperset(text.split()) for text, _ in known)
            found.append(Worded((first + relation.left, first + relation.right), wordings, silent))
        # With no list of relations, the filler between two columns is their one known wording.
        # One wording is too few to demand, so it is a bonus only.
        content = [place for place, column in enumerate(schema.columns) if not column.filler]
        rows = range(*self.index.table_rows[table : table + 2])
        for left, right in pairwise(content):
            if right > left + 1 and rows:
                fillers = Counter(" ".join(self.index.row(r).cells[left + 1 : right]) for r in rows)
                wording = self._stems(words(fillers.most_common(1)[0][0]))
                found.append(Worded((first + left, first + right), [(wording, False)], True))
        return found

    def matches(
        self, evidence: Evidence, stem: Passage, option: Passage
    ) -> Iterator[RelationMatch]:
        for table in evidence.tables:
            for relation in self.relations(table):
                terms = {} if relation.silent else {"unworded-relation": 1.0}
                yield RelationMatch(table, relation.columns, terms)
                if match := self._first_match(
                    relation, stem, evidence.chunks, evidence.question_edges
                ):
                    yield RelationMatch(table, relation.columns, {"relation": 1.0}, *match)
                elif match := self._first_match(
                    relation, option, evidence.pieces, evidence.option_edges
                ):
                    misplaced = match[0] if len(evidence.pieces) > 1 else ()
                    yield RelationMatch(table, relation.columns, {"relation": 1.0}, (), misplaced)

    def _first_match(
        self, relation: Worded, passage: Passage, phrases: list[Phrase], edges: list[Edge]
    ) -> tuple[tuple[int, ...]] | None:
        """The edges that the first match of a wording puts on the wrong side."""
        tokens = [token for token in passage.tokens if token.word not in ARTICLES]
        said = [self.stem(token.word) for token in tokens]
        for wording, backwards in relation.wordings:
            for place in range(len(said) if wording else 0):
                if said[place : place + len(wording)] == wording:
                    start, end = tokens[place].start, tokens[place + len(wording) - 1].end
                    left, right = relation.columns[:: -1 if backwards else 1]
                    misplaced = tuple(
                        number
                        for number, edge in enumerate(edges)
                        if edge.on == "cell"
                        and (
                            (edge.column == left and phrases[edge.phrase].start >= start)
                            or (edge.column == right and phrases[edge.phrase].start < end)
                        )
                    )
                    return (misplaced,)
        return None
