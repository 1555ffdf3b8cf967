"""Whether the question words each step of a walk, and whether it words more steps than were taken.

Coverage can't tell: a detour through a mentor still covers "Where does Ada live?".
"""

import numpy as np

from tableilp.align.chains import MAX_ROWS
from tableilp.align.pool import Pool
from tableilp.arrays import Array, text_hashes
from tableilp.ask.alignment import MATCHED, Alignment
from tableilp.ask.cells import Cells
from tableilp.text.stopwords import STOPWORDS

# A wording of these alone is what a bare "is" or "has" means, so no question need repeat it.
_COPULAR = STOPWORDS | {"kind", "type", "example", "means", "about"}


def step_measures(pool: Pool, aligned: Alignment, cells: Cells) -> dict[str, Array]:
    reading, index = pool.reading, pool.reading.index
    labels, chunks = reading.labels, reading.query.stem.chunks
    column, plain = pool.column[aligned.at], pool.plain[aligned.at]
    used = aligned.joined | aligned.is_answer | (aligned.side & (aligned.share > MATCHED))
    # A step is named by its attribute. Turning an id back into a name is no step.
    own_id = cells.is_id[column] & (column == index.table_columns[index.column_table[column]])
    telling = used & ~index.column_subject[column] & ~own_id
    wording = index.table_label[pool.table[aligned.at]]
    copular = np.isin(wording, [each for each in np.unique(wording) if _is_copular(pool, each)])
    real = np.arange(MAX_ROWS) <= aligned.hops[:, None]
    is_step = real & np.where(plain, telling.any(axis=2), ~copular)
    headers = (labels.overall[index.column_label[column]] * telling[..., None]).max(axis=2)
    # The name of a table of things, such as `persons`, words no relation.
    relates = ~(plain & index.table_names_subject[pool.table[aligned.at]])
    match = np.minimum(np.maximum(headers, labels.overall[wording] * relates[..., None]), 1)
    match *= real[..., None] * (1 - aligned.whole)[:, None]
    word, worded = assigned(match * is_step[..., None])
    left = 1 - ((word[..., None] == np.arange(len(chunks))) * worded[..., None]).sum(axis=1)
    unworded = np.where(is_step, 1 - worded, 0)
    vague = (labels.unnamed[index.column_label[column]] * telling).max(axis=2) * plain
    keys = text_hashes(chunk.key for chunk in chunks)
    times_said = (keys[:, None] == keys).sum(axis=1)
    times_used = (match > MATCHED).sum(axis=1)
    labelled = np.minimum(labels.lexical.max(axis=0), 1)
    lines = np.arange(len(match))
    return {
        "steps": is_step.sum(axis=1) / 2,
        "steps-unworded": unworded.sum(axis=1),
        "step-worst": unworded.max(axis=1),
        "last-step-worded": worded[lines, aligned.hops],
        "steps-vague": (vague * is_step).sum(axis=1),
        "labels-left": np.minimum((left * (1 - aligned.covered)) @ labelled, 3),
        "repeats-left": ((times_said - times_used).clip(0) * (times_used > 0)).max(axis=1),
        "wording-unnamed": (labels.unnamed[wording] * is_step * ~plain).max(axis=1),
    }


def _is_copular(pool: Pool, label: int) -> bool:
    index = pool.reading.index
    return _COPULAR.issuperset(index.words[word] for word in index.label_words.at(label))


def assigned(match: Array) -> tuple[Array, Array]:
    """Gives each step its best chunk, each chunk once: the steps' chunks, and their matches.

    `match` is by walk, step and chunk.
    """
    match, lines = match.copy(), np.arange(len(match))
    word, worded = np.zeros(match.shape[:2], dtype=int), np.zeros(match.shape[:2])
    for _ in range(match.shape[1]):
        step, chunk = np.divmod(match.reshape(len(match), -1).argmax(axis=1), match.shape[2])
        strength = match[lines, step, chunk]
        word[lines, step] += chunk * (strength > 0)
        worded[lines, step] += strength
        match[lines, step] = match[lines, :, chunk] = 0
    return word, worded
