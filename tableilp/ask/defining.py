"""A term's profile, after the extended answers of BBN's AQUA system.

Statements are ranked against the words that go with the term, and kept while they add something
and there is room.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from pathlib import Path

import numpy as np

from tableilp.ask.cells import Cells
from tableilp.ask.result import Definition, Line
from tableilp.ask.statements import CORPUS, Statement, from_rows, from_text
from tableilp.errors import TableILPError
from tableilp.files import decode, read_bytes
from tableilp.knowledge.corpus import TEXT_SUFFIXES
from tableilp.solvers.solver import Solver
from tableilp.text.words import words

LENGTH = 500  # characters
FACETS = ("definition", "kind", "part", "function", "relation")
PER_FACET = {"definition": 2, "kind": 2, "part": 2, "function": 1, "relation": 2}
REDUNDANT = 0.5  # share of a line's weight that one earlier line already holds


def define(solver: Solver, cells: Cells, term: str, length: int) -> Definition:
    if length < 1:
        raise TableILPError("the length must be 1 character or more.")
    index = solver.index
    if not (key := index.morphology.key(words(term))):
        return Definition(term, [])
    statements = list(from_rows(cells, key))
    for source in solver.sources[1:]:
        statements += from_text(source, index.morphology, index.weighted(term), key)
    own = set(index.morphology.stems(term))
    bags = [{s: w for s, w in index.weighted(e.text).items() if s not in own} for e in statements]
    return Definition(term, _chosen(statements, bags, length))


def with_files(definition: Definition, corpus: Sequence[str | Path]) -> Definition:
    """Finds the file and line of each sentence from the corpus, whose index keeps neither."""
    lines = list(definition.lines)
    files = (each for path in map(Path, corpus) for each in [path, *sorted(path.rglob("*"))])
    for file in (f for f in files if f.is_file() and f.suffix.lower() in TEXT_SUFFIXES):
        places = [place for place, line in enumerate(lines) if line.source == CORPUS]
        text = decode(read_bytes(file)) if places else ""
        for place in places:
            if found := re.search(r"\s+".join(map(re.escape, lines[place].text.split())), text):
                number = text.count("\n", 0, found.start()) + 1
                lines[place] = replace(lines[place], source=f"{file}, line {number}")
    return replace(definition, lines=lines)


def _chosen(statements: list[Statement], bags: list[dict[str, float]], length: int) -> list[Line]:
    """Facets take turns, so that a short profile has some of each; they are shown in order."""
    profile = Counter(stem for bag in bags for stem in bag)
    # A word counts by the other statements that use it: one that only this line has says little.
    fit = np.array(
        [sum(w * np.log(profile[s]) for s, w in bag.items()) / sqrt(len(bag) + 2) for bag in bags]
    )
    scores = [
        e.worth * (1 + f / max(fit.max(), 1e-6)) / 2 for e, f in zip(statements, fit.tolist())
    ]
    ranked = sorted(range(len(bags)), key=lambda i: (-scores[i], statements[i].text))
    waiting = {facet: [i for i in ranked if statements[i].facet == facet] for facet in FACETS}
    kept: list[int] = []
    for turn in range(max(PER_FACET.values())):
        for facet in (facet for facet in FACETS if turn < PER_FACET[facet]):
            room = length - sum(len(statements[i].text) for i in kept)
            fresh = (
                i
                for i in waiting[facet]
                if i not in kept and len(statements[i].text) <= room
                if not any(_repeats(bags[i], bags[earlier]) for earlier in kept)
            )
            kept += [line for line in [next(fresh, None)] if line is not None]
    kept.sort(key=lambda i: FACETS.index(statements[i].facet))
    return [
        Line(*statements[i][:3], round(float(scores[i]), 4), statements[i].unreviewed) for i in kept
    ]


def _repeats(bag: dict[str, float], earlier: dict[str, float]) -> bool:
    shared = sum(weight for stem, weight in bag.items() if stem in earlier)
    return shared >= REDUNDANT * sum(bag.values())
