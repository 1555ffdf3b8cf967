"""Cuts a typed exam into items, each with its lines of stem and of options."""

import re
from dataclasses import dataclass, field

from tableilp.exams.drafts import TRUE_OR_FALSE, is_whole
from tableilp.exams.initials import SPECIES
from tableilp.exams.inline import Marker, leading_marker

_NUMBER = re.compile(
    r"(?:_+ ?)?(?:(?P<word>Q|Question|No\.|\#) ?)?(?P<open>\()?(?P<number>[0-9]{1,6})"
    r"(?:(?P<close> ?[.):](?![0-9])| [-–](?= ))|(?=\t)|(?= +(?-i:[A-Z]))|(?(word)$|(?!)))\s*",
    re.IGNORECASE,
)
_KEY = re.compile(
    r"(?:(?:correct|right)(?: answer)?|answer|ans\.?|key) ?(?:[:=]|[-–] | (?=\(?[A-H1-8]\)?$))(.*)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:explanation|feedback|rationale|points?|marks?) ?:", re.IGNORECASE)
_HEADING = re.compile(
    r"(?:Part|PART|Section|SECTION) (?:[IVX]+|[0-9]+|[A-Z])(?:$| ?[:.(–—-])"
    r"|(?i:(?:name|date|class|directions|instructions) ?[:_]|multiple[ -]choice|short answers?\b)"
)
_FURNITURE = re.compile(r"[-=_*~ ]+|page [0-9]+(?: of [0-9]+)?|- ?[0-9]+ ?-|//.*", re.IGNORECASE)
_TRUTH_HEADING = re.compile(rf"{TRUE_OR_FALSE}[:.]?", re.IGNORECASE)
PASSAGE = re.compile(r"\bquestions ([0-9]{1,6}) ?(?:and|through|to|[-–]) ?([0-9]{1,6})", re.I)
_LOOK_AHEAD = 40  # lines


@dataclass
class Item:
    line: int
    number: str = ""
    stem: list[str] = field(default_factory=list)
    option_lines: list[str] = field(default_factory=list)
    first_option: Marker | None = None
    key: str | None = None
    heading: bool = False


