"""Tells a question that asks for the odd one out from one that merely holds a "not"."""

from collections.abc import Sequence

from tableilp.text.stopwords import BE, NEGATIONS
from tableilp.text.words import Token

_SUBORDINATE = frozenset({"because", "if", "when", "since", "but", "although", "while", "unless"})
_RELATIVE = frozenset({"that", "who", "which", "where", "whose"})
_REASONS = frozenset({"why", "how", "reason", "explains", "explain", "happen", "happens"})
_LEAST_OF_A_CLAIM = frozenset(
    """likely probable important useful helpful necessary needed appropriate relevant accurate
    suitable effective responsible true related""".split()  # noqa: SIM905
)


def exception_marker(text: str, asking: Sequence[Token]) -> Token | None:
    """The NOT, EXCEPT or LEAST that turns the asking sentence round, if it has one.

    The answer is then the option that the tables do not support. A negation has that scope only in
    the main clause: "Which animal that cannot fly lays eggs?" is an ordinary question.
    """
    said = [token.word for token in asking]
    opening = next((i for i, word in enumerate(said) if word in ("which", "what", "who")), None)
    for place, token in enumerate(asking):
        word, before = token.word, said[:place]
        after = said[place + 1 : place + 2] or [""]
        if word == "except" and ("all" in before or "each" in before or after == [""]):
            return token
        if word == "least" and after[0] in _LEAST_OF_A_CLAIM and before[-1:] != ["at"]:
            return token
        if opening is None or place < opening or _REASONS.intersection(before):
            continue
        clause = said[opening + 1 : place]
        if _SUBORDINATE.intersection(clause) or "and" in clause[-2:]:
            continue
        if word in ("false", "incorrect", "untrue") and BE.intersection(clause):
            return token
        infinitive = after == ["to"] and BE.isdisjoint(before[-1:])  # "tells us not to swim"
        if word in ("not", "cannot", "never") and after != ["only"] and not infinitive:
            relative = _RELATIVE.intersection(clause)
            # "Which is a trait that is not inherited?" has no claim but the negated one.
            if not relative or text[token.start : token.end].isupper() or BE & set(clause[:4]):
                return token
    return None


def is_negative(said: Sequence[str]) -> bool:
    return not NEGATIONS.isdisjoint(said)
