"""A result as data: a JSON record, a CSV row, a line of AI2's leaderboard file."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from tableilp.explain.text import chosen
from tableilp.ilp.support import Node, Support
from tableilp.printable import printable
from tableilp.solvers.result import OptionResult, Result

FORMAT = 1
CSV_HEADER = (
    "id",
    "question",
    "answer",
    "answer_text",
    "confidence",
    "key",
    "credit",
    "proof",
    "error",
)


def _node(node: Node) -> dict[str, Any]:
    return {name: value for name, value in vars(node).items() if value is not None}


def support_record(support: Support | None) -> dict[str, Any] | None:
    if support is None:
        return None
    return {
        "status": support.status.value,
        "objective": support.objective,
        "complete": support.complete,
        "rows": [vars(row) for row in support.rows],
        "edges": [
            vars(edge) | {"source": _node(edge.source), "target": _node(edge.target)}
            for edge in support.edges
        ],
        "terms": [vars(term) for term in support.terms],
        "premises": support.premises,
        "uncovered": support.uncovered,
    }


def _option(option: OptionResult) -> dict[str, Any]:
    return {
        "label": option.label,
        "text": option.text,
        "score": option.score,
        "votes": {member: vars(vote) for member, vote in option.votes.items()},
        "support": support_record(option.support),
    }


def record(result: Result) -> dict[str, Any]:
    question = result.question
    return {
        "id": question.id,
        "answer": result.answer,
        "confidence": result.confidence,
        "stem": question.stem,
        "key": question.key,
        "credit": result.credit,
        "error": result.error,
        "needs_person": question.needs_person,
        "abstained": result.abstained,
        "exception": result.exception,
        "overruled": result.overruled,
        "options": [_option(option) for option in result.options],
        **vars(result.provenance),
        "format": FORMAT,
    }


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(_as_text(printable(cell)) for cell in cells)
    return line.getvalue()


def csv_row(result: Result) -> str:
    options = chosen(result)
    rows = options[0].support.rows if options and options[0].support else ()
    return csv_line(
        (
            result.id,
            result.question.stem,
            ";".join(result.answer),
            "; ".join(option.text for option in options),
            f"{result.confidence:.4f}",
            result.question.key or "",
            "" if result.credit is None else f"{result.credit:.4g}",
            " | ".join(
                f"{row.sentence} ({row.file}:{row.line}{', unreviewed' * row.unreviewed})"
                for row in rows
            ),
            result.error or "",
        )
    )


def leaderboard_row(result: Result) -> str:
    """No answer is written as all labels."""
    labels = result.answer or [option.label for option in result.question.options]
    return csv_line((result.id, ";".join(labels)))
