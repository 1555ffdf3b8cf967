"""Measures each word of the stem and of an option against the words of a row.

Until they are joined, arrays are by measure, then by option, by its rows, and by word.
"""

from typing import Any, NamedTuple

import numpy as np

from tableilp.align.matching.words import (
    BY_LEXICON,
    IN_CONTEXT,
    OPPOSED,
    PRESENT,
    RARITY,
    SALIENCE,
    SIGN,
    QuestionText,
)
from tableilp.align.similarity import SYNONYM
from tableilp.align.vectors import Vectors
from tableilp.arrays import Array

_FAR = 6.0  # words


class Comparison(NamedTuple):
    """By option, by its rows, by word, and by measure. Padding is all zeros."""

    stem: Any
    option: Any
    whole: Any
    """Measures of the whole row, so with no axis of words."""


def compare(
    question: QuestionText, rows: Array, vectors: Vectors, by_phrase: Array, whole: Array
) -> Comparison:
    """`rows` are by option. `by_phrase` has the aligner's measures, by phrase in place of word."""
    stem, options = question.stem, np.arange(len(rows))[:, None]
    distinct, spot = np.unique(rows, return_inverse=True)
    row_traits, _, row_links, likeness = question.against(distinct, vectors)
    row_traits, row_links, to_stem = row_traits[spot], row_links[spot], likeness[:, spot, :, stem]
    to_options = np.moveaxis(question.by_option(likeness, 3), 3, 1)
    claims = to_options[:1].max(axis=4)
    by_stem, by_own = to_stem[IN_CONTEXT].max(axis=3), claims[0, options, spot]
    by_rival = _best_rival(claims)[0, options, spot]
    away = _distance(row_traits, by_own - by_stem / 2)
    sign, rarity = row_traits[..., SIGN], row_traits[..., RARITY]
    of_row = np.stack([row_links, sign, rarity, away, np.abs(away), by_stem, by_own, by_rival])

    option_traits = question.by_option(question.traits, 0)[:, None]
    option_links = question.by_option(question.links, 0)[:, None]
    in_stem = _in_row(to_stem, question.traits[stem], question.links[stem], of_row)
    in_option = _in_row(to_options[:, options, spot], option_traits, option_links, of_row)
    aligned = by_phrase @ question.phrases
    own_aligned = np.moveaxis(question.by_option(aligned, 3).diagonal(axis1=1, axis2=3), -1, 1)
    stem_echoes, option_echoes = _echoes(question)
    spread = [in_stem[IN_CONTEXT].max(axis=(0, 1)), in_stem[IN_CONTEXT].mean(axis=(0, 1))]
    stem_traits = np.column_stack([question.traits[stem], question.roles, *spread])
    unsaid = _unsaid(row_traits, np.stack([by_stem, by_own, np.maximum(by_stem, by_own), by_rival]))
    return Comparison(
        _joined(stem_traits, [in_stem, aligned[..., stem], stem_echoes[:, :, None]]),
        _joined(option_traits, [in_option, own_aligned, option_echoes[:, :, None]]),
        np.concatenate([whole, unsaid], axis=-1, dtype="f4"),
    )


def _best_rival(by_option: Array) -> Array:
    others = ~np.eye(by_option.shape[1], dtype=bool)
    return np.stack([by_option[:, each].max(axis=1) for each in others], axis=1)


def _distance(traits: Array, claimed: Array) -> Array:
    """How far each word of a row stands after those that the option claims."""
    places = np.arange(traits.shape[2], dtype="f4")
    pull = np.maximum(claimed, 0) ** 3 * traits[..., RARITY] + 1e-6
    return (places - (pull @ places / pull.sum(axis=2))[..., None]) / _FAR


def _unsaid(traits: Array, said: Array) -> Array:
    """For each way of matching a row's words: how much of the row it leaves, and its worst word."""
    worth = traits[..., RARITY] * traits[..., SALIENCE]
    left = (1 - said) * worth
    share = left.sum(axis=3) / (worth.sum(axis=2) + 1e-6)
    return np.moveaxis(np.concatenate([share, left.max(axis=3)]), 0, -1)


def _in_row(likeness: Array, traits: Array, links: Array, of_row: Array) -> Array:
    """For words of the question: how well the row matches each, and with what kind of word."""
    best = likeness.max(axis=3)
    strength, both = best[IN_CONTEXT], likeness[IN_CONTEXT] + likeness[BY_LEXICON] / 2
    found = both.argmax(axis=2)
    row_link, row_sign, *there = np.take_along_axis(of_row, found[None], axis=3)
    with_last, with_next, in_order = np.zeros((3, *found.shape), dtype="f4")
    phrases = np.minimum(both[..., 1:, 1:], both[..., :-1, :-1])
    with_last[..., 1:] = with_next[..., :-1] = phrases.max(axis=2, initial=0)
    in_order[..., 1:] = np.sign(np.diff(found)) * np.minimum(strength[..., 1:], strength[..., :-1])
    in_any_row = np.broadcast_to(best.max(axis=2, keepdims=True), best.shape)
    agreements = [
        best[OPPOSED] * (best[BY_LEXICON] < SYNONYM),
        row_sign * traits[..., SIGN],
        np.where(row_link == links, strength, -strength) * (np.minimum(row_link, links) >= 0),
    ]
    return np.stack([*best, *in_any_row, *there, with_last, with_next, in_order, *agreements])


def _echoes(question: QuestionText) -> tuple[Array, Array]:
    """By measure, option and word: how the words of the stem, and of an option, recur."""
    among, stem = question.among_themselves(), question.stem
    in_option = np.moveaxis(question.by_option(among, 2).max(axis=3), 2, 1)
    in_rival = _best_rival(in_option)
    own = np.arange(in_option.shape[1])
    in_others = (in_option[:OPPOSED].sum(axis=1) - 1) / (len(own) - 1)
    of_options = [
        question.by_option(in_rival, 2)[:, own, own],
        question.by_option(in_others, 1),
        question.by_option(among[..., stem].max(axis=2), 1),
    ]
    return np.concatenate([in_option, in_rival[:1]])[..., stem], np.concatenate(of_options)


def _joined(traits: Array, measures: list[Array]) -> Array:
    """Each word's traits, and then its measures."""
    shape, start = measures[0].shape[1:], traits.shape[-1]
    joined = np.empty((*shape, start + sum(map(len, measures))), dtype="f4")
    joined[..., :start] = traits
    for each in measures:
        joined[..., start : start + len(each)] = np.moveaxis(each, 0, -1)
        start += len(each)
    return joined * traits[..., PRESENT, None]
