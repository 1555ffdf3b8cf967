"""Rules that narrow the candidates where the wording leaves no doubt of what is asked for."""

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.proving import Proof
from tableilp.text.words import singular, words

NUMBER_WORDS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve hundred".split()  # noqa: SIM905
)
DOUBT = 0.5


def in_named_column(candidates: Candidates) -> Array:
    """The walks from an exact value to a record's column that the question asks for by name."""
    wording, aligned = candidates.understanding.wording, candidates.aligned
    stem, measures = candidates.reading.query.stem, candidates.measures
    asked = [len(stem.chunks) - 1] if wording.gap == len(stem.tokens) else wording.head[:1]
    word = stem.chunks[asked[0]].words[-1] if asked else ""
    # In "What eats grass?" the head is a verb, whose column holds the wrong end.
    verb = singular(word) != word or word.endswith("ed")
    if not asked or wording.wh in ("who", "whom") or (verb and wording.wh in ("what", "")):
        return np.zeros(len(candidates.value), dtype=bool)
    named = (aligned.own_header[:, asked[0]] > MATCHED) & (aligned.whole.max(axis=1) == 1)
    straight = (measures["joins-loose"] + measures["joins-turning"] == 0) & ~measures["said-whole"]
    return named & straight & measures["plain"] & ~measures["id"] & ~measures["flag"]


def follows_from_schema(candidates: Candidates, proof: Proof) -> bool:
    """Whether an exact proof reaches the named column, and leaves no name or header unused.

    Steps may then go unsaid, as the department does in "In which building is Ada?", but not one
    between like things: the town of Ada's mentor is not Ada's town.
    """
    index, features = candidates.reading.index, proof.features
    tables = candidates.pool.table[candidates.aligned.at[proof.line]].tolist()
    detour = features["steps-unworded"] > DOUBT and any(index.twins[table] for table in tables)
    unused = max(features[name] for name in ("missed-name", "missed-header", "repaired"))
    exact = proof.support.complete and in_named_column(candidates)[proof.line]
    return bool(exact and unused < DOUBT and not detour)


def is_about_another(candidates: Candidates) -> Array:
    """For a bare "What is X?", the walks in prose whose rows don't have X as their subject."""
    stem, measures = candidates.reading.query.stem, candidates.measures
    said = [token.word for token in stem.tokens]
    term = candidates.reading.index.morphology.key(said[2:])
    bare = said[:2] in (["what", "is"], ["what", "are"]) and said[2:3] != ["the"]
    bare = bare and candidates.reading.index.find_values([term])[0] >= 0
    return bare & ~measures["plain"] & (measures["along"] == 0)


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
