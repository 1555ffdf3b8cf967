"""The texts read so far, kept tagged beside the proposals so that a run tags only what is new."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import read_bytes, read_text
from tableilp.grow.mentions import Sentence
from tableilp.grow.pages import HTML_SUFFIXES, MARKDOWN_SUFFIXES, Grid, read_page
from tableilp.grow.proposals import write_whole
from tableilp.grow.tagging import Word, states_a_fact, tag_sentence
from tableilp.knowledge.corpus import TEXT_SUFFIXES, sentences
from tableilp.notices import notify, track

SHELF = ".texts"
FORMAT = 1
READER = 2  # raise it when splitting or tagging changes, so that a named text is read again
SUFFIXES = tuple(dict.fromkeys((*TEXT_SUFFIXES, *MARKDOWN_SUFFIXES, *HTML_SUFFIXES)))


class Document(NamedTuple):
    name: str
    digest: str
    sentences: list[Sentence]
    grids: list[Grid]


def read_document(path: Path, earlier: Document | None = None) -> Document:
    data = read_bytes(path)
    digest = f"{READER}:{sha256(data).hexdigest()}"
    if earlier and earlier.digest == digest:
        return earlier
    try:
        prose, grids = read_page(read_text(data), path.suffix.lower())
    except TableILPError:
        raise TableILPError(f"{path} is not text. Save it as text, Markdown or HTML.") from None
    current = earlier.sentences if earlier and earlier.digest.startswith(f"{READER}:") else []
    tagged = {each.text: each.words for each in current}
    stated = list(filter(states_a_fact, dict.fromkeys(sentences(prose))))
    found = [
        Sentence(text, path.name, tagged.get(text) or tag_sentence(text))
        for text in track(stated, f"Reading {path.name}", len(stated))
    ]
    return Document(path.name, digest, found, grids)


def _load(entry: Path) -> Document | None:
    with suppress(ValueError, KeyError, TypeError):
        stored = json.loads(entry.read_bytes())
        if stored["format"] == FORMAT:
            name, digest, tagged, grids = stored["document"]
            found = [Sentence(text, name, [Word(*w) for w in said]) for text, _, said in tagged]
            return Document(name, digest, found, [Grid(*grid) for grid in grids])
    notify(f"{entry} can't be read, and is dropped. Name its text with --corpus to read it again.")
    entry.unlink()
    return None


def read_library(folder: Path, files: Sequence[Path], fresh: bool = False) -> list[Document]:
    """These files, and unless `fresh` those of earlier runs. A changed file replaces its past."""
    entries = sorted((folder / SHELF).glob("*.json"))
    shelved = {entry: document for entry in entries if (document := _load(entry))}
    named = {}
    for path in files:
        entry = folder / SHELF / f"{sha256(bytes(path.resolve())).hexdigest()[:16]}.json"
        named[entry] = document = read_document(path, shelved.get(entry))
        if document is not shelved.get(entry):
            write_whole(entry, json.dumps({"format": FORMAT, "document": document}))
    if fresh:
        for entry in shelved.keys() - named.keys():
            entry.unlink()
    documents = named if fresh else shelved | named
    distinct = {document.digest: document for document in documents.values()}
    return [distinct[digest] for digest in sorted(distinct)]
