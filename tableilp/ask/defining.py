"""A term's profile, after the extended answers of BBN's AQUA system.

Statements about the term are gathered from rows and text, sorted into facets, ranked against the
words that go with the term, and kept while they add something and there is room.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tableilp.align.retrieval import best_rows
from tableilp.ask.cells import Cells
from tableilp.ask.result import Definition, Line
from tableilp.errors import TableILPError
from tableilp.files import decode, read_bytes
from tableilp.knowledge.corpus import TEXT_SUFFIXES
from tableilp.solvers.ir import Source
from tableilp.solvers.solver import Solver
from tableilp.text.stopwords import PREPOSITIONS
from tableilp.text.words import Morphology, header_words, tokens, words

LENGTH = 500  # characters
CORPUS = "corpus"
FACETS = ("definition", "kind", "part", "function", "relation")
PER_FACET = {"definition": 2, "kind": 2, "part": 2, "function": 1, "relation": 2}
REDUNDANT = 0.5  # share of a line's weight that one earlier line already holds
MAX_ROWS, MAX_SENTENCES, LONGEST_SENTENCE = 400, 300, 260
OBJECT, ASIDE = 0.6, 0.35  # what a line is worth if the term is not its subject
_FACET_WORDS = {
    "definition": "means meaning definition defined description",
    "kind": "kind type category class",
    "part": "part parts has made contains consists",
    "function": "serves function purpose use used measures role",
}
_FACET_OF = {word: facet for facet, said in _FACET_WORDS.items() for word in said.split()}
_OPENING = r"^(?:[^,]{0,30}, )?(?:an? |the )?@(?: \([^)]*\))?"
# The comma of "In plant cells, a wall forms" ends a preamble, and opens no appositive.
_NO_PREAMBLE = rf"^(?!(?:{'|'.join(sorted(PREPOSITIONS))}|because|if|when|like|unlike|after)\b)"
_TEXT_PATTERNS = (
    ("definition", rf"{_OPENING} (?:(?:is|are) (?:an?|the|defined)|refers? to|means)\b"),
    ("definition", r"\b(?:called|known as|termed) (?:an? |the )?@(?:[.,;]| \()"),
    ("kind", rf"{_NO_PREAMBLE}.*(?<!of )(?<!of the )@, (?:an?|which (?:is|are) (?:an?|the)) \w"),
    ("part", rf"{_OPENING} (?:ha(?:s|ve)|contains?|consists?|(?:is|are) (?:made|composed))\b"),
    ("function", rf"{_OPENING} (?:serves?|functions?|helps?|(?:is|are) (?:used|responsible))\b"),
)
_LEANS_ON_CONTEXT = re.compile(r"\b(?:this|these|those|figure|also|such an?|another|it)\b|\?$")


class Statement(NamedTuple):
    facet: str
    text: str
    source: str
    worth: float
    """How directly it is about the term."""


def define(solver: Solver, cells: Cells, term: str, length: int) -> Definition:
    if length < 1:
        raise TableILPError("the length must be 1 character or more.")
    index = solver.index
    if not (key := index.morphology.key(words(term))):
        return Definition(term, [])
    statements = list(_from_rows(cells, key))
    for source in solver.sources[1:]:
        statements += _from_text(source, index.morphology, index.weighted(term), key)
    own = set(index.morphology.stems(term))
    bags = [{s: w for s, w in index.weighted(e.text).items() if s not in own} for e in statements]
    return Definition(term, _chosen(statements, bags, length))


def with_files(definition: Definition, corpus: Sequence[str | Path]) -> Definition:
    """Finds the file and line of each sentence from the corpus, whose index keeps neither."""
    lines = list(definition.lines)
    files = (each for path in map(Path, corpus) for each in [path, *sorted(path.rglob("*"))])
    for file in (f for f in files if f.is_file() and f.suffix.lower() in TEXT_SUFFIXES):
        places = [place for place, line in enumerate(lines) if line.source == CORPUS]
        text = decode(read_bytes(file)) if places else ""
        for place in places:
            if found := re.search(r"\s+".join(map(re.escape, lines[place].text.split())), text):
                number = text.count("\n", 0, found.start()) + 1
                lines[place] = replace(lines[place], source=f"{file}, line {number}")
    return replace(definition, lines=lines)


def _from_rows(cells: Cells, key: str) -> Iterator[Statement]:
    """The rows that hold the term itself or, failing that, a synonym."""
    index = cells.index
    found = index.find_values([key, *index.lexicon.same_values.get(key, ())])
    for value in found[found >= 0][:1].tolist():
        for cell in index.value_cells.at(value)[:MAX_ROWS].tolist():
            row, column = int(index.cell_row[cell]), int(index.cell_column[cell])
            cited, place = cells.cite(row), index.place(column)
            schema = index.schemas[index.column_table[column]]
            shown = [(c.alternatives(x) or [""])[0] for c, x in zip(schema.columns, cited.cells)]
            shown[place] = cells.written(cell, value)
            facet, worth = _role(cells, cell)
            if len(cells.alternatives(cell)) > 1 and cells.value[cell] != value:
                worth *= 0.7  # a later alternative is often only a looser word for the first
            text = schema.sentence(shown)
            text = text if schema.plain else f"{text[:1].upper()}{text[1:].rstrip('.')}."
            yield Statement(facet, text, f"{cited.file}, line {cited.line}", worth)


def _role(cells: Cells, cell: int) -> tuple[str, float]:
    """A row's facet, by its declared relation or else its headers; and the term's place in it."""
    index = cells.index
    column = int(index.cell_column[cell])
    schema, place = index.schemas[index.column_table[column]], index.place(column)
    relation = next((r for r in schema.relations if place in (r.left, r.right)), None)
    if relation:
        said, subject = words(relation.name), place == relation.left
    else:
        headers = [each.name for p, each in enumerate(schema.columns) if p != place]
        said = header_words(" ".join([schema.name.rpartition("/")[2], *headers]))
        first = cell == index.row_cells[index.cell_row[cell]]
        subject = bool(index.column_subject[column]) if schema.plain else first
    facet = next((_FACET_OF[word] for word in said if word in _FACET_OF), "relation")
    if subject:
        return ("definition" if schema.plain and len(schema.columns) > 2 else facet), 1.0
    if relation and "part" in said:
        return "part", 1.0
    return "relation", OBJECT if relation or schema.plain else ASIDE


def _from_text(
    source: Source, morphology: Morphology, query: dict[str, float], key: str
) -> Iterator[Statement]:
    """Copulas, appositives and the like, in sentences that stand by themselves."""
    passages, texts = source.passages, source.text
    size = len(key.split())
    for number in best_rows(passages.bm25(query), MAX_SENTENCES).tolist():
        text = texts.text(number)
        if len(text) > LONGEST_SENTENCE or _LEANS_ON_CONTEXT.search(text.lower()):
            continue
        found = tokens(text)
        for span in (found[first : first + size] for first in range(len(found) - size + 1)):
            if morphology.key([token.word for token in span]) != key:
                continue
            masked = f"{text[: span[0].start]}@{text[span[-1].end :]}".lower()
            if facet := next((f for f, form in _TEXT_PATTERNS if re.search(form, masked)), None):
                yield Statement(facet, text, CORPUS, 0.8)
                break


def _chosen(statements: list[Statement], bags: list[dict[str, float]], length: int) -> list[Line]:
    """Facets take turns, so that a short profile has some of each; they are shown in order."""
    profile = Counter(stem for bag in bags for stem in bag)
    # A word counts by the other statements that use it: one that only this line has says little.
    fit = np.array(
        [sum(w * np.log(profile[s]) for s, w in bag.items()) / sqrt(len(bag) + 2) for bag in bags]
    )
    scores = [
        e.worth * (1 + f / max(fit.max(), 1e-6)) / 2 for e, f in zip(statements, fit.tolist())
    ]
    ranked = sorted(range(len(bags)), key=lambda i: (-scores[i], statements[i].text))
    waiting = {facet: [i for i in ranked if statements[i].facet == facet] for facet in FACETS}
    kept: list[int] = []
    for turn in range(max(PER_FACET.values())):
        for facet in (facet for facet in FACETS if turn < PER_FACET[facet]):
            room = length - sum(len(statements[i].text) for i in kept)
            fresh = (
                i
                for i in waiting[facet]
                if i not in kept and len(statements[i].text) <= room
                if not any(_repeats(bags[i], bags[earlier]) for earlier in kept)
            )
            kept += [line for line in [next(fresh, None)] if line is not None]
    kept.sort(key=lambda i: FACETS.index(statements[i].facet))
    return [Line(*statements[i][:3], round(float(scores[i]), 4)) for i in kept]


def _repeats(bag: dict[str, float], earlier: dict[str, float]) -> bool:
    shared = sum(weight for stem, weight in bag.items() if stem in earlier)
    return shared >= REDUNDANT * sum(bag.values())
