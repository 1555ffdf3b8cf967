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
