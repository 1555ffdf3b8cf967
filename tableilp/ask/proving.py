"""Stage 3: the best candidates go through the ILP as options, and their proofs are weighed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.candidates import Candidates
from tableilp.ask.linear import Features
from tableilp.ask.model import Model
from tableilp.ilp.support import CitedRow, Support
from tableilp.solvers.solver import Solver

OPTIONS = 6
MARGIN = 0.5  # answers that score within this of the best are given with it
REACH = 7.0  # a candidate this far behind the ranker's best is not worth a program
_FAULTS = ("wrong-way", "loosely-wrong-way", "skipped-relation")
_MEASURES = """
    cover cover-gap cover-together cover-with-answer cover-with-headers names-missed entity
    entity-whole side-best side-worst said header-only-here header-unnamed head-header joined
    joins-unnamed joins-loose joins-turning negation-differs opposite pairs cover-least
    steps-unworded step-worst
    steps-vague subject head-other-header labels-left repeats-left
    wording-unnamed last-step-worded
""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Proof:
    line: int
    """The candidate's best walk."""
    text: str
    support: Support
    features: Features


class Weighed(NamedTuple):
    proof: Proof
    score: float
    confidence: float


def supports(solver: Solver, stem: str, texts: list[str]) -> list[Support]:
    """Options are worked on in the order of their text, as `solve` does."""
    ordered = sorted(set(texts))
    ordered += [""] * (len(ordered) == 1)  # some terms compare an option with its rivals
    found = dict(zip(ordered, solver.tables.supports(solver.aligner.read(stem, ordered))))
    return [found[text] for text in texts]


def finalists(candidates: Candidates, scores: Array, wanted: list[int]) -> list[int]:
    """The best walk of each of the best answers, and of any answer that is wanted."""
    lines: dict[int, int] = {}
    for line in (-scores).argsort(kind="stable").tolist():
        value = int(candidates.value[line])
        near = len(lines) < OPTIONS and scores[line] > scores.max() - REACH
        if near or holds(candidates, line, wanted):
            lines.setdefault(value, line)
    return list(lines.values())


def holds(candidates: Candidates, line: int, values: list[int]) -> bool:
    held = candidates.reading.index.cell_values.at(candidates.walks.answer[line])
    return not set(values).isdisjoint(held.tolist())


def prove(solver: Solver, candidates: Candidates, scores: Array, lines: list[int]) -> list[Proof]:
    texts = [candidates.cells.alternatives(candidates.walks.answer[line])[0] for line in lines]
    found = supports(solver, candidates.reading.query.stem.text, texts)
    top = max((support.objective for support in found if support), default=0.0)
    proofs = []
    for line, text, support in zip(lines, texts, found):
        terms = {term.name for term in support.terms}
        features = {name: float(candidates.measures[name][line]) for name in _MEASURES}
        features |= _doubts(candidates, line, support) | {
            "rank": float(scores[line]) / 5,
            "rank-gap": float(scores[line] - scores.max()),
            "objective-gap": max(support.objective - top, -8.0) if support else -8.0,
            "same-rows": float(matching(support, candidates.cited(line)) is not None),
            "complete": float(support.complete),
            **{fault: float(fault in terms) for fault in _FAULTS},
        }
        # Exact names and codes are weighed apart from prose, in which every match is loose.
        setting = "records" if candidates.measures["plain"][line] else "prose"
        setting += " joined" * bool(candidates.measures["joined"][line])
        features |= {f"{setting} {n}": x for n, x in (features | {"bias": 1.0}).items()}
        proofs.append(Proof(line, text, support, features))
    return proofs


def _doubts(candidates: Candidates, line: int, support: Support) -> dict[str, float]:
    """Signs that the question is about something that the tables lack."""
    aligned, reading = candidates.aligned, candidates.reading
    chunks, wording = reading.query.stem.chunks, candidates.understanding.wording
    missed = 1 - np.maximum.reduce(
        [aligned.covered[line], aligned.own[line], 0.7 * aligned.idle_header[line]]
    )
    missed[wording.idle] = 0
    together = aligned.covered[candidates.value == candidates.value[line]].max(axis=0)
    named = np.array([c.name or (c.text[0].isupper() and c.first > 0) for c in chunks])
    labelled = np.minimum(reading.labels.lexical.max(axis=0), 1)
    common = ~named & (aligned.whole[line] < 0.5)
    common[wording.idle] = False
    said = ["", *(token.word for token in reading.query.stem.tokens), ""]
    # A verb has many paraphrases, but a noun that is asked for should be a header's own word.
    nouns = np.array([said[c.first] in ("'s", "which") or said[c.last + 2] == "of" for c in chunks])
    first_head = wording.head[:1]
    return {
        "missed-most": float(missed.max()),
        "missed-count": float(np.log1p(missed.sum())),
        "missed-name": float((np.minimum(missed, 1 - together) * named).max()),
        "missed-header": float((missed * labelled).max()),
        "missed-head": float(missed[first_head].sum()),
        "head-elsewhere": float(
            (labelled - np.maximum(aligned.own_header, aligned.own)[line])[first_head].clip(0).sum()
        ),
        "missed-property": float(missed[common].min()) if common.any() else 0.0,
        "missed-noun": float((missed * nouns * ~named).max()),
        "repaired": float(any(chunk.repaired for chunk in chunks)),
        "inexact": float(aligned.whole[line].max() < 1),
        "uncovered": len(support.uncovered) / len(chunks) if support else 1.0,
    }


def with_gaps(model: Model, features: list[Features]) -> tuple[Array, list[Features]]:
    """Each proof's score, and its features for confidence."""
    scores = model.order.scores(features)
    gaps = (scores - scores.max()).tolist()
    return scores, [{**each, "order-gap": gap} for each, gap in zip(features, gaps)]


def weigh(model: Model, proofs: list[Proof]) -> list[Weighed]:
    """Best first. Confidence never rises down the list."""
    scores, features = with_gaps(model, [proof.features for proof in proofs])
    order = (-scores.round(4)).argsort(kind="stable").tolist()
    chances = np.minimum.accumulate([model.confidence.probability(features[i]) for i in order])
    return [Weighed(proofs[i], float(scores[i]), float(p)) for i, p in zip(order, chances)]


def matching(support: Support, rows: tuple[CitedRow, ...]) -> Support | None:
    """The graph, if it rests on the rows that gave the answer."""
    cited = {(row.file, row.line) for row in support.rows}
    return support if cited >= {(row.file, row.line) for row in rows} else None
