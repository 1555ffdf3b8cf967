"""Stage 1: the form of a question, the type of its answer, its main entity and the property asked.

Rules read the wh-phrase. Two learned models back them, over patterns in which every content word
is masked, so that what they learn carries over to other entities and tables.
"""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from tableilp.align.query import Chunk, Passage
from tableilp.align.reading import Reading
from tableilp.align.story import asking_span
from tableilp.arrays import Array
from tableilp.ask.linear import Features, Linear
from tableilp.text.stopwords import ARTICLES, BE, NEGATIONS, PREPOSITIONS, QUESTION_WORDS, STOPWORDS
from tableilp.text.words import singular, tokens

TYPES = ("number", "name", "term", "clause")
GAP = re.compile(r"_{2,}|\.{3}|…")
_AUXILIARIES = frozenset(
    "is are was were do does did can could has have had will would should must".split()  # noqa: SIM905
)
COMMANDS = frozenset({"list", "name", "count", "give", "show", "find", "enumerate", "tell"})
_FILLERS = COMMANDS | frozenset(
    "many much all every number kind kinds type types sort sorts total different".split()  # noqa: SIM905
)
_MEASURES = frozenset("much long old tall heavy far big high deep wide fast large".split())  # noqa: SIM905
_DENIALS = NEGATIONS | {"except"}


class Form(StrEnum):
    SINGLE = "single"
    LIST = "list"
    COUNT = "count"
    YES_NO = "yes-no"


@dataclass(frozen=True)
class Wording:
    """What rules alone can tell."""

    form: Form
    wh: str
    gap: int
    """The token at which the answer would stand."""
    blank: bool
    """The answer stands in its place in a statement, not at the front of a question."""
    head: list[int]
    """The chunks that name the kind of thing asked for."""
    idle: list[int]
    """The chunks that only give the form, such as "many" and "list"."""
    denials: list[int] = field(default_factory=list)
    """Where in the text each "not" of the asking sentence stands."""


@dataclass(frozen=True)
class Understanding:
    wording: Wording
    types: Array
    """The probability of each of `TYPES`."""
    entities: Array
    """For each chunk, the probability that it belongs to the main entity."""


def read_wording(reading: Reading) -> Wording:
    return replace(_asking(reading), denials=_denials(reading))


def _denials(reading: Reading) -> list[int]:
    """That of "no more than" is the bound's, and one inside a name is the name's."""
    stem = reading.query.stem
    said, (start, end) = tokens(stem.text), asking_span(stem.text)
    return [
        token.start
        for place, token in enumerate(said)
        if token.word in _DENIALS and start <= token.start < end
        if not {"than", "or"}
        & {e.word for e in said[place + 2 : place + 3] + said[place - 1 : place]}
        if not any(chunk.name and chunk.start <= token.start < chunk.end for chunk in stem.chunks)
    ]


