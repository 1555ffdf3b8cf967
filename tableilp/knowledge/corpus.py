"""Text files for IR and PMI: found, hashed, split into sentences and indexed."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from sentencex import segment

from tableilp.arrays import Ragged
from tableilp.errors import TableILPError
from tableilp.files import decode, read_bytes
from tableilp.knowledge.cache import Bundle, cached, code_digest, pack
from tableilp.knowledge.passages import Passages, build_passages
from tableilp.notices import track
from tableilp.text.words import Morphology

TEXT_SUFFIXES = (".txt", ".md", ".text")
_RUNS_ON = re.compile(r"\n[^\S\n]*[a-z]")
WRAPPED = 0.3  # of a text's lines go on in lower case
FULL_LINE = 40  # characters; a shorter line of wrapped text is a heading or a paragraph's last


def text_files(paths: Sequence[str | Path], suffixes: Sequence[str] = TEXT_SUFFIXES) -> list[Path]:
    """These files, and the texts in these folders."""
    files = []
    for path in map(Path, paths):
        found = [
            each
            for each in sorted(path.rglob("*"))
            if each.suffix.lower() in suffixes and each.is_file() and each.name[0] not in ".~"
        ]
        if path.is_dir() and not found:
            raise TableILPError(f"{path} holds no text files ({', '.join(suffixes)}).")
        files += found or [path]
    return files


def read_corpus(paths: Sequence[str | Path]) -> list[bytes]:
    """The distinct texts, in an order that depends on neither their names nor the user's order."""
    return sorted(set(map(read_bytes, text_files(paths))))


def _paragraphs(text: str) -> Iterator[str]:
    """A line is a paragraph, unless the next goes on in lower case or the text is wrapped."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    wrapped = len(_RUNS_ON.findall(text)) > WRAPPED * sum(map(bool, lines))
    start = 0
    for end, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        full = wrapped and len(line) >= FULL_LINE and following[:1].isalnum()
        if not (line and (full or following[:1].islower())):
            yield " ".join(lines[start:end])
            start = end


def sentences(text: str) -> Iterator[str]:
    # By paragraph, since the splitter keeps a quotation whole, and a stray quote opens one.
    found = (each.strip() for part in _paragraphs(text) for each in segment("en", part))
    return filter(None, found)


class Corpus:
    def __init__(self, texts: list[bytes], morphology: Morphology) -> None:
        def build() -> Bundle:
            found = [sentence for text in texts for sentence in sentences(decode(text))]
            arrays, meta = build_passages(track(found, "Indexing text", len(found)), morphology)
            return pack(meta, text=Ragged.of_texts(found), **arrays)

        digests = [sha256(text).hexdigest() for text in texts]
        bundle = cached("corpus", [code_digest(), repr(morphology.irregular), *digests], build)
        self.passages = Passages(bundle)
        self.text = bundle.ragged("text")
