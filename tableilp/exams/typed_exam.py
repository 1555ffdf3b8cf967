"""Exams typed as text, Aiken's format among them."""

import re
from collections import Counter, defaultdict

from tableilp.errors import TableILPError
from tableilp.exams import inline
from tableilp.exams.drafts import TRUE_OR_FALSE, Draft, is_whole
from tableilp.exams.initials import hanging_lines
from tableilp.exams.inline import Marker
from tableilp.exams.question import MAX_STEM_LENGTH, Option
from tableilp.exams.typed_items import PASSAGE, Item, cut_items
from tableilp.exams.typed_keys import Entry, split_off_keys
from tableilp.notices import notify

_MARKUP = re.compile(r"\*\*|^#+ |^[-•*] +(?=\(?\w[.)] )|[\u200b\ufeff]")
_STARRED = re.compile(r"^\*(\(?\w[.)].*)")
_RIGHT = re.compile(r" ?(?:\*|✓|✔|\((?i:correct)\))$")
_TRAILING_KEY = re.compile(r"\s(?:ANSWER|Answer|Ans) ?: ?(\S{1,5})$")
_TASK = re.compile(r"(?:explain|describe|name|list|draw|give|state|write|define)\b(?! ?:)", re.I)
_OPEN_QUESTION = re.compile(r"(?:why|how|what|which|who|where)\b.*\?", re.IGNORECASE)
_PICTURE = "diagram|figure|picture|graph|map|drawing|illustration|photo|photograph|image"
_FIGURE = re.compile(
    rf"\b(?:{_PICTURE}|chart|table)s? (?:shown )?(?:below|above)\b(?! (?:the|an?|its?|sea|[0-9])\b)"
    rf"|\b(?:following|accompanying) (?:{_PICTURE})s?\b(?! (?:is|are|would)\b)"
    rf"|\b(?:shown in|according to|look at|refer to|study|see) (?:the|this) (?:{_PICTURE})\b(?! of)"
    r"|\b(?:in|on|from) (?:the|this) (?:diagram|figure|illustration)\b(?! of)"
    r"|\b(?:the|this) (?:diagram|graph|picture) shows\b|\bfig(?:ure|\.) [0-9]"
    rf"|\b(?:shown|pictured) (?:below|above)[.?,]|\[(?:{_PICTURE})[^\]]{{0,80}}\]|!\[",
    re.IGNORECASE,
)
_DRAWN_IN_TEXT = re.compile(r"→|->|\S(?:\t| {3})[^\n]*\n[^\n]*\S(?:\t| {3})|\|[^\n]*\n[^\n]*\|")


def read_typed(name: str, text: str) -> list[Draft]:
    """The text's items, or none if it is not an exam."""
    lines = [_MARKUP.sub("", line.strip()).strip() for line in text.split("\n")]
    lines, entries = split_off_keys(lines)
    items = _questions(cut_items(lines, hanging_lines(text.split("\n"))))
    drafts = [_draft(name, item) for item, _ in items]
    _add_keys(name, drafts, entries)
    uses: Counter[str] = Counter()
    for draft, (_, true_or_false) in zip(drafts, items):
        asks_for_words = _TASK.match(draft.stem) or _OPEN_QUESTION.match(draft.stem)
        draft.find_options(true_or_false and not asks_for_words)
        uses[draft.id] += 1
        if draft.id and uses[draft.id] > 1:  # each part of the exam counts from 1
            draft.id += f"-{uses[draft.id]}"
    asking = sum(draft.stem.endswith("?") for draft in drafts)
    has_options = any(item.first_option for item, _ in items) or any(d.options for d in drafts)
    numbered = all(draft.id for draft in drafts)
    return drafts if has_options or (numbered and 2 * asking > len(drafts)) else []


def _questions(items: list[Item]) -> list[tuple[Item, bool]]:
    """The items that ask something, each with whether its section is true-or-false."""
    numbered = any(item.number for item in items)
    questions, true_or_false = [], False
    passage: list[str] = []
    served = range(0)
    for item in items:
        text = " ".join(item.stem)
        asks = not (numbered or item.heading) and (text.endswith("?") or _TASK.match(text))
        whole = not (item.heading or item.number) and is_whole(text)
        if item.number or item.first_option or item.key is not None or asks or whole:
            if not numbered or (item.number and int(item.number) in served):
                item.stem[:0] = passage
            passage = passage if numbered else []
            questions.append((item, true_or_false))
        elif found := PASSAGE.search(text):
            served, passage = range(int(found[1]), int(found[2]) + 1), [*item.stem]
            true_or_false = _names_truth(text)
            passage = passage if re.search(r"(?i)\b(?:below|following)\b", text) else []
        elif item.heading or _names_truth(text):
            true_or_false = _names_truth(text)
        elif text.endswith((".", ":")) or (numbered and passage):
            passage += item.stem  # the lead-in of what follows; a title has no full stop
    return questions


