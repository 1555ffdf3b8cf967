"""An inverted index of sentences, with word positions. It serves row search, IR and PMI."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np

from tableilp.arrays import Array, Ragged, members, offsets
from tableilp.knowledge.cache import Bundle, pack
from tableilp.text.stopwords import STOPWORDS
from tableilp.text.words import Morphology, words

K1, B = 1.2, 0.75
STOP_MARK = "_"


def rarity(frequency: Array, sentences: int) -> Array:
    """Lucene's inverse document frequency."""
    return np.log1p((sentences - frequency + 0.5) / (frequency + 0.5))


def saturation(count: Array, relative_length: Array) -> Array:
    """The term-frequency part of Lucene's BM25."""
    return count / (count + K1 * (1 - B + B * relative_length))


class Numbering(dict[str, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]


def term(word: str, morphology: Morphology) -> str:
    """A word as indexed: its stem, or for a stop word itself behind a mark that no stem has."""
    return STOP_MARK + word if word in STOPWORDS else morphology.stem(word)


def build_passages(sentences: Iterable[str], morphology: Morphology) -> Bundle:
    vocabulary = Numbering()
    stream, lengths = array("i"), array("i")
    for sentence in sentences:
        found = words(sentence)
        stream.extend(map(vocabulary.__getitem__, found))
        lengths.append(len(found))
    said = Ragged(offsets(np.asarray(lengths)), np.asarray(stream, dtype=np.int32))
    return index_words(said, list(vocabulary), morphology)


def index_words(sentences: Ragged, vocabulary: list[str], morphology: Morphology) -> Bundle:
    """`sentences` hold places in the vocabulary."""
    terms, count = Numbering(), len(sentences.starts) - 1
    term_of = np.array([terms[term(word, morphology)] for word in vocabulary], dtype=np.int32)
    text = Ragged(sentences.starts, term_of[sentences.items])
    is_keyword = np.array([not each.startswith(STOP_MARK) for each in terms], dtype=bool)
    places = is_keyword[text.items].nonzero()[0].astype(np.int32)
    positions = Ragged.grouped(text.items[places], places, len(terms))
    sentence_at = text.owners()
    holder, held = sentence_at[positions.items], positions.owners()
    first = ((np.diff(holder, prepend=-1) != 0) | (np.diff(held, prepend=-1) != 0)).nonzero()[0]
    size = np.bincount(holder, minlength=count)
    relative_length = size[holder[first]] * (len(size) / max(1, len(holder)))
    return pack(
        {"terms": list(terms), "sentences": count},
        term_at=text.items,
        sentence_at=sentence_at,
        positions=positions,
        postings=Ragged(offsets(np.bincount(held[first], minlength=len(terms))), holder[first]),
        strengths=saturation(np.diff(first, append=len(holder)), relative_length).astype("f4"),
    )


class Passages:
    def __init__(self, bundle: Bundle) -> None:
        self.terms = {name: number for number, name in enumerate(bundle.meta["terms"])}
        self.size: int = bundle.meta["sentences"]
        self.term_at = bundle.arrays["term_at"]
        self.sentence_at = bundle.arrays["sentence_at"]
        self.positions = bundle.ragged("positions")
        self.postings = bundle.ragged("postings")
        self.strengths = bundle.arrays["strengths"]

    def frequencies(self, stems: Sequence[str]) -> Array:
        """In how many sentences each stem stands."""
        numbers = np.array([self.terms.get(stem, -1) for stem in stems], dtype=np.intp)
        starts = self.postings.starts
        return np.where(numbers >= 0, starts[numbers + 1] - starts[numbers], 0)

    def bm25(self, weights: dict[str, float]) -> Array:
        """Every sentence's score for the stems, each weighted by its rarity."""
        known = sorted(stem for stem in weights if stem in self.terms)
        numbers = np.array([self.terms[stem] for stem in known], dtype=np.intp)
        places, owners = members(self.postings.starts, numbers)
        gains = self.strengths[places] * np.array([weights[s] for s in known], dtype="f4")[owners]
        scores = np.zeros(self.size, dtype="f4")
        np.add.at(scores, self.postings.items[places], gains)
        return scores
