"""The `[limits]` section of a solver file. The defaults are the paper's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    rows: int = 4
    """In the whole graph, under `graph-row-cap`."""
    rows_per_table: int = 4
    tables: int = 4
    edges_per_token: int = 2
    edges_per_cell: int = 2
    cells_per_row: int = 2
    """At least."""
    option_columns: int = 2
    option_tables: int = 2
    near_distance: int = 3
    """Keywords further apart share no cell."""
    seconds: float = 10.0
    """For all the options of a question."""
