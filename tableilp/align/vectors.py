"""The embeddings of an index's rows and words, and the search for the nearest rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tableilp.align.encoder import SCALE, Encoded, Encoder, quantise
from tableilp.arrays import Array, Ragged, locate, offsets, text_hashes
from tableilp.knowledge.cache import Bundle, cached, code_digest, earlier, pack
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import LINKING

SHORTLIST = 200  # rows that pass the comparison of signs, and are then compared exactly
BLOCK = 4096  # rows whose comparison stays in the processor's cache


def _signs(vectors: Array) -> Array:
    return np.packbits(vectors > 0, axis=-1).view(np.uint64)


class _Stored(NamedTuple):
    """Some of the texts that are wanted: their places, and their embeddings."""

    places: Array
    vectors: Array
    lengths: Array
    contexts: Array
    """The signs of the vectors of their words, one text after another."""


def _compact(encoded: Encoded) -> tuple[Array, Array]:
    kept = np.array([token.word not in LINKING for token in encoded.tokens], dtype=bool)
    return quantise(encoded.sentence), np.packbits(encoded.words[kept] > 0, axis=1)


def _embed(
    encoder: Encoder, hashes: Array, text: Callable[[int], str], kind: str
) -> dict[str, Array | Ragged]:
    """Embeds only the texts that no cached index holds, so that an edit costs its own rows."""
    missing, parts = np.arange(len(hashes)), []
    for bundle in earlier("vectors"):
        if bundle.meta["model"] == encoder.digest:
            order = bundle.arrays[f"{kind}_hash"].argsort()
            at = locate(bundle.arrays[f"{kind}_hash"][order], hashes[missing])
            known, held = order[at[at >= 0]], bundle.ragged(f"{kind}_context")
            lengths, contexts = np.diff(held.starts)[known], held.select(known).items
            parts.append(_Stored(missing[at >= 0], bundle.arrays[kind][known], lengths, contexts))
            missing = missing[at < 0]
        if not len(missing):
            break
    if new := encoder.encode_all([*map(text, missing.tolist())], _compact, f"Embedding {kind}"):
        fresh, words = zip(*new)
        lengths = np.array([len(each) for each in words])
        parts.append(_Stored(missing, np.array(fresh), lengths, np.concatenate(words)))
    places, vectors, lengths, contexts = map(np.concatenate, zip(*parts))
    order = places.argsort()
    context = Ragged(offsets(lengths), contexts).select(order)
    return {kind: vectors[order], f"{kind}_hash": hashes, f"{kind}_context": context}


class Vectors:
    def __init__(self, index: Index, encoder: Encoder) -> None:
        def build() -> Bundle:
            parts = _embed(encoder, index.row_hash, index.row_sentence.text, "rows")
            parts |= _embed(encoder, text_hashes(index.words), index.words.__getitem__, "words")
            bundle = pack({"model": encoder.digest}, **parts)
            bundle.arrays["signs"] = np.ascontiguousarray(_signs(bundle.arrays["rows"]).T)
            return bundle

        bundle = cached("vectors", [code_digest(), index.digest, encoder.digest], build)
        arrays = bundle.arrays
        self.encoder = encoder
        self.contexts = bundle.ragged("rows_context")
        """By row: the packed signs of its words' vectors in context, less the linking words."""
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
