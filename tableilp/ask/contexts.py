"""How the question's words match those of each answer's row, by their vectors in context."""

from typing import NamedTuple

import numpy as np

from tableilp.align.matching.matcher import Matcher
from tableilp.align.matching.words import (
    BY_LEXICON,
    IN_CONTEXT,
    RARITY,
    SALIENCE,
    QuestionText,
)
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask.cells import Cells


class Contexts(NamedTuple):
    by_walk: dict[str, Array]
    by_chunk: dict[str, Array]
    """By walk and chunk."""


def in_context(
    matcher: Matcher, reading: Reading, cells: Cells, answers: Array, head: Array
) -> Contexts:
    """`head` marks the chunks that name the kind of thing asked for."""
    question = QuestionText(reading, matcher.traits)
    rows, spot = np.unique(reading.index.cell_row[answers], return_inverse=True)
    found, stem = question.against(rows, matcher.vectors), question.stem
    likeness = found.likeness[:, spot, :, stem]
    near = (likeness[IN_CONTEXT] + np.maximum(likeness[IN_CONTEXT], likeness[BY_LEXICON])) / 2
    own = np.array(
        [
            [term in held for term in terms]
            for terms, held in zip(found.terms[spot].tolist(), map(cells.terms, answers.tolist()))
        ]
    )
    of_row = (found.traits[..., RARITY] * found.traits[..., SALIENCE])[spot]
    asked = question.traits[stem, RARITY] * question.traits[stem, SALIENCE]
    in_answer, beside = ((near * part[..., None]).max(axis=1) for part in (own, ~own))
    said, by_word = near.max(axis=2), question.phrases[reading.chunks, stem].T
    by_walk = {
        **_cover("asked-beside", beside, asked),
        **_cover("asked-in-row", np.maximum(beside, in_answer), asked),
        **_cover("rest-said", said, of_row * ~own),
        **_cover("answer-said", said, of_row * own),
        "asked-in-answer": ((in_answer - beside).clip(0) * asked).max(axis=1),
        "head-in-context": (in_answer * (by_word @ head)).max(axis=1),
        "head-beside": (beside * (by_word @ head)).max(axis=1),
        "answer-salience": (of_row * own).max(axis=1),
    }
    salience = np.broadcast_to(question.traits[stem, SALIENCE], beside.shape)
    by_chunk = {"beside": beside, "in the answer": in_answer, "salience": salience}
    share = by_word / np.maximum(by_word.sum(axis=0), 1)
    return Contexts(by_walk, {name: each @ share for name, each in by_chunk.items()})


def _cover(name: str, match: Array, worth: Array) -> dict[str, Array]:
    mean = (match * worth).sum(axis=1) / (worth.sum(axis=-1) + 1e-3)
    worst = ((1 - match) * worth).max(axis=1)
    return {name: mean, f"{name}-gap": mean - mean.max(), f"{name}-worst": worst}
