"""Splits text into words, and reduces words and phrases to comparable forms."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from tableilp.text.stopwords import ARTICLES, STOPWORDS

_WORD = re.compile(
    r"""
      [Aa]\(n\)
    | [^\W\d_]+ (?![\w'’+\#\u0300-\u036f-]|[./]\w)           # the common case, for speed
    | (?<![\w.)]) [-−] \d+ (?:[.,]\d+)*                       # -5
    | \d+ (?:[.,]\d+)* (?=-?[a-z]{2,}\b|[gmLNJ]\b)            # the number in 10kg or 10-gram
    | (?=(?:[^\W\d_]{1,12}[-_./]?){0,3}\d) [^\W_]+ (?:[-_./][^\W_]+|(?<=\d)[,:]\d+)*  # AB-12, 1,000
    | [^\W\d_]+ n['’]t\b
    | (?<=\w) ['’]s\b | (?<=s) ['’](?!\w)
    | \b[A-Z]{1,2} (?:\+\+?|[-\#]) (?![\w>])                  # O+, C#
    | (?:[^\W_][\u0300-\u036f]*)+
    | [%°]
    """,
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")
_SPELLED = {"%": "percent", "°": "degree", "'": "'s", "a(n)": "a"}
_PUNCTUATION = str.maketrans("’−", "'-")
_stemmer = Stemmer.Stemmer("english", 0)


class Token(NamedTuple):
    word: str
    start: int
    end: int


@lru_cache(maxsize=1 << 17)
def fold(written: str) -> str:
    """Drop case, accents and typography: H₂O is h2o, café is cafe, isn't is not."""
    plain = unicodedata.normalize("NFKD", written).casefold().translate(_PUNCTUATION)
    word = "".join(letter for letter in plain if not unicodedata.combining(letter))
    if word.endswith("n't"):
        return "not"
    return word.replace(",", "") if _THOUSANDS.fullmatch(word) else _SPELLED.get(word, word)


def words(text: str) -> list[str]:
    return list(map(fold, _WORD.findall(text)))


def tokens(text: str) -> list[Token]:
    return [Token(fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


def header_words(header: str) -> list[str]:
    """The words of a header or file name, be it snake_case or camelCase."""
    return words(re.sub(r"_|(?<=[a-z])(?=[A-Z][a-zD])", " ", header))


def keywords(phrase: Sequence[str]) -> list[str]:
    """The content words; a phrase that has none ("no", "both") stands for itself."""
    content = [word for word in phrase if word not in STOPWORDS]
    if content and phrase[-1] in ("a", "i"):  # vitamin A, type I
        content.append(phrase[-1])
    return content or list(phrase)


def has_digit(word: str) -> bool:
    return not word.isalpha() and any(letter.isdigit() for letter in word)


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """A form shared by a noun's singular and plural, which need not be a word."""
    if len(word) < 4 or not word.isalpha():
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "atoes", "anoes", "gases")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


class Morphology:
    """Stems, for aligning words, and stricter keys, for telling whole values apart."""

    def __init__(self, irregular: Mapping[str, str]) -> None:
        self.irregular = irregular
        self.stem = lru_cache(maxsize=1 << 17)(self._stem)

    def _stem(self, word: str) -> str:
        return word if has_digit(word) else _stemmer.stemWord(self.irregular.get(word, word))

    def stems(self, text: str) -> list[str]:
        return [self.stem(word) for word in keywords(words(text))]

    def key(self, phrase: Sequence[str]) -> str:
        if len(phrase) > 1 and phrase[0] in ARTICLES:
            phrase = phrase[1:]
        return " ".join([self.irregular.get(word) or singular(word) for word in phrase])
