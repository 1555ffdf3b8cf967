"""The learned parts of open questions, as plain arrays: one file for each aligner."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.linear import Linear

FOLDER = Path(__file__).with_name("weights")
_LINEAR = ("types", "entities", "order", "confidence", "links", "plans", "plan_confidence")


@dataclass(frozen=True)
class Model:
    types: Linear = field(default_factory=Linear)
    entities: Linear = field(default_factory=Linear)
    ranker: dict[str, Array] = field(default_factory=dict)
    order: Linear = field(default_factory=Linear)
    """Weighs the ranker's score against the proof."""
    confidence: Linear = field(default_factory=Linear)
    links: Linear = field(default_factory=Linear)
    """Picks the main entity, given the answer's row."""
    plans: Linear = field(default_factory=Linear)
    """Chooses among the queries that a question about records may mean."""
    plan_confidence: Linear = field(default_factory=Linear)

    def save(self, path: Path) -> None:
        arrays = {f"ranker.{name}": array for name, array in self.ranker.items()}
        for part in _LINEAR:
            weights = getattr(self, part).weights
            arrays[f"{part}.names"] = np.array(list(weights), dtype=str)
            arrays[f"{part}.weights"] = np.array(list(weights.values()), dtype="f4")
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as file:
            linear = {
                part: Linear(
                    dict(zip(file[f"{part}.names"].tolist(), file[f"{part}.weights"].tolist()))
                )
                for part in _LINEAR
            }
            ranker = {n.partition(".")[2]: file[n] for n in file.files if n.startswith("ranker.")}
        return cls(ranker=ranker, **linear)


@cache
def shipped(aligner: str) -> Model:
    return Model.load(FOLDER / f"{aligner}.npz")
