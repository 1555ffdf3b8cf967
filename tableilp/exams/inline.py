"""Finds the options in running text: `stem (A) one (B) other`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.exams.initials import Reading, reading
from tableilp.exams.question import Option

MAX_MARKERS = 200
_PATTERNS = {
    "(": re.compile(r"[(（]([A-Za-z]|[1-9][0-9]?)[)）]"),
    ")": re.compile(r"(?<![^\s*])([A-Za-z]|[1-9][0-9]?)\)"),
    ".": re.compile(r"(?<![^\s*])([A-Za-z]|[1-9][0-9]?)\.(?![0-9]|[a-zA-Z]\.)"),
    ":": re.compile(r"(?<![^\s*])([A-Za-z]):"),
    "[": re.compile(r"\[([A-Za-z])\]"),
}
_ALPHABETS = "1aA"  # by how surely they label options rather than a list in the stem
_ANY = r"\(?\w\)"
_GOES_ON = re.compile(rf"\s*(?:$|[,;?)]|\.(?!\w)|(?:and|or|nor|&)\s*{_ANY}|{_ANY})")
_LISTED = re.compile(rf"(?:\b(?:[Bb]oth|[Nn]either|[Ee]ither)|{_ANY},?\s*(?:and|or|nor|&))\s*$")
_LAST_WORD = re.compile(r"\b(\w)\w{2,} $")
_CONTEXT = 40  # characters before a marker that tell what it is


class Style(NamedTuple):
    punctuation: str
    alphabet: str


class Marker(NamedTuple):
    """Something that looks like an option's label."""

    label: str
    style: Style
    start: int
    end: int
    mention: bool
    """It reads as a reference, as in "both (A) and (B)"."""
    abbreviation: bool
    """It could abbreviate the word before it, as in "Celsius (C)"."""

    @property
    def place(self) -> int:
        return int(self.label) - 1 if self.label.isdigit() else ord(self.label.upper()) - ord("A")


def _marker(found: re.Match[str], punctuation: str) -> Marker:
    label, (start, end) = found[1], found.span()
    before = found.string[max(0, start - _CONTEXT) : start]
    word = _LAST_WORD.search(before)
    return Marker(
        label,
        Style(punctuation, "1" if label.isdigit() else "A" if label.isupper() else "a"),
        start,
        end,
        mention=bool(_GOES_ON.match(found.string, end) or _LISTED.search(before)),
        abbreviation=bool(word and word[1].lower() == label.lower()),
    )


def find_markers(text: str, punctuation: str) -> list[Marker]:
    found = list(islice(_PATTERNS[punctuation].finditer(text), MAX_MARKERS + 1))
    if len(found) > MAX_MARKERS:
        raise TableILPError(f"there are more than {MAX_MARKERS} option labels. Split the question.")
    return [_marker(each, punctuation) for each in found]


def leading_marker(line: str) -> Marker | None:
    """The label that starts a line, perhaps after the star that marks a right answer."""
    for punctuation, pattern in _PATTERNS.items():
        if found := pattern.match(line, line.startswith("*")):
            return _marker(found, punctuation)
    return None


def without_initials(markers: list[Marker], text: str) -> list[Marker]:
    """The markers from a first option on, less those that begin a name, as in "E. coli"."""
    if markers[0].style != Style(".", "A"):
        return markers
    near = [each for at, each in enumerate(markers) if each.place <= at]  # not O of "E. O. Wilson"
    labels = [each.label for each in near]
    ends = [*(each.start for each in near[1:]), len(text)]
    texts = [text[each.end : end].strip() for each, end in zip(near, ends)]
    leading = [each for each in near if text.endswith("\n", 0, each.start)]
    initials, last = [], markers[0]
    for at, marker in enumerate(near[1:], 1):
        found = reading(labels, texts, at)
        # Where options have a line each, one that starts in mid-line is no rival.
        could_be_next = marker.place == last.place + 1 and (marker in leading or not leading)
        if found is Reading.LABEL:
            last = marker
        elif found is Reading.EITHER and could_be_next:
            name = f"{marker.label}. {texts[at].split()[0][:40]}"
            raise TableILPError(
                f"{name!r} could be option {marker.label}, or the rest of option {last.label}. "
                "Label the options A), B) and so on."
            )
        else:
            initials.append(marker)
    return [each for each in markers if each not in initials]


