"""The measures that `tableilp` weighs, for a whole pool of rows at once."""

from collections.abc import Mapping

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.knowledge.table import WIDE

Measures = dict[str, Array]


_RELATION_GROUPS = {
    "kind-row": ("kind-of", "part-of"),
    "ordering-row": ("exceeds", "affects", "precedes"),
    "reason-row": ("means", "serves", "causes", "example-of", "shows"),
}


def _shares(mass: Array) -> Array:
    return mass / max(float(mass.sum()), 1e-6)


def weigh(measures: Measures, weights: Mapping[str, float]) -> Array:
    return np.asarray(sum(weights.get(name, 0.0) * each for name, each in measures.items()))


def terms_at(measures: Measures, *place: int) -> dict[str, float]:
    return {name: float(value) for name, each in measures.items() if (value := each.item(place))}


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
        },
        "overall": {"question-similarity": focus},
        "whole": {"question-values": focus, "question-names": names * 1.0},
        "record": {"record-values": once * [chunk.share for chunk in chunks]},
        "identity": {"record-names": names * 1.0},
        "compared": {"comparison": once * 1.0},
    }


def piece_worth(reading: Reading, option: int) -> dict[str, Measures]:
    """What each piece of an option earns. Words that its rivals or the stem share earn less."""
    words, part = reading.words, reading.pieces[option]
    once = np.array([not piece.repeat for piece in reading.phrases[part]], dtype=bool)
    mass = words.mass[part] * once
    others = reading.said[:, 1:].sum(axis=1) - 1
    own = (1 - others / (len(reading.pieces) - 1)) ** 2 * np.where(reading.said[:, 0], 0.3, 1)
    telling = (words.rarity * (own + 0.01)) @ words.member[:, part] * once
    distinct = _shares(telling)
    return {
        "lexical": {
            "option-distinction": distinct,
            "option-words": mass / 4,
        },
        "overall": {"option-similarity": distinct, "option-similar-words": telling / 4},
        "whole": {"option-values": distinct},
        "record": {"option-record-values": distinct},
    }


def match_kinds(pool: Pool, phrases: slice) -> Measures:
    """Rows by cells by phrases, under the names that the two functions above use."""
    whole = pool.whole[:, :, phrases]
    # A bare number names a record only in the column of its ids.
    number = np.array([p.text.isdigit() for p in pool.reading.phrases[phrases]], dtype=bool)
    identifying = pool.reading.index.column_subject[pool.column][:, :, None] | ~number
    return {
        "identity": whole * (pool.plain[:, None, None] & identifying),
        "lexical": pool.lexical[:, :, phrases],
        "overall": pool.lexical[:, :, phrases] + pool.soft[:, :, phrases],
        "whole": whole,
        "record": whole * pool.plain[:, None, None],
        "compared": pool.compared[:, :, phrases],
    }


def kind_words(pool: Pool) -> Array:
    """By chunk: whether it names what some plain table's rows are about, as "town" or "animal" do.

    Such a word is met all along a chain, so it says less of the way than "manager" or "eats".
    """
    index, lexical = pool.reading.index, pool.reading.labels.lexical
    columns = pool.column[pool.plain]
    tables = pool.table[pool.plain & index.table_names_subject[pool.table]]
    headers = index.column_label[columns[index.column_subject[columns]]]
    labels = np.unique(np.concatenate([headers, index.table_label[tables]]))
    labels = labels[np.diff(index.label_words.starts)[labels] == 1]
    return (lexical[labels] > 0.99).any(axis=0)


def label_terms(reading: Reading, labels: Array, plain: Array, kind: Array) -> Measures:
    """For chunks that name a header, or the wording of a table."""
    lexical, soft = reading.labels.lexical[labels], reading.labels.soft[labels]
    return {
        "header-words": lexical * (plain & ~kind),
        "header-similarity": (lexical + soft) * (plain & ~kind),
        "kind-words": lexical * (plain & kind),
        "wording": lexical * ~plain,
    }


def unmatched(pool: Pool) -> Array:
    """Rows by cells by options: each cell's part in the text of its row that nothing matches.

    A record's other cells are other facts, so it has none.
    """
    counted = pool.present & ~pool.plain[:, None]
    return (1 - pool.joint_share) * (counted / pool.width[:, None])[:, :, None]


def row_terms(pool: Pool, left_over: Array) -> Measures:
    """Rows by options: what any row of the graph pays."""
    reading = pool.reading
    said, query = reading.said, reading.query
    opposite = pool.has_opposite * (pool.width <= WIDE)[:, None]
    asking = reading.words.member[:, reading.chunks] @ [c.asking for c in query.stem.chunks]
    of_stem = (opposite @ asking[:, None] > 0) & np.ones(len(query.options), dtype=bool)
    of_option = opposite @ (said[:, 1:] & ~said[:, :1]) > 0
    denies = np.array([query.stem.negative != option.negative for option in query.options])
    return {
        "row": np.ones(of_stem.shape) * ~pool.plain[:, None],
        "record": np.ones(of_stem.shape) * pool.plain[:, None],
        "unmatched": left_over.sum(axis=1),
        "opposite-of-question": of_stem & ~of_option,
        "opposite-of-option": of_option & ~of_stem,
        "wrong-trend": pool.trend < 0,
        "denial": reading.index.row_negative[pool.rows][:, None] & ~denies,
        "unmet-denial": ~reading.index.row_negative[pool.rows][:, None]
        & [o.negative for o in query.options],
    }


