"""The part that each word plays in a question about records, told from its neighbours."""

import numpy as np

from tableilp.align.query import Chunk
from tableilp.align.story import sentence_spans
from tableilp.arrays import Array
from tableilp.ask.conditions import Condition
from tableilp.ask.naming import DERIVED, WORDED, Naming
from tableilp.ask.understanding import Form
from tableilp.text.stopwords import ARTICLES, BE, PREPOSITIONS
from tableilp.text.words import has_digit, singular

_DETERMINERS = ARTICLES | {"which", "what", "this", "its", "their", "his", "her", "many", "all"}


class Roles:
    """Arrays are by chunk."""

    def __init__(self, naming: Naming, conditions: list[Condition]) -> None:
        self.naming, self.wording = naming, naming.wording
        stem = naming.reading.query.stem
        self.chunks = chunks = stem.chunks
        self.said = [token.word for token in stem.tokens]
        self.position = np.array([chunk.first for chunk in chunks])
        quoted = np.isin(np.arange(len(chunks)), [c for each in conditions for c in each.chunks])
        self.starts = [start for start, _ in sentence_spans(stem.text)]
        sentence = np.searchsorted(self.starts, [c.start for c in chunks], "right")
        self.relevant = np.array([c.asking for c in chunks]) | np.isin(sentence, sentence[quoted])
        """It stands in the sentence that asks, or in one that gives a condition."""
        self.head = [place for place in self.wording.head if not self._is_verb(place)]
        """The nouns for what is asked for."""
        self.relating = np.array(list(map(self._relates, chunks)))
        """A noun, as in "the boss of". A verb has many paraphrases, but this should be a header."""
        self.thing = self._things(quoted)
        """A noun for some thing on the way, or for the answer."""
        self.stranger = np.array(list(map(self._looks_like_name, chunks))) & (naming.known < WORDED)
        verbs = ~(self.thing | self.stranger | quoted) & self.relevant & (naming.content > 0)
        # "Formerly played" is one predicate.
        leads = verbs & ~self.relating & (naming.known < WORDED)
        continues = np.roll(leads, 1) & (np.diff(self.position, prepend=-2) == 1)
        self.predicates = int((verbs & ~continues).sum())
        """How many relations the question seems to word."""
        self.verb = self._main_verb(np.flatnonzero(verbs & ~self.relating).tolist())
        """The word for the last step, if there is one."""

    def _before(self, chunk: Chunk) -> str:
        return self.said[chunk.first - 1] if chunk.first else ""

    def _after(self, chunk: Chunk) -> str:
        return "".join(self.said[chunk.last + 1 :][:1])

    def _relates(self, chunk: Chunk) -> bool:
        before = self._before(chunk)
        return before in ("'s", "whose") or (before == "the" and self._after(chunk) == "of")

    def _things(self, quoted: Array) -> Array:
        things = np.zeros(len(self.chunks), dtype=bool)
        things[self.head] = True
        kind = self.naming.kind[self.naming.records.holds].max(axis=0) > DERIVED
        for place, chunk in enumerate(self.chunks):
            before, bare = self._before(chunk), not _is_inflected(chunk)
            opens = before in _DETERMINERS and (bare or kind[place] or before in ARTICLES)
            labels = self._touches(chunk, quoted) and kind[place] and bare
            things[place] |= opens or labels or (before == "that" and bare)
        things[[place for place in self.wording.head if place not in self.head]] = False
        return things & ~self.relating & ~quoted

    def _touches(self, chunk: Chunk, marked: Array) -> bool:
        others = (other for other, mark in zip(self.chunks, marked) if mark)
        return any(chunk.first - 1 == c.last or chunk.last + 1 == c.first for c in others)

    def _looks_like_name(self, chunk: Chunk) -> bool:
        if (chunk.text[0].isupper() and chunk.start not in self.starts) or has_digit(chunk.text):
            return True
        index, vectors = self.naming.records.index, self.naming.records.cells.vectors
        word = chunk.words[0]
        stem = index.morphology.stem(word)
        known = not vectors or any(map(vectors.encoder.cutter.knows, (word, singular(word), stem)))
        return not (known or stem in index.lexicon.synonyms or _is_inflected(chunk))

    def _is_verb(self, place: int) -> bool:
        """As "eats" is in "What eats grass?" and "Which animal eats grass?"."""
        wording, chunk = self.wording, self.chunks[place]
        inflected = _is_inflected(chunk) and wording.form == Form.SINGLE
        if place != wording.head[0]:
            return inflected
        if chunk.first == wording.gap + 1:
            return wording.wh in ("who", "whom") or (wording.wh == "what" and inflected)
        # "What is kept in", but not "What is the town in".
        return self._before(chunk) in ("is", "was") and self._after(chunk) in PREPOSITIONS - {"of"}

    def _main_verb(self, verbs: list[int]) -> list[int]:
        gap = self.wording.gap
        if self.wording.blank:
            return [place for place in verbs if self.position[place] < gap][-1:]
        later = [place for place in verbs if self.position[place] > gap]
        start = self.chunks[self.head[-1]].last if self.head else gap
        following = self.said[start + 1 : start + 3]
        if {"do", "does", "did"} & set(following[:1]):
            return later[-1:]
        if later and self.position[later[0]] <= start + 1 + (not BE.isdisjoint(following[:1])):
            return later[:1]
        fronted = gap > 0 and self.said[gap - 1] in PREPOSITIONS
        stranded = self.said[-1] in PREPOSITIONS or self.wording.wh in ("where", "when")
        return [
            p
            for p in later[-1:]
            if (fronted or stranded) and self.said[self.position[p]].endswith(("ed", "n", "t"))
        ]


def _is_inflected(chunk: Chunk) -> bool:
    word = chunk.words[-1]
    return singular(word) != word or word.endswith("ed")
