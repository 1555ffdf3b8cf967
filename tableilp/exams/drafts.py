"""An item as its file gives it, and the steps that make it a question in every layout."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from tableilp.errors import TableILPError
from tableilp.exams.inline import split_inline
from tableilp.exams.keys import TRUTH_KEYS, KeyKind, resolve_key
from tableilp.exams.question import MAX_OPTION_LENGTH, MAX_STEM_LENGTH, Option, Question

TRUE_OR_FALSE = r"(?:true(?: or | ?/ ?|-)false|t(?: or | ?/ ?)f)\b"
_TRUTH_OPTIONS = (Option("A", "True"), Option("B", "False"))
_TRUTH_PROMPT = re.compile(
    rf"^[(\[]?(?:{TRUE_OR_FALSE}|t f\b)[)\]]?[ :?.,–—-]*"
    rf"|(?:(?<=[.?!:_]) |[(\[])(?:{TRUE_OR_FALSE}|true false|t f)[)\]]?[ ?._]*$"
    rf"| {TRUE_OR_FALSE}[ ?._]*$",
    re.IGNORECASE,
)
_LONGEST_ITEM = MAX_STEM_LENGTH + 8 * MAX_OPTION_LENGTH
_NO_OPTIONS = "found no options. Write two or more, as in: Which is a gas? (A) ice (B) steam"
_WRITTEN = "this item has no options, so it needs a written answer. Add options to have it solved."
_FIGURE = "this item needs a figure. Describe the figure in words to have it solved."


@dataclass
class Draft:
    where: str = ""
    """The file and line, for messages."""
    id: str = ""
    stem: str = ""
    options: tuple[Option, ...] = ()
    key: str = ""
    usual_keys: Counter[KeyKind] = field(default_factory=Counter)
    fault: str = ""
    needs_figure: bool = False
    may_be_written: bool = False
    """Whether its layout also holds items that are not multiple-choice."""

    def find_options(self, true_or_false: bool = False) -> None:
        """Take the options from the stem, if the file gives them nowhere else."""
        if self.options or self.fault:
            return
        if len(self.stem) > _LONGEST_ITEM:
            self.fault = f"the question is longer than {_LONGEST_ITEM:,} characters. Shorten it."
            return
        try:
            self.stem, self.options = split_inline(" ".join(self.stem.split()))
        except TableILPError as error:
            self.fault = str(error)
        if not self.options:
            claim, prompts = _TRUTH_PROMPT.subn("", self.stem)
            if prompts or true_or_false or self.key.lower().rstrip(".") in TRUTH_KEYS:
                self.stem, self.options = claim.strip(" _"), _TRUTH_OPTIONS

    def question(self, default_id: str) -> Question:
        question = Question(self.id or default_id, self.stem, self.options)
        if self.fault:
            return self._refused(question, self.fault)
        if self.needs_figure and not self.options:
            return self._refused(question, _FIGURE, needs_person=True)
        if self.stem and not self.options:
            # A letter for a key shows that the item was meant to have options.
            written = self.may_be_written and not re.fullmatch("[A-Ha-h]", self.key)
            return self._refused(question, _WRITTEN if written else _NO_OPTIONS, written)
        try:
            question.check()
            if self.key:
                key = resolve_key(self.key, self.options, self.usual_keys)
                question = replace(question, key=key)
        except TableILPError as error:
            return self._refused(question, str(error))
        return (
            self._refused(question, _FIGURE, needs_person=True) if self.needs_figure else question
        )

    def _refused(self, question: Question, cause: str, needs_person: bool = False) -> Question:
        problem = f"{self.where}: {cause}" if self.where else cause
        return replace(question, problem=problem, needs_person=needs_person)


def is_whole(text: str) -> bool:
    """Whether a text holds a stem and its options."""
    draft = Draft(stem=text)
    draft.find_options()
    return bool(draft.stem and draft.options)


def parse_question(text: str) -> Question:
    """Read `stem (A) one (B) other`, or `True or false: claim`."""
    draft = Draft(stem=text)
    draft.find_options()
    question = draft.question("q1")
    question.check()
    return question
