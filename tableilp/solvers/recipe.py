"""Everything that a solver is made from, as a value that can be sent to a worker."""

from dataclasses import dataclass, field

from tableilp.knowledge.store import Store
from tableilp.solvers.config import SolverConfig


@dataclass(frozen=True)
class Recipe:
    stores: list[Store]
    config: SolverConfig
    corpus: list[bytes] = field(default_factory=list)
    builtin: bool = False
    """The stores are the bundled tables alone."""
    aligner: str = "auto"
    model: str | None = None
    engine: str = "auto"
    min_confidence: float = 0.0
