"""Who does what to whom: checks that a path reads its rows in the direction the question words.

Direction matters between two columns that hold the same kind of thing. A *cue* is a word or phrase
of the question, read "left CUE right". A table that knows the cue says which column is on which
side, and so where a term on either side of it must stand. Without a cue, direction is free.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tableilp.align.query import Chunk, Passage
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import ARTICLES, BE, PREPOSITIONS, STOPWORDS
from tableilp.text.words import header_words, singular

_SOURCES = frozenset(
    """from before start starting initial input source origin old earlier first original reactant
    departure previous sending sender departs departing leaving giver""".split()  # noqa: SIM905
)
_TARGETS = frozenset(
    """to into after end ending final output target destination new later result product arrival
    next receiving receiver recipient arrives arriving""".split()  # noqa: SIM905
)
_GENERIC = frozenset({"name", "id", "code", "title", "number"})
_SILENT = ARTICLES | BE
_AGENT_ENDINGS = ("er", "or")
_LONGEST_WORDING = 4
_FROM = frozenset(
    {"from", "leave", "leaves", "leaving", "departs", "departing", "starts", "starting"}
)
_TO = frozenset(
    {"to", "into", "toward", "become", "becomes", "reach", "reaches", "arrives", "ends"}
)
FLOW = "->"  # the cue of "from" and "to"


class Cue(NamedTuple):
    first: int
    last: int
    senses: tuple[tuple[str, bool], ...]
    """Each a stem or relation, and whether the cue words it from right to left."""
    word: str = ""
    marked: bool = False
    """A noun here relates two things, as in "prey of" and "Ada's manager"."""
    asked: bool = False
    whose: bool = False
    finite: bool = False
    """It follows a subject such as "who", so it is a verb even if a header has the same noun."""


class Sense(NamedTuple):
    left: int
    right: int
    noun: str = ""
    """The header, if it is a noun: "left is the NOUN of right"."""


class Axis(NamedTuple):
    """Two columns of a table between which direction matters."""

    columns: tuple[int, int]
    senses: dict[str, Sense]
    anchored: bool
    """One of them is the row's subject, so using either implies a direction."""
    flows: bool
    """The headers themselves say from and to."""
    repeats: bool
    """The columns of a plain table share values, so the relation can follow itself."""


