"""Lays frames over a sentence: which stretches of it could be cells, and which fill a frame."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tableilp.grow import clauses
from tableilp.grow.clauses import Footing
from tableilp.grow.frames import Frame, before_cell
from tableilp.grow.mentions import MAX_WORDING, Phrase, Reading, Sentence, wording_of
from tableilp.grow.ontology import Category, Family
from tableilp.grow.phrases import Name, Shape, at_end, clause_end

MAX_LEAD = 3  # words before the first cell, or after the last
_ASIDES = ("which", "and", "but", "while", "whereas")


class Span(NamedTuple):
    start: int
    end: int
    cell: Phrase
    items: list[Phrase]
    """The names that it lists, or else itself."""


class Filling(NamedTuple):
    spans: dict[Category, Span]
    footing: Footing
    source: str


class Spans:
    def __init__(self, sentence: Sentence, reading: Reading) -> None:
        self._source, self._said, self._reading = sentence.source, sentence.words, reading
        self._opening = clauses.opening_of(self._said)
        self.starting: dict[int, list[Span]] = defaultdict(list)
        for span in self._find():
            self.starting[span.start].append(span)

    def _find(self) -> Iterator[Span]:
        said, reading = self._said, self._reading
        starting = reading.lists_in(said)
        for start, listed in starting.items():
            for items in (listed, listed[:1])[: len(listed)]:
                yield from self._names(items)
            end = listed[0].end
            if (owner := starting.get(end + 1)) and said[end].tag == "PRF":
                yield from self._names([listed[0], owner[0]], "of")
            if listed[0].general:
                yield from self._long(start, start + bool(listed[0].determiner), Shape.DESCRIPTION)
        for start, word in enumerate(said):
            if word.tag in ("VVI", "VVB"):
                yield from self._long(start, start, Shape.ACTION)
            elif word.tag in ("AJ0", "AJC"):
                cell = Phrase(reading.key(word.text), word.lower, Shape.QUALITY)
                yield Span(start, start + 1, cell, [cell])

    def _names(self, items: Sequence[Name], link: str = "") -> Iterator[Span]:
        phrases = self._reading.phrases(items)
        if len(phrases) == len(items):
            start, end = items[0].start, items[-1].end
            word = link or ("or" if any(w.lower == "or" for w in self._said[start:end]) else "and")
            *rest, last = (each.text for each in phrases)
            text = f"{', '.join(rest)} {word} {last}" if rest else last
            definite = any(each.definite for each in phrases[bool(link) :])
            cell = Phrase(self._reading.key(text), text, Shape.NAME, definite)
            yield Span(start, end, cell, [cell] if link else phrases)

    def _long(self, start: int, first: int, shape: Shape) -> Iterator[Span]:
        if end := clause_end(self._said, first):
            for cell in self._reading.long(self._said, first, end, shape):
                yield Span(start, end, cell, [cell])

    def frame(self, cells: dict[Category, Span]) -> Frame | None:
        """The frame in which these spans stand, if they make up the main clause."""
        columns = sorted(cells, key=lambda each: cells[each].start)
        wordings: list[str] = []
        at = self._opening
        for column in columns:
            span = cells[column]
            if not 0 <= span.start - at <= (MAX_WORDING if wordings else MAX_LEAD):
                return None
            wordings.append(self._wording(at, span))
            at = span.end
        end = clause_end(self._said, at) or at
        if end - at > MAX_LEAD or not any(wordings):
            return None
        return Frame(tuple(columns), (*wordings, wording_of(self._said[at:end])))

    def _wording(self, at: int, span: Span) -> str:
        return before_cell(wording_of(self._said[at : span.start]), span.cell.shape)

    def fillings(self, frame: Frame) -> Iterator[Filling]:
        partial: list[list[Span]] = [[]]
        for column, wording in zip(frame.columns, frame.wordings):
            partial = [
                [*spans, span]
                for spans in partial
                for span in self._following(spans[-1].end if spans else self._opening, wording)
                if span.cell.shape == column.shape
            ]
        for spans in partial:
            for end in range(spans[-1].end, min(spans[-1].end + MAX_LEAD, len(self._said)) + 1):
                if wording_of(self._said[spans[-1].end : end]) == frame.wordings[-1]:
                    whole = self._ends(end) and not any(each.cell.definite for each in spans)
                    footing = Footing.STATED if whole else Footing.NARROWED
                    yield Filling(dict(zip(frame.columns, spans)), footing, self._source)
                    break

    def _following(self, at: int, wording: str) -> Iterator[Span]:
        for start in range(at, at + MAX_WORDING + 1):
            yield from (s for s in self.starting.get(start, ()) if self._wording(at, s) == wording)

    def _ends(self, place: int) -> bool:
        following = [word.lower for word in self._said[place : place + 2]]
        aside = following[:1] == [","] and following[-1] in _ASIDES
        listed = aside and place + 2 in self.starting and following[-1] == "and"
        return at_end(self._said, place) or (aside and not listed)


class SpanIndex:
    """A text's sentences, found by their words and their cells."""

    def __init__(self, reading: Reading) -> None:
        self._with_word: dict[str, list[Spans]] = defaultdict(list)
        self._with_key: dict[str, list[tuple[Spans, dict[str, Span]]]] = defaultdict(list)
        for sentence in reading.sentences:
            spans = Spans(sentence, reading)
            for word in set(wording_of(sentence.words).split()):
                self._with_word[word].append(spans)
            keyed = {span.cell.key: span for each in spans.starting.values() for span in each}
            for key in keyed:
                self._with_key[key].append((spans, keyed))

    def frames_of(self, family: Family) -> Counter[Frame]:
        """How many known rows the text states in each frame."""
        seen: Counter[Frame] = Counter()
        for keys in sorted(family.known_rows):
            frames = (
                spans.frame({column: keyed[k] for column, k in zip(family.columns.values(), keys)})
                for spans, keyed in min((self._with_key.get(key, []) for key in keys), key=len)
                if all(key in keyed for key in keys)
            )
            seen.update(filter(None, dict.fromkeys(frames)))
        return seen

    def fillings(self, frame: Frame) -> list[Filling]:
        holding = (self._with_word.get(word, []) for word in " ".join(frame.wordings).split())
        rarest = min(holding, key=len, default=[])
        return [filling for spans in rarest for filling in spans.fillings(frame)]
