"""Sets a run beside something else: an earlier run, the unperturbed exam, gold explanations."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tableilp.align.retrieval import best_rows
from tableilp.errors import TableILPError
from tableilp.evaluation.perturb import MARK
from tableilp.evaluation.scoring import Mark, accuracy
from tableilp.files import read_bytes, read_text
from tableilp.solvers.solver import Solver


class Change(NamedTuple):
    mark: Mark
    before: list[str]
    gain: float


def read_answers(path: Path) -> dict[str, list[str]]:
    answers = {}
    for number, line in enumerate(read_text(read_bytes(path)).split("\n"), 1):
        try:
            if line.strip():
                found = json.loads(line)
                answers[str(found["id"])] = list(found["answer"])
        except (ValueError, KeyError, TypeError, RecursionError):
            cure = "Make the file with `tableilp solve --format jsonl`."
            raise TableILPError(f"{path}, line {number}: this is no result. {cure}") from None
    return answers


def changes(marks: Sequence[Mark], earlier: dict[str, list[str]]) -> list[Change]:
    """The questions whose credit differs from what their earlier answers would earn."""
    shared = [(mark, earlier[mark.id]) for mark in marks if mark.id in earlier]
    if not shared:
        raise TableILPError("the earlier results share no question id with this exam.")
    found = [Change(m, old, m.credit - (m.key in old) / max(len(old), 1)) for m, old in shared]
    return [change for change in found if change.gain]


def against_originals(
    marks: Sequence[Mark], originals: Sequence[Mark]
) -> dict[str, tuple[float, float, int]]:
    """For each kind of variant: accuracy on their originals, accuracy on them, and their count.

    A variant's original is found by its id or, in an exam perturbed elsewhere, by its stem.
    """
    by_id = {mark.id: mark for mark in originals}
    by_stem = {" ".join(mark.stem.split()): mark for mark in originals}
    pairs = defaultdict(list)
    for mark in marks:
        name, _, variant = mark.id.rpartition(MARK)
        if original := by_id.get(name) or by_stem.get(" ".join(mark.stem.split())):
            pairs[variant.rpartition("-")[0] if name in by_id else "all"].append((original, mark))
    if not pairs:
        raise TableILPError("no question has its original, by id or by stem, in that exam.")
    return {
        kind: (accuracy([a for a, _ in each]), accuracy([b for _, b in each]), len(each))
        for kind, each in pairs.items()
    }


def read_gold(path: Path) -> dict[str, set[str]]:
    """WorldTree's explanations: a question's id, a tab, and `UID|ROLE` for each of its rows."""
    lines = (line.partition("\t") for line in read_text(read_bytes(path)).split("\n"))
    return {
        name: {each.partition("|")[0] for each in rows.split()}
        for name, _, rows in lines
        if "|" in rows
    }


def overlap_with_gold(cited: Sequence[tuple[list[str], set[str]]]) -> tuple[float, float]:
    """Precision and recall over all cited rows."""
    hits = sum(row in gold for rows, gold in cited for row in rows)
    return (
        hits / max(sum(len(rows) for rows, _ in cited), 1),
        hits / max(sum(len(gold) for _, gold in cited), 1),
    )


def bm25_rows(solver: Solver, text: str, count: int) -> list[str]:
    """The baseline: the ids of the rows that best match the stem with the chosen option."""
    index = solver.index
    scores = index.passages.bm25(index.weighted(text))
    return [index.row(row).id for row in best_rows(scores, count).tolist()] if count else []
