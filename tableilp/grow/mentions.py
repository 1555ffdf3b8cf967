"""Reads sentences as mentions: two phrases, and the wording that stands between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tableilp.grow.english import (
    ASSERTING_LINKS,
    EXAMPLE_LEADS,
    HARMLESS_ADVERBS,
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
from tableilp.grow.tagging import FINITE, Word, is_rare
from tableilp.text.words import Morphology, words

MAX_WORDING = 7  # words
_OPENERS = (["for", "example", ","], ["for", "instance", ","], ["in", "fact", ","])


class Sentence(NamedTuple):
    text: str
    file: str
    words: list[Word]


class Phrase(NamedTuple):
    key: str
    text: str
    shape: Shape
    definite: bool = False
    """It is everyday words after "the", and so may mean one particular thing: "the surface"."""


class Mention(NamedTuple):
    left: Phrase
    wording: str
    right: Phrase
    whole: bool
    """Nothing else in the sentence narrows either phrase."""
    sentence: Sentence
    verb: str
    """The wording as it is written."""

    @property
    def source(self) -> str:
        return f"{self.sentence.file}: {self.sentence.text}"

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
        self._spelling = Spelling(sentence.words for sentence in sentences)
        self.mentions: list[Mention] = []
        self.contexts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            self.mentions += self._mentions(sentence, names(sentence.words, self._spelling))
        for mention in self.mentions:
            for phrase, context in mention.contexts():
                self.contexts[phrase.key][context] += 1

    def key(self, text: str) -> str:
        return self._morphology.key(words(text))

    def is_term(self, phrase: Phrase) -> bool:
        """Whether a name means something by itself."""
        return phrase.key not in self._vague

    def stands_alone(self, mention: Mention) -> bool:
        """Whether a mention holds in general, and not only of the case that its passage is on."""
        sides = (mention.left, mention.right)
        return mention.whole and not any(side.definite for side in sides)

    def _phrases(self, items: Sequence[Name]) -> list[Phrase]:
        return [
            Phrase(self.key(name.text), name.text, Shape.NAME, _particular(name))
            for name in items
            if name.general
        ]

    def _long(
        self, said: Sequence[Word], start: int, end: int | None, shape: Shape
    ) -> list[Phrase]:
        text = long_phrase(said, start, end, self._spelling) if end else ""
        return [Phrase(self.key(text), text, shape)] if text else []

    def _mentions(self, sentence: Sentence, found: list[Name]) -> Iterator[Mention]:
        said = sentence.words
        starting = {items[0].start: items for items in lists(said, found)}
        opening = _opening(said)
        for start, listed in starting.items():
            for items in (listed, listed[:1])[: len(listed)]:
                end = items[-1].end
                for place in range(end + 1, min(end + MAX_WORDING + 1, len(said))):
                    between = said[end:place]
                    if not _may_link(between):
                        continue
                    whole = _stands_whole(said, items, between, opening)
                    if whole is None:
                        continue
                    for right, suffix, ends in self._rights(said, place, starting.get(place)):
                        wording = wording_of(between)
                        wording += suffix if wording == "be" else ""
                        verb = " ".join(word.lower for word in between)
                        for left in self._phrases(items):
                            if left.key != right.key:
                                yield Mention(left, wording, right, whole and ends, sentence, verb)
            yield from self._naming(sentence, start, listed, opening)

    def _rights(
        self, said: Sequence[Word], place: int, items: list[Name] | None
    ) -> Iterator[tuple[Phrase, str, bool]]:
        """The phrases that begin here: each with its article, and whether it is all there."""
        end = clause_end(said, place)
        if items:
            if len(items) > 1 and _is_subject(said, items[-1]) and said[place - 1].tag in FINITE:
                items = items[:1]  # "bees make honey and wasps make paper"
            first, after = items[0], items[-1].end
            indefinite = first.determiner in ("a", "an") or (first.plural and not first.determiner)
            suffix = " a" if indefinite else " the" if first.determiner == "the" else ""
            if after == len(said) or said[after].tag not in ("PRF", "POS"):
                # "Is a wood, plastic or metal frame" lists modifiers, not things.
                whole = _ends_whole(said, items) and (
                    len(items) == 1 or said[place - 1].lemma != "be"
                )
                yield from ((phrase, suffix, whole) for phrase in self._phrases(items))
            if end and len(items) == 1 and end > after + 2 and first.general:
                described = self._long(said, place + bool(first.determiner), end, Shape.DESCRIPTION)
                defining = _defines(said[after:end], first) and said[place - 1].lower != "also"
                yield from ((phrase, suffix, defining) for phrase in described)
        elif said[place].tag == "VVI":
            yield from ((each, "", True) for each in self._long(said, place, end, Shape.ACTION))
        elif said[place].tag == "AJ0" and at_end(said, place + 1):
            yield Phrase(self.key(said[place].text), said[place].lower, Shape.QUALITY), "", True

    def _naming(
        self, sentence: Sentence, start: int, items: list[Name], opening: int
    ) -> Iterator[Mention]:
        """A description, and then its name: "a cell that ... is called a gamete"."""
        said = sentence.words
        verb = next((at for at in range(start - 1, 0, -1) if said[at].lemma == "be"), 0)
        if opening + 2 < verb < start - 1 and start - verb < 5 and at_end(said, items[0].end):
            article = said[opening].tag == "AT0"
            if article or said[opening].tag.startswith(("N", "AJ")):
                wording = wording_of(said[verb:start])
                for left in self._long(said, opening + article, verb, Shape.DESCRIPTION):
                    for right in self._phrases(items):
                        right = right._replace(definite=False)
                        yield Mention(left, wording, right, True, sentence, wording)


def _particular(name: Name) -> bool:
    technical = not name.plural and is_rare(name.text.split()[-1])
    return name.determiner == "the" and not name.proper and not technical


def _defines(rest: Sequence[Word], genus: Name) -> bool:
    """A definition narrows its genus: "a cell that" or "the study of", but not "a source of"."""
    if genus.text.endswith("example"):
        return False
    narrowing = ("CJT", "VVN", "AVQ", "PNQ", "DTQ")
    if rest[0].tag == "PRF":
        return genus.determiner == "the" or any(word.tag in narrowing for word in rest)
    return rest[0].tag in narrowing or rest[1].lower == "which"


def _opening(said: Sequence[Word]) -> int:
    """Where the subject begins, past "However," and its like."""
    if [word.lower for word in said[:3]] in _OPENERS:
        return 3
    return 2 if len(said) > 2 and said[0].tag == "AV0" and said[1].text == "," else 0


def _may_link(between: Sequence[Word]) -> bool:
    inner = between[1:] if between[0].text == "," else between
    return bool(inner) and all(word.text.isalpha() and word.tag != "CJT" for word in inner)


def _is_subject(said: Sequence[Word], name: Name) -> bool:
    return name.end < len(said) and said[name.end].tag in FINITE


def _stands_whole(
    said: Sequence[Word], items: list[Name], between: Sequence[Word], opening: int
) -> bool | None:
    """Whether a left phrase is all that the wording speaks of; None if it is not its subject."""
    start, wording = items[0].start, wording_of(between)
    before = said[start - 1] if start > opening else None
    governed = before is not None and before.tag in ("PRF", "PRP", "CJC", "VVG")
    if wording in EXAMPLE_LEADS:
        if wording.endswith("other"):
            return not governed
        return len(items) == 1 and not governed and (items[0].plural or wording == "called")
    if [word.lower for word in between[:2]] == [",", "which"]:
        return None if governed or len(items) > 1 else False
    verb = next((word for word in between if word.lower not in HARMLESS_ADVERBS), between[0])
    if verb.tag not in FINITE:
        return None
    if before is None or before.text == ";":
        return len(items) == 1 or verb.tag in ("VVB", "VBB", "VHB")
    # After "that" or "when", a clause is reported or conditional.
    return False if before.text in ",:" or before.lower in ASSERTING_LINKS else None


def _ends_whole(said: Sequence[Word], items: list[Name]) -> bool:
    after = items[-1].end
    if at_end(said, after):
        return True
    following = [word.lower for word in said[after : after + 2]]
    if following[0] == ",":
        return len(items) > 1 or said[min(after + 1, len(said) - 1)].tag in (*FINITE, "DTQ")
    if following[0] in ("that", "which"):  # a cell that divides is still a cell
        return said[items[0].start - 1].lemma in ("be", "have", "call")
    return said[after].tag in FINITE or following[0] in ("such", "called")
