"""What the tables under `lexicon/` say about words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from tableilp.errors import TableILPError, unknown
from tableilp.knowledge.table import Table, same_name
from tableilp.text.numbers import number
from tableilp.text.words import Morphology, words

LAYOUTS = {
    "form": ("form", "word"),
    "synonym": ("word", "synonym"),
    "opposite": ("word", "opposite"),
    "kind": ("word", "kind"),
    "scale": ("word", "quantity", "direction"),
    "change": ("word", "direction"),
    "unit": ("unit", "quantity", "size"),
    "relation_wording": ("relation", "wording", "direction"),
}
Links = dict[str, list[str]]


@dataclass(frozen=True)
class Lexicon:
    irregular: dict[str, str]
    synonyms: Links
    """Between stems."""
    opposites: Links
    kinds: Links
    same_values: Links
    """Synonyms as the keys of whole phrases, for joins."""
    scales: dict[str, list[tuple[str, bool]]]
    """For a comparative or superlative: each quantity it ranks, and whether it means more."""
    changes: dict[str, int]
    """For the stem of a word of change: 1 if it means more, -1 if less."""
    units: dict[str, tuple[str, float]]
    """Each unit's quantity, and its size against the others of that quantity."""
    wordings: Links
    """For "X wording Y": the relations that it states, with a leading ~ if they run from Y to X."""

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self.irregular)

    def sign(self, word: str) -> int:
        """1 for a word of more ("rises", "heavier"), -1 for one of less, else 0."""
        if word in self.scales and not word.endswith("st"):
            return 1 if self.scales[word][0][1] else -1
        return self.changes.get(self.morphology.stem(word), 0)


def _entries(tables: list[Table], kind: str) -> Iterator[tuple[str, ...]]:
    for table in tables:
        if table.schema.name.rpartition("/")[2] == kind:
            columns = table.schema.columns
            if tuple(same_name(column.name) for column in columns) != LAYOUTS[kind]:
                expected = ", ".join(LAYOUTS[kind])
                raise TableILPError(f"{table.schema.file}: the header must be {expected}.")
            for row in table.rows:
                yield from product(*(c.alternatives(cell) for c, cell in zip(columns, row.cells)))


def _links(pairs: Iterable[tuple[str, str]], both_ways: bool = False) -> Links:
    links = defaultdict(set)
    for one, other in pairs:
        if one != other:
            links[one].add(other)
            if both_ways:
                links[other].add(one)
    return {word: sorted(linked) for word, linked in links.items()}


def _size(text: str) -> float:
    if not (size := number(text)) or size < 0:
        raise TableILPError(f"lexicon/unit: the size {text!r} is no positive number.")
    return size


def build_lexicon(tables: list[Table]) -> Lexicon:
    for table in tables:
        if table.schema.name.rpartition("/")[2] not in LAYOUTS:
            raise unknown("lexicon table", table.schema.file, LAYOUTS)
    irregular = {form.lower(): word.lower() for form, word in sorted(_entries(tables, "form"))}
    morphology = Morphology(irregular)

    def single_stems(kind: str) -> Iterator[tuple[str, str]]:
        for pair in _entries(tables, kind):
            one, other = map(words, pair)
            if len(one) == len(other) == 1:
                yield morphology.stem(one[0]), morphology.stem(other[0])

    def key(text: str) -> str:
        return morphology.key(words(text))

    scales = defaultdict(list)
    for word, quantity, direction in sorted(_entries(tables, "scale")):
        scales[word.lower()].append((quantity, direction.lower() == "more"))
    wordings = defaultdict(list)
    for relation, wording, direction in sorted(set(_entries(tables, "relation_wording"))):
        mark = "~" if direction.lower() == "reversed" else ""
        wordings[" ".join(words(wording))].append(mark + relation)
    return Lexicon(
        irregular,
        _links(single_stems("synonym"), both_ways=True),
        _links(single_stems("opposite"), both_ways=True),
        _links(single_stems("kind")),
        _links(((key(a), key(b)) for a, b in _entries(tables, "synonym")), both_ways=True),
        dict(scales),
        {
            morphology.stem(word.lower()): 1 if direction.lower() == "more" else -1
            for word, direction in sorted(_entries(tables, "change"))
        },
        {
            key(unit): (quantity, _size(size))
            for unit, quantity, size in sorted(_entries(tables, "unit"))
        },
        dict(wordings),
    )
