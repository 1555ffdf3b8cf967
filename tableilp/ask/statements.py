"""Gathers what rows and text state about a term, and sorts it into facets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tableilp.align.retrieval import best_rows
from tableilp.ask.cells import Cells
from tableilp.solvers.ir import Source
from tableilp.text.stopwords import PREPOSITIONS
from tableilp.text.words import Morphology, header_words, tokens, words

CORPUS = "corpus"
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
    unreviewed: bool = False


def from_rows(cells: Cells, key: str) -> Iterator[Statement]:
    """The rows that hold the term itself or, failing that, a synonym."""
    index = cells.index
    found = index.find_values([key, *index.lexicon.same_values.get(key, ())])
    for value in found[found >= 0][:1].tolist():
        for cell in index.value_cells.at(value)[:MAX_ROWS].tolist():
            row, column = int(index.cell_row[cell]), int(index.cell_column[cell])
            cited = cells.cite(row, {index.place(column): cells.written(cell, value)})
            facet, worth = _role(cells, cell)
            if len(cells.alternatives(cell)) > 1 and cells.value[cell] != value:
                worth *= 0.7  # a later alternative is often only a looser word for the first
            text = cited.sentence
            text = (
                text if index.column_plain[column] else f"{text[:1].upper()}{text[1:].rstrip('.')}."
            )
            yield Statement(
                facet, text, f"{cited.file}, line {cited.line}", worth, cited.unreviewed
            )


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
        # Beside a declared relation, the first cell is only its setting: "in a model of X, …".
        first &= not schema.relations
        subject = bool(index.column_subject[column]) if schema.plain else first
    facet = next((_FACET_OF[word] for word in said if word in _FACET_OF), "relation")
    if subject:
        return ("definition" if schema.plain and len(schema.columns) > 2 else facet), 1.0
    if relation and "part" in said:
        return "part", 1.0
    return "relation", OBJECT if relation or schema.plain else ASIDE


def from_text(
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
