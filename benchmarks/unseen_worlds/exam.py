"""Draws an exam and writes it beside its tables."""

import csv
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from .asks import Ask, Draft
from .data import Tables, shuffled

LABELS = "ABCD"
ATTEMPTS = 2000


def _draw_new(ask: Ask, tables: Tables, rng: Random, seen: set[tuple[str, ...]]) -> Draft:
    for _ in range(ATTEMPTS):
        draft = ask.draw(tables, rng)
        if draft and (fact := (draft.answer, *draft.slots.values())) not in seen:
            seen.add(fact)
            return draft
    raise RuntimeError(f"the rows allow no new question like {ask.wordings[0]!r}")


def draw_exam(
    tables: Tables, asks: Sequence[Ask], counts: Mapping[str, int], rng: Random, seed: int
) -> list[dict[str, object]]:
    exam: list[dict[str, object]] = []
    for category, count in counts.items():
        kinds = [ask for ask in asks if ask.category == category]
        rng.shuffle(kinds)
        seen: set[tuple[str, ...]] = set()
        for n in range(count):
            ask = kinds[n % len(kinds)]
            draft = _draw_new(ask, tables, rng, seen)
            stem = rng.choice(ask.wordings).format(**draft.slots)
            options = shuffled(rng, [draft.answer, *draft.wrong])
            choices = [{"label": label, "text": text} for label, text in zip(LABELS, options)]
            exam.append(
                {
                    "id": f"{category}-{seed}-{n + 1}",
                    "question": {"stem": stem[0].upper() + stem[1:], "choices": choices},
                    "answerKey": LABELS[options.index(draft.answer)],
                }
            )
    return exam


def write_files(folder: Path, tables: Tables, exam: Sequence[Mapping[str, object]]) -> None:
    target = folder / "tables"
    # Another world's tables would be read along with these and change the measure.
    if others := sorted(path.name for path in target.glob("*.csv") if path.stem not in tables):
        raise FileExistsError(f"{target} already holds other tables, such as {others[0]}")
    target.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        with (target / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    lines = "".join(json.dumps(question) + "\n" for question in exam)
    (folder / "exam.jsonl").write_text(lines, encoding="utf-8", newline="\n")
