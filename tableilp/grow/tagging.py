"""Parts of speech, from the Hanover Tagger. Tags are the British National Corpus's (C5)."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from tableilp.grow.english import DOUBTS
from tableilp.text.words import words

MAX_WORDS = 60
FINITE = frozenset({"VVB", "VVZ", "VVD", "VBB", "VBZ", "VBD", "VHB", "VHZ", "VHD", "VDZ", "VM0"})
_TOKEN = re.compile(r"\w+(?:[.,]\d+|[-/]\w+)*|['’]s\b|\S")
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])")


class Word(NamedTuple):
    text: str
    lemma: str
    tag: str

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("N")


@cache
def _tagger() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # By full path: given a bare name, it would unpickle a file from the working folder.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def is_rare(word: str) -> bool:
    """Whether a word is outside everyday English, as technical terms are."""
    return word.lower() not in _tagger().cache


def states_a_fact(sentence: str) -> bool:
    said = words(sentence)
    return 1 < len(said) <= MAX_WORDS and "?" not in sentence and DOUBTS.isdisjoint(said)


def tag(text: str) -> list[Word]:
    tokens = [token[:40] for token in _TOKEN.findall(_ASIDE.sub("", text).replace("’", "'"))]
    if not tokens:
        return []
    tagged = _tagger().tag_sent(tokens, taglevel=1)
    return [Word(token, lemma.lower(), pos) for token, (_, lemma, pos) in zip(tokens, tagged)]


def tag_sentence(sentence: str) -> list[Word]:
    return _with_a_verb(_with_rare_nouns(tag(sentence)))


def _with_rare_nouns(tagged: list[Word]) -> list[Word]:
    """The tagger guesses a rare word from its ending. Where only a noun fits, it is one."""
    edge = Word(".", ".", "PUN")
    for place, word in enumerate(tagged):
        if word.is_noun or not is_rare(word.text) or not word.text.isalpha():
            continue
        before = tagged[place - 1] if place else edge
        after = tagged[place + 1] if place + 1 < len(tagged) else edge
        opens = before is edge or before.tag in ("AT0", "PRP", "PRF", "VVZ", "VVB")
        closes = after.tag.startswith(("V", "PUN", "PR")) or after.tag == "NN2"
        adjective = word.tag.startswith("AJ") and after.tag == "NN2"
        if opens and closes and not adjective and not word.lower.endswith(("ed", "ing", "ly")):
            tagged[place] = Word(word.text, word.lower, "NN1")
    return tagged


def _with_a_verb(tagged: list[Word]) -> list[Word]:
    """After a rare noun, the verb may be read as a noun too: "the zorb lives in caves"."""
    if any(word.tag in FINITE for word in tagged):
        return tagged
    for place, word in enumerate(tagged[1:-1], 1):
        if word.text.isalpha() and tagged[place - 1].tag.startswith(("N", "AJ")):
            readings = dict(_tagger().tag_word(word.lower, cutoff=10))
            if pos := next((each for each in ("VVZ", "VVB") if each in readings), None):
                tagged[place] = Word(word.text, _tagger().analyze(word.lower, pos=pos)[0], pos)
                tagged[place - 1] = tagged[place - 1]._replace(tag=_as_noun(tagged[place - 1]))
                break
    return tagged


def _as_noun(word: Word) -> str:
    return word.tag if word.is_noun else "NN1"
