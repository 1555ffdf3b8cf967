"""Finds the phrases of a tagged sentence that could fill a cell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tableilp.grow.english import PLAIN_DETERMINERS, POINTERS, RELATIVE_MODIFIERS, VAGUE_NOUNS
from tableilp.grow.tagging import FINITE, Word, is_rare
from tableilp.text.words import singular

MAX_NAME, MAX_DESCRIPTION = 4, 18  # words
ALWAYS_PLURAL = 8  # sightings with none of a singular: "species", "pancreas"
_DETERMINERS = ("AT0", "DT0", "DPS", "CRD", "ORD", "POS")
_CLOSERS = frozenset(".;!")


class Shape(StrEnum):
    NAME = "name"
    DESCRIPTION = "description"
    ACTION = "action"
    QUALITY = "quality"


class Name(NamedTuple):
    """A noun phrase, from its determiner to its head."""

    start: int
    end: int
    text: str
    determiner: str
    plural: bool
    proper: bool
    general: bool
    """It means the same outside its sentence: not "these cells" or "the next step"."""


class Spelling:
    """How a text writes its words, for turning "Mitochondria" into "mitochondrion"."""

    def __init__(self, sentences: Sequence[Sequence[Word]]) -> None:
        self._inside = Counter(word.text for sentence in sentences for word in sentence[1:])
        self._singulars = Counter(w.lower for each in sentences for w in each if w.tag == "NN1")

    def cased(self, word: Word, first: bool) -> str:
        marked = not word.text[1:].islower() or "." in word.text  # "DNA", "E. coli"
        capital = marked or self._inside[word.text] > self._inside[word.lower]
        return word.text if capital or not first else word.lower

    def head(self, word: Word, first: bool) -> str:
        text = self.cased(word, first)
        if word.tag != "NN2" or not text.islower() or text.endswith(("is", "us", "ss", "ics")):
            return text
        if not text.endswith(("s", "a", "i", "ae")) and is_rare(text):
            return text
        guesses = [singular(text), word.lemma, text.removesuffix("s")]
        if text.endswith(("ses", "ves")):  # viruses, mycoses, leaves
            guesses += [text[:-2], text[:-2] + "is", text[:-3] + "f", text[:-3] + "fe"]
        seen = [each for each in guesses if each != text and self._singulars[each]]
        seen = seen or [each for each in reversed(guesses) if each != text and not is_rare(each)]
        unsure = text.endswith(("ses", "ves")) or self._inside[text] >= ALWAYS_PLURAL
        return max(seen, key=self._singulars.__getitem__, default=text if unsure else guesses[0])


def _modifies(sentence: Sequence[Word], place: int, start: int) -> bool:
    word = sentence[place]
    if word.tag in ("VVN", "VVG"):  # "a dividing cell", but not "cells containing water"
        return place == start and place > 0 and sentence[place - 1].tag in ("AT0", "PRF")
    after_noun = place > start and sentence[place - 1].is_noun
    if word.tag.startswith("AJ"):
        return not after_noun
    return word.text[0].isalnum() and (word.is_noun or (word.tag == "ZZ0" and after_noun))


def names(sentence: Sequence[Word], spelling: Spelling) -> list[Name]:
    found, place = [], 0
    while place < len(sentence):
        start = place
        while place < len(sentence) and sentence[place].tag in _DETERMINERS:
            place += 1
        first = place
        while place < len(sentence) and _modifies(sentence, place, first):
            place += 1
        if place > first and not sentence[place - 1].tag.startswith(("AJ", "V")):
            found.append(_name(sentence, start, first, place, spelling))
        place = max(place, start + 1)
    return found


def _name(sentence: Sequence[Word], start: int, first: int, end: int, spelling: Spelling) -> Name:
    *modifiers, head = body = sentence[first:end]
    determiners = [word.lower for word in sentence[start:first]]
    said = [spelling.cased(word, at == 0) for at, word in enumerate(modifiers, first)]
    said.append(spelling.head(head, end == 1))
    general = (
        PLAIN_DETERMINERS.issuperset(determiners)
        and len(body) <= MAX_NAME
        and len(head.text) + len(modifiers) > 1
        and not any(w.lower in RELATIVE_MODIFIERS or w.tag in ("AJC", "AJS") for w in modifiers)
        and not any(w.lower in POINTERS or w.text[0].isdigit() for w in body)
        # A plural opens a list ("the bases adenine and ..."), and "jawed" is no noun.
        and not any(w.tag == "NN2" and w.text.islower() and not is_rare(w.lemma) for w in modifiers)
        and not (head.lower.endswith("ed") and is_rare(head.text) and head.text.islower())
    )
    determiner = determiners[-1] if determiners else ""
    return Name(
        start, end, " ".join(said), determiner, head.tag == "NN2", said[-1][0].isupper(), general
    )


def lists(sentence: Sequence[Word], found: Sequence[Name]) -> Iterator[list[Name]]:
    """Each name alone, or with those that follow it in "a, b, and c"."""
    for place, name in enumerate(found):
        items, closed = [name], False
        for following in found[place + 1 :]:
            between = [word.lower for word in sentence[items[-1].end : following.start]]
            closed = between in (["and"], ["or"], [",", "and"], [",", "or"])
            if not closed and between != [","]:
                break
            items.append(following)
            if closed:
                closed = len(items) > 2 or between[0] != ","
                break
        if closed and _shares_a_head(*items[-2:]):
            items[-2] = items[-2]._replace(general=False)
        if not closed:  # "both organelles" are two that the passage has named
            items = [name._replace(general=name.general and name.determiner != "both")]
        yield items


def _shares_a_head(one: Name, last: Name) -> bool:
    """In "crop and garden plants", the first is no name by itself."""
    bare = one.end + 1 == last.start and not (one.plural or one.proper or last.determiner)
    return bare and " " in last.text and " " not in one.text


def at_end(sentence: Sequence[Word], place: int) -> bool:
    return place >= len(sentence) or sentence[place].text in _CLOSERS


def clause_end(sentence: Sequence[Word], start: int) -> int | None:
    """Where a phrase that runs to the end of its clause stops, if that is clear."""
    for place in range(start, len(sentence)):
        if at_end(sentence, place):
            return place
        if sentence[place].text == "," and not _in_list(sentence, place):
            following = [word.lower for word in sentence[place + 1 : place + 2]]
            return place if following in (["which"], ["such"], ["including"]) else None
    return len(sentence)


def _in_list(sentence: Sequence[Word], comma: int) -> bool:
    """Whether a comma stands between short items of a list."""
    for place in range(comma + 1, min(comma + MAX_NAME + 2, len(sentence))):
        word = sentence[place]
        if word.lower in ("and", "or"):
            before = sentence[max(0, comma - MAX_NAME) : comma]
            return place > comma + 1 or any(each.text == "," for each in before)
        if word.text == ",":
            return _in_list(sentence, place)
        if not word.tag.startswith(("N", "AJ")):
            break
    return False


def long_phrase(sentence: Sequence[Word], start: int, end: int, spelling: Spelling) -> str:
    """The words of a description or an action, or "" if they could not stand in a cell."""
    body = sentence[start:end]
    if not 0 < len(body) <= MAX_DESCRIPTION:
        return ""
    # "..., which" is cut short, and "... of the group" leans on the sentence before.
    *lead, last = body
    definite = bool(lead) and lead[-1].lower in ("the", "both", "each")
    if last.tag == "DTQ" or (definite and VAGUE_NOUNS & {last.lower, last.lemma}):
        return ""
    subordinate = False
    for word in body:
        if word.lower in POINTERS or not (word.text[0].isalnum() or word.text in ("'s", ",")):
            return ""
        if word.tag in ("VVD", "VBD") or (word.tag in FINITE and not subordinate):
            return ""
        subordinate = subordinate or word.tag in ("CJT", "DTQ", "PNQ", "AVQ", "CJS")
    text = " ".join(spelling.cased(word, at == 0) for at, word in enumerate(body, start))
    return text.replace(" 's", "'s").replace(" ,", ",").rstrip(",")
