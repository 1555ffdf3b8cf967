"""Pointwise mutual information between the n-grams of the stem and those of an option."""

from collections.abc import Sequence

import numpy as np

from tableilp.align.query import Passage, Query
from tableilp.arrays import Array, spans
from tableilp.knowledge.passages import Passages, term
from tableilp.solvers.result import Vote
from tableilp.text.words import Morphology

WINDOW = 10  # words
MAX_WORDS = 120
Gram = tuple[tuple[int, str], ...]
"""Each term, with its distance from the first."""


def pmi(together: Array, first: Array, second: Array, size: int) -> Array:
    """log(1 + seen / expected): PMI where a pair is frequent, and 0 where it was never seen.

    Half an occurrence is added to the expectation, so that one chance meeting counts for little.
    """
    return np.log1p(together / (np.outer(first, second) * 2 * WINDOW / size + 0.5))


def grams(passage: Passage, morphology: Morphology) -> list[Gram]:
    """Unigrams, bigrams, trigrams and skip-bigrams. Only a trigram's middle may be a stop word."""
    terms = [term(token.word, morphology) for token in passage.tokens[-MAX_WORDS:]]
    keyword = [not each.startswith("_") for each in terms] + [False, False]
    shapes = ((0,), (0, 1), (0, 1, 2), (0, 2))
    return sorted(
        {
            tuple((step, terms[place + step]) for step in shape)
            for place in range(len(terms))
            for shape in shapes
            if keyword[place] and keyword[place + shape[-1]]
        }
    )


def _occurrences(passages: Passages, wanted: list[Gram]) -> tuple[Array, Array]:
    """Where the n-grams begin, in order, and which n-gram each place is."""
    pattern = np.full((len(wanted), 3), -1)
    for number, gram in enumerate(wanted):
        for step, name in gram:
            pattern[number, step] = passages.terms.get(name, -2)
    known = np.flatnonzero(pattern.min(axis=1) > -2)
    place, gram_number = passages.positions.gather(pattern[known, 0])
    gram_number = known[gram_number]
    for step in (1, 2):
        needed = pattern[:, step][gram_number]
        later = place + step
        found = passages.term_at.take(later, mode="clip") == needed
        kept = ((needed < 0) | found).nonzero()[0]
        place, gram_number, later = place[kept], gram_number[kept], later[kept]
        inside = (later < len(passages.term_at)) & (
            passages.sentence_at.take(later, mode="clip") == passages.sentence_at[place]
        )
        kept = inside | (needed[kept] < 0)
        place, gram_number = place[kept], gram_number[kept]
    order = place.argsort()
    return place[order], gram_number[order]


def pmi_votes(query: Query, sources: Sequence[Passages], morphology: Morphology) -> list[Vote]:
    asked = grams(query.stem, morphology)
    options = [grams(option, morphology) for option in query.options]
    offered = sorted({gram for option in options for gram in option})
    first, second = np.zeros(len(asked)), np.zeros(len(offered))
    together = np.zeros(len(asked) * len(offered))
    for passages in sources:
        (here, x), (there, y) = _occurrences(passages, asked), _occurrences(passages, offered)
        first += np.bincount(x, minlength=len(asked))
        second += np.bincount(y, minlength=len(offered))
        start = here.searchsorted(there - WINDOW)
        i, j = spans(start, here.searchsorted(there + WINDOW, side="right") - start)
        met = (passages.sentence_at[here[i]] == passages.sentence_at[there[j]]) & (
            here[i] != there[j]
        )
        together += np.bincount(x[i[met]] * len(offered) + y[j[met]], minlength=len(together))
    size = max(sum(len(passages.term_at) for passages in sources), 1)
    scores = pmi(together.reshape(len(asked), len(offered)), first, second, size)
    column = {gram: number for number, gram in enumerate(offered)}
    own = [scores[:, [column[gram] for gram in option]] for option in options]
    return [Vote(round(float(each.mean()), 6) if each.any() else None) for each in own]
