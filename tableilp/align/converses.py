"""Reads a row such as "X is larger than Y" in both of its senses.

It also says that Y is smaller than X. So where a question takes X as its standard ("than X",
"compared to X"), the row matches "smaller", and speaks against "larger".
"""

import re

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.query import Passage

_STANDARD = re.compile(
    r"\b(?:than|(?:compared|comparison|relative) (?:to|with))\b([^,;.?!]*)", re.IGNORECASE
)
CLEARLY = 0.3  # how much better the standard must match one side of the row than the other


def _standard(passage: Passage, first: int) -> list[int] | None:
    """The phrases that name what a passage compares with. They are none if it leaves that open."""
    if not (found := _STANDARD.search(passage.text)):
        return None
    chunks = enumerate(passage.chunks, first)
    return [place for place, chunk in chunks if found.start(1) <= chunk.start < found.end(1)]


def align_converses(pool: Pool) -> None:
    reading, lexicon = pool.reading, pool.reading.index.lexicon
    lesser = reading.index.column_exceeded[pool.column] & pool.present
    rows, place = np.nonzero(lesser[:, 2:])
    degree, words = place + 1, reading.words  # it stands just before "than"
    of_stem = _standard(reading.query.stem, 0)
    comparative = np.array([bool(lexicon.sign(word)) for word in words.words])
    stance = pool.stance[rows].round() * comparative
    for option, (passage, pieces) in enumerate(zip(reading.query.options, reading.pieces)):
        if (standard := _standard(passage, pieces.start) or of_stem) is None:
            continue
        own = list(range(pieces.start, pieces.stop))
        match = pool.lexical[rows][..., standard or own].sum(axis=2)
        lean = match[np.arange(len(rows)), degree + 1] - match[:, 0]
        side = np.sign(lean) * (np.abs(lean) > CLEARLY)
        agrees = side * np.sign(stance @ reading.said[:, [0, option + 1]].any(axis=1))
        pool.trend[rows, option] = np.where(agrees, agrees, pool.trend[rows, option])
        # The stem's own words can be turned only if every option has the same standard.
        phrases = own + list(range(reading.chunks.stop)) * bool(of_stem)
        for line, word in np.argwhere(stance * (side < 0)[:, None]).tolist():
            cell = rows[line], degree[line], [p for p in phrases if words.member[word, p]]
            pool.soft[cell] = pool.whole[cell] = pool.has_opposite[rows[line], word] = 0
            pool.lexical[cell] = stance[line, word] < 0
