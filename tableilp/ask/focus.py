"""Rules that narrow the candidates where the wording leaves no doubt of what is asked for."""

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.text.words import words

NUMBER_WORDS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve hundred".split()  # noqa: SIM905
)


def is_about_another(candidates: Candidates) -> Array:
    """For a bare "What is X?", the walks in prose whose rows don't say what X is."""
    stem, measures = candidates.reading.query.stem, candidates.measures
    said = [token.word for token in stem.tokens]
    term = candidates.reading.index.morphology.key(said[2:])
    bare = said[:2] in (["what", "is"], ["what", "are"]) and said[2:3] != ["the"]
    bare = bare and candidates.reading.index.find_values([term])[0] >= 0
    return bare & ~measures["plain"] & ((measures["along"] == 0) | (measures["steps"] > 0))


def is_settled(candidates: Candidates) -> Array:
    """The walks to a column of a few grades, one of which the question itself gives."""
    measures, said = candidates.measures, candidates.reading.query.stem.tokens
    offered = any(token.word == "or" for token in said)
    graded = candidates.cells.is_graded[candidates.column]
    return (measures["column-given"] > MATCHED) & graded & (not offered)


def is_denied(candidates: Candidates) -> Array:
    """The walks in prose whose rows affirm the very word that the question denies."""
    aligned, measures = candidates.aligned, candidates.measures
    starts = [chunk.start for chunk in candidates.reading.query.stem.chunks]
    denied = np.searchsorted(starts, candidates.understanding.wording.denials)
    said = np.maximum(aligned.lexical, aligned.wording)[:, denied[denied < len(starts)]]
    return (said > MATCHED).any(axis=1) & measures["denial-unmet"] & ~measures["plain"]


def spelled_numbers(candidates: Candidates) -> list[int]:
    """The walks to cells such as "eight legs", in rows that say the rest of the question."""
    measures, cells = candidates.measures, candidates.cells
    fit = np.minimum.reduce(
        [measures[m] for m in ("head-in-answer", "cover-with-answer", "side-worst")]
    )
    return [
        line
        for line in np.flatnonzero((fit > MATCHED) & ~measures["plain"]).tolist()
        if (first := words(cells.alternatives(candidates.walks.answer[line])[0])[0])
        if first[0].isdigit() or first in NUMBER_WORDS
    ]
