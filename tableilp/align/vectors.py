"""The embeddings of an index's rows and words, and the search for the nearest rows."""

from collections.abc import Callable

import numpy as np

from tableilp.align.encoder import DIMENSIONS, SCALE, Encoder
from tableilp.arrays import Array, locate, text_hashes
from tableilp.knowledge.cache import Bundle, cached, code_digest, earlier, pack
from tableilp.knowledge.index import Index

SHORTLIST = 200  # rows that pass the comparison of signs, and are then compared exactly
BLOCK = 4096  # rows whose comparison stays in the processor's cache


def _signs(vectors: Array) -> Array:
    return np.packbits(vectors > 0, axis=-1).view(np.uint64)


def _embed(encoder: Encoder, hashes: Array, text: Callable[[int], str], kind: str) -> Array:
    """Embeds only the texts that no cached index holds, so that an edit costs its own rows."""
    vectors = np.empty((len(hashes), DIMENSIONS), dtype=np.int8)
    missing = np.arange(len(hashes))
    for arrays, meta in earlier("vectors"):
        if meta["model"] == encoder.digest:
            order = arrays[f"{kind}_hash"].argsort()
            places = locate(arrays[f"{kind}_hash"][order], hashes[missing])
            vectors[missing[places >= 0]] = arrays[kind][order[places[places >= 0]]]
            missing = missing[places < 0]
        if not len(missing):
            break
    vectors[missing] = encoder.embed_all([text(i) for i in missing.tolist()], f"Embedding {kind}")
    return vectors


class Vectors:
    def __init__(self, index: Index, encoder: Encoder) -> None:
        def build() -> Bundle:
            word_hash = text_hashes(index.words)
            rows = _embed(encoder, index.row_hash, index.row_sentence.text, "rows")
            return pack(
                {"model": encoder.digest},
                rows=rows,
                rows_hash=index.row_hash,
                words=_embed(encoder, word_hash, index.words.__getitem__, "words"),
                words_hash=word_hash,
                signs=np.ascontiguousarray(_signs(rows).T),
            )

        arrays = cached("vectors", [code_digest(), index.digest, encoder.digest], build).arrays
        self.encoder = encoder
        self._rows, self._words, self._signs = arrays["rows"], arrays["words"], arrays["signs"]
        self._word_numbers = {word: number for number, word in enumerate(index.words)}

    def rows(self, rows: Array) -> Array:
        return self._rows[rows] * np.float32(1 / SCALE)

    def words(self, words: Array) -> Array:
        return self._words[words] * np.float32(1 / SCALE)

    def word(self, word: str) -> Array:
        number = self._word_numbers.get(word)
        return self.encoder.embed(word) if number is None else self.words(np.array(number))

    def shortlist(self, vectors: Array) -> Array:
        """Rows whose signs mostly agree with some vector's: a cheap stand-in for the cosine."""
        size, bits = len(self._rows), _signs(np.atleast_2d(vectors))[:, :, None]
        if size <= SHORTLIST:
            return np.arange(size)
        distances = np.empty((len(bits), size), dtype=np.uint16)
        for start in range(0, size, BLOCK):
            block = slice(start, start + BLOCK)
            np.bitwise_count(self._signs[:, block] ^ bits).sum(1, np.uint16, distances[:, block])
        cuts = np.partition(distances, SHORTLIST)[:, SHORTLIST : SHORTLIST + 1]
        return np.flatnonzero((distances <= cuts).any(axis=0))
