"""Pointwise mutual information between the n-grams of the stem and those of an option."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tableilp.align.query import Passage, Query
from tableilp.arrays import Array, locate, spans
from tableilp.knowledge.passages import STOP_MARK, Passages, term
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
    keyword = [not each.startswith(STOP_MARK) for each in terms] + [False, False]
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
    size = len(passages.terms) + 1

    def code(first: Any, second: Any, third: Any) -> Any:
        """One number for three terms, of which -1 is any."""
        return (first * size + second + 1) * size + third + 1

    known = {}
    for number, gram in enumerate(wanted):
        terms = {step: passages.terms.get(name) for step, name in gram}
        if None not in terms.values():
            known[code(terms[0], terms.get(1, -1), terms.get(2, -1))] = number
    codes = np.array(sorted(known), dtype=np.int64)
    numbers = np.array([known[each] for each in codes.tolist()], dtype=np.intp)
    place = np.sort(passages.positions.gather(np.unique(codes // size**2))[0])
    sentence, last = passages.sentence_at[place], len(passages.term_at) - 1
    first = passages.term_at[place].astype(np.int64)
    found = [(place, numbers[codes.searchsorted(code(first, -1, -1))])]
    # Longer n-grams are few, so only the places where one could go on are looked at.
    later = np.zeros(size, dtype=bool)
    later[np.concatenate([codes // size % size, codes % size]) - 1] = True
    second, third = (passages.term_at[np.minimum(place + step, last)] for step in (1, 2))
    for step, ends, middles in ((1, second, False), (2, third, False), (2, third, True)):
        at = np.flatnonzero(later[ends])
        end = place[at] + step
        at = at[(end <= last) & (passages.sentence_at[np.minimum(end, last)] == sentence[at])]
        middle = second[at] if step == 1 or middles else -1
        gram_at = locate(codes, code(first[at], middle, third[at] if step == 2 else -1))
        found.append((place[at[gram_at >= 0]], numbers[gram_at[gram_at >= 0]]))
    places, grams_there = map(np.concatenate, zip(*found))
    order = places.argsort(kind="stable")
    return places[order], grams_there[order]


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
