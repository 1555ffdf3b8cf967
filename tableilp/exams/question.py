"""A multiple-choice question."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from tableilp.errors import TableILPError

MAX_STEM_LENGTH = 10_000
MAX_OPTION_LENGTH = 2_000
MAX_OPTIONS = 26


@dataclass(frozen=True)
class Option:
    label: str
    text: str


@dataclass(frozen=True)
class Question:
    id: str
    stem: str
    options: tuple[Option, ...]
    key: str | None = None
    """The label of the right option, if known."""
    problem: str | None = None
    """Why the item could not be read, or cannot be answered. It then counts as wrong."""
    needs_person: bool = False
    """The problem is no fault in the file: the item needs a figure or a written answer."""

    @classmethod
    def of(
        cls, stem: str, options: Sequence[str], id: str = "q1", key: str | None = None
    ) -> "Question":
        """A question whose options are labelled A, B, C and so on."""
        labels = [*ascii_uppercase, *map(str, range(len(ascii_uppercase), len(options)))]
        return cls(id, stem, tuple(map(Option, labels, options)), key)

    def check(self) -> None:
        """Refuse a question that cannot be answered."""
        if self.problem:
            raise TableILPError(self.problem)
        if not self.stem.strip():
            raise TableILPError("the question has no text. Write it before the options.")
        if len(self.stem) > MAX_STEM_LENGTH:
            raise TableILPError(
                f"the stem is longer than {MAX_STEM_LENGTH:,} characters. Shorten it."
            )
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            raise TableILPError(
                f"a question needs 2 to {MAX_OPTIONS} options, but this has {len(self.options)}. "
                "Add or remove some."
            )
        if any(len(option.text) > MAX_OPTION_LENGTH for option in self.options):
            raise TableILPError(
                f"an option is longer than {MAX_OPTION_LENGTH:,} characters. Shorten it."
            )
        if len({option.label for option in self.options}) < len(self.options):
            raise TableILPError("two options have the same label. Give each its own.")
