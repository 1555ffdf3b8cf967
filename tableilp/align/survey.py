"""What all the candidate rows together say of each option. Only the ensemble weighs it."""

import numpy as np

from tableilp.align.candidates import Candidates
from tableilp.align.evidence import Terms
from tableilp.arrays import Array

MEASURES = ("breadth", "top-rows", "row-votes", "row-mentions", "row-meanings", "rows-agree")
DEPTH = 10.0  # a row that trails the best by more counts as trailing by this
TOP_ROWS = 5


def _log_sum(scores: Array) -> Array:
    top = scores.max(axis=0)
    return top + np.log(np.exp(scores - top).sum(axis=0))


def survey(candidates: Candidates) -> list[Terms]:
    pool, lead, judgement = candidates.pool, candidates.measured.relevance, candidates.judgement
    alone = np.maximum(candidates.single_scores - candidates.single_scores.max(), -DEPTH).T
    # Each row votes among the options, the more strongly the better it would do alone.
    votes = np.exp(alone.max(axis=1) / 1.5) @ np.exp(alone - _log_sum(alone.T)[:, None])
    relevance = pool.reading.bm25[0][pool.rows]
    attention, meanings = 6 * relevance / max(relevance.max(), 1e-6), np.zeros(len(votes))
    if "stem-meaning" in lead:
        near = (lead["stem-meaning"] + lead["asking-meaning"])[:, 0, 0] / 2
        attention = attention + 12 * near
        meanings = _log_sum(30 * near[:, None] + 20 * lead["option-meaning"][:, 0]) / 20
    attention = np.exp(attention - _log_sum(attention))
    mentions = [
        np.log(attention @ side.kinds["lexical"].max(axis=1) + 1e-3)
        @ side.worth["lexical"]["option-distinction"]
        for side in candidates.measured.options
    ]
    top_rows = np.sort(alone, axis=0)[-TOP_ROWS:].mean(axis=0)
    table = [_log_sum(alone), top_rows, np.log(votes / votes.sum() + 0.02), mentions, meanings]
    table.append(np.maximum(judgement.overall, -DEPTH) if judgement else np.zeros(len(votes)))
    return [dict(zip(MEASURES, each)) for each in np.array(table, dtype=float).T.round(4).tolist()]
