"""Analyses a question into the chunks of its stem and the pieces of its options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tableilp.align.spelling import Speller
from tableilp.align.story import Mention, Span, asking_span, premises_and_asides
from tableilp.knowledge.index import Index
from tableilp.text.negation import exception_marker, is_negative
from tableilp.text.stopwords import BE, PREPOSITIONS, QUESTION_WORDS, STOPWORDS
from tableilp.text.words import Token, keywords, tokens

MAX_PHRASE_WORDS = 3
MAX_NAME_WORDS = 6
MAX_CHUNKS = 60  # of a longer stem or option, the end is used
_BREAK = re.compile(r"[,;:.?!()]")
_VAGUE = frozenset(
    """kind type sort example examples form name two three main most pair term group word set
    list""".split()  # noqa: SIM905
)


@dataclass(slots=True, eq=False)
class Chunk:
    """A name, or else a keyword.

    The words of a common phrase stay apart, so that "shortest night" can match two cells. Each
    still knows the value that the whole phrase names.
    """

    text: str
    start: int
    end: int
    first: int
    """Its first and last token."""
    last: int
    words: list[str]
    key: str
    value: int = -1
    values: list[int] = field(default_factory=list)
    """Its value and that value's synonyms."""
    name: bool = False
    share: float = 1.0
    """Its part in the phrase that names its first value."""
    repaired: bool = False
    repeat: bool = False
    """The same phrase stands again later; this one may only name a header."""
    asking: bool = False
    """It stands in the sentence that asks."""
    asked: bool = False
    """It is the kind of thing asked for: "month" in "which month"."""


@dataclass(slots=True, eq=False)
class Passage:
    """The stem, or one option."""

    text: str
    tokens: list[Token]
    chunks: list[Chunk]
    negative: bool
    values: list[int]
    """The values that the whole text names."""


@dataclass(slots=True)
class Query:
    stem: Passage
    options: list[Passage]
    asking: str
    exception: str
    """The NOT, EXCEPT or LEAST that asks for the unsupported option, or ""."""
    premises: list[Span]
    """The sentences of the stem that state something of the thing asked about."""


