"""Whether a question echoes a row's sentence, with its gap where the answer stands."""

from itertools import pairwise

import numpy as np

from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask.cells import Cells
from tableilp.ask.understanding import Wording
from tableilp.text.stopwords import ARTICLES

_NAMES = """word-before word-after last-word same-side other-side along pairs pairs-unsaid
    phrase-before phrase-after restated holds-neighbour""".split()  # noqa: SIM905


def echo_measures(
    reading: Reading, wording: Wording, cells: Cells, answers: Array
) -> dict[str, Array]:
    stem = reading.index.morphology.stem
    said = [stem(token.word) for token in reading.query.stem.tokens]
    left, right = said[: wording.gap], said[wording.gap + bool(wording.wh) :]
    pairs = _pairs(said)
    lines = []
    for cell in answers.tolist():
        before, after, along = cells.neighbours(cell)
        own = _pairs(before) | _pairs(after)
        lines.append(
            (
                bool(left) and before[-1:] == left[-1:],
                bool(after) and after[0] in right[:2],
                said[-1] in before[-2:],
                len({*left} & {*before} | {*right} & {*after}) / len(said),
                len({*left} & {*after} | {*right} & {*before}) / len(said),
                along,
                len(pairs & own) / max(len(pairs), 1),
                len(own - pairs) / max(len(own), 1),
                _shared_run(left[::-1], before[::-1]),
                _shared_run(right, after),
                *_restatement(cells, cell),
            )
        )
    prose = ~reading.index.column_plain[reading.index.cell_column[answers]]
    return dict(zip(_NAMES, np.array(lines, dtype="f4").T * prose)) | {
        "gap-along": np.array(wording.gap / len(said)),
        "gap-in-place": np.array(wording.blank),
    }


def _pairs(said: list[str]) -> set[tuple[str, str]]:
    """Neighbouring words tell "turns heat into light" from "turns light into heat"."""
    return set(pairwise(word for word in said if word not in ARTICLES))


def _shared_run(one: list[str], other: list[str]) -> float:
    same = [a == b for a, b in zip(one[:3], other)]
    return [*same, False].index(False) / 3


def _restatement(cells: Cells, cell: int) -> tuple[bool, bool]:
    """Whether another cell of the row repeats this one at more length, or this one another."""
    index = cells.index
    stems = {
        each: set(index.word_stem[index.value_words.at(cells.value[each])].tolist())
        for each in cells.of_row(index.cell_row[cell])
    }
    own = stems.pop(cell)
    return any(own < each for each in stems.values()), any(each < own for each in stems.values())
