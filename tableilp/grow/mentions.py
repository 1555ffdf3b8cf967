"""Reads sentences as mentions: two phrases, and the wording that stands between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tableilp.grow import clauses
from tableilp.grow.clauses import Footing
from tableilp.grow.english import (
    EMPTY_HEADS,
    HARMLESS_ADVERBS,
    MEMBERS_LEAD,
    NAMING_LEADS,
    RELATIVE_MODIFIERS,
    VAGUE_NOUNS,
)
from tableilp.grow.phrases import (
    Name,
    Shape,
    Spelling,
    at_end,
    clause_end,
    lists,
    long_phrase,
    names,
)
from tableilp.grow.tagging import Word
from tableilp.text.words import Morphology, words

MAX_WORDING = 7  # words
GAP = " … "  # in a wording that begins before its left phrase: "find … in"


class Sentence(NamedTuple):
    text: str
    file: str
    words: list[Word]

    @property
    def source(self) -> str:
        return f"{self.file}: {self.text}"


class Phrase(NamedTuple):
    key: str
    text: str
    shape: Shape
    definite: bool = False
    """It is everyday words after "the", and so may mean one particular thing: "the surface"."""
    determiner: str = ""


def head_of(key: str) -> str:
    return key.rpartition(" ")[2]


class Mention(NamedTuple):
    left: Phrase
    wording: str
    right: Phrase
    footing: Footing
    sentence: Sentence
    verb: str
    """The wording as it is written, if it is just a verb: "absorbs", "is stored in"."""

    def contexts(self) -> list[tuple[Phrase, str]]:
        """Each name with the pattern that it fills: "_ live in", "live in _"."""
        if not self.left.shape == self.right.shape == Shape.NAME:
            return []
        return [(self.left, f"_ {self.wording}"), (self.right, f"{self.wording} _")]


def wording_of(between: Sequence[Word]) -> str:
    """The words between two phrases, without number, articles and harmless adverbs."""
    said: list[str] = []
    for word in between:
        if word.tag in ("VBB", "VBZ"):
            said.append("be")
        elif word.tag in ("VVZ", "VHZ", "NN2"):
            said.append(word.lemma)
        elif word.tag != "AT0" and word.lower not in HARMLESS_ADVERBS and word.text != ",":
            said.append(word.lower)
    return " ".join(said[1:] if said[:1] == ["which"] else said)


class Reading:
    """All that the learners need to know of the prose."""

    def __init__(self, sentences: Sequence[Sentence], morphology: Morphology) -> None:
        self._morphology = morphology
        self._vague = set(map(self.key, VAGUE_NOUNS | RELATIVE_MODIFIERS))
        self._spelling = Spelling([sentence.words for sentence in sentences])
        self.sentences = sentences
        self.mentions: list[Mention] = []
        self.contexts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            self.mentions += self._mentions(sentence)
        for mention in self.mentions:
            for phrase, context in mention.contexts():
                self.contexts[phrase.key][context] += 1

    def key(self, text: str) -> str:
        return self._morphology.key(words(text))

    def is_term(self, phrase: Phrase) -> bool:
        """Whether a name means something by itself."""
        empty = phrase.shape == Shape.NAME and head_of(phrase.key) in EMPTY_HEADS
        return phrase.key not in self._vague and not empty

    def lists_in(self, said: list[Word]) -> dict[int, list[Name]]:
        """A sentence's names, each with the rest of its list, by where they start."""
        return {items[0].start: items for items in lists(said, names(said, self._spelling))}

    def phrases(self, items: Sequence[Name], generic: bool = False) -> list[Phrase]:
        return [
            Phrase(
                self.key(n.text),
                n.text,
                Shape.NAME,
                not generic and clauses.is_particular(n),
                n.determiner,
            )
            for n in items
            if n.general
        ]

    def long(self, said: list[Word], start: int, end: int | None, shape: Shape) -> list[Phrase]:
        text = long_phrase(said, start, end, self._spelling) if end else ""
        return [Phrase(self.key(text), text, shape)] if text else []

    def _mentions(self, sentence: Sentence) -> Iterator[Mention]:
        starting = self.lists_in(sentence.words)
        for listed in starting.values():
            for items in (listed, listed[:1])[: len(listed)]:
                for start in (items[-1].end, *clauses.later_verbs(sentence.words, items[-1])):
                    yield from self._linked(sentence, items, start, starting)
            yield from self._naming(sentence, listed)

    def _linked(
        self, sentence: Sentence, items: list[Name], start: int, starting: dict[int, list[Name]]
    ) -> Iterator[Mention]:
        """The mentions that have these names on their left, and a wording from `start`."""
        said = sentence.words
        for place in range(start + 1, min(start + MAX_WORDING + 1, len(said))):
            between = said[start:place]
            if not clauses.may_link(between):
                continue
            wording, verb = wording_of(between), clauses.plain_verb(between)
            if (begins := clauses.begins_whole(said, items, between, wording)) is None:
                if not (governing := clauses.verb_before(said, items[0], between)):
                    continue
                wording, begins = governing + GAP + wording, False
            if wording == "include" and clauses.lists_members(items[0], starting.get(place, [])):
                wording = MEMBERS_LEAD
            for right, article, ends in self._rights(said, place, starting, wording):
                full = wording + article if wording == "be" else wording
                # "The liver is an organ that ..." is about any liver.
                defined = full == "be a" and not items[0].plural and said[start].text != ","
                defined = defined and any(word.tag == "CJT" for word in said[place : place + 5])
                for left in self.phrases(items, generic=defined):
                    whole = begins and ends and not (left.definite or right.definite)
                    footing = clauses.footing(said, items[0], full) if whole else Footing.NARROWED
                    if left.key != right.key:
                        yield Mention(left, full, right, footing, sentence, verb)

    def _rights(
        self, said: list[Word], place: int, starting: dict[int, list[Name]], wording: str
    ) -> Iterator[tuple[Phrase, str, bool]]:
        """The phrases that begin here: each with its article, and whether it is all there."""
        end = clause_end(said, place)
        if items := starting.get(place):
            items = clauses.right_list(said, items, wording)
            first, after = items[0], items[-1].end
            indefinite = first.determiner in ("a", "an") or (first.plural and not first.determiner)
            article = " a" if indefinite else " the" if first.determiner == "the" else ""
            following = said[min(after, len(said) - 1)]
            if following.lower == "called" and (named := starting.get(after + 1)):
                # What contains "an enzyme called amylase" contains amylase.
                if wording != "be" and clauses.ends_whole(said, named, "called"):
                    for phrase in self.phrases([*items[:-1], *named], generic=True):
                        yield phrase._replace(determiner=first.determiner), article, True
            elif following.tag not in ("PRF", "POS"):
                whole = clauses.ends_whole(said, items, wording)
                generic = wording in ("such as", MEMBERS_LEAD, *NAMING_LEADS)
                for phrase in self.phrases(items, generic):
                    yield phrase, article, whole
            if end and len(items) == 1 and end > after + 2 and first.general:
                defining = (
                    clauses.defines(said[after:end], first) and said[place - 1].lower != "also"
                )
                start = place + bool(first.determiner)
                for phrase in self.long(said, start, end, Shape.DESCRIPTION):
                    yield phrase, article, defining
        elif said[place].tag == "VVI":
            yield from ((each, "", True) for each in self.long(said, place, end, Shape.ACTION))
        elif said[place].tag == "AJ0" and at_end(said, place + 1):
            yield Phrase(self.key(said[place].text), said[place].lower, Shape.QUALITY), "", True

    def _naming(self, sentence: Sentence, items: list[Name]) -> Iterator[Mention]:
        """A description, and then its name: "a cell that ... is called a gamete"."""
        said, start, end = sentence.words, items[0].start, items[0].end
        opening = clauses.opening_of(said)
        verb = next((at for at in range(start - 1, 0, -1) if said[at].lemma == "be"), 0)
        ends = at_end(said, end) or said[end].text == "," or said[end].lower in ("or", "because")
        if opening + 2 < verb < start - 1 and start - verb < 5 and ends and len(items) == 1:
            first = opening + (said[opening].tag == "AT0")
            nominal = first > opening or said[opening].tag.startswith(("N", "AJ0"))
            if nominal and clauses.describes(said[first:verb]):
                wording = wording_of(said[verb:start])
                footing = clauses.naming_footing(said[opening:verb])
                for left in self.long(said, first, verb, Shape.DESCRIPTION):
                    for right in self.phrases(items, generic=True):
                        yield Mention(left, wording, right, footing, sentence, "")
