"""Matches an answer key to an option. Files give a label, the option's text, or its position."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from string import ascii_uppercase

from tableilp.errors import TableILPError
from tableilp.exams.question import Option

TRUTH_KEYS = {"t": "true", "f": "false", "true": "true", "false": "false"}
_LABEL = re.compile(
    r"(?:(?:option|choice)[ _]?)?[(\[]?([a-z]|[0-9]{1,2})(?:\.0+)?[)\].]{0,2}", re.IGNORECASE
)
_LABEL_AND_REMARK = re.compile(r"\(?([a-z]|[0-9])(?:[).:] | [-–—] | \()(?!\(?\w\b[).]?$)", re.I)


class KeyKind(Enum):
    LABEL = auto()
    TEXT = auto()
    FROM_ONE = auto()
    FROM_ZERO = auto()


def readings(key: str, options: Sequence[Option]) -> dict[KeyKind, str]:
    """The label that each kind of key would mean."""
    found = {}
    if label := _by_text(key, options):
        found[KeyKind.TEXT] = label
    short = _LABEL.fullmatch(key) or (None if found else _LABEL_AND_REMARK.match(key))
    name = short[1].upper() if short else key.upper()
    labels = [option.label for option in options]
    letters = ascii_uppercase if all(map(str.isdigit, labels)) else ""
    named = dict(zip(letters, labels)) | {label.upper(): label for label in labels}
    if name in named:
        found[KeyKind.LABEL] = key if key in labels else named[name]
    if short and name.isdigit():
        for kind, place in ((KeyKind.FROM_ONE, int(name) - 1), (KeyKind.FROM_ZERO, int(name))):
            if 0 <= place < len(labels):
                found[kind] = labels[place]
    return found


def _by_text(key: str, options: Sequence[Option]) -> str | None:
    def loose(text: str) -> str:
        plain = " ".join(text.casefold().replace("’", "'").split()).rstrip(".")
        return TRUTH_KEYS.get(plain, plain)

    # Exactly first: the genotypes Tt and TT differ only in case.
    same = [option for option in options if option.text == key]
    same = same or [option for option in options if loose(option.text) == loose(key)]
    return same[0].label if len(same) == 1 else None


def resolve_key(key: str, options: Sequence[Option], usual: Counter[KeyKind]) -> str:
    """The key's label. `usual` weighs the kinds of key by what else the file shows."""
    found = readings(key, options)
    from_zero = usual[KeyKind.FROM_ZERO] > usual[KeyKind.FROM_ONE]
    found.pop(KeyKind.FROM_ONE if from_zero else KeyKind.FROM_ZERO, None)
    most = max((usual[kind] for kind in found), default=0)
    likeliest = {kind: label for kind, label in found.items() if usual[kind] == most}
    if KeyKind.LABEL in likeliest:
        return likeliest[KeyKind.LABEL]
    meant = sorted(set(likeliest.values()))
    if len(meant) == 1:
        return meant[0]
    cause = f"could mean option {' or '.join(meant)}" if meant else "matches no single option"
    labels = ", ".join(option.label for option in options)
    raise TableILPError(f"the key {key[:60]!r} {cause}. Give one of the labels: {labels}.")
