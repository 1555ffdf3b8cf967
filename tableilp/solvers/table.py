"""TableILP proper: one integer program for each option."""

import time
from collections.abc import Mapping
from dataclasses import replace

from tableilp.align.aligner import Aligner
from tableilp.align.reading import Reading
from tableilp.ilp.decoding import decode
from tableilp.ilp.engines import Engine, Solution, Status
from tableilp.ilp.program import Program
from tableilp.ilp.support import Support
from tableilp.solvers.config import SolverConfig


class TableSolver:
    def __init__(self, aligner: Aligner, config: SolverConfig, engine: Engine) -> None:
        self.aligner, self.config, self.engine = aligner, config, engine
        self.weights = config.weights_for(aligner.name)

    def programs(
        self, reading: Reading, weights: Mapping[str, float] | None = None
    ) -> list[Program]:
        weights = weights or self.weights
        return [
            Program(evidence, self.config.families, self.config.limits, weights)
            for evidence in self.aligner.evidence(reading, weights)
        ]

    def supports(
        self, reading: Reading, weights: Mapping[str, float] | None = None
    ) -> list[Support]:
        deadline = time.monotonic() + self.config.limits.seconds
        programs = self.programs(reading, weights)
        supports = []
        for done, program in enumerate(programs):
            seconds = max(deadline - time.monotonic(), 0.0) / (len(programs) - done)
            solution = (
                self.engine(program.matrix, seconds)
                if program.evidence.rows
                else Solution(Status.UNSUPPORTED)
            )
            support = decode(program, solution, self.aligner.index)
            if not program.evidence.chunks:  # no row was found, so every word is uncovered
                words = {chunk.key: chunk.text for chunk in reading.query.stem.chunks}
                support = replace(support, uncovered=tuple(words.values()))
            supports.append(support)
        return supports
