"""Cuts a text into the pieces that the encoder reads, and tells which are each word's."""

from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array, offsets
from tableilp.text.words import Token, tokens

MAX_PIECES = 128
SHARED_MEANING = 0.7  # of the sentence's mean, taken from each word: all of them hold much of it
# Time goes by the piece, so the encoder is tuned to do without these, and without a closing mark.
_UNREAD = frozenset({"a", "a(n)", "an", "the", "A(n)", "An", "The"})  # "A" may be a vitamin's


class Pieces(NamedTuple):
    ids: Array
    tokens: list[Token]
    """The text's words; of a long text, the last."""
    within: Array
    """By word and piece: the weights that make its vector from theirs."""


class Cutter:
    def __init__(self, vocabulary: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(vocabulary).compile()
        self._opening = self._tokenizer.encode("", padding=None).ids[0]
        self._ids = lru_cache(maxsize=1 << 16)(self._tokenise)

    def _tokenise(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # JSON can hold half of an emoji
        return list(self._tokenizer.encode(text, padding=None, truncation=None).ids[1:-1])

    def cut(self, text: str, most: int = MAX_PIECES) -> Pieces:
        # The tokeniser tells no offsets, so words and what parts them are tokenised apart.
        found = tokens(text)
        ends = [0, *(end for token in found for end in token[1:]), len(text)]
        spans = [text[start:end] for start, end in pairwise(ends)]
        parts = [[] if span in _UNREAD and span != text else self._ids(span) for span in spans]
        ids = list(chain.from_iterable(parts))
        cut = max(len(ids) + 1 - most, 0)  # a question ends with what it asks
        bounds = offsets([len(part) for part in parts])[1:-1].reshape(-1, 2) + 1 - cut
        bounds, places = bounds[bounds[:, 0] > 0], np.arange(len(ids) + 1 - cut)
        within = ((bounds[:, :1] <= places) & (places < bounds[:, 1:])).astype("f4")
        within -= within.sum(axis=1, keepdims=True) * (SHARED_MEANING / len(places))
        read = found[len(found) - len(bounds) :]
        return Pieces(np.array([self._opening, *ids[cut:]], dtype=np.int64), read, within)

    def knows(self, word: str) -> bool:
        """Whether the model has met the word often enough to hold it as one piece."""
        return self._tokenizer.token_to_id(word) is not None
