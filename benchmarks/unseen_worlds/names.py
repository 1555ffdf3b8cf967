"""Pronounceable non-words, so that no outside knowledge helps."""

from random import Random
from typing import Literal

Style = Literal["lower", "capital", "double"]

# Every word starts with a consonant, so that wordings can say "a {x}". None ends like an English
# inflection, so that stemming cannot merge two of them.
ONSETS = ("b", "br", "d", "dr", "f", "gl", "gr", "j", "k", "kr", "m", "n", "pl", "sk", "th", "z")
MIDDLES = ("b", "lk", "lv", "mb", "nd", "nz", "rb", "rv", "sk", "th", "v", "z", "zm")
ENDINGS = ("b", "f", "k", "lk", "m", "nd", "p", "rk", "rn", "th", "v", "x")
VOWELS = "aeiou"
TWIN_SHARE = 0.4


def look_alike(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other)) == 1


class Names:
    """Never gives out a new word twice, so that columns join only where they are meant to."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.used: set[str] = set()

    def pool(self, size: int, style: Style) -> list[str]:
        """Distinct values, many of them in pairs that differ by one letter."""
        values: list[str] = []
        while len(values) < size:
            prefix = f"{self._word()} " if style == "double" else ""
            word = self._word()
            values.append(prefix + word)
            if self.rng.random() < TWIN_SHARE and (twin := self._twin(word)):
                values.append(prefix + twin)
        values = values[:size]
        self.rng.shuffle(values)
        return values if style == "lower" else [value.title() for value in values]

    def _word(self) -> str:
        while True:
            word = "".join(map(self.rng.choice, (ONSETS, VOWELS, MIDDLES, VOWELS, ENDINGS)))
            if word not in self.used:
                self.used.add(word)
                return word

    def _twin(self, word: str) -> str | None:
        at = self.rng.choice([i for i, letter in enumerate(word) if letter in VOWELS])
        twin = word[:at] + self.rng.choice(VOWELS.replace(word[at], "")) + word[at + 1 :]
        if twin in self.used:
            return None
        self.used.add(twin)
        return twin
