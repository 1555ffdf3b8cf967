"""Shortlists each option's rows, and has the network judge them."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from tableilp.align.matching.comparison import Comparison, compare
from tableilp.align.matching.network import judge
from tableilp.align.matching.words import QuestionText, Traits
from tableilp.align.measured import Measured
from tableilp.align.pool import Pool
from tableilp.align.terms import Measures, weigh
from tableilp.align.vectors import Vectors
from tableilp.arrays import Array
from tableilp.knowledge.index import Index

WEIGHTS_FILE = "weights.npz"
ROWS = 12  # judged for each option
DEPTH = 6.0  # a row that trails the best by more agrees with nothing
_PROMISE = {
    "stem-meaning": 6,
    "option-meaning": 5,
    "asking-meaning": 2,
    "stem-beside-answer": 2,
    "option-similarity": 2,
    "option-in-cell": 1,
    "word-overlap": 1,
    "asking-coverage": 1,
    "unmatched": -1,
}
_STEM_TERMS = ("question-similarity", "asking-coverage", "question-words", "question-values")
_OPTION_TERMS = ("option-similarity", "option-distinction", "option-words", "option-values")
_OF_RECORDS = ("row", "record", "exit-unnamed", "exit-unasked", "circular")


class Judgement(NamedTuple):
    agreement: Array
    """Rows by options: the option's overall score less the row's shortfall, from 0 to 1."""
    shortfall: Array
    """Rows by options: how far a row trails the option's best, from 0 to 1."""
    overall: Array
    """By option: what its judged rows say together."""


@cache
def _members() -> list[dict[str, Array]]:
    with files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file:
        stacked = dict(np.load(file))
    return [dict(zip(stacked, member)) for member in zip(*stacked.values())]


def _row_measures(measured: Measured, answer: Array) -> Measures:
    """Rows by options: the objective's own measures, with the option in the cell `answer`."""
    pool, lead = measured.pool, measured.relevance
    at_answer = np.arange(len(answer))[:, None], answer, np.arange(answer.shape[1])
    found = {name: each[at_answer] for name, each in (lead | measured.exit_terms).items()}
    found |= measured.row_terms
    for name in _STEM_TERMS:
        found[name] = np.broadcast_to(measured.stem.alone(name)[:, None], answer.shape)
    for name in _OPTION_TERMS:
        found[name] = np.stack([side.alone(name) for side in measured.options], axis=1)
    beside = np.arange(pool.cell.shape[1])[:, None] != answer[:, None]
    found["entry-matched"] = (pool.stem_share * beside).max(axis=1)
    return {name: each for name, each in sorted(found.items()) if name not in _OF_RECORDS}


def _phrase_measures(pool: Pool, places: Array, answer: Array) -> Array:
    """By measure, option, its rows and phrase: matches in the answer's cell, and beside it."""
    matches = np.stack([pool.lexical[places] + pool.soft[places], pool.whole[places]])
    in_answer = (np.arange(pool.cell.shape[1]) == answer[..., None])[..., None]
    return np.concatenate([(matches * cells).max(axis=3) for cells in (in_answer, ~in_answer)])


class Matcher:
    def __init__(self, index: Index, vectors: Vectors) -> None:
        self.traits, self.vectors = Traits(index), vectors

    def shortlist(self, measured: Measured) -> tuple[Array, Comparison]:
        """For each option, places in the pool, and all that the network is told of them."""
        pool = measured.pool
        answer = (measured.relevance["option-in-cell"] + 0.1 * pool.option_share).argmax(axis=1)
        measures = _row_measures(measured, answer)
        places = (-weigh(measures, _PROMISE).T).argsort(axis=1, kind="stable")[:, :ROWS]
        pairs = places, np.arange(len(places))[:, None]
        whole = np.stack([each[pairs] for each in measures.values()], axis=-1, dtype="f4")
        question = QuestionText(pool.reading, self.traits)
        by_phrase = _phrase_measures(pool, places, answer[pairs])
        return places, compare(question, pool.rows[places], self.vectors, by_phrase, whole)

    def scores(self, measured: Measured) -> tuple[Array, Array]:
        """For each option, places in the pool, and their scores."""
        places, comparison = self.shortlist(measured)
        scores = np.mean([judge(np, each, comparison) for each in _members()], axis=0)
        return places, scores.round(3)

    def judge(self, measured: Measured) -> Judgement:
        places, scores = self.scores(measured)
        # Equal options must tie, though rounding errors differ with their place in a matrix.
        texts = measured.pool.reading.texts[1:]
        first = [texts.index(text) for text in texts]
        places, scores = places[first], scores[first]
        overall = np.logaddexp.reduce(np.sort(scores), axis=1)
        overall -= overall.max()
        behind = np.full((len(measured.pool.rows), len(places)), np.inf)
        behind[places, np.arange(len(places))[:, None]] = scores.max(axis=1, keepdims=True) - scores
        agreement = np.maximum(1 + (overall - behind) / DEPTH, 0)
        return Judgement(agreement, np.minimum(behind / DEPTH, 1), overall)
