"""Checks a test's key: a verdict on each item, and the reason in plain sentences."""

from enum import StrEnum
from typing import Any, NamedTuple

from tableilp.explain.records import record
from tableilp.explain.text import listed
from tableilp.printable import printable
from tableilp.solvers.result import OptionResult, Result

# Each is a ratio or a sum of the options' probabilities. `benchmarks/review.py` shows the choice.
OVERRULING = 5.0  # a rival that is this many times as likely as the key overrules it
CLEAR_LEAD = 1.5
PAIR_SHARE, DEFENSIBLE = 0.8, 0.3  # the least that two defensible answers hold, together and each


class Verdict(StrEnum):
    """The most urgent first."""

    RIVAL = "Another option better supported"
    TWO = "Two defensible answers"
    UNCOVERED = "Not covered"
    KEYLESS = "No key given"
    SUPPORTED = "Key supported"


class Review(NamedTuple):
    verdict: Verdict
    reason: str
    cited: tuple[OptionResult, ...] = ()
    """The options whose rows the reader should see."""


def _named(option: OptionResult) -> str:
    return f'({option.label}) "{option.text.rstrip(".")}"'


def _backed(result: Result, option: OptionResult) -> bool:
    """Whether there is something to show for an option. Under NOT, that is the others' support."""

    def evident(each: OptionResult) -> bool:
        if each.support is None:
            return any(vote.score is not None for vote in each.votes.values())
        return bool(each.support)

    if result.exception:
        return any(evident(each) for each in result.options if each is not option)
    return evident(option)


def _judged(result: Result, overruling: float) -> Review:
    ranked = sorted(result.options, key=lambda each: (-each.score, not _backed(result, each)))
    key = next((each for each in ranked if each.label == result.question.key), None)
    best, second = ranked[:2]
    if not result.answer or not _backed(result, best):
        return Review(Verdict.UNCOVERED, "The tables hold nothing that settles this item.")
    if key and key is not best and best.score >= overruling * key.score:
        reason = f"The key is {_named(key)}, but the tables point to {_named(best)}. Check the key."
        return Review(Verdict.RIVAL, reason, (best, key))
    if best.score >= CLEAR_LEAD * second.score:
        if key is best:
            return Review(Verdict.SUPPORTED, f"The tables point to the key, {_named(key)}.", (key,))
        if key is None:
            return Review(Verdict.KEYLESS, f"The tables point to {_named(best)}.", (best,))
    tied = [each for each in ranked if each.label in result.answer]
    pair = tied if 1 < len(tied) < len(ranked) else [best, second]
    strong = pair is tied or (
        best.score + second.score >= PAIR_SHARE and second.score >= DEFENSIBLE
    )
    if strong and (key is None or key in pair) and all(_backed(result, each) for each in pair):
        reason = (
            f"The tables give grounds for {listed(map(_named, pair))}. "
            "Check that the wording leaves only one of them right."
        )
        return Review(Verdict.TWO, reason, tuple(pair))
    reason = f"The tables lean towards {_named(best)}, but too weakly to judge this item."
    return Review(Verdict.UNCOVERED, reason)


def review(result: Result, overruling: float = OVERRULING) -> Review:
    if result.error:
        return Review(Verdict.UNCOVERED, f"It could not be checked: {result.error}")
    found = _judged(result, overruling)
    if not (result.exception and found.cited):
        return found
    odd = f'"{result.exception}" asks for the odd one out, so support counts against an option.'
    others = tuple(each for each in result.options if each is not found.cited[0])
    return Review(found.verdict, f"{found.reason} {odd}", others)


def grounds(option: OptionResult) -> list[tuple[str, str]]:
    """The sentences that speak for an option, each with where it stands."""
    if option.support is None:
        vote = option.votes.get("ir")
        return [(vote.evidence, "the closest sentence")] if vote and vote.evidence else []
    return [
        (row.sentence, f"{row.table}, line {row.line}{', unreviewed' * row.unreviewed}")
        for row in option.support.rows
    ]


def review_line(result: Result) -> str:
    found = review(result)
    return printable(" ".join(f"{result.id}  {found.verdict}. {found.reason}".splitlines()))


def review_record(result: Result) -> dict[str, Any]:
    verdict, reason, _ = review(result)
    return record(result) | {"review": {"verdict": verdict, "reason": reason}}
