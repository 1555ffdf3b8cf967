"""The ensemble's features. Its weights come from logistic regression, in `evaluation`."""

from collections.abc import Mapping, Sequence
from math import log1p
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tableilp.align.reading import Reading
from tableilp.align.survey import MEASURES
from tableilp.arrays import Array
from tableilp.ilp.support import Support
from tableilp.solvers.result import Vote
from tableilp.solvers.scores import filled, softmax

MEMBERS = ("tableilp", "ir", "pmi")
_OF_SOLVER = ("score", "share", "softmax", "best")
_OF_GRAPH = (
    "mean-question-edge",
    "weakest-question-edge",
    "active-chunks",
    "active-share",
    "mean-option-edge",
    "total-option-edge",
    "active-cells",
    "mean-edge",
    "weakest-edge",
    "log-variables",
    "log-constraints",
)
_OF_OPTION = ("has-graph", "stem-cosine", "length", "echo", "centrality")
FEATURES = (
    *(f"{member}-{name}" for member in MEMBERS for name in _OF_SOLVER),
    *_OF_GRAPH,
    *_OF_OPTION,
    *MEASURES,
    "proof-score",
    "proof-best",
)
_OF_WINNER, _OF_ALL = ("pmi-softmax", "active-share"), ("rows-agree", "breadth")
CUES = tuple(f"sureness-{name}" for name in (*_OF_WINNER, *_OF_ALL))
"""What tells an easy question from a hard one. They scale all its logits, so change no answer."""
MAX_GAP = 8.0  # behind the best option's objective; a wider gap says no more
MAX_SURENESS = 5.0


class Opinions(NamedTuple):
    """What the members make of a question, before any weights of the ensemble."""

    supports: list[Support]
    ir: list[Vote]
    pmi: list[Vote]
    traits: Array
    """Options by features that no member looks at."""
    words: int
    exception: bool


def option_traits(reading: Reading) -> Array:
    said, count = reading.said, len(reading.pieces)
    mass = reading.words.rarity @ said[:, 1:] + 1e-6
    cosine = centrality = np.zeros(count)
    if reading.embeddings is not None:
        stem, _, options = reading.embeddings
        cosine, centrality = options @ stem, options @ options.mean(axis=0)
    echo = reading.words.rarity @ (said[:, 1:] & said[:, :1]) / mass
    return np.stack([cosine, np.log1p(mass), echo, centrality], axis=1).round(4)


def _solver_features(scores: Array) -> list[Array]:
    """The paper's four."""
    return [scores, scores / max(scores.sum(), 1e-9), softmax(scores), scores == scores.max()]


def _graph_features(support: Support, words: int) -> list[float]:
    """The paper's eleven, and whether there is a graph at all."""
    if not support:
        return [0.0] * (len(_OF_GRAPH) + 1)
    asked = [edge.weight for edge in support.edges if edge.kind == "question"] or [0.0]
    answered = [edge.weight for edge in support.edges if edge.kind == "option"] or [0.0]
    every = [edge.weight for edge in support.edges] or [0.0]
    nodes = [node for edge in support.edges for node in (edge.source, edge.target)]
    chunks = len({node.start for node in nodes if node.kind == "question"})
    return [
        fmean(asked),
        min(asked),
        chunks,
        chunks / words,
        fmean(answered),
        sum(answered),
        len({(node.row, node.column) for node in nodes if node.kind == "cell"}),
        fmean(every),
        min(every),
        log1p(support.variables),
        log1p(support.constraints),
        1.0,
    ]


def features(opinions: Opinions) -> Array:
    """Options by `FEATURES`.

    IR and PMI love near misses. So where the best graph is a complete proof, only the last two
    features are set, and the regression learns how far to trust such a proof by itself.
    """
    supports = opinions.supports
    objectives = filled([support.objective if support else None for support in supports])
    columns = _solver_features(_above_floor(objectives))
    table = np.zeros((len(supports), len(FEATURES)))
    if supports[int(objectives.argmax())].complete:
        table[:, -2], table[:, -1] = columns[0], columns[-1]
        return table
    for votes in (opinions.ir, opinions.pmi):
        columns += _solver_features(np.array([vote.score or 0.0 for vote in votes]))
    graphs = [_graph_features(support, opinions.words) for support in supports]
    surveys = [[support.survey.get(name, 0.0) for name in MEASURES] for support in supports]
    table[:, :-2] = np.column_stack([*columns, graphs, opinions.traits, surveys])
    return table


def _above_floor(scores: Array) -> Array:
    return np.maximum(scores - scores.max() + MAX_GAP, 0)


def cues(table: Array, scores: Array) -> Array:
    winner, average = table[scores == scores.max()].mean(axis=0), table.mean(axis=0)
    of_winner = [winner[FEATURES.index(name)] for name in _OF_WINNER]
    return np.array(of_winner + [average[FEATURES.index(name)] for name in _OF_ALL])


def logits(table: Array, weights: Mapping[str, float]) -> Array:
    # Summed line by line, so that equal options get exactly equal scores.
    scores = (table * [weights.get(name, 0.0) for name in FEATURES]).sum(axis=1)
    sureness = cues(table, scores) @ [weights.get(name, 0.0) for name in CUES]
    return scores * np.exp(np.clip(sureness, -MAX_SURENESS, MAX_SURENESS))


def has_evidence(votes: Sequence[Vote]) -> bool:
    return any(vote.score is not None for vote in votes)
