"""Ragged arrays: many lists, kept as one array of items and one of offsets."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def offsets(lengths: Array | Sequence[int]) -> Array:
    starts = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def spans(first: Array, lengths: Array) -> tuple[Array, Array]:
    """Concatenate the ranges first[i] .. first[i] + lengths[i]; also give the i of each item."""
    owners = np.arange(len(first)).repeat(lengths)
    return (first + lengths - lengths.cumsum())[owners] + np.arange(len(owners)), owners


def members(starts: Array, keys: Array) -> tuple[Array, Array]:
    """Positions of the items of the lists `keys`, and for each its list's place in `keys`."""
    first = starts[keys]
    return spans(first, starts[keys + 1] - first)


class Ragged(NamedTuple):
    starts: Array
    items: Array

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        items = np.fromiter(chain.from_iterable(lists), dtype=np.int32)
        return cls(offsets([len(each) for each in lists]), items)

    @classmethod
    def grouped(cls, keys: Array, items: Array, size: int) -> "Ragged":
        order = np.argsort(keys, kind="stable")
        return cls(offsets(np.bincount(keys, minlength=size)), items[order])

    @classmethod
    def of_texts(cls, texts: Iterable[str]) -> "Ragged":
        encoded = [text.encode() for text in texts]
        items = np.frombuffer(b"".join(encoded), dtype=np.uint8)
        return cls(offsets([len(each) for each in encoded]), items)

    def at(self, key: int) -> Array:
        return self.items[self.starts[key] : self.starts[key + 1]]

    def text(self, key: int) -> str:
        return self.at(key).tobytes().decode()

    def gather(self, keys: Array) -> tuple[Array, Array]:
        positions, owners = members(self.starts, keys)
        return self.items[positions], owners

    def select(self, keys: Array) -> "Ragged":
        lengths = self.starts[keys + 1] - self.starts[keys]
        return Ragged(offsets(lengths), self.items.take(members(self.starts, keys)[0], axis=0))

    def owners(self) -> Array:
        return np.arange(len(self.starts) - 1, dtype=np.int32).repeat(np.diff(self.starts))


def best(scores: Array, count: int) -> Array:
    """Indices of the highest scores, best first. Ties go to the lower index."""
    if len(scores) <= 4 * count + 200:
        return (-scores).argsort(kind="stable")[:count]
    kept = (scores >= np.partition(scores, -count)[-count]).nonzero()[0]
    return kept[(-scores[kept]).argsort(kind="stable")[:count]]


def best_per_group(groups: Array, scores: Array, count: int) -> Array:
    """Indices of each group's highest scores, ordered by group and then best first."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < count]


def text_hashes(texts: Iterable[str]) -> Array:
    digests = [blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), dtype="<u8")


def locate(ordered: Array, wanted: Array) -> Array:
    """Where each wanted item stands in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)
