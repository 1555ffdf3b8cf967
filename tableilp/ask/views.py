"""Replies and definitions as text and as JSON records."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from tableilp.ask.proving import matching
from tableilp.ask.result import Answer, Definition, Reply
from tableilp.ask.understanding import Form
from tableilp.explain.records import FORMAT, support_record
from tableilp.explain.text import graph_lines, listed
from tableilp.printable import printable
from tableilp.solvers.result import OptionResult

EXPLAINED = 5  # answers whose rows are shown, unless all are asked for


def _as_option(answer: Answer, place: int) -> OptionResult:
    """So that the views of a multiple-choice result can draw its graph."""
    return OptionResult(str(place + 1), answer.text, answer.confidence, answer.support)


def headline(reply: Reply) -> str:
    if reply.error:
        return f"Error: {reply.error}"
    if not reply.answers:
        return "No answer: the tables don't hold it."
    texts = [answer.text for answer in reply.answers]
    said = listed(texts) if reply.form == Form.LIST else "; ".join(texts)
    return f"{said}  [confidence {reply.answers[0].confidence:.2f}]"


def summary_line(reply: Reply) -> str:
    return printable(" ".join(f"{reply.id}  {headline(reply)}".splitlines()))


def _marked(place: str, unreviewed: bool) -> str:
    return f"{place}, unreviewed" if unreviewed else place


def _evidence(answers: list[Answer], verbose: bool) -> Iterator[str]:
    shown = answers if verbose else answers[:EXPLAINED]
    for place, answer in enumerate(shown):
        if len(answers) > 1:
            yield f"({place + 1}) {answer.text}:"
        if answer.support and matching(answer.support, answer.rows):
            yield from graph_lines(_as_option(answer, place), verbose)
        else:
            for number, row in enumerate(answer.rows, 1):
                source = _marked(f"{row.file}, line {row.line}", row.unreviewed)
                yield f"  {number}. {row.sentence.rstrip('.')}.  ({source})"
    if len(shown) < len(answers):
        yield f"… and {len(answers) - len(shown)} more; --verbose shows their rows."


def explanation(reply: Reply, verbose: bool = False) -> str:
    lines = [f"{reply.id}: {reply.question}", f"Answer: {headline(reply)}"]
    lines += _evidence(reply.members or reply.answers, verbose)
    for guess in reply.guesses[:1]:
        lines.append(f'The nearest is "{guess.text}", with confidence {guess.confidence:.2f}.')
    if verbose:
        lines.append(
            f"Read as: form {reply.form}, type {reply.answer_type or 'unknown'}, "
            f'entity "{reply.entity}", property "{reply.property}".'
        )
    return printable("\n".join(lines))


def _answers(answers: list[Answer]) -> list[dict[str, Any]]:
    return [
        {
            "text": answer.text,
            "confidence": answer.confidence,
            "rows": [vars(row) for row in answer.rows],
            "alternatives": answer.alternatives,
            "support": support_record(answer.support),
        }
        for answer in answers
    ]


def record(reply: Reply) -> dict[str, Any]:
    lists = {name: _answers(getattr(reply, name)) for name in ("answers", "members", "guesses")}
    return vars(reply) | lists | {"format": FORMAT}


def definition_text(definition: Definition) -> str:
    if not definition.lines:
        return printable(f'Found nothing on "{definition.term}" that fits the length.')
    lines = [
        f"  {line.facet:10}  {line.text}  ({_marked(line.source, line.unreviewed)})"
        for line in definition.lines
    ]
    return printable("\n".join([definition.term, *lines]))


def definition_record(definition: Definition) -> dict[str, Any]:
    return asdict(definition) | {"format": FORMAT}
