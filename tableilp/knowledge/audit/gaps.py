"""Ranks the words of an exam by how badly the tables cover them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tableilp.exams import Question
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import STOPWORDS
from tableilp.text.words import words


class Gap(NamedTuple):
    term: str
    questions: int
    rows: int
    example: str
    """The id of a question that uses the term."""

    @property
    def need(self) -> float:
        return self.questions / (1 + self.rows)


def find_gaps(index: Index, questions: Iterable[Question]) -> list[Gap]:
    """Every term, the neediest first. Inflections are one term, under its commonest spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    users = defaultdict(list)
    for question in questions:
        text = " ".join([question.stem, *(option.text for option in question.options)])
        terms = [w for w in words(text) if w not in STOPWORDS and len(w) > 1 and w[0].isalpha()]
        for word in terms:
            spellings[index.morphology.stem(word)][word] += 1
        for stem in set(map(index.morphology.stem, terms)):
            users[stem].append(question.id)
    rows = index.passages.frequencies(list(users)).tolist()
    gaps = [
        Gap(spellings[stem].most_common(1)[0][0], len(ids), count, ids[0])
        for (stem, ids), count in zip(users.items(), rows)
    ]
    return sorted(gaps, key=lambda gap: (-gap.need, gap.rows, gap.term))
