"""Frames are the wordings of whole rows: "{process} turn {input} into {output}"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tableilp.grow.mentions import wording_of
from tableilp.grow.ontology import Category, Family, normal_wording
from tableilp.grow.phrases import Shape
from tableilp.grow.tagging import tag
from tableilp.text.stopwords import PREPOSITIONS

_GRAMMAR = PREPOSITIONS | {"be", "have", "and"}
_PASSIVE = ["VBZ", "VVN", "PRP"]  # "is converted into"


class Frame(NamedTuple):
    columns: tuple[Category, ...]
    wordings: tuple[str, ...]
    """One before each cell, and one after the last."""

    @property
    def is_bare(self) -> bool:
        """Whether it is grammar alone, which fits any topic: "{substance} is a {state} at ..."."""
        return _GRAMMAR.issuperset(" ".join(self.wordings).split())

    def __str__(self) -> str:
        cells = ["(to) " * (c.shape == Shape.ACTION) + f"{{{c.header}}}" for c in self.columns]
        parts = (part for pair in zip(self.wordings, [*cells, ""]) for part in pair)
        return " ".join(filter(None, parts))


def before_cell(wording: str, shape: Shape) -> str:
    """An action may follow "to", "in order to", or nothing: "helps bears stay warm"."""
    if shape != Shape.ACTION:
        return wording
    return f" {wording}".removesuffix(" to").removesuffix(" in order").strip()


def own_frame(family: Family) -> Frame | None:
    """How the table's rows read, if that is a sentence whose cells can be told apart."""
    if family.schema.plain:
        return None
    written = [part for part in family.template if isinstance(part, str)]
    places = [part for part in family.template if isinstance(part, int)]
    if sorted(places) != family.places or "(" in "".join(written):
        return None
    columns = tuple(family.columns[place] for place in places)
    wordings = [wording_of(tag(written[0])), *map(normal_wording, written[1:])]
    if not all(wordings[1:-1]):
        return None
    return Frame(columns, (*map(before_cell, wordings, (c.shape for c in columns)), wordings[-1]))


def reworded(own: Frame) -> Iterator[Frame]:
    """The frame in the lexicon's other words for the relations that its table declares."""
    family = own.columns[0].family
    for relation in family.schema.relations:
        listed = [w for w, meant in family.lexicon.wordings.items() if relation.name in meant]
        normal = list(map(normal_wording, listed))
        for at, (left, right) in enumerate(pairwise(own.columns), 1):
            if (left.place, right.place) != (relation.left, relation.right):
                continue
            if own.wordings[at] in normal:  # "{thing} needs {need}", or "requires"
                for each in normal:
                    wording = before_cell(each, right.shape)
                    yield own._replace(
                        wordings=(*own.wordings[:at], wording, *own.wordings[at + 1 :])
                    )
            elif at == 2 == len(own.columns) - 1 and " ".join(own.wordings).strip() in normal:
                yield from (frame for each in listed for frame in _caused(own, each))


def _caused(own: Frame, written: str) -> Iterator[Frame]:
    """From "B is converted into C": "A converts B into C" and "B is converted into C by A"."""
    said = tag(f"It {written} them")[1:-1]
    if [word.tag for word in said] == _PASSIVE:
        agent, before, after = own.columns
        yield own._replace(wordings=("", said[1].lemma, said[2].lower, ""))
        yield Frame((before, after, agent), ("", wording_of(said), "by", ""))