class _Cutter:
    """Walks down the lines. Each continues the last item or starts a new one."""

    def __init__(self, lines: list[str], hanging: set[int]) -> None:
        self.lines = [(n, line) for n, line in enumerate(lines, 1) if _has_content(line)]
        # "A. thaliana" would open a list of options; later labels are judged within their list.
        self.wrapped = hanging | {
            n for n, line in self.lines if line[0] == "A" and SPECIES.match(line)
        }
        self.markers = [
            None if n in self.wrapped else leading_marker(line) for n, line in self.lines
        ]
        self.numbers = [_NUMBER.match(line) for _, line in self.lines]
        self.items = [Item(1, heading=True)]
        self.numbering: tuple[object, ...] | None = None
        self.last_number = 0
        self.listed = 0  # the last number of a list inside the current item
        self.at = 0

    def cut(self) -> list[Item]:
        for at, (number, line) in enumerate(self.lines):
            self.at = at
            self._take(number, line, self.items[-1])
        return self.items

    def _after_gap(self, at: int) -> bool:
        return at == 0 or self.lines[at][0] > self.lines[at - 1][0] + 1

    def _take(self, number: int, line: str, item: Item) -> None:
        marker, gap = self.markers[self.at], self._after_gap(self.at)
        finished = item.key is not None
        if (key := _KEY.fullmatch(line)) and not (item.heading or finished):
            item.key = key[1].strip(" _")
        elif found := self._question_number(item):
            self._start(Item(number, str(int(found["number"])), [line[found.end() :]]))
        elif marker and marker.place == 0 and self._opens_options(marker):
            self._open_options(number, line, marker)
        elif self._is_heading(line, item):
            self._start(Item(number, stem=[line], heading=True))
        elif item.first_option and not finished and (not gap or self._is_later_option(item)):
            if number in self.wrapped:
                item.option_lines[-1] += f" {line}"
            else:
                item.option_lines.append(line)
        elif finished or item.first_option or self._ends_paragraph(item, line):
            self._start(Item(number, stem=[line]))
        else:
            item.stem.append(line)

    def _start(self, item: Item) -> None:
        self.items.append(item)
        self.listed = 0

    def _is_heading(self, line: str, item: Item) -> bool:
        between = item.first_option or item.key is not None or item.heading
        if _TRUTH_HEADING.fullmatch(line):  # otherwise it belongs to the claim beside it
            following = self.numbers[self.at + 1 : self.at + 2]
            return bool((between or self._after_gap(self.at)) and any(following))
        if _REMARK.match(line):
            return bool(between)
        return bool(_HEADING.match(line) and (between or self._after_gap(self.at)))

    def _ends_paragraph(self, item: Item, line: str) -> bool:
        if item.number:
            return self._after_gap(self.at) and bool(PASSAGE.search(line))
        if self._after_gap(self.at) or item.heading:
            return True
        return len(item.stem) < _LOOK_AHEAD and is_whole(item.stem[-1]) and is_whole(line)

    def _question_number(self, item: Item) -> re.Match[str] | None:
        """The line's number, unless it numbers a list or an option, or is a wrapped year."""
        if not (found := self.numbers[self.at]):
            return None
        number, style = int(found["number"]), _numbering(found)
        is_open = item.key is None and not item.heading
        if is_open and not found["word"] and self._is_listed(found, item):
            self.listed = number
            return None
        if is_open and found["open"] and number > 1 and self.numbering != style:
            return None  # wrapped options
        expected = number == self.last_number + 1
        if self.numbering in (None, style) and any(style):
            between = self._after_gap(self.at) or not is_open
            accepted = expected or between or number == 1 or 0 <= number - self.last_number <= 3
        else:
            in_stem = (
                is_open and item.number and not (item.first_option or self._after_gap(self.at))
            )
            accepted = expected and (
                self.numbering in (None, style) or (any(style) and not in_stem)
            )
        if accepted:
            self.numbering, self.last_number = self.numbering or style, number
        return found if accepted else None

    def _is_listed(self, found: re.Match[str], item: Item) -> bool:
        """Whether a number belongs to a list inside the item: its statements, or its options."""
        number = int(found["number"])
        if item.first_option and item.first_option.style.alphabet != "1":
            return False
        if number == 1:
            return self._starts_list(found, item)
        # "5." after options 1. to 4. of question 4 is question 5 if options of its own follow.
        following = self._next_label(self.at)
        own_options = following and following.label == "1" and number > 2
        return (
            bool(self.listed)
            and number == self.listed + 1
            and not (own_options and _numbering(found) == self.numbering)
        )

    def _starts_list(self, found: re.Match[str], item: Item) -> bool:
        line, following = found.string, self._next_label(self.at)
        if item.first_option and self.numbering:
            return False
        if found["open"] and "(2)" in line:
            return True
        if not following or following.label != "2":
            return False
        if item.number or any(each.first_option for each in self.items[-2:]):
            return True
        # Below unnumbered text, which may be a title, questions 1 and 2 look the same.
        text = " ".join(each for _, each in self.lines[self.at : self._next_labelled(self.at)])
        text = text[found.end() :]
        asked = item.stem[-1].endswith("?") or text[:1].islower()
        return (asked or (bool(found["open"]) and "?" not in text)) and not is_whole(text)

    def _next_labelled(self, at: int) -> int | None:
        ahead = range(at + 1, min(at + _LOOK_AHEAD, len(self.lines)))
        return next((each for each in ahead if self.markers[each]), None)

    def _next_label(self, at: int) -> Marker | None:
        return self.markers[place] if (place := self._next_labelled(at)) else None

    def _opens_options(self, marker: Marker) -> bool:
        """Whether more labels follow: a stem, too, may start with "A. thaliana"."""
        item = self.items[-1]
        if item.key is not None or (marker.label == "1" and not self.listed):
            return False
        for at in range(self.at + 1, min(self.at + _LOOK_AHEAD, len(self.lines))):
            if (other := self.markers[at]) and other.style == marker.style:
                if other.place < 4:
                    return other.place > 0 or self._has_second(marker)
            elif self.numbers[at] and other:
                break
        return self._has_second(marker)

    def _has_second(self, marker: Marker) -> bool:
        line = self.lines[self.at][1]
        second = line[marker.start : marker.end].replace(marker.label, chr(ord(marker.label) + 1))
        return second in line[marker.end :]

    def _open_options(self, number: int, line: str, marker: Marker) -> None:
        item = self.items[-1]
        if item.first_option and item.first_option.style != marker.style:
            item.stem += item.option_lines  # they were statements that the options refer to
        elif item.first_option:
            # No blank line, number or key parts two questions: the stem went with the options.
            stem = [item.option_lines.pop()] if len(item.option_lines) > 2 else []
            self.items.append(item := Item(number - len(stem), stem=stem))
        elif not item.number and (previous := self._statements_before(marker)):
            previous.stem += previous.option_lines + self.items.pop().stem
            item = previous
        item.first_option, item.option_lines, item.heading = marker, [line], False

    def _statements_before(self, marker: Marker) -> Item | None:
        """The item before, if its "options" were a list that the current paragraph asks about."""
        item = self.items[-2] if len(self.items) > 1 else None
        if item and item.number and item.key is None and item.first_option:
            return item if item.first_option.label == "1" != marker.label else None
        return None

    def _is_later_option(self, item: Item) -> bool:
        """After a blank line: is "E. coli ..." a fifth option, or the next stem?"""
        marker, following = self.markers[self.at], self._next_label(self.at)
        if not (marker and item.first_option and marker.style == item.first_option.style):
            return False
        spaced = self._after_gap(self.at - 1) or len(item.option_lines) == 1
        own_options = following and following.style == marker.style and following.place == 0
        ends_here = self.at + 1 == len(self.lines) or self._after_gap(self.at + 1)
        return not own_options or (spaced and ends_here and marker.place == len(item.option_lines))


def _has_content(line: str) -> bool:
    return bool(line) and not _FURNITURE.fullmatch(line)


def _numbering(found: re.Match[str]) -> tuple[object, ...]:
    return bool(found["word"]), found["open"], (found["close"] or "").strip()


def cut_items(lines: list[str], hanging: set[int]) -> list[Item]:
    """`hanging` numbers the lines whose indent shows that they continue an option."""
    return _Cutter(lines, hanging).cut()
