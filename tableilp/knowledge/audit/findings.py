"""What a check reports."""

from typing import NamedTuple

from tableilp.knowledge.readers import Problem


class Finding(NamedTuple):
    rule: str
    problem: Problem
    is_error: bool = True

    def __str__(self) -> str:
        return f"{'error' if self.is_error else 'warning'}: {self.problem}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
