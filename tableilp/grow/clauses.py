"""Decides from a sentence's grammar whether a wording speaks of two phrases as they stand."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from tableilp.grow.english import (
    ASSERTING_LINKS,
    EXAMPLE_LEADS,
    HARMLESS_ADVERBS,
    NAMING_LEADS,
    RELATIVE_MODIFIERS,
    VAGUE_NOUNS,
)
from tableilp.grow.phrases import Name, at_end
from tableilp.grow.tagging import FINITE, Word, is_rare

_OPENERS = (["for", "example", ","], ["for", "instance", ","], ["in", "fact", ","])
_PLAIN_VERB = re.compile(r"(V[VH][BZ]|VM0 VVI|(VB[BZ]|VM0 VBI) (VVN|AJ0))( AVP)?( PR[PF])?")
_COPULAR = ("called", "named", "termed", "considered")
_NARROWING = ("CJT", "VVN", "AVQ", "PNQ", "DTQ")
_SUBORDINATING = ("CJT", "CJS", "DTQ", "PNQ", "AVQ")
BRIEF = 6  # words, with the article


class Footing(Enum):
    """How surely the grammar ties two phrases together."""

    STATED = auto()
    """By the verb of their clause."""
    ASIDE = auto()
    """In passing, but beyond doubt: "metals such as tin conduct heat"."""
    LOOSE = auto()
    """In passing, and perhaps to another noun: "animals in cold climates, such as bears"."""
    SKETCHED = auto()
    """A description so brief that it may lean on its passage: "the tissue beneath the shell"."""
    NARROWED = auto()
    """The sentence may speak of a special case."""


def footing(said: Sequence[Word], left: Name, wording: str) -> Footing:
    """The footing of a wording that speaks of two whole phrases."""
    if wording not in (*EXAMPLE_LEADS, *NAMING_LEADS):
        return Footing.STATED
    comma = said[left.end].text == ","
    if wording in NAMING_LEADS:
        doubtful = comma or said[left.start - 1].tag in ("PRP", "CJC")
    else:
        doubtful = left.start != opening_of(said) and (comma or wording != "such as")
    return Footing.LOOSE if doubtful else Footing.ASIDE


def naming_footing(subject: Sequence[Word]) -> Footing:
    """The footing of a description that "is called" something."""
    brief = len(subject) <= BRIEF and all(word.tag not in FINITE for word in subject)
    return Footing.SKETCHED if brief and subject[0].tag == "AT0" else Footing.STATED


def is_technical(name: Name) -> bool:
    return is_rare(name.text.split()[-1])


def is_particular(name: Name) -> bool:
    """Everyday words after "the" may mean one particular thing: "the surface"."""
    return name.determiner == "the" and not name.proper and (name.plural or not is_technical(name))


def defines(rest: Sequence[Word], genus: Name) -> bool:
    """A definition narrows its genus: "a cell that" or "the study of", but not "a source of"."""
    if genus.text.endswith(("example", "source")):
        return False
    if rest[0].tag in ("PRF", "PRP") and genus.determiner != "the":
        return any(word.tag in _NARROWING for word in rest)
    return rest[0].tag in (*_NARROWING, "PRF", "VVG") or rest[1].lower == "which"


def describes(said: Sequence[Word]) -> bool:
    """Whether a subject says what a thing is, where "the resulting compound" only points to it."""
    points = said[0].lower in RELATIVE_MODIFIERS or said[0].tag == "ORD"
    return not points and any(word.tag in (*_NARROWING, "PRF", "PRP", "VVG") for word in said[1:-1])


def opening_of(said: Sequence[Word]) -> int:
    """Where the subject begins, past "However," or "Like the Moon,"."""
    if [word.lower for word in said[:3]] in _OPENERS:
        return 3
    if said and said[0].lower in ("like", "unlike"):
        return next((place + 1 for place, word in enumerate(said[:6]) if word.text == ","), 0)
    return 2 if len(said) > 2 and said[0].tag == "AV0" and said[1].text == "," else 0


def may_link(between: Sequence[Word]) -> bool:
    inner = between[1:] if between[0].text == "," else between
    return bool(inner) and all(word.text.isalpha() and word.tag != "CJT" for word in inner)


def plain_verb(between: Sequence[Word]) -> str:
    kept = [word for word in between if word.lower not in HARMLESS_ADVERBS]
    if [word.tag for word in kept[1:]] == ["VVN"] and kept[1].lower not in _COPULAR:
        return ""  # "are stalked feeders": a passive takes no object
    plain = _PLAIN_VERB.fullmatch(" ".join(word.tag for word in kept))
    return " ".join(word.lower for word in kept) if plain else ""


def is_subject(said: Sequence[Word], name: Name) -> bool:
    return name.end < len(said) and said[name.end].tag in FINITE


def begins_whole(
    said: Sequence[Word], items: list[Name], between: Sequence[Word], wording: str
) -> bool | None:
    """Whether a left phrase is all that the wording speaks of; None if it is not its subject."""
    first, opening = items[0], opening_of(said)
    if first.start < opening:
        return None  # "Unlike sharks, rays and skates have ..."
    before = said[first.start - 1] if first.start > opening else None
    if wording in NAMING_LEADS:
        # "A layer of cells called" has two heads, and "astronomers called" is a verb.
        return len(items) == 1 and before is not None and before.tag not in ("PRF", "CJT", "CJS")
    governed = before is not None and before.tag in ("PRF", "PRP", "CJC", "VVG")
    if wording in EXAMPLE_LEADS:
        if wording.endswith("other"):
            return not governed
        if before is not None and before.tag == "PRP" and wording == "such as":
            governed = False  # "eaten by birds such as"; but "kinds of birds such as" has two heads
        # After "conditions such as", writers list whatever is loosely connected.
        loose = first.text.split()[-1] in VAGUE_NOUNS
        many = first.plural or (before is None and not first.determiner)  # "Fish such as"
        return len(items) == 1 and not governed and many and not loose
    if [word.lower for word in between[:2]] == [",", "which"]:
        return None if governed or len(items) > 1 else wording == "be" and is_technical(first)
    verb = next((word for word in between if word.lower not in HARMLESS_ADVERBS), between[0])
    if verb.tag not in FINITE:
        return None
    if said[0].lower in ("here", "there", "then") and said[1].text == ",":
        return None  # it holds at a place or time that the passage has named
    if wording == "refer to" and first.plural:
        return None  # it is people who refer to things
    if before is None or before.text == ";":
        return len(items) == 1 or verb.tag in ("VVB", "VBB", "VHB")
    # After "that" or "when", a clause is reported or conditional.
    reported = any(word.tag == "CJT" for word in said[: first.start])
    linked = before.text in ",:" or before.lower in ASSERTING_LINKS
    return False if linked and not reported else None


def later_verbs(said: Sequence[Word], subject: Name) -> Iterator[int]:
    """Where a subject's further predicates begin: "goats eat hay and live in hills"."""
    if is_subject(said, subject):
        for place in range(subject.end + 2, len(said) - 1):
            if said[place].tag in (*_SUBORDINATING, "TO0") or at_end(said, place):
                return
            if _joins_predicates(said, place) and said[place - 1].text != ",":
                yield place + 1
            elif said[place].tag in FINITE and not _joins_predicates(said, place - 1):
                return


