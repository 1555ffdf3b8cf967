"""The measures that `tableilp` weighs, for a whole pool of rows at once."""

from collections.abc import Mapping

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.knowledge.table import WIDE

Measures = dict[str, Array]


def _shares(mass: Array) -> Array:
    return mass / max(float(mass.sum()), 1e-6)


def weigh(measures: Measures, weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weights.get(name, 0.0) * each for name, each in measures.items()))


def chunk_worth(reading: Reading) -> dict[str, Measures]:
    """What each chunk of the stem earns, by how it is matched."""
    chunks, words = reading.query.stem.chunks, reading.words
    once = np.array([not chunk.repeat for chunk in chunks])
    mass = words.mass[reading.chunks] * once
    focus = _shares((words.rarity * reading.closeness**2) @ words.member[:, reading.chunks] * once)
    names = once * [chunk.name for chunk in chunks]
    return {
        "lexical": {
            "question-coverage": _shares(mass),
            "question-focus": focus,
            "asking-coverage": _shares(mass * [chunk.asking for chunk in chunks]),
            "question-words": mass / 4,
            "asked-kind": once * [chunk.asked for chunk in chunks] * 0.5,
        },
        "soft": {"question-similarity": focus},
        "whole": {"question-values": focus, "question-names": names * 1.0},
        "record": {"record-values": once * 1.0},
    }


def piece_worth(reading: Reading, option: int) -> dict[str, Measures]:
    """What each piece of an option earns. Words that its rivals or the stem share earn less."""
    words, part = reading.words, reading.pieces[option]
    once = np.array([not piece.repeat for piece in reading.phrases[part]], dtype=bool)
    mass = words.mass[part] * once
    others = reading.said[:, 1:].sum(axis=1) - 1
    own = (1 - others / (len(reading.pieces) - 1)) ** 2 * np.where(reading.said[:, 0], 0.3, 1)
    distinct = _shares((words.rarity * (own + 0.01)) @ words.member[:, part] * once)
    return {
        "lexical": {
            "option-coverage": _shares(mass),
            "option-distinction": distinct,
            "option-words": mass / 4,
        },
        "soft": {"option-similarity": distinct},
        "whole": {"option-values": distinct},
        "record": {"option-record-values": distinct},
    }


def match_kinds(pool: Pool, phrases: slice) -> Measures:
    """Rows by cells by phrases, under the names that the two functions above use."""
    whole = pool.whole[:, :, phrases]
    return {
        "lexical": pool.lexical[:, :, phrases],
        "soft": pool.soft[:, :, phrases],
        "whole": whole,
        "record": whole * pool.plain[:, None, None],
    }


def label_terms(reading: Reading, labels: Array, plain: Array) -> Measures:
    """For chunks that name a header, or the wording of a table."""
    lexical, soft = (each[labels] for each in reading.labels)
    return {
        "header-words": lexical * plain,
        "header-similarity": soft * plain,
        "wording": lexical * ~plain,
    }


def unmatched(pool: Pool) -> Array:
    """Rows by cells by options: each cell's part in the text of its row that nothing matches.

    A record's other cells are other facts, so it has none.
    """
    counted = pool.present & ~pool.plain[:, None]
    return (1 - pool.joint_share) * (counted / pool.width[:, None])[:, :, None]


def row_terms(pool: Pool) -> Measures:
    """Rows by options: what any row of the graph pays."""
    reading = pool.reading
    said, query = reading.said, reading.query
    opposite = pool.has_opposite * (pool.width <= WIDE)[:, None]
    of_stem = (opposite @ said[:, :1] > 0) & np.ones(len(query.options), dtype=bool)
    of_option = opposite @ (said[:, 1:] & ~said[:, :1]) > 0
    denies = np.array([query.stem.negative != option.negative for option in query.options])
    return {
        "row": np.ones(of_stem.shape) * ~pool.plain[:, None],
        "record": np.ones(of_stem.shape) * pool.plain[:, None],
        "unmatched": unmatched(pool).sum(axis=1),
        "opposite-of-question": of_stem & ~of_option,
        "opposite-of-option": of_option & ~of_stem,
        "denial": reading.index.row_negative[pool.rows][:, None] & ~denies,
    }


def entry_terms(pool: Pool) -> Measures:
    """Rows by cells: what a path pays for the cell by which it leaves the question."""
    return {"entry-unmatched": 1 - pool.stem_share[:, :, 0]}


def exit_terms(pool: Pool) -> Measures:
    """Rows by cells by options: what a path pays for the cell by which it reaches the option."""
    reading = pool.reading
    asked = np.array([chunk.asked for chunk in reading.query.stem.chunks])
    named = np.add(*reading.labels)[:, asked].max(axis=1, initial=0)
    unasked = (1 - named[reading.index.column_label[pool.column]]) * pool.plain[:, None]
    return {
        "exit-unmatched": 1 - pool.option_share,
        "exit-unasked": np.broadcast_to((unasked * asked.any())[:, :, None], pool.is_option.shape),
    }


def margins(scores: Array) -> Array:
    """Rows by options: each option's lead over its best rival."""
    ranked = np.sort(scores, axis=1)
    return scores - np.where(scores >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


def lead_terms(pool: Pool, stem_coverage: Array, option_coverage: Array) -> Measures:
    """Rows by options: what is paid once, for the row that leads the graph."""
    reading = pool.reading
    stem_words, *option_words = (scores[pool.rows] for scores in reading.bm25)
    words = np.sqrt(stem_words[:, None] * np.stack(option_words, axis=1))
    terms = {
        "support": np.ones(words.shape),
        "word-overlap": words / max(float(words.max()), 1e-6),
        "coverage-product": stem_coverage[:, None] * option_coverage,
        "rival-coverage": option_coverage - margins(option_coverage),
        "worst-cell": (unmatched(pool) * pool.width[:, None, None]).max(axis=1),
    }
    if reading.thesaurus.vectors and reading.embeddings is not None:
        cosines = reading.thesaurus.vectors.rows(pool.rows) @ reading.embeddings.T
        stem, option, joint = np.split(cosines, [1, 1 + len(reading.pieces)], axis=1)
        stem = np.broadcast_to(stem, option.shape)
        terms |= {
            "meaning": joint,
            "close-meaning": np.maximum(joint - 0.6, 0),
            "stem-meaning": stem,
            "option-meaning": option,
            "meaning-product": np.maximum(stem, 0) * np.maximum(option, 0),
            "meaning-margin": margins(joint),
            "option-margin": margins(option),
        }
    return terms
