"""Follows a stem's own statements from the thing that it asks about.

In "A zorb is a mammal. A blip is a bird. What covers a zorb?", the first sentence is a premise of
any proof, and the second is about something else.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_SENTENCE_END = re.compile(r"(?<![A-Z]\.)(?<!M[rs]\.)(?<!Dr\.)(?<!Mrs\.)(?<=[.?!])[\"”]?\s+(?=\S)")
Span = tuple[int, int]


class Mention(NamedTuple):
    start: int
    key: str
    particular: bool
    """A name, or a word that the tables lack."""


def sentence_spans(stem: str) -> list[Span]:
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(stem))]
    return list(zip(starts, [*starts[1:], len(stem)]))


def asking_span(stem: str) -> Span:
    """The last sentence with a question mark, or else the last sentence."""
    spans = sentence_spans(stem)
    return next((span for span in reversed(spans) if "?" in stem[slice(*span)]), spans[-1])


def premises_and_asides(stem: str, mentions: Sequence[Mention]) -> tuple[list[Span], list[Span]]:
    """Premises share a particular with what is asked; asides open with one that no premise has."""
    within = {
        (start, end): [each for each in mentions if start <= each.start < end]
        for start, end in sentence_spans(stem)
    }
    known = {each.key for each in within.pop(asking_span(stem)) if each.particular}
    premises: list[Span] = []
    while linked := [s for s, own in within.items() if any(each.key in known for each in own)]:
        premises += linked
        known.update(each.key for span in linked for each in within.pop(span) if each.particular)
    asides = [span for span, own in within.items() if premises and own and own[0].particular]
    return sorted(premises), asides