class Directions:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.stem = index.morphology.stem
        self.axes = cache(self._axes)
        self.wordings: dict[tuple[str, ...], list[tuple[str, bool]]] = {}
        for wording, relations in index.lexicon.wordings.items():
            if not STOPWORDS.issuperset(said := wording.split()):
                senses = [(f"={name.lstrip('~')}", name[0] == "~") for name in relations]
                self.wordings.setdefault(self._shape(said), []).extend(senses)

    def _shape(self, said: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.stem(word) for word in said if word not in _SILENT)

    def _roots(self, word: str) -> list[str]:
        """A supplier supplies: an agent's noun also goes by the stem of its verb."""
        word = singular(word)
        verbs = [word[:-2], word[:-2] + "e"] if word.endswith(_AGENT_ENDINGS) else []
        return [self.stem(each) for each in (word, *verbs) if len(each) > 2]

    def cues(self, passage: Passage) -> list[Cue]:
        said = [token.word for token in passage.tokens]
        cues = []
        for place, word in enumerate(said):
            before, after = said[max(place - 1, 0) : place], said[place + 1 : place + 3]
            if (word in _FROM or word in _TO) and before != ["happens"]:
                cues.append(Cue(place, place, ((FLOW, word in _FROM),)))
            if word in STOPWORDS or word in _GENERIC or word == "named":
                continue
            after = [each for each in after if each not in _GENERIC]
            following = after[0] if after else ""
            participle = word.endswith("ed") or word in self.index.lexicon.irregular
            passive = "by" in after[: 1 + (following in PREPOSITIONS)] or (
                participle
                and following not in PREPOSITIONS
                and "by" in said[:place]
                and not BE.isdisjoint(said[max(place - 4, 0) : place])
            )
            owned = before in (["'s"], ["its"], ["their"])
            last, senses = self._wording_at(said, place, owned)
            # "Ada's manager is Bo" names the owner first, but "has Bo as their manager" does not.
            turned = owned and said[max(place - 2, 0)] != "as"
            if turned or (passive and "by" not in said[place : last + 1]):
                senses = [(sense, not backwards) for sense, backwards in senses]
            own = [(root, passive or turned) for root in self._roots(word)]
            marked = owned or following in ("of", "for") or before == ["whose"]
            asked = before in (["which"], ["what"]) and not marked
            whose, after_subject = before == ["whose"], bool(before) and before[0] not in _SILENT
            finite = after_subject and singular(word) != word and before != ["which"]
            cues.append(Cue(place, last, (*senses, *own), word, marked, asked, whose, finite))
        return cues

    def _wording_at(
        self, said: list[str], place: int, owned: bool
    ) -> tuple[int, list[tuple[str, bool]]]:
        if owned or said[max(place - 1, 0)] == "whose":
            return place, self.wordings.get((self.stem(said[place]), "of"), [])
        for end in range(min(place + _LONGEST_WORDING, len(said)), place, -1):
            if said[end - 1] not in _SILENT and (
                senses := self.wordings.get(self._shape(said[place:end]))
            ):
                return end - 1, senses
        # "To whom does Ada report?" leaves the preposition behind.
        stranded = (self.stem(said[place]), said[0]) if said[0] in PREPOSITIONS else ()
        return place, self.wordings.get(stranded, [])

    def _axes(self, table: int) -> list[Axis]:
        schema, first = self.index.schemas[table], int(self.index.table_columns[table])
        shared = {(a, b): anchored for a, b, anchored in self.index.twins[table] if schema.plain}
        declared = {(min(r.left, r.right), max(r.left, r.right)): r for r in schema.relations}
        # Between unlike things, a value can only stand in one column, whatever the wording.
        alike = {(a, b) for a, b, _ in self.index.twins[table]}
        declared = {pair: r for pair, r in declared.items() if pair in alike or schema.plain}
        only_pair = [(0, 1)] if schema.plain and len(schema.columns) == 2 else []
        names_relation = len(shared) <= 1 and not self.index.table_names_subject[table]
        axes = []
        for pair in sorted({*shared, *declared, *only_pair}):
            a, b = pair
            one, other = (header_words(schema.columns[place].name) for place in pair)
            left, right = first + a, first + b
            senses: dict[str, Sense] = {}
            if relation := declared.get(pair):
                if relation.symmetric:
                    continue
                sense = Sense(first + relation.left, first + relation.right)
                senses[f"={relation.name}"] = sense
                senses |= self._verb_senses(header_words(relation.name), *sense[:2])
            elif _is_verb(wording := self.index.wordings[table]) and names_relation:
                # A plural noun looks like a verb, so an unknown one must link like things.
                known = pair in shared or len(wording) > 1 or self._shape(wording) in self.wordings
                senses |= self._verb_senses(wording, left, right) if known else {}
            if schema.plain:
                own, its = [w for w in one if w not in other], [w for w in other if w not in one]
                senses |= self._noun_senses(own, left, right) if pair in shared else {}
                if _is_verb(one) and one[-1] in PREPOSITIONS:
                    senses |= self._verb_senses(one, right, left)
                if _is_verb(other):
                    senses |= self._verb_senses(other, left, right)
                elif pair in shared:
                    senses |= self._noun_senses(its, right, left)
            forwards = _SOURCES.intersection(one) or _TARGETS.intersection(other)
            backwards = _TARGETS.intersection(one) or _SOURCES.intersection(other)
            flows = bool(forwards or backwards) and not _is_verb(other)
            if flows or (pair in shared and not _is_verb(other)):
                flow = Sense(right, left) if backwards and not forwards else Sense(left, right)
                senses = {FLOW: flow} | senses
            axes.append(Axis((left, right), senses, shared.get(pair, True), flows, pair in shared))
        return axes

    def _verb_senses(self, said: list[str], left: int, right: int) -> dict[str, Sense]:
        said = [word for word in said if word not in _GENERIC]
        senses = dict(self._relation_senses(said, left, right))
        own = Sense(right, left) if said[-1:] == ["by"] else Sense(left, right)
        for word in [word for word in said if word not in STOPWORDS][:1]:
            for root in self._roots(word):
                senses |= dict.fromkeys([*self.index.lexicon.synonyms.get(root, ()), root], own)
        return senses

    def _noun_senses(self, said: list[str], own: int, other: int) -> dict[str, Sense]:
        senses: dict[str, Sense] = {}
        for word in said:
            if word not in STOPWORDS and word not in _GENERIC:
                senses |= self._relation_senses([word, "for"], own, other)
                senses |= self._relation_senses([word, "of"], own, other)
                for root in self._roots(word):
                    if root != self.stem(word):  # an eater eats
                        senses |= self._relation_senses([root], own, other)
                    synonyms = self.index.lexicon.synonyms.get(root, ())
                    senses |= {each: Sense(own, other, each) for each in synonyms}
                    senses[root] = Sense(own, other, singular(word))
        return senses

    def _relation_senses(
        self, said: list[str], left: int, right: int
    ) -> Iterator[tuple[str, Sense]]:
        for relation, backwards in self.wordings.get(self._shape(said), ()):
            yield relation, Sense(right, left) if backwards else Sense(left, right)


