"""Checks a claim against rows of prose, by asking for one of its terms, and comparing."""

from collections.abc import Iterator

from tableilp.align.reading import Reading
from tableilp.ask import proving
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.finder import Finder
from tableilp.ask.model import Model
from tableilp.ask.ranker import rank
from tableilp.ask.result import NO, YES, Answer
from tableilp.ask.selection import Selector
from tableilp.ask.understanding import phrase_at, understand
from tableilp.text.negation import is_negative
from tableilp.text.words import words

TERMS_TRIED = 2
SURE = 0.9  # the most that a loose match can give
UNNAMED = 0.5  # share of a row's wording that a claim may leave out


def verdicts(finder: Finder, model: Model, reading: Reading) -> Iterator[Answer]:
    stem = reading.query.stem
    terms = {phrase_at(reading, c)[0]: c for c, chunk in enumerate(stem.chunks) if chunk.values}
    # Names are tried first, and of common words the last: "Is a whale a mammal?"
    ordered = sorted(terms.items(), key=lambda term: (term[0].name, term[1]), reverse=True)
    for first, place in ordered[:TERMS_TRIED]:
        end = phrase_at(reading, place)[-1].end
        opened = finder.read(f"{stem.text[: first.start]}what{stem.text[end:]}")
        values = [] if first.repaired and first.name else first.values
        if first.share < 1:
            values = finder.cells.index.value_equals.at(first.value).tolist()
        understood = understand(opened, model.types, model.entities)
        if values and (candidates := finder.candidates(opened, understood, values)):
            yield from _compare(finder, model, candidates, values)


def _compare(
    finder: Finder, model: Model, candidates: Candidates, values: list[int]
) -> Iterator[Answer]:
    scores, aligned = rank(model.ranker, candidates), candidates.aligned
    lines = proving.finalists(candidates, scores, values)
    weighed = proving.weigh(model, proving.prove(finder.solver, candidates, scores, lines))
    top, _, confidence = weighed[0]
    exact = candidates.measures["joined"][top.line] and aligned.whole[top.line].max() == 1
    if exact and not top.features["wrong-way"]:
        members = Selector(candidates).select(top.line)
        if member := next((members[value] for value in values if value in members), None):
            rows = tuple(map(finder.cells.cite, member.rows))
            yield Answer(YES, confidence, rows, proving.matching(top.support, rows))
        elif len(members) == 1 and _single_valued(candidates, top.line):
            rows = candidates.cited(top.line)
            yield Answer(NO, confidence, rows, proving.matching(top.support, rows))
    for proof, _, _ in weighed:
        line, measures = proof.line, candidates.measures
        # The row must say all that the claim says, and of the claim's very subject.
        stated = min(measures["cover"][line], measures["side-worst"][line])
        worded = (
            measures["wording-unnamed"][line] < UNNAMED and not measures["steps-unworded"][line] > 1
        )
        turned = (
            proof.features["wrong-way"]
            or measures["other-side"][line] > measures["same-side"][line]
        )
        if proving.holds(candidates, line, values) and stated > MATCHED and worded and not turned:
            rows = candidates.cited(line)
            denied = is_negative(words(rows[-1].sentence))
            support = proving.matching(proof.support, rows)
            yield Answer(NO if denied else YES, min(float(stated), SURE), rows, support)


def _single_valued(candidates: Candidates, line: int) -> bool:
    """Whether each thing has one value at every step, so that one value rules out the others."""
    aligned, cells = candidates.aligned, candidates.cells
    first = candidates.pool.cell[aligned.at[line, 0]]
    spoken = first[aligned.side[line, 0] & (aligned.share[line, 0] > MATCHED)]
    entered = [cell for cell in candidates.walks.joins[line, 1::2] if cell >= 0]
    unique = cells.is_unique[cells.index.cell_column[[*spoken, *entered]]]
    return bool(len(spoken) and unique.all())