def run_from(first: Marker, markers: Sequence[Marker], text: str) -> list[Marker]:
    """The labels that follow `first` in order, each with some text after it."""
    run, end = [first], len(text.rstrip(" \t\n.?"))
    later = [each for each in markers if each.style == first.style and each.end < end]
    while True:
        later = [each for each in later if each.start >= run[-1].end]
        rivals: list[Marker] = []
        for each in later:
            if each.place == len(run) and text[run[-1].end : each.start].strip():
                rivals.append(each)
            elif rivals and each.place == len(run) + 1 and not (each.mention or each.abbreviation):
                break
        if not rivals:
            return run
        run.append(min(rivals, key=lambda each: (each.mention, each.abbreviation)))


def _supersedes(later: list[Marker], earlier: list[Marker], text: str) -> bool:
    """Whether `earlier` is a list in the stem, rather than `later` a list in an option."""
    old_ending, new_ending = (text[: run[0].start].rstrip()[-1:] for run in (earlier, later))
    old_rank, new_rank = (_ALPHABETS.index(run[0].style.alphabet) for run in (earlier, later))
    if new_ending == "?":
        return True
    if old_ending == "?" and all(each.mention for each in later):
        return False
    in_last_option = text[earlier[-1].end : later[0].start]
    mid_sentence = old_ending not in {".", ":", "?"}
    return (
        (len(later), new_rank) >= (len(earlier), old_rank)
        or (new_rank > old_rank and bool(in_last_option))
        or (mid_sentence and new_ending in {".", ":"})
        or (
            mid_sentence and bool(in_last_option) and (earlier[0].mention or ". " in in_last_option)
        )
    )


def check_order(run: Sequence[Marker], markers: Sequence[Marker]) -> None:
    """Refuse a skipped, repeated or empty option, which would end up inside its neighbour."""
    for each in markers:
        if each.style == run[0].style and each.start > run[0].start and each not in run:
            skipped = len(run) <= each.place <= len(run) + 1
            repeated = each.place == len(run) - 1 and not each.mention
            if (skipped or repeated) and not each.abbreviation:
                raise out_of_order(each)


def out_of_order(marker: Marker) -> TableILPError:
    return TableILPError(
        f"option {marker.label} is empty, repeated or out of order. "
        "Label the options in order, each once, with text after each label."
    )


def options_at(run: Sequence[Marker], text: str) -> tuple[Option, ...]:
    ends = [*(each.start for each in run[1:]), len(text)]
    ordered = sorted(zip(run, ends), key=lambda pair: pair[0].place)
    return tuple(
        Option(each.label, " ".join(text[each.end : end].split())) for each, end in ordered
    )


def split_inline(text: str) -> tuple[str, tuple[Option, ...]]:
    """The stem and its options; or the whole text, and none."""
    for punctuation in "().":
        markers = find_markers(text, punctuation)
        best: list[Marker] = []
        for first in (each for each in markers if each.place == 0):
            run = run_from(first, markers, text)
            if _could_be_options(run, text) and (not best or _supersedes(run, best, text)):
                best = run
        if best:
            later = [m for m in markers if m.style == best[0].style and m.start >= best[0].start]
            markers = without_initials(later, text)
            best = run_from(best[0], markers, text)
        if len(best) > 1:
            check_order(best, markers)
            return text[: best[0].start].strip(), options_at(best, text)
    return text.strip(), ()


def _could_be_options(run: list[Marker], text: str) -> bool:
    before = text[: run[0].start].rstrip()
    if run[0].style.punctuation == ".":  # "vitamin A. It differs from vitamin B. Why?"
        return len(run) > 1 and run[0].label != "1" and before.endswith(("?", ":", ".", "_"))
    # "How do plant (A) and plant (B) differ?" asks its question after the labels.
    asks_later = text.rstrip().endswith("?") and "?" not in text[: run[-1].start]
    return len(run) > 1 and not (asks_later and (run[0].mention or not before.endswith(":")))
