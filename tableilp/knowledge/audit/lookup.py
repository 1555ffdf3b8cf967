"""Finds rows by their words, and tables by their name."""

from difflib import get_close_matches
from typing import NamedTuple

from tableilp.arrays import best
from tableilp.errors import TableILPError
from tableilp.knowledge.audit.shelf import Shelf, Stored
from tableilp.knowledge.index import Index

SUGGESTIONS = 5


class Hit(NamedTuple):
    file: str
    line: int
    sentence: str


def search_rows(index: Index, text: str, limit: int) -> list[Hit]:
    """The rows that match best by BM25."""
    stems = index.morphology.stems(text)
    scores = index.passages.bm25(dict(zip(stems, index.rarities(stems).tolist())))
    return [
        Hit(index.files[index.table_of(row)], index.row(row).line, index.row_sentence.text(row))
        for row in best(scores, limit).tolist()
        if scores[row] > 0
    ]


def find_table(shelf: Shelf, name: str) -> Stored:
    """A table by its name or its path, or by an end of either that no other table has."""
    tables = {each.path: each for each in (*shelf.chosen, *shelf.lexicon)}.values()
    wanted = name.casefold()

    def names(each: Stored) -> list[str]:
        schema = each.table.schema
        return [
            n.casefold()
            for n in (schema.name, schema.file, each.store.path(schema.name), each.path)
        ]

    found = [each for each in tables if wanted in names(each)] or [
        each for each in tables if any(n.endswith(f"/{wanted}") for n in names(each))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        paths = "".join(f"\n  {each.path}" for each in found)
        raise TableILPError(f"{len(found)} tables are called {name!r}. Choose one:{paths}")
    depth = wanted.count("/") + 1
    ends = {"/".join(each.table.schema.name.split("/")[-depth:]) for each in tables}
    near = get_close_matches(wanted, sorted(ends), n=SUGGESTIONS)
    cure = f"Did you mean {', '.join(near)}?" if near else "`tables stats --by-table` lists them."
    raise TableILPError(f"no table is called {name!r}. {cure}")