def _asking(reading: Reading) -> Wording:
    stem = reading.query.stem
    start, end = asking_span(stem.text)
    said = [token.word for token in stem.tokens]
    asking = [place for place, token in enumerate(stem.tokens) if start <= token.start < end] or [0]
    first = said[asking[0]] if said else ""
    openings = [p for p in asking[: len(said)] if said[p] in QUESTION_WORDS]
    relative = {p for p in openings if _is_relative(stem, p)}
    if len(relative) < len(openings) or "?" not in stem.text:
        openings = [p for p in openings if p not in relative]
    # "When" and "where" often open a clause; the other words nearly always ask.
    openings.sort(key=lambda place: said[place] in ("when", "where"))
    if first in COMMANDS and said[asking[0] + 1 :][:1] != ["of"]:
        openings = [p for p in openings if p <= asking[0] + 2] or asking[:1]
    if found := GAP.search(stem.text):
        gap = sum(token.start < found.start() for token in stem.tokens)
        return Wording(Form.SINGLE, "", gap, True, [], [])
    polite = said[asking[0] + 1 :][:1] == ["you"] and any(p <= asking[0] + 4 for p in openings)
    echoed = any(said[p] in ("what", "whom") for p in openings[-1:])
    if first in _AUXILIARIES and not (polite or echoed):
        if "or" in said[asking[0] : -2] or (said[-2:-1] == ["or"] and said[-1] != "not"):
            return Wording(Form.SINGLE, "or", asking[0], False, [], [])
        return Wording(Form.YES_NO, first, asking[0], False, [], [])
    if not openings:
        return Wording(Form.SINGLE, "", len(said), True, [], [])
    gap = openings[0]
    wh, after = said[gap], said[gap + 1 : gap + 5]
    if wh == "how" and after:
        wh = f"how {after[0]}" if after[0] in _MEASURES | {"many"} else wh
    head = (
        _head(stem.chunks, said, gap) if wh not in ("where", "when", "why", "how", "whose") else []
    )
    idle = [
        place
        for place, chunk in enumerate(stem.chunks)
        if gap <= chunk.first <= gap + 4 and _FILLERS.issuperset(chunk.words)
        if not head or place < head[0]
    ]
    idle += [p for p, c in enumerate(stem.chunks) if polite and asking[0] < c.first < gap]
    if wh in ("how many", "count") or " ".join(after).endswith("the number of"):
        form = Form.COUNT
    elif wh in ("list", "enumerate") or {"all", "every"} & {*after} or _plural(reading, head, wh):
        form = Form.LIST
    else:
        form = Form.SINGLE
    return Wording(form, wh, gap, gap > asking[0] + 1, head, idle)


def _is_relative(stem: Passage, place: int) -> bool:
    """As in "the town where Ada lives" and "the town in which Ada lives"."""
    said = [token.word for token in stem.tokens]
    noun = place - 1 - (said[place] in ("which", "whom") and said[place - 1] in PREPOSITIONS)
    if noun < 0 or not any(chunk.last == noun for chunk in stem.chunks):
        return False
    if stem.text[stem.tokens[noun].end : stem.tokens[noun + 1].start].strip():
        return False
    named = any(chunk.first == place + 1 and chunk.name for chunk in stem.chunks)
    opens = named or not ARTICLES.isdisjoint(said[place + 1 : place + 2])
    return said[place] in ("who", "whose") or (said[place] in ("which", "whom", "where") and opens)


def _head(chunks: list[Chunk], said: list[str], gap: int) -> list[int]:
    """The first run of common words after the wh-word, unless a verb of its own comes between."""
    head: list[int] = []
    for place, chunk in enumerate(chunks):
        if chunk.first <= gap or (not head and _FILLERS.issuperset(chunk.words)):
            continue
        if head:
            last = chunks[head[-1]]
            ended = singular(last.words[-1]) != last.words[-1] or len(head) == 2
            verbal = chunk.words[-1].endswith("ed") or chunk.words[-1] in _FILLERS
            if ended or verbal or chunk.first != last.last + 1 or chunk.name:
                break
        elif chunk.name and said[chunk.last + 1 :][:1] == ["'s"]:
            continue
        elif chunk.name and chunk.first == gap + 1 and said[gap] == "which":
            if _qualifies(chunk, chunks[place + 1 :]):
                continue
        elif chunk.name or (_AUXILIARIES - BE) & set(said[gap + 1 : chunk.first]):
            break
        head.append(place)
    return head


def _qualifies(name: Chunk, later: list[Chunk]) -> bool:
    """As in "Which Brenton shop", where the name is not itself the kind of thing asked for."""
    nouns = [c.words[-1] for c in later[:1] if c.first == name.last + 1 and not c.name]
    return any(singular(noun) == noun or not name.text.islower() for noun in nouns)


