"""Reads a row such as "as X rises, Y falls" in both of its senses.

It also says that as X falls, Y rises. So where the stem has one word of change and an option one,
they match the row's two if the pairs agree, whichever words they use, and otherwise they don't.
"""

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.query import Chunk
from tableilp.knowledge.lexicon import Lexicon


def _change_in(chunks: list[Chunk], lexicon: Lexicon) -> tuple[int, int] | None:
    """The place and sign of a passage's one word of change; "grows larger" is one."""
    signed = [(i, lexicon.sign(chunk.words[0])) for i, chunk in enumerate(chunks) if not chunk.name]
    found = [(place, sign) for place, sign in signed if sign]
    one = found and chunks[found[-1][0]].first - chunks[found[0][0]].first <= 1
    return found[-1] if one else None


def align_trends(pool: Pool) -> None:
    reading, lexicon = pool.reading, pool.reading.index.lexicon
    if not (stated := _change_in(reading.query.stem.chunks, lexicon)):
        return
    chunk, stem_sign = stated
    rows = np.flatnonzero(np.count_nonzero(pool.sign, axis=1) == 2)
    cause, effect = np.nonzero(pool.sign[rows])[1].reshape(-1, 2).T
    row_sign = pool.sign[rows, cause] * pool.sign[rows, effect]
    for option, (passage, pieces) in enumerate(zip(reading.query.options, reading.pieces)):
        if not (claimed := _change_in(passage.chunks, lexicon)):
            continue
        piece, agrees = pieces.start + claimed[0], row_sign == stem_sign * claimed[1]
        for phrase, place, match in ((chunk, cause, 1), (piece, effect, agrees)):
            for array in (pool.lexical, pool.soft, pool.whole):
                array[rows, :, phrase] = 0
            pool.lexical[rows, place, phrase] = match
            words = np.ix_(rows, np.flatnonzero(reading.words.member[:, phrase]))
            pool.has_opposite[words] = 0
            pool.stance[words] = np.reshape(2 * match - 1, (-1, 1))
        pool.trend[rows, option] = 2 * agrees - 1
        bare = pool.cell_size[rows, effect] == 1
        for share in (pool.option_share, pool.joint_share):
            share[rows[bare], effect[bare], option] = agrees[bare]