class Analyser:
    def __init__(self, index: Index, speller: Speller) -> None:
        self.index = index
        self.speller = speller

    def analyse(self, stem: str, options: Sequence[str]) -> Query:
        start, end = asking_span(stem)
        stem_tokens, option_tokens = tokens(stem), [tokens(option) for option in options]
        asking = [token for token in stem_tokens if start <= token.start < end]
        marker = exception_marker(stem, asking)
        repairs = self.speller.repairs(
            {token.word for each in (stem_tokens, *option_tokens) for token in each}
        )
        passage = self._passage(stem, [t for t in stem_tokens if t != marker], repairs)
        passage.negative = is_negative([token.word for token in asking if token != marker])
        _mark_asking(passage, start, end)
        premises = self._follow_story(passage)
        answers = [self._passage(text, each, repairs) for text, each in zip(options, option_tokens)]
        if STOPWORDS.issuperset(token.word for token in stem_tokens):
            passage.chunks = _subjects_of(answers, passage)
        return Query(
            passage,
            answers,
            stem[start:end],
            stem[marker.start : marker.end] if marker else "",
            premises,
        )

    def _follow_story(self, stem: Passage) -> list[Span]:
        """Drop the chunks of asides, and give the premises."""
        known = self.index.passages.terms
        mentions = [Mention(c.start, c.key, c.name or c.key not in known) for c in stem.chunks]
        premises, asides = premises_and_asides(stem.text, mentions)
        stem.chunks = [c for c in stem.chunks if not any(a <= c.start < b for a, b in asides)]
        _mark_repeats(stem.chunks)
        return premises

    def _passage(self, text: str, written: list[Token], repairs: dict[str, str]) -> Passage:
        found = [Token(repairs.get(word, word), start, end) for word, start, end in written]
        said = [token.word for token in found]
        named = self._named_spans(text, found)
        chunks, first, wordless = [], 0, STOPWORDS.issuperset(said)
        while first < len(found):
            last, values = named.get(first, [(first, [])])[-1]
            if values and (self._is_name(values[0], text, found[first]) or first == last):
                chunks.append(self._chunk(text, found, first, last, values))
            else:
                places = range(first, last + 1)
                places_used = [i for i in places if said[i] not in STOPWORDS or wordless]
                for place in places_used:
                    own = [v for end, each in named.get(place, ()) if end == place for v in each]
                    chunks.append(self._chunk(text, found, place, place, values + own))
                    chunks[-1].share = 1 / len(places_used)
            first = last + 1
        for chunk in chunks:
            span = slice(chunk.first, chunk.last + 1)
            chunk.repaired = found[span] != written[span]
        chunks = chunks[-MAX_CHUNKS:]
        _mark_repeats(chunks)
        (whole,) = self._values([self.index.morphology.key(said)])
        return Passage(text, found, chunks, is_negative(said), whole)

    def _chunk(
        self, text: str, found: list[Token], first: int, last: int, values: list[int]
    ) -> Chunk:
        start, end = found[first].start, found[last].end
        content = keywords([token.word for token in found[first : last + 1]])
        key = " ".join(map(self.index.morphology.stem, content))
        chunk = Chunk(text[start:end], start, end, first, last, content, key, values=values)
        if values:
            chunk.value = values[0]
            chunk.name = self._is_name(chunk.value, text, found[first])
            if chunk.name:  # two names may share a stem
                chunk.key = f"{key} {chunk.value}"
        return chunk

    def _is_name(self, value: int, text: str, first: Token) -> bool:
        """Capitals on both sides make a name of common words: "United Kingdom", "Turkey"."""
        capitals = self.index.value_proper[value] and text[first.start].isupper()
        return bool(self.index.value_name[value] or capitals)

    def _values(self, keys: list[str]) -> list[list[int]]:
        """For each key, the values that it or its synonyms name."""
        same = self.index.lexicon.same_values
        asked = [(i, each) for i, key in enumerate(keys) for each in (key, *same.get(key, ()))]
        values: list[list[int]] = [[] for _ in keys]
        for (i, _), value in zip(asked, self.index.find_values([k for _, k in asked]).tolist()):
            if value >= 0:
                values[i].append(value)
        return values

    def _named_spans(self, text: str, found: list[Token]) -> dict[int, list[tuple[int, list[int]]]]:
        """For each token, the phrases from it that name values: their ends, and those values."""
        said = [token.word for token in found]
        # A capital inside a sentence makes a name of any word: "born in May", "vitamin A".
        content = [
            token.word not in STOPWORDS
            or (text[token.start].isupper() and place > 0 and not _broken(text, found, place))
            for place, token in enumerate(found)
        ]
        spans = [
            (first, last)
            for first in range(max(0, len(found) - 4 * MAX_CHUNKS), len(found))
            if content[first]
            for last in range(first, min(first + MAX_NAME_WORDS, len(found)))
            if content[last]
        ]
        keys = [self.index.morphology.key(said[first : last + 1]) for first, last in spans]
        named: dict[int, list[tuple[int, list[int]]]] = {}
        for (first, last), values in zip(spans, self._values(keys)):
            if not values:
                continue
            short = last - first < MAX_PHRASE_WORDS and said[first] not in STOPWORDS
            unbroken = not any(_broken(text, found, i) for i in range(first + 1, last + 1))
            if self._is_name(values[0], text, found[first]) or (short and unbroken):
                named.setdefault(first, []).append((last, values))
        return named


def _subjects_of(statements: list[Passage], stem: Passage) -> list[Chunk]:
    """ "Which is true?" names nothing, so paths start from what each statement is about."""
    firsts = {each.chunks[0].key: each.chunks[0] for each in statements if len(each.chunks) > 1}
    end, last = len(stem.text), len(stem.tokens)
    return [
        replace(
            chunk,
            start=end,
            end=end,
            first=last,
            last=last,
            asking=True,
            repaired=False,
            repeat=False,
        )
        for chunk in firsts.values()
    ]


def _mark_repeats(chunks: list[Chunk]) -> None:
    latest = {chunk.key: chunk for chunk in chunks}
    for chunk in chunks:
        chunk.repeat = latest[chunk.key] is not chunk


def _broken(text: str, found: list[Token], place: int) -> bool:
    return _BREAK.search(text, found[place - 1].end, found[place].start) is not None


def _mark_asking(stem: Passage, start: int, end: int) -> None:
    asking = [chunk for chunk in stem.chunks if start <= chunk.start < end]
    keys = {chunk.key for chunk in asking}
    for chunk in stem.chunks:
        chunk.asking = chunk.key in keys
    said = [token.word for token in stem.tokens]
    openings = [
        place
        for place, token in enumerate(stem.tokens)
        if start <= token.start < end and token.word in QUESTION_WORDS
    ]
    for opening in [place for place in openings if said[place] in ("which", "what")][:1]:
        following = [c for c in asking if c.first > opening and not _VAGUE.issuperset(c.words)]
        for chunk, after in zip(following[:1], [*following[1:2], None]):
            between = set(said[opening + 1 : chunk.first])
            if not chunk.name and between <= BE | PREPOSITIONS | _VAGUE | _DETERMINERS:
                chunk.asked = True
                if after and after.first == chunk.last + 1 and not after.name:
                    after.asked = not after.words[-1].endswith(("s", "ed"))


_DETERMINERS = frozenset({"the", "a", "an", "these", "following", "best", "one"})
