"""Text files for IR and PMI: found, hashed, split into sentences and indexed."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from tableilp.arrays import Ragged
from tableilp.errors import TableILPError
from tableilp.files import decode, read_bytes
from tableilp.knowledge.cache import Bundle, cached, code_digest, pack
from tableilp.knowledge.passages import Passages, build_passages
from tableilp.notices import track
from tableilp.text.words import Morphology

TEXT_SUFFIXES = (".txt", ".md", ".text")
# A line break ends a sentence unless the next line goes on in lower case, as wrapped text does.
_SENTENCE = re.compile(
    r"\S.*?(?:[.?!][\"”')]?(?=\s+[^a-z\s])|(?=\n\s*[^a-z\s]|\n\s*\n)|\Z)", re.DOTALL
)


def read_corpus(paths: Sequence[str | Path]) -> list[bytes]:
    """The distinct texts, in an order that depends on neither their names nor the user's order."""
    files = []
    for path in map(Path, paths):
        found = [
            each
            for each in path.rglob("*")
            if each.suffix.lower() in TEXT_SUFFIXES and each.is_file() and each.name[0] not in ".~"
        ]
        if path.is_dir() and not found:
            raise TableILPError(f"{path} holds no text files ({', '.join(TEXT_SUFFIXES)}).")
        files += found or [path]
    return sorted(set(map(read_bytes, files)))


def sentences(text: str) -> Iterator[str]:
    return (" ".join(found[0].split()) for found in _SENTENCE.finditer(text))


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
