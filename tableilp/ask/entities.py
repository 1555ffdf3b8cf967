"""The main entity and the property asked for, settled once the answer's row is known."""

from dataclasses import replace

import numpy as np

from tableilp.align.reading import Reading, spelled
from tableilp.arrays import Array
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.linear import Features
from tableilp.ask.model import Model
from tableilp.ask.result import Reply
from tableilp.ask.understanding import Wording, phrase_at


def link_features(candidates: Candidates, line: int) -> list[Features]:
    """For each chunk: what the patterns say, and how it aligns with one walk's cells."""
    aligned, pool, reading = candidates.aligned, candidates.pool, candidates.reading
    at, side, cells = aligned.at[line], aligned.side[line], candidates.cells
    match = (pool.lexical + pool.soft)[at][..., reading.chunks] * side[..., None]
    variety, constant = (each[pool.column[at]] for each in (cells.variety, cells.is_constant))
    in_cell = match[0] > MATCHED
    quoted = in_cell.any(axis=1)
    first, order = in_cell[quoted.argmax()], np.arange(in_cell.shape[1])
    measures = {
        "pattern": np.log(candidates.understanding.entities + 1e-3),
        "in cell": aligned.overall[line],
        "in cell by word": aligned.lexical[line],
        "whole": aligned.whole[line],
        "cell quoted": (match * aligned.share[line][..., None]).max(axis=(0, 1)),
        "cell's variety": (match * variety[..., None]).max(axis=(0, 1)),
        "in wording": aligned.wording[line],
        "in header": np.maximum(aligned.own_header, aligned.idle_header)[line],
        "in answer": aligned.own[line],
        "first cell quoted": first,
        "first cell": in_cell[0],
        "before answer": in_cell[: aligned.is_answer[line, 0].argmax()].any(axis=0),
        "only cell quoted": first * (quoted.sum() == 1),
        "cell never varies": (match * constant[..., None]).max(axis=(0, 1)),
        "in any walk": aligned.overall.max(axis=0),
        "in most walks": np.maximum(aligned.overall, aligned.own).mean(axis=0),
        "along": order / len(order),
        **{name: each[line] for name, each in candidates.contexts.by_chunk.items()},
        "repaired": np.array([chunk.repaired for chunk in reading.query.stem.chunks]),
    }
    return [dict(zip(measures, each)) for each in np.column_stack([*measures.values()]).tolist()]


def linked_entity(model: Model, candidates: Candidates, line: int) -> list[int]:
    """The best chunk, with its neighbours that quote the same cell."""
    pool, aligned = candidates.pool, candidates.aligned
    chunks = candidates.reading.query.stem.chunks
    linked = aligned.overall[line] > MATCHED
    scores = model.links.scores(link_features(candidates, line))
    best = int(np.where(linked | ~linked.any(), scores, -np.inf).argmax())
    match = pool.lexical[aligned.at[line]][aligned.side[line]][:, candidates.reading.chunks]
    if not len(match) or match[:, best].max() <= MATCHED:
        return [best]
    quoting, first, last = match[match[:, best].argmax()] > 0.99, best, best
    while first and quoting[first - 1] and chunks[first - 1].last + 1 == chunks[first].first:
        first -= 1
    while (
        last + 1 < len(chunks)
        and quoting[last + 1]
        and chunks[last].last + 1 == chunks[last + 1].first
    ):
        last += 1
    return list(range(first, last + 1))


def likeliest_entity(reading: Reading, chances: Array) -> list[int]:
    """By the patterns alone."""
    chunks = reading.query.stem.chunks
    return [chunks.index(chunk) for chunk in phrase_at(reading, int(chances.argmax()))]


def about(reply: Reply, reading: Reading, wording: Wording, entity: list[int]) -> Reply:
    """The property is what is left when the entity, other names and the form are taken away."""
    stem = reading.query.stem
    rest = [
        chunk.text
        for place, chunk in enumerate(stem.chunks)
        if chunk.asking and not chunk.name and place not in (*entity, *wording.idle)
    ]
    text = spelled(stem, stem.chunks[entity[0]].start, stem.chunks[entity[-1]].end)
    return replace(reply, entity=text, property=" ".join(rest))
