"""Sets a run beside something else: an earlier run, the unperturbed exam, gold explanations."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tableilp.align.retrieval import best_rows
from tableilp.errors import TableILPError
from tableilp.evaluation.perturb import MARK
from tableilp.evaluation.scoring import Mark, accuracy
from tableilp.exams import Question
from tableilp.exams.records import ID_FIELDS, field_name
from tableilp.files import ZIP_SIGNATURE, Line, read_bytes, read_grids, read_text, split_text
from tableilp.notices import notify
from tableilp.solvers.solver import Solver


class Change(NamedTuple):
    mark: Mark
    before: list[str]
    gain: float


Answers = dict[tuple[str, str | None], list[str]]
"""By id and stem: exams that number their own questions all have a q1."""
Named = Mark | Question
_CITED = re.compile(r"([^\s,;|]+) *\|[^\s,;]*")
_MARKED_UP = re.compile(r'["<>*`\x00-\x1f]')
_HIDDEN_BAR = "\0"  # which no text holds


def _lines(path: Path) -> list[str]:
    content = read_bytes(path)
    try:
        return read_text(content).split("\n")
    except TableILPError as error:
        raise TableILPError(f"{path}: {error}") from None


def read_answers(path: Path) -> Answers:
    answers: Answers = {}
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        try:
            found = json.loads(line)
            name, answer = (str(found["id"]), found.get("stem")), found["answer"]
            labels = [answer] if isinstance(answer, str) and answer.isalnum() else answer
            if not isinstance(labels, list):
                raise TypeError
            labels = list(map(str, labels))
            if answers.get(name, labels) != labels:
                notify(f"{path}, line {number}: {name[0]} is answered again. This answer counts.")
            answers[name] = labels
        except (ValueError, KeyError, TypeError, RecursionError):
            raise TableILPError(
                f"{path}, line {number}: this is no result. Each line must be one JSON object, "
                "with an id and a list as its answer, as `tableilp solve --format jsonl` writes."
            ) from None
    return answers


def earlier_answer(question: Named, earlier: Answers) -> list[str] | None:
    return earlier.get((question.id, question.stem), earlier.get((question.id, None)))


def changes(marks: Sequence[Mark], earlier: Answers) -> list[Change]:
    """The questions whose credit differs from what their earlier answers would earn."""
    shared = [(m, old) for m in marks if (old := earlier_answer(m, earlier)) is not None]
    found = [Change(m, old, m.credit - (m.key in old) / max(len(old), 1)) for m, old in shared]
    return [change for change in found if change.gain]


def pair_up(
    variants: Sequence[Named], originals: Sequence[Named]
) -> dict[str, list[tuple[int, int]]]:
    """For each kind of variant: the place of each one's original, and its own.

    The original is found by its id or, in an exam perturbed elsewhere, by its stem.
    """
    by_id = {each.id: place for place, each in enumerate(originals)}
    by_stem = {" ".join(each.stem.split()): place for place, each in enumerate(originals)}
    pairs = defaultdict(list)
    for place, each in enumerate(variants):
        name, _, variant = each.id.rpartition(MARK)
        if name in by_id:
            pairs[variant.rpartition("-")[0]].append((by_id[name], place))
        elif (stem := " ".join(each.stem.split())) in by_stem:
            pairs["all"].append((by_stem[stem], place))
    return pairs


def against_originals(
    marks: Sequence[Mark], originals: Sequence[Mark]
) -> dict[str, tuple[float, float, int]]:
    """For each kind of variant: accuracy on their originals, accuracy on them, and their count."""
    return {
        kind: (
            accuracy([originals[place] for place, _ in pairs]),
            accuracy([marks[place] for _, place in pairs]),
            len(pairs),
        )
        for kind, pairs in pair_up(marks, originals).items()
    }


def _gold_sheets(path: Path) -> list[list[Line]]:
    content = read_bytes(path)
    try:
        if content.startswith(ZIP_SIGNATURE):
            return [lines for _, lines in read_grids(path.name, content)]
        # The bar of UID|ROLE must not be taken for the separator.
        text = read_text(content).replace("|", _HIDDEN_BAR)
        lines = split_text(text, expect_tabs="\t" in text)
    except TableILPError as error:
        raise TableILPError(f"{path}: {error}") from None
    return [[e._replace(cells=[c.replace(_HIDDEN_BAR, "|") for c in e.cells]) for e in lines]]


def read_gold(path: Path) -> dict[str, set[str]]:
    """WorldTree's explanations: a table of a question's id, and `UID|ROLE` for each of its rows."""
    gold: dict[str, set[str]] = {}
    for lines in _gold_sheets(path):
        id_place = None
        for number, cells, fault in lines:
            if not (rows := set(_CITED.findall("\t".join(cells)))):
                names = list(map(field_name, cells))
                id_place = next((names.index(n) for n in ID_FIELDS if n in names), id_place)
                continue
            ids = cells if id_place is None else cells[id_place : id_place + 1]
            name = next((cell for cell in ids if cell and "|" not in cell), "")
            if marked := sorted(filter(_MARKED_UP.search, rows)):
                fault = fault or f"{marked[0][:60]!r} is no UID. Remove its quotes or markup."
            if fault or not name:
                cause = fault or "found no question's id. Give it a cell of its own."
                raise TableILPError(f"{path}, line {number}: {cause}")
            gold.setdefault(name, set()).update(rows)
    return gold


def overlap_with_gold(cited: Sequence[tuple[list[str], set[str]]]) -> tuple[float, float]:
    """Precision and recall over all cited rows."""
    hits = sum(row in gold for rows, gold in cited for row in rows)
    return (
        hits / max(sum(len(rows) for rows, _ in cited), 1),
        hits / max(sum(len(gold) for _, gold in cited), 1),
    )


def explanation_scores(
    solver: Solver, questions: Sequence[Question], marks: Sequence[Mark], gold: dict[str, set[str]]
) -> dict[str, tuple[float, float]]:
    """The solver's precision and recall, and BM25's when it cites as many rows."""
    cited, baseline = [], []
    for mark, question in zip(marks, questions):
        if mark.id in gold:
            answers = [each.text for each in question.options if each.label in mark.answer[:1]]
            found = bm25_rows(solver, " ".join([mark.stem, *answers]), len(mark.cited))
            cited.append((mark.cited, gold[mark.id]))
            baseline.append((found, gold[mark.id]))
    return {solver.config.name: overlap_with_gold(cited), "BM25": overlap_with_gold(baseline)}


def bm25_rows(solver: Solver, text: str, count: int) -> list[str]:
    """The baseline: the ids of the rows that best match the stem with the chosen option."""
    index = solver.index
    scores = index.passages.bm25(index.weighted(text))
    return [index.row(row).id for row in best_rows(scores, count).tolist()] if count else []
