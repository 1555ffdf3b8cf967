"""Questions, and the readers of exam files."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from tableilp.exams.question import Option, Question

__all__ = ["Option", "Question", "parse_question", "read_exam", "stream_exam"]


def parse_question(text: str) -> Question:
    stem, *options = re.split(r"\s*\([A-H]\)\s*", text)
    return Question.of(stem, options)


def stream_exam(path: str | Path) -> Iterator[Question]:
    with Path(path).open(encoding="utf-8") as lines:
        for item in map(json.loads, lines):
            options = tuple(Option(c["label"], c["text"]) for c in item["question"]["choices"])
            yield Question(item["id"], item["question"]["stem"], options, item.get("answerKey"))


def read_exam(path: str | Path) -> list[Question]:
    return list(stream_exam(path))
