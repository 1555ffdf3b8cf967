"""Information retrieval: the best sentence, by BM25, that overlaps both the stem and the option."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tableilp.align.query import Passage, Query
from tableilp.arrays import Array, Ragged
from tableilp.knowledge.passages import Passages, rarity
from tableilp.solvers.result import Vote
from tableilp.text.words import Morphology


class Source(NamedTuple):
    """The tables' sentences, or a corpus."""

    passages: Passages
    text: Ragged
    allows: Callable[[int], bool] | None = None
    """Whether a sentence may be chosen, if not all may."""


def ir_votes(query: Query, sources: Sequence[Source], morphology: Morphology) -> list[Vote]:
    def stems(passage: Passage) -> set[str]:
        return {morphology.stem(word) for chunk in passage.chunks for word in chunk.words}

    asked = stems(query.stem)
    options = [stems(option) - asked or stems(option) for option in query.options]
    everything = sorted(asked.union(*options))
    frequencies: Array = sum(source.passages.frequencies(everything) for source in sources)  # type: ignore[assignment]
    weight = dict(zip(everything, rarity(frequencies, sum(s.passages.size for s in sources))))
    votes = [Vote(None)] * len(options)
    for passages, text, allows in sources:
        stem_scores = passages.bm25({stem: weight[stem] for stem in asked})
        for number, option in enumerate(options):
            own = passages.bm25({stem: weight[stem] for stem in option})
            found = (own > 0).nonzero()[0]
            found = found[stem_scores[found] > 0]
            scores = stem_scores[found] + own[found] * (not option <= asked)
            while allows and scores.any() and not allows(int(found[scores.argmax()])):
                scores[scores.argmax()] = 0
            if (score := round(float(scores.max(initial=0)), 4)) > (votes[number].score or 0):
                votes[number] = Vote(score, text.text(found[scores.argmax()]))
    return votes