def _names_truth(text: str) -> bool:
    return bool(re.search(rf"\b{TRUE_OR_FALSE}", text, re.IGNORECASE))


def _draft(name: str, item: Item) -> Draft:
    last = item.option_lines or item.stem
    if last and not item.key and (key := _TRAILING_KEY.search(last[-1])):
        item.key, last[-1] = key[1], last[-1][: key.start()]
    stem = " ".join(" ".join(item.stem).split())
    draft = Draft(f"{name}, line {item.line}", item.number, stem, may_be_written=True)
    draft.key = item.key or ""
    if item.first_option:
        try:
            draft.options = _options(item.option_lines, item.first_option)
        except TableILPError as error:
            draft.fault = str(error)
        _take_starred_key(draft)
    else:
        draft.find_options()
        if not draft.options and (lone := _lone_option(item)):
            draft.fault = f"option {lone} stands alone. Label the options in order, from A."
    drawn = _DRAWN_IN_TEXT.search("\n".join(item.stem)[:MAX_STEM_LENGTH])
    draft.needs_figure = not drawn and bool(_FIGURE.search(draft.stem))
    return draft


def _lone_option(item: Item) -> str:
    """The label of a line that was meant as an option, so that the item is not a written one."""
    markers = filter(None, map(inline.leading_marker, item.stem[1:]))
    return next((each.label for each in markers if each.label in "AaBb"), "")


def _options(lines: list[str], first: Marker) -> tuple[Option, ...]:
    text = "\n".join(_STARRED.sub(r"\1*", line) for line in lines)
    markers = inline.find_markers(text, first.style.punctuation)
    markers = inline.without_initials([each for each in markers if each.style == first.style], text)
    # A label is certain at the start of a line or of a column.
    firm = [
        each
        for each in markers
        if each.start == 0 or text.endswith(("\n", "\t", "  "), 0, each.start)
    ]
    if first.style.punctuation == ".":  # a wrapped line may start with "S. aureus"
        firm = [each for each in firm if each.place <= len(firm) or each.place < 4]
    run = inline.run_from(markers[0], markers, text)
    if sorted(each.place for each in firm) == list(range(len(firm))) and len(firm) > 1:
        doubtful = len(run) == len(firm) + 1 and (
            run[-1].abbreviation or first.style.punctuation == "."
        )
        if len(run) <= len(firm) or doubtful:
            run = firm
    else:
        if stray := [each for each in firm if each not in run and not each.mention]:
            raise inline.out_of_order(stray[0])
        inline.check_order(run, markers)
    options = inline.options_at(run, text)
    for marker, option in zip(sorted(run, key=lambda each: each.place), options):
        if not option.text:
            raise inline.out_of_order(marker)
    return options


def _take_starred_key(draft: Draft) -> None:
    starred = [option.label for option in draft.options if _RIGHT.search(option.text)]
    if len(starred) == 1 and not any(option.text == "*" for option in draft.options):
        draft.options = tuple(Option(o.label, _RIGHT.sub("", o.text)) for o in draft.options)
        draft.key = draft.key or starred[0]


def _add_keys(name: str, drafts: list[Draft], entries: list[Entry]) -> None:
    if entries and not any(entry.number for entry in entries):
        if len(entries) != len(drafts):
            raise TableILPError(
                f"{name}: the key lists {len(entries)} answers for {len(drafts)} questions. "
                "Number the answers, as in: 1. B"
            )
        entries = [Entry(d.id or str(n), e.key) for n, (d, e) in enumerate(zip(drafts, entries), 1)]
    waiting = defaultdict(list)
    for place, draft in enumerate(drafts, 1):
        waiting[draft.id or str(place)].append(draft)
    unused = []
    for number, key in (entry for entry in entries if entry.number):
        if not waiting[number]:
            unused.append(number)
            continue
        draft = waiting[number].pop(0)
        if draft.key and draft.key.casefold() != key.strip("()").casefold():
            draft.fault = f"its key is {draft.key} here but {key} at the end. Remove one of them."
        draft.key = key
    if unused:
        notify(f"{name}: the key has answers without a question: {', '.join(unused[:10])}.")
