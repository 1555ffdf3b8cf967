"""A result in plain sentences: question words, then rows and their joins, then the option."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tableilp.ilp.engines import Status
from tableilp.ilp.support import Link, Support
from tableilp.printable import printable
from tableilp.solvers.result import OptionResult, Result

PLAIN = 0.5  # an edge at least this close is a match; below, a resemblance
_ENDINGS = {
    Status.OPTIMAL: "proven optimal",
    Status.FEASIBLE: "the best found in time",
    Status.UNSUPPORTED: "No rows link the question to this option.",
    Status.TIMEOUT: "Time ran out before any graph was found.",
}


def listed(items: Iterable[str]) -> str:
    *others, last = dict.fromkeys(items)
    return f"{', '.join(others)} and {last}" if others else last


def _quoted(texts: Iterable[str]) -> str:
    return listed(f'"{text}"' for text in texts)


def _named(option: OptionResult) -> str:
    return f"({option.label}) {option.text}"


def chosen(result: Result) -> list[OptionResult]:
    return [option for option in result.options if option.label in result.answer]


def headline(result: Result) -> str:
    if result.error:
        return f"{'Not answered' if result.question.needs_person else 'Error'}: {result.error}"
    if result.abstained:
        return f"No answer: confidence is only {result.confidence:.2f}."
    if not result.answer:
        return "No answer: the tables hold no evidence for any option."
    tie = "A tie between " if len(result.answer) > 1 else ""
    note = "" if result.provenance.calibrated else ", uncalibrated"
    return f"{tie}{listed(map(_named, chosen(result)))}  [confidence {result.confidence:.2f}{note}]"


def summary_line(result: Result) -> str:
    credit, key = result.credit, result.question.key
    verdict = "" if key is None else "right" if credit == 1 else "tie" if credit else "WRONG"
    hint = f"  key: {key}" if key and credit != 1 else ""
    line = f"{result.id}  {f'{verdict:5}  ' if verdict else ''}{headline(result)}{hint}"
    return printable(" ".join(line.splitlines()))


def _weights(edges: list[Link], verbose: bool) -> str:
    detail = "; ".join(f"match {edge.weight:.2f}, {edge.value:+.4f}" for edge in edges)
    return f"  [{detail}]" if verbose else ""


def _question_sentences(edges: list[Link], verbose: bool) -> Iterator[str]:
    # Faint matches are part of the score, but would bury the plain ones.
    edges = [e for e in edges if verbose or e.weight >= min(PLAIN, max(e.weight for e in edges))]
    by_target = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: edge.source.start or 0):
        by_target[edge.target].append(edge)
    for target, each in by_target.items():
        place = {"cell": "", "header": "the header ", "wording": "the wording "}[target.kind]
        said = [edge.source.text for edge in each]
        verb = "match" if max(edge.weight for edge in each) >= PLAIN else "resemble"
        verb += "" if len(set(said)) > 1 else "es" if verb == "match" else "s"
        sentence = f'The question\'s {_quoted(said)} {verb} {place}"{target.text}".'
        yield sentence + _weights(each, verbose)


def _join_sentence(join: Link, row: int, verbose: bool) -> str:
    own, other = (join.source, join.target)[:: 1 if join.source.row == row else -1]
    same = own.text.lower() == other.text.lower()
    on = f'"{own.text}"' if same else f'"{own.text}" and "{other.text}"'
    return f"It joins row {(other.row or 0) + 1} on {on}.{_weights([join], verbose)}"


def graph_lines(option: OptionResult, verbose: bool) -> Iterator[str]:
    support = option.support
    if not support:
        yield (
            f"  {_ENDINGS[support.status]}"
            if support is not None
            else "  This solver builds no graph."
        )
        return
    yield from (f'  The question states: "{premise}"' for premise in support.premises)
    for number, row in enumerate(support.rows):
        entering = [e for e in support.edges if e.kind == "question" and e.target.row == number]
        leaving = [e for e in support.edges if e.kind != "question" and e.source.row == number]
        place = f"{row.file}, line {row.line}{', unreviewed' * row.unreviewed}"
        yield f"  {number + 1}. {row.sentence.rstrip('.')}.  ({place})"
        yield from (f"     {each}" for each in _question_sentences(entering, verbose))
        yield from (
            f"     {_join_sentence(e, number, verbose)}" for e in leaving if e.kind == "join"
        )
        if answers := [edge for edge in leaving if edge.kind == "option"]:
            closest = max(answers, key=lambda edge: edge.weight)
            cells = _quoted(e.source.text for e in answers if e.weight >= PLAIN or e is closest)
            yield f"     Its {cells} gives {_named(option)}.{_weights(answers, verbose)}"
    if verbose or support.status != Status.OPTIMAL:
        yield f"  Score {support.objective:.4f}, {_ENDINGS[support.status]}."
    if verbose:
        yield from (f"    {term.value:+9.4f}  {term.name}" for term in support.terms)


def _proof(result: Result, verbose: bool) -> Iterator[str]:
    if result.overruled:
        own = [_named(option) for option in result.options if option.label in result.overruled]
        rivals = "IR and PMI, with the other rows found,"
        yield f"{rivals} overruled TableILP, which chose {listed(own)}."
    shown = chosen(result)
    if result.exception and shown:
        asks = f'"{result.exception}" asks for the odd one out.'
        yield f"{asks} The tables support the others better:"
        shown = [option for option in result.options if option not in shown]
    for option in shown:
        if result.exception or len(shown) > 1:
            yield f"{_named(option)}:"
        yield from graph_lines(option, verbose)
        if not option.support and (vote := option.votes.get("ir")) and vote.evidence:
            yield f'  IR\'s best sentence: "{vote.evidence}"'


def _scores(result: Result) -> Iterator[str]:
    for option in result.options:
        votes = ", ".join(
            f"{member} {'none' if vote.score is None else f'{vote.score:.4f}'}"
            for member, vote in option.votes.items()
        )
        yield f"  {option.score:.2f}  {_named(option)}  [{votes}]"


def explanation(result: Result, verbose: bool = False) -> str:
    question, made = result.question, result.provenance
    lines = [f"{question.id}: {question.stem}", f"Answer: {headline(result)}"]
    lines += _proof(result, verbose)
    if verbose and result.options:
        lines += ["Options:", *_scores(result)]
    if question.key and result.credit != 1:
        lines.append(f"The key is {question.key}.")
    lines.append(f"Solver {made.solver}, {made.aligner} aligner.")
    return printable("\n".join(lines))


def why_not(result: Result, label: str, verbose: bool = False) -> str:
    """An option's best graph beside the winner's, the terms that differ, and what no row covers."""
    loser = next(option for option in result.options if option.label == label)
    winner = max(result.options, key=lambda option: (option.score, option is not loser))
    if winner is loser and (result.answer or result.abstained):
        return printable(f"{_named(loser)} is not beaten by any option.")
    lines = [f"Why not {_named(loser)}? Its best graph:", *graph_lines(loser, verbose)]
    # A support without a graph is false, but still knows the words that it leaves uncovered.
    own, rival = (
        Support(Status.UNSUPPORTED) if option.support is None else option.support
        for option in (loser, winner)
    )
    if own and winner is not loser:
        ours, theirs = ({term.name: term.value for term in each.terms} for each in (own, rival))
        gaps = {name: ours.get(name, 0) - theirs.get(name, 0) for name in ours | theirs}
        lines.append(f"  {'Terms that differ':24}{f'({loser.label})':>9}{f'({winner.label})':>9}")
        lines += [
            f"    {name:22}{ours.get(name, 0):9.2f}{theirs.get(name, 0):9.2f}"
            for name in sorted(gaps, key=gaps.__getitem__)
            if abs(gaps[name]) >= 0.05
        ]
        lines.append(f"    {'score':22}{own.objective:9.2f}{rival.objective:9.2f}")
    if own.uncovered:
        lines.append(f"  No row of its graph covers {_quoted(own.uncovered)}.")
    return printable("\n".join(lines))