def entry_terms(pool: Pool) -> Measures:
    """Rows by cells: what a path pays for the cell by which it leaves the question."""
    return {
        "entry-unmatched": 1 - pool.stem_share[:, :, 0],
        "unnamed-column": pool.reading.unnamed[pool.column],
    }


def exit_terms(pool: Pool) -> Measures:
    """Rows by cells by options: what a path pays for the cell by which it reaches the option."""
    reading = pool.reading
    asked = np.array([chunk.asked for chunk in reading.query.stem.chunks])
    named = np.minimum(reading.labels.overall[:, asked].max(axis=1, initial=0), 1)
    index, shape = reading.index, pool.is_option.shape
    of_table = named[index.table_label[pool.table]][:, None] * index.column_subject[pool.column]
    unasked = (1 - np.maximum(named[index.column_label[pool.column]], of_table)) * asked.any()
    # "Morning shadows are longer than noon shadows" speaks against noon as the longest.
    degree = [word in index.lexicon.scales for word in reading.words.words] * reading.said[:, 0]
    degree &= all(token.word != "than" for token in reading.query.stem.tokens)
    lesser = np.clip(pool.stance @ degree, -1, 1)[:, None] * index.column_exceeded[pool.column]
    stated = pool.whole[:, :, reading.chunks].max(axis=2) > pool.compared.max(axis=2)
    return {
        "exit-unmatched": 1 - pool.option_share,
        "exit-unasked": np.broadcast_to((unasked * pool.plain[:, None])[:, :, None], shape),
        "exit-unnamed": np.broadcast_to(reading.unnamed[pool.column][:, :, None], shape),
        "lesser-side": np.broadcast_to(lesser[:, :, None], shape),
        "circular": pool.is_option * stated[:, :, None],
    }


def margins(scores: Array) -> Array:
    """Rows by options: each option's lead over its best rival."""
    ranked = np.sort(scores, axis=1)
    return scores - np.where(scores >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


def relevance(pool: Pool, left_over: Array, stem: Array, options: list[Array]) -> Measures:
    """Rows by cells by options: how well a row bears on the claim, if that cell is its answer.

    `stem` and `options` hold each cell's match with each phrase, times the phrase's share.
    """
    reading, shape = pool.reading, pool.is_option.shape
    top = np.sort(stem, axis=1)[:, -2:]
    # Words of the question that only the answer's own cell holds show no relation between the two.
    elsewhere = np.where(stem >= top[:, 1:], top[:, :1], top[:, 1:]).sum(axis=2)[:, :, None]
    in_cell = np.stack([each.sum(axis=2) for each in options], axis=2)
    in_row = np.stack([each.max(axis=1).sum(axis=1) for each in options], axis=1)
    stem_words, *option_words = (scores[pool.rows] for scores in reading.bm25)
    words = np.sqrt(stem_words[:, None] * np.stack(option_words, axis=1))
    held = stem.max(axis=1) > 0
    telling = _shares(stem.max(axis=(0, 1)) * np.log((len(held) + 1) / (held.sum(axis=0) + 1)))
    strength = stem.max(axis=1) / np.maximum(stem.max(axis=(0, 1)), 1e-6)
    echoed = reading.said[:, 1:] & reading.said[:, :1]
    by_row = {
        "option-echo": (reading.words.rarity @ echoed / 4)[None],
        "word-overlap": words / max(float(words.max()), 1e-6),
        "telling-words": (strength @ telling)[:, None] * in_row,
        "right-trend": pool.trend > 0,
        "rival-coverage": in_row - margins(in_row),
        "worst-cell": (left_over * pool.width[:, None, None]).max(axis=1),
    }
    for name, relations in _RELATION_GROUPS.items():
        schemas = reading.index.schemas
        stated = [
            any(r.name in relations for r in schemas[t].relations) for t in pool.table.tolist()
        ]
        by_row[name] = np.array(stated)[:, None]
    if reading.thesaurus.vectors and reading.embeddings is not None:
        cosines = reading.thesaurus.vectors.rows(pool.rows) @ np.vstack(reading.embeddings).T
        whole, asking, option = np.split(np.maximum(cosines, 0), [1, 2], axis=1)
        by_row |= {
            "stem-meaning": whole,
            "close-meaning": np.maximum(whole - 0.55, 0) * in_row,
            "asking-meaning": asking,
            "option-meaning": option,
            "meaning-product": (whole + asking) / 2 * option,
            "option-margin": margins(option),
            "asked-meaning": reading.fit_to_asked[None],
            "meaning-gap": (whole - whole.max()) * in_row,
        }
    by_cell = {
        "stem-beside-answer": elsewhere,
        "option-in-cell": in_cell,
        "coverage-product": elsewhere * in_cell,
    }
    by_cell |= {name: each[:, None] for name, each in by_row.items()}
    return {name: np.broadcast_to(each, shape) for name, each in by_cell.items()}


def sound_sentences(pool: Pool, rows: Measures) -> Array:
    """Rows by options: the sentences in which nothing speaks against the claim."""
    doubts = ("opposite-of-question", "opposite-of-option", "wrong-trend", "denial", "unmet-denial")
    return ~pool.plain[:, None] & ~np.logical_or.reduce([rows[name] for name in doubts])