def _is_verb(said: list[str]) -> bool:
    """Whether a header reads between two cells, as `eats` and `reports_to` do."""
    said = [word for word in said if word not in _GENERIC and word not in _SILENT]
    if not said or STOPWORDS.issuperset(said):
        return False
    if said[-1] in PREPOSITIONS or said[0].endswith("ed"):
        return True
    third_person = singular(said[0]) != said[0] and not singular(said[0]).endswith(_AGENT_ENDINGS)
    return third_person and len(said) == 1


def _is_bare(cue: Cue, sense: Sense) -> bool:
    """Whether the cue merely names a column, as in "which manager", and relates nothing."""
    names_it = bool(sense.noun) and singular(cue.word).startswith(sense.noun)
    return names_it and not (cue.marked or cue.finite or cue.word.endswith(("ed", "ing")))


def words_again(axis: Axis, cues: Sequence[Cue], spent: set[Cue]) -> bool:
    """Whether the question words the relation once more: "what does the prey of X eat?"."""
    taken = {place for cue in spent for place in range(cue.first, cue.last + 1)}
    for cue in cues:
        senses = [axis.senses[key] for key, _ in cue.senses if key != FLOW and key in axis.senses]
        if senses and cue.first not in taken and not any(_is_bare(cue, each) for each in senses):
            return True
    return False


def expected_column(
    axis: Axis, cues: Sequence[Cue], term: Chunk, spent: set[Cue], direct: bool, both: bool
) -> int | None:
    """Where the nearest cue that the axis knows puts a term. That cue is then spent.

    `direct` says that the term itself stands in the row, and `both` that the row's other column is
    in use too. Verbs and relating nouns come before mere neighbours ("from solid", "employee Ada").
    """
    readings = []
    for cue in cues:
        if cue in spent or (cue.first >= term.first and cue.first <= term.last):
            continue
        on_right = cue.first < term.first
        distance = term.first - cue.last if on_right else cue.first - term.last
        for key, backwards in cue.senses:
            if (sense := axis.senses.get(key)) is None:
                continue
            bare = _is_bare(cue, sense)
            if key == FLOW:
                if (both or axis.flows) and (distance <= 2 + (not on_right) or not direct):
                    target = on_right != backwards
                    urgency = -1 if axis.flows and direct and distance <= 1 + on_right else 1
                    readings.append((urgency, distance, not on_right, sense[target], cue))
            elif not (both or axis.anchored):
                continue
            elif bare and cue.asked:
                readings.append((3, distance, False, sense.right, cue))
            elif bare and on_right:
                if distance <= 2 and direct:
                    readings.append((2, distance, False, sense.left, cue))
            elif not bare or distance == 1:
                target = on_right != (backwards or (cue.whose and on_right))
                readings.append((0, distance, not on_right, sense[target], cue))
            break
    if not readings:
        return None
    *_, column, cue = min(readings, key=lambda reading: reading[:3])
    spent.add(cue)
    return int(column)
