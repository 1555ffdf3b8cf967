"""Parts of speech, from the Hanover Tagger. Tags are the British National Corpus's (C5)."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from tableilp.grow.english import DOUBTS
from tableilp.text.words import words

MAX_WORDS = 60
FINITE = frozenset({"VVB", "VVZ", "VVD", "VBB", "VBZ", "VBD", "VHB", "VHZ", "VHD", "VDZ", "VM0"})
_ABBREVIATED = r"(?:\b[A-Z][a-z]{0,2}\. ?)+(?=\w)"  # one word with the next: "E. coli", "Mt. Etna"
_TOKEN = re.compile(rf"(?:{_ABBREVIATED})?\w+(?:[.,]\d+|[-/]\w+)*|['’]s\b|\S")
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


_EDGE = Word(".", ".", "PUN")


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
    return _with_joined_verbs(_with_a_verb(_with_rare_nouns(tag(sentence))))


def _with_rare_nouns(tagged: list[Word]) -> list[Word]:
    """The tagger guesses a rare word from its ending, which misleads in names and terms."""
    for place, word in enumerate(tagged):
        if word.text[0].isupper() and "." in word.text:
            tagged[place] = Word(word.text, word.lower, "NP0")
        elif word.text.isalpha() and is_rare(word.text):
            before = tagged[place - 1] if place else _EDGE
            after = tagged[place + 1] if place + 1 < len(tagged) else _EDGE
            if _must_be_singular(before, word, after) or _must_be_noun(before, word, after):
                tagged[place] = Word(word.text, word.lower, "NN1")
    return tagged


def _must_be_singular(before: Word, word: Word, after: Word) -> bool:
    subject = (before is _EDGE or before.tag == "AT0") and after.tag in ("VBZ", "VVZ", "VHZ")
    counted = before.lower in ("a", "an", "every", "each") and not after.is_noun
    return word.tag == "NN2" and (subject or counted)


def _must_be_noun(before: Word, word: Word, after: Word) -> bool:
    if word.is_noun or word.tag == "UNC":
        return not word.is_noun
    if before.tag in ("AT0", "PRP", "PRF") and (after.tag in FINITE or after.text == "."):
        return True
    if word.lower.endswith(("ed", "ing", "ly")):
        return before is _EDGE and after.tag in FINITE
    if before.tag == "TO0":
        return after.text == "."
    opens = before is _EDGE or before.tag in ("AT0", "PRP", "PRF", "VVZ", "VVB")
    adjective = word.tag.startswith("AJ")
    return opens and (
        after.tag.startswith(("V", "PR"))
        or after.text == "."
        or (after.tag == "NN2" and not adjective)
    )


def _with_joined_verbs(tagged: list[Word]) -> list[Word]:
    """The second verb of "goats eat hay and live in hills" is taken for an infinitive."""
    last = ""
    for place, word in enumerate(tagged):
        if word.tag == "VVI" and last == "VVB" and tagged[place - 1].lower == "and":
            tagged[place] = word._replace(tag=last)
        elif word.tag.startswith("V"):
            last = word.tag
    return tagged


def _with_a_verb(tagged: list[Word]) -> list[Word]:
    """In a run of nouns, the verb may be read as one more: "the zorb lives in caves"."""
    if any(word.tag in FINITE for word in tagged):
        return tagged
    for place, word in sorted(enumerate(tagged[1:-1], 1), key=lambda each: is_rare(each[1].text)):
        if word.is_noun and tagged[place - 1].tag[0] in "NA":
            readings = dict(_tagger().tag_word(word.lower, cutoff=10))
            if pos := next((each for each in ("VVZ", "VVB", "VVI") if each in readings), None):
                before = tagged[place - 1]
                if before.is_noun or is_rare(before.text):
                    lemma = _tagger().analyze(word.lower, pos=pos)[0]
                    tagged[place] = Word(word.text, lemma, pos.replace("VVI", "VVB"))
                    tagged[place - 1] = before if before.is_noun else before._replace(tag="NN1")
                    break
    return tagged
