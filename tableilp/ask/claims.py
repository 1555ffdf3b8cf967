"""Yes, no or not stated: a claim is checked by asking for one of its terms, and comparing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tableilp.align.reading import Reading
from tableilp.ask import proving
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.finder import Finder
from tableilp.ask.model import Model
from tableilp.ask.ranker import rank
from tableilp.ask.result import NO, YES, Answer
from tableilp.ask.selection import NAMED, Selector
from tableilp.ask.understanding import phrase_at
from tableilp.text.negation import is_negative
from tableilp.text.words import header_words, words

TERMS_TRIED = 2
SURE, SURE_IN_PROSE = 0.99, 0.9
DETOUR = 0.7  # the confidence lost for a step that the claim does not word


def check_claim(finder: Finder, model: Model, reading: Reading) -> Answer | None:
    """The verdict that the tables support best; None if they say nothing."""
    verdicts = [*_by_flag(finder, model, reading)] or [*_by_terms(finder, model, reading)]
    verdict = max(verdicts, key=lambda each: each.confidence, default=None)
    if verdict and (reading.query.stem.negative or reading.query.exception):
        return replace(verdict, text=NO if verdict.text == YES else YES)
    return verdict


def _by_flag(finder: Finder, model: Model, reading: Reading) -> Iterator[Answer]:
    """A yes/no column that the claim names, in a row that all of its other words lead to."""
    if not (candidates := finder.candidates(reading, model)):
        return
    cells, aligned = finder.cells, candidates.aligned
    named = np.array([chunk.name for chunk in reading.query.stem.chunks])
    for line in np.flatnonzero(cells.is_flag[candidates.column]).tolist():
        cell, cover = candidates.walks.answer[line], float(candidates.measures["cover"][line])
        met = np.maximum(aligned.whole[line], aligned.own_header[line])
        exact = aligned.whole[line].max() == 1 and (met[named] > SURE).all()
        stated = cells.yes[cell] or cells.no[cell]
        if exact and stated and aligned.own_header[line].max() > NAMED and cover > MATCHED:
            rows = candidates.cited(line)
            doubt = DETOUR * (candidates.measures["steps-unworded"][line] + aligned.hops[line] / 10)
            yield Answer(YES if cells.yes[cell] else NO, float(min(cover, SURE) - doubt), rows)


def _by_terms(finder: Finder, model: Model, reading: Reading) -> Iterator[Answer]:
    stem = reading.query.stem
    terms = {phrase_at(reading, c)[0]: c for c, chunk in enumerate(stem.chunks) if chunk.values}
    # Names are tried first, and of common words the last: "Is a whale a mammal?"
    ordered = sorted(terms.items(), key=lambda term: (term[0].name, term[1]), reverse=True)
    for first, place in ordered[:TERMS_TRIED]:
        end = phrase_at(reading, place)[-1].end
        kind = _kind_of(reading, first.value)
        opened = finder.read(f"{stem.text[: first.start]}what{kind}{stem.text[end:]}")
        values = [] if first.repaired and first.name else first.values
        if first.share < 1:
            values = finder.cells.index.value_equals.at(first.value).tolist()
        if values and (candidates := finder.candidates(opened, model, values)):
            yield from _compare(finder, model, candidates, values)


def _kind_of(reading: Reading, value: int) -> str:
    """What to put after "what": the header of a column of such things, unless the claim says it."""
    index = reading.index
    columns = np.unique(index.cell_column[index.value_cells.at(value)])
    if any(index.twins[table] for table in index.column_table[columns].tolist()):
        return ""  # the header would name one end of the relation that is in question
    for column in columns[(index.column_subject & index.column_plain)[columns]].tolist():
        if (kind := header_words(index.column(column).name)[-1:]) and kind != ["name"]:
            said = index.morphology.stem(kind[0]) in reading.words.stems
            return "" if said else f" {kind[0]}"
    return ""


def _compare(
    finder: Finder, model: Model, candidates: Candidates, values: list[int]
) -> Iterator[Answer]:
    scores, aligned = rank(model.ranker, candidates), candidates.aligned
    lines = proving.finalists(candidates, scores, values)
    weighed = proving.weigh(model, proving.prove(finder.solver, candidates, scores, lines))
    top, _, confidence = weighed[0]
    index, cells = finder.cells.index, finder.cells
    exact = proving.is_exact(candidates, top.line) and aligned.whole[top.line].max() == 1
    if exact and not top.features["wrong-way"]:
        trails = Selector(candidates).select(top.line)
        if trail := next((trails[value] for value in values if value in trails), None):
            rows = tuple(map(cells.cite, index.cell_row[list(trail[::2])].tolist()))
            yield Answer(YES, confidence, rows, proving.matching(top.support, rows))
        elif len(trails) == 1 and _single_valued(candidates, top.line):
            rows = candidates.cited(top.line)
            yield Answer(NO, confidence, rows, proving.matching(top.support, rows))
    for proof, _, _ in weighed:
        line, measures = proof.line, candidates.measures
        prose = not measures["plain"][line] and proving.holds(candidates, line, values)
        # In prose, the row must say all that the claim says, and of the claim's very subject.
        stated = min(measures["cover"][line], measures["side-worst"][line])
        worded = (
            measures["wording-unnamed"][line] < NAMED and not measures["steps-unworded"][line] > 1
        )
        turned = (
            proof.features["wrong-way"]
            or measures["other-side"][line] > measures["same-side"][line]
        )
        if prose and stated > MATCHED and worded and not turned:
            rows = candidates.cited(line)
            denied = is_negative(words(rows[-1].sentence))
            support = proving.matching(proof.support, rows)
            yield Answer(NO if denied else YES, min(float(stated), SURE_IN_PROSE), rows, support)


def _single_valued(candidates: Candidates, line: int) -> bool:
    """Whether each thing has one value at every step, so that one value rules out the others."""
    aligned, cells = candidates.aligned, candidates.cells
    first = candidates.pool.cell[aligned.at[line, 0]]
    spoken = first[aligned.side[line, 0] & (aligned.share[line, 0] > MATCHED)]
    entered = [cell for cell in candidates.walks.joins[line, 1::2] if cell >= 0]
    variety = cells.variety[cells.index.cell_column[[*spoken, *entered]]]
    return bool(len(spoken) and (variety > 0.999).all())