def _plural(reading: Reading, head: list[int], wh: str) -> bool:
    """As in "which planets have" and "what are the planets", but not in "what eats"."""
    stem = reading.query.stem
    said = [token.word for token in stem.tokens]
    if not head or not {"these", "following"}.isdisjoint(said[: stem.chunks[head[0]].first]):
        return False
    noun = stem.chunks[head[-1]]
    if wh in ("who", "whom"):
        return "are" in said[: noun.first]
    word, following = noun.words[-1], said[noun.last + 1 :][:1]
    if singular(word) == word and word not in ("people", "children", "men", "women"):
        noun = stem.chunks[head[0]]
        return len(head) > 1 and noun.words[-1] in ("people", "children", "men", "women")
    return (
        "are" in said[: noun.first]
        or wh in COMMANDS
        or bool(_AUXILIARIES.intersection(following))
        or (len(head) == 1 and wh == "which")
        or (len(head) == 1 and bool(following) and following[0] in PREPOSITIONS - {"in", "on"})
    )


def _masked(reading: Reading) -> list[str]:
    said = [token.word for token in reading.query.stem.tokens]
    kept = STOPWORDS | _MEASURES | _FILLERS
    return [word if word in kept else "#" if word[0].isdigit() else "*" for word in said]


def type_features(reading: Reading, wording: Wording) -> list[Features]:
    masked = ["^", "^", *_masked(reading), "$", "$", "$"]
    at = wording.gap + 2
    cues = ["any", f"wh {wording.wh}", f"number said {'#' in masked}"]
    cues += [f"after {' '.join(masked[at : at + size])}" for size in (1, 2, 3)]
    cues += [f"before {' '.join(masked[at - size : at])}" for size in (1, 2)]
    cues += [f"ends {' '.join(masked[-5:-3])}"]
    return [{f"{kind}: {cue}": 1.0 for cue in cues} for kind in TYPES]


def entity_features(reading: Reading, wording: Wording) -> list[Features]:
    masked, chunks = ["^", "^", *_masked(reading), "$", "$"], reading.query.stem.chunks
    rarity = (reading.words.member * reading.words.rarity[:, None]).max(axis=0, initial=0)
    labelled = reading.labels.lexical.max(axis=0) if chunks else []
    known = reading.index.passages.terms
    features: list[Features] = []
    for place, chunk in enumerate(chunks):
        before, after = masked[chunk.first : chunk.first + 2], masked[chunk.last + 3 :][:2]
        patterns = [f"{before[1]} E", f"E {after[0]}", f"{before[1]} E {after[0]}"]
        patterns += [f"{' '.join(before)} E", f"E {' '.join(after)}"]
        features.append(
            dict.fromkeys(patterns, 1.0)
            | {
                "name": chunk.name,
                "value": bool(chunk.values),
                "phrase": chunk.share < 1 or len(chunk.words) > 1,
                "rarity": float(rarity[place]),
                "unknown": not any(stem in known for stem in chunk.key.split()),
                "names a header": min(float(labelled[place]), 1.0),
                "head": place in wording.head,
                "idle": place in wording.idle,
                "capital": chunk.text[0].isupper() and chunk.first > 0,
            }
        )
    return features


def understand(reading: Reading, types: Linear, entities: Linear) -> Understanding:
    wording = read_wording(reading)
    chances = types.chances(type_features(reading, wording))
    if wording.wh.removeprefix("how ") in _MEASURES:
        chances = (chances + np.eye(len(TYPES))[TYPES.index("number")]) / 2
    elif wording.wh == "why":
        chances = (chances + np.eye(len(TYPES))[TYPES.index("clause")]) / 2
    return Understanding(wording, chances, entities.chances(entity_features(reading, wording)))


def phrase_at(reading: Reading, place: int) -> list[Chunk]:
    """A chunk, with the neighbours that name one value together with it."""
    chunks = reading.query.stem.chunks
    own = chunks[place]
    if own.share == 1:
        return [own]
    return [c for c in chunks if c.value == own.value and abs(c.first - own.first) < 3]
