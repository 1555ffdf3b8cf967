"""One result as HTML: the part that the report, the review and the web page share."""

from typing import NamedTuple

from markupsafe import Markup

from tableilp.explain import text
from tableilp.explain.drawing import WIDTH, draw
from tableilp.explain.templating import render
from tableilp.solvers.result import OptionResult, Result
from tableilp.solvers.terms import TERMS

SOLVER_NAMES = {"tableilp": "TableILP", "ir": "IR", "pmi": "PMI"}


class TermLine(NamedTuple):
    name: str
    meaning: str
    value: float
    rival: float


class Panel(NamedTuple):
    option: OptionResult
    graph: Markup
    terms: list[TermLine]
    rival: OptionResult | None
    """The option that beat it."""
    shown: bool


def _values(option: OptionResult | None) -> dict[str, float]:
    return (
        {term.name: term.value for term in option.support.terms}
        if option and option.support
        else {}
    )


def _terms(option: OptionResult, rival: OptionResult | None) -> list[TermLine]:
    """Largest first; or, beside a rival's, those that cost it the most first."""
    ours, theirs = _values(option), _values(rival)
    lines = [
        TermLine(name, TERMS[name].meaning, ours.get(name, 0.0), theirs.get(name, 0.0))
        for name in ours | theirs
        if ours.get(name) or theirs.get(name)
    ]
    return sorted(lines, key=lambda line: line.value - line.rival if rival else -line.value)


def _panels(result: Result, width: float) -> list[Panel]:
    best = max(result.options, key=lambda option: option.score)
    panels = []
    for option in result.options:
        rival = best if result.answer and option.label not in result.answer else None
        # The answer to a NOT question has the least to show; its proof is the others' graphs.
        shown = bool(rival) if result.exception else option.label in result.answer
        graph = Markup(draw(result, option, width) if option.support is not None else "")
        panels.append(Panel(option, graph, _terms(option, rival), rival, shown))
    return panels


def verdict_line(result: Result) -> str:
    """The headline without its confidence, which pages give as a percentage."""
    headline = text.headline(result)
    return headline.rsplit("  [", 1)[0] if result.answer else headline


def question_html(result: Result, width: float = WIDTH, switches: bool = False) -> Markup:
    """Every option's graph, terms and votes. With `switches`, each row has a button."""
    return render(
        "question.html",
        result=result,
        panels=_panels(result, width) if result.options else [],
        solver_names=SOLVER_NAMES,
        switches=switches,
    )
