"""The second extractor: a page's table or list that holds known instances vouches for the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from tableilp.grow.bootstrap import MIN_PRECISION, Finding, Findings
from tableilp.grow.english import DOUBTS
from tableilp.grow.ontology import Category, Family, Ontology, Pair, Relation
from tableilp.grow.pages import Grid
from tableilp.grow.proposals import Proposal
from tableilp.grow.scoring import precision
from tableilp.knowledge.joins import is_blank
from tableilp.text.words import words

MIN_KNOWN = 3
MAX_CELL = 200  # characters
MAX_WIDTH = 6  # columns, since every order of them is tried


def _usable(cell: str) -> bool:
    said = words(cell)
    doubted = "?" in cell or (len(said) > 1 and not DOUBTS.isdisjoint(said))
    return bool(said) and len(cell) <= MAX_CELL and not doubted and not is_blank(" ".join(said))


class GridFindings:
    def __init__(self, grids: Sequence[tuple[str, Grid]], ontology: Ontology) -> None:
        self.pairs: Findings = defaultdict(dict)
        self.members: dict[Category, set[str]] = defaultdict(set)
        self.rows: list[Proposal] = []
        """Whole rows, for the tables that pairs can't fill."""
        paired = {relation.family for relation in ontology.relations}
        self._unpaired = [each for each in ontology.families if each not in paired and each.places]
        for file, grid in grids:
            if DOUBTS.isdisjoint(words(grid.title)) and ontology.families:
                self._read(file, grid, ontology)

    def _read(self, file: str, grid: Grid, ontology: Ontology) -> None:
        key = ontology.families[0].key
        keys = [[key(cell) if _usable(cell) else "" for cell in row] for row in grid.rows]
        columns = [list(column) for column in zip(*keys)]
        sources = [f"{file}: {grid.title[:80]}: {' | '.join(row)}" for row in grid.rows]
        holding = {each: _holding(each, columns) for each in ontology.categories}
        for category, places in holding.items():
            self.members[category].update(*(columns[place] for place in places))
        for relation in ontology.relations:
            for place in holding[relation.left]:
                for texts in _partners(relation, grid, place):
                    pairs = [
                        (a, key(b) if _usable(b) else "") for a, b in zip(columns[place], texts)
                    ]
                    confidence = _agreement(relation, pairs)
                    for pair, row, text, source in zip(pairs, grid.rows, texts, sources):
                        new = pair not in relation.seeds and pair not in relation.rejected
                        if confidence >= MIN_PRECISION and all(pair) and new:
                            self.pairs[relation][pair] = Finding(
                                row[place], text, confidence, source
                            )
        for family in self._unpaired:
            self.rows += _whole_rows(family, grid, columns, sources)


def _holding(category: Category, columns: list[list[str]]) -> list[int]:
    known = category.seeds.keys()
    return [place for place, keys in enumerate(columns) if len(known & set(keys)) >= MIN_KNOWN]


def _partners(relation: Relation, grid: Grid, place: int) -> Iterator[list[str]]:
    """What the items of a column might be paired with: another column, or a word of the title."""
    for other in range(len(grid.rows[0])):
        if other != place:
            yield [row[other] for row in grid.rows]
    title = f" {relation.family.key(grid.title)} "
    for key, text in relation.right.seeds.items():
        if f" {key} " in title:
            yield [text] * len(grid.rows)


def _agreement(relation: Relation, pairs: list[Pair]) -> float:
    """How often the page agrees with the tables, on the subjects that both have."""
    agreed = {pair[0] for pair in pairs if pair in relation.seeds}
    differing = {a for a, b in pairs if b and a in relation.left.seeds} - agreed
    wrong = len(differing) + len(relation.rejected.intersection(pairs))
    return precision(len(agreed), wrong) if len(agreed) >= MIN_KNOWN else 0.0


def _whole_rows(
    family: Family, grid: Grid, columns: list[list[str]], sources: list[str]
) -> Iterator[Proposal]:
    categories = list(family.columns.values())
    fitting = [
        {place for place, keys in enumerate(columns) if not each.seeds.keys().isdisjoint(keys)}
        for each in categories
    ]
    candidates = sorted(set().union(*fitting))[: len(categories) + 2]
    if not all(fitting) or len(categories) > MAX_WIDTH:
        return
    for places in permutations(candidates, len(categories)):
        if all(place in fit for place, fit in zip(places, fitting)):
            rows = list(zip(*(columns[place] for place in places)))
            if (agreed := len(family.known_rows.intersection(rows))) >= MIN_KNOWN:
                confidence = precision(agreed, len(family.rejected_rows.intersection(rows)))
                for keys, cells, source in zip(rows, grid.rows, sources):
                    if all(keys) and keys not in family.known_rows:
                        row = family.row({c.place: cells[p] for c, p in zip(categories, places)})
                        yield Proposal(family.home(row, source), row, confidence, source)
                return
