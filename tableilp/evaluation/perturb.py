"""Seeded variants of a question that leave its answer as it was."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random

from tableilp.align.retrieval import best_rows
from tableilp.errors import unknown
from tableilp.exams import Option, Question
from tableilp.solvers.solver import Solver
from tableilp.text.stopwords import STOPWORDS
from tableilp.text.words import words

MARK = "~"  # between the original's id and the variant's name
SNIPPETS = 200
NEIGHBOURS = 30
TYPO_SHARE = 0.15
_LONG_WORD = re.compile(r"\b[a-z]{5,}\b")
_BY_PLACE = re.compile(
    r"(?i:\bof the (?:above|below)\b)"
    r"|\b[A-E]\)? (?:and|or|nor|&) \(?[A-E]\b"
)
_ASIDES = (
    "The library closes early on Thursdays.",
    "Priya left her green notebook on the bus.",
    "The school play is about a king and his three daughters.",
    "A bakery on the corner sells rolls in paper bags.",
    "Tomas has a cousin who collects stamps.",
    "The choir will rehearse in the hall next week.",
)


def _neighbours(solver: Solver, question: Question, right: Option) -> list[str]:
    """The commonest words of the sentences that best match the stem. The paper's were Bing's."""
    stem = solver.index.morphology.stem
    asked = solver.index.weighted(question.stem)
    taken = {*asked, *solver.index.morphology.stems(right.text)}
    counts: Counter[str] = Counter()
    for passages, text, _ in solver.sources:
        scores = passages.bm25(asked)
        counts.update(word for row in best_rows(scores, SNIPPETS) for word in words(text.text(row)))
    by_stem: dict[str, str] = {}
    for word, _ in counts.most_common():
        if word.isalpha() and len(word) > 2 and word not in STOPWORDS and stem(word) not in taken:
            by_stem.setdefault(stem(word), word)
    return list(by_stem.values())[:NEIGHBOURS]


def distractors(solver: Solver, question: Question, random: Random) -> Question | None:
    """The wrong options become words that co-occur with the stem. It needs the key."""
    right = next((option for option in question.options if option.label == question.key), None)
    if not right or len(pool := _neighbours(solver, question, right)) < len(question.options):
        return None
    texts = random.sample(pool, len(question.options))
    options = (o if o is right else Option(o.label, t) for o, t in zip(question.options, texts))
    return replace(question, options=tuple(options))


def shuffle(solver: Solver, question: Question, random: Random) -> Question | None:
    """Another order, unless an option speaks of the others by their place or label."""
    if any(_BY_PLACE.search(option.text) for option in question.options):
        return None
    moved = list(question.options)
    while len(moved) > 1 and tuple(moved) == question.options:
        random.shuffle(moved)
    labels = {old.label: place.label for old, place in zip(moved, question.options)}
    options = tuple(Option(labels[option.label], option.text) for option in moved)
    return replace(question, options=options, key=labels.get(question.key or ""))


def typos(solver: Solver, question: Question, random: Random) -> Question | None:
    """Some of the stem's longer words lose, double or swap a letter."""
    found = list(_LONG_WORD.finditer(question.stem))
    chosen = random.sample(found, min(len(found), max(1, round(TYPO_SHARE * len(found)))))
    starts = {match.start() for match in chosen}

    def slip(match: re.Match[str]) -> str:
        word, place = match[0], random.randrange(1, len(match[0]) - 1)
        head, letter, after, tail = word[:place], word[place], word[place + 1], word[place + 2 :]
        slips = (after, letter * 2 + after, after + letter)
        middle = random.choice([each for each in slips if each != letter + after])
        return head + middle + tail if match.start() in starts else word

    return replace(question, stem=_LONG_WORD.sub(slip, question.stem)) if found else None


def irrelevant(solver: Solver, question: Question, random: Random) -> Question:
    return replace(question, stem=f"{random.choice(_ASIDES)} {question.stem}")


KINDS: dict[str, Callable[[Solver, Question, Random], Question | None]] = {
    kind.__name__: kind for kind in (distractors, shuffle, typos, irrelevant)
}


def variant(
    solver: Solver, question: Question, kind: str, number: int, seed: int
) -> Question | None:
    """Each variant has a seed of its own, so it is the same whatever else is in the exam."""
    if kind not in KINDS:
        raise unknown("kind of variant", kind, KINDS)
    name = f"{question.id}{MARK}{kind}-{number}"
    made = None if question.problem else KINDS[kind](solver, question, Random(f"{seed} {name}"))
    return made and replace(made, id=name)