def _joins_predicates(said: Sequence[Word], place: int) -> bool:
    return said[place].lower == "and" and any(w.tag in FINITE for w in said[place + 1 : place + 2])


def lists_members(subject: Name, items: Sequence[Name]) -> bool:
    """Whether "include" lists the members of a class, and not the parts of a thing."""
    bare = not any(each.determiner in ("a", "an") for each in items)
    classes = subject.plural and subject.text.split()[-1] not in VAGUE_NOUNS
    return classes and bare and len(items) > 1


def verb_before(said: Sequence[Word], name: Name, between: Sequence[Word]) -> str:
    """The main verb in "you can find X in Y", where a preposition is all that links the two."""
    if not name.start or [word.tag for word in between] not in (["PRP"], ["PRF"]):
        return ""
    verb, lead = said[name.start - 1], said[: name.start]
    embedded = any(word.tag in ("CJT", "CJS", "TO0") for word in lead)
    return verb.lemma if verb.tag.startswith("VV") and not embedded else ""


def right_list(said: Sequence[Word], items: list[Name], wording: str) -> list[Name]:
    """A list without a last item that opens something new: "bees make honey and wasps sting"."""
    last, after_verb = items[-1], wording not in EXAMPLE_LEADS
    leads = [word.lower for word in said[last.end : last.end + 2]] == ["such", "as"]
    return (
        items[:-1]
        if len(items) > 1 and (leads or (after_verb and is_subject(said, last)))
        else items
    )


def ends_whole(said: Sequence[Word], items: list[Name], wording: str) -> bool:
    """Whether what follows a right phrase leaves it true by itself."""
    after = items[-1].end
    if wording == "be" and len(items) > 1:
        return False  # "is a wood, plastic or metal frame" lists modifiers, not things
    if wording.startswith("be ") and wording.endswith(" as") and len(items) > 1:
        return False  # "are classified as a, b or c" divides its subject
    if at_end(said, after) or (wording not in NAMING_LEADS and _joins_predicates(said, after)):
        return True
    if wording in NAMING_LEADS:
        # The name may go on, in a word that was not taken for a noun.
        goes_on = said[after].text.isalpha() and is_rare(said[after].text)
        return len(items) == 1 and not goes_on and said[after].tag not in ("AJ0", "CJC")
    following, second = said[after], said[min(after + 1, len(said) - 1)]
    if wording == "be" and following.lower not in ("for", "to", "and", "or"):
        # A tubular organ in the chest is a tubular organ.
        specific = " " in items[0].text or is_technical(items[0])
        return following.tag in _NARROWING or specific
    if following.text == ",":
        return len(items) > 1 or second.tag in (*FINITE, "DTQ") or second.lower in ("a", "an")
    if following.lower in ("that", "which"):
        return wording in ("have", *EXAMPLE_LEADS)
    listed = len(items) > 1 and wording in EXAMPLE_LEADS and following.tag != "PRP"
    return listed or following.tag in FINITE or following.lower == "such"
