"""Tells the label of an option `E.` from the initial of a name, as in "E. coli"."""

import re
from collections.abc import Sequence
from enum import Enum, auto

SPECIES = re.compile(
    r"(?:A\. +(?:aegypti|afarensis|africanus|thaliana|tumefaciens)"
    r"|B\. +(?:anthracis|burgdorferi|cereus|pertussis|subtilis|thuringiensis)"
    r"|C\. +(?:albicans|botulinum|diff|difficile|elegans|familiaris|jejuni|lupus|tetani)"
    r"|D\. +(?:melanogaster|radiodurans|rerio)"
    r"|E\. +(?:coli|Coli|faecalis|faecium|gracilis|histolytica)"
    r"|F\. +catus|G\. +lamblia"
    r"|H\. +(?:erectus|habilis|influenzae|neanderthalensis|pylori|sapiens))\b"
)
_CANNOT_END = re.compile(r"\S\s+(?:such as|including|the|an|e\.g\.,?)$")
_SELDOM_ENDS = re.compile(
    r"\S\s+(?:a|as|like|called|named|of|by|with|from|to|in|on|for|than|and|or|is|are)$|,$"
)
_LATIN = re.compile(r"[a-z]{3,}(?:us|is|um|ae|i|a|ans|ens)\b")
_PERSON = re.compile(r"[A-Z]\. ?[A-Z]|[A-Z][a-z]")
_LABELLED = re.compile(r"\s*\*?[A-Z]\.\s+(?=\S)")
_FULL_LINE = 40  # characters; a shorter line had no need to wrap


class Reading(Enum):
    LABEL = auto()
    INITIAL = auto()
    EITHER = auto()


def reading(labels: Sequence[str], texts: Sequence[str], at: int) -> Reading:
    """What one of the seeming labels is, by the text that follows each of them."""
    label, before, own = labels[at], texts[at - 1], texts[at]
    others = [*texts[: at - 1], *texts[at:]]
    if not before:
        return Reading.LABEL  # of an empty option, or right after one: the order of labels tells

    def alone_ends(ending: re.Pattern[str]) -> bool:
        return bool(ending.search(before)) and not any(map(ending.search, others))

    if SPECIES.match(f"{label}. {own}"):
        if len(before.split()) > 1 and not before.endswith("."):
            return Reading.INITIAL
    elif alone_ends(_CANNOT_END):
        return Reading.INITIAL
    else:
        capitals = [text[:1].isupper() for text in texts[:at]]
        latin, person = _LATIN.match(own), _PERSON.match(own) and not any(capitals)
        runs_on = len(before) >= _FULL_LINE and not before.endswith(".")
        if not ((latin or person) and alone_ends(_SELDOM_ENDS)) and not (
            latin and runs_on and all(capitals)
        ):
            return Reading.LABEL
    if labels.count(label) > 1:
        return Reading.INITIAL
    return Reading.LABEL if chr(ord(label) + 1) in labels[at:] else Reading.EITHER


def hanging_lines(lines: Sequence[str]) -> set[int]:
    """The numbers of the lines that start like an option, but under the text of the one above."""
    hanging, column = set(), None
    for number, line in enumerate(map(str.expandtabs, lines), 1):
        found = _LABELLED.match(line)
        if found and len(line) - len(line.lstrip()) == column:
            hanging.add(number)
        elif found:
            column = found.end()
        elif len(line) - len(line.lstrip()) != column:
            column = None
    # Lines that hang in a row are a list of their own.
    return {number for number in hanging if hanging.isdisjoint((number - 1, number + 1))}
