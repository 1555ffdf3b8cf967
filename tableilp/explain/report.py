"""Reports of a whole exam, each one file that needs nothing else."""

import gzip
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, NamedTuple, TextIO

from markupsafe import Markup

from tableilp.explain.question_view import question_html, verdict_line
from tableilp.explain.review import Verdict, grounds, review
from tableilp.explain.templating import render, templates
from tableilp.solvers.result import Provenance, Result

# After this many questions, graphs are stored compressed and unpacked when they are opened. A
# browser takes many seconds over thousands of pictures, even hidden ones.
UNPACKED = 20
LOW_CONFIDENCE = 0.6


class Body(NamedTuple):
    html: Markup
    packed: str


def _bodies(results: Iterable[Result]) -> Iterator[tuple[Result, Body]]:
    for number, result in enumerate(results):
        html = question_html(result)
        if number < UNPACKED:
            yield result, Body(html, "")
        else:
            yield (
                result,
                Body(Markup(), b64encode(gzip.compress(html.encode(), 6, mtime=0)).decode()),
            )


def _write(file: TextIO, name: str, made: Provenance, **values: Any) -> None:
    script = render("questions.js") + render("report.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    page = templates.get_template(name)
    file.writelines(page.generate(values, made=made, script=script, script_hash=digest))


def _outcome(result: Result) -> str:
    if result.error:
        return "skipped" if result.question.needs_person else "error"
    if result.credit is None:
        return ""
    return "right" if result.credit == 1 else "tie" if result.credit else "missed"


def write_report(results: Iterable[Result], made: Provenance, file: TextIO) -> None:
    items, credits = [], []
    tags: Counter[str] = Counter()
    for result, body in _bodies(results):
        found = {
            "miss": result.credit not in (None, 1),
            "low": not result.error and result.confidence < LOW_CONFIDENCE,
        }
        own = [tag for tag, holds in found.items() if holds]
        tags.update(own)
        credits += [] if result.credit is None else [result.credit]
        values = {"outcome": _outcome(result), "headline": verdict_line(result), "tags": own}
        items.append(render("report_item.html", result=result, body=body, **values))
    filters = [
        ("miss", "Misses", tags["miss"]),
        ("low", f"Confidence under {LOW_CONFIDENCE:.0%}", tags["low"]),
    ]
    _write(file, "report.html", made, items=items, credits=credits, filters=filters)


def write_review(results: Iterable[Result], made: Provenance, file: TextIO) -> None:
    items, to_check = [], []
    verdicts: Counter[Verdict] = Counter()
    for number, (result, body) in enumerate(_bodies(results), 1):
        found = review(result)
        verdicts[found.verdict] += 1
        to_check += [(number, result.id)] * (found.verdict in (Verdict.RIVAL, Verdict.TWO))
        values = {"number": number, "review": found, "grounds": grounds}
        items.append(render("review_item.html", result=result, body=body, **values))
    filters = [
        (each.name.lower(), each.value, verdicts[each]) for each in Verdict if verdicts[each]
    ]
    _write(file, "review.html", made, items=items, to_check=to_check, filters=filters)
