"""The `[search]` section of a solver file: how candidates are found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Search:
    method: str = "paths"
    """`paths` through the join index, or the paper's best `tables` and their best rows."""
    rows: int = 5
    """Single rows for each option; under `tables`, rows for each table."""
    tables: int = 7
    chains: int = 5
    """Chains for each option, not counting those that merge into them."""
    chain_length: int = 4
    """Rows; at 1, nothing joins."""
    relations: bool = True
    """Whether the direction and wording of relations count."""
    exact_words: bool = False
    """Align words by their stems alone."""
