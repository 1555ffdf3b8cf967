"""Splits an option into its parts, each of which must hold: "X and Y", "X, Y", "X because Y"."""

import re
from itertools import pairwise

from tableilp.align.query import Passage

_BETWEEN = re.compile(r"[,;]|\b(?:and|but|because|since|while|whereas)\b", re.IGNORECASE)


def parts_of(option: Passage) -> list[list[int]]:
    """The places of each part's pieces. An option that is all one part, or one value, has none."""
    parts = [[0]]
    for place, (last, piece) in enumerate(pairwise(option.chunks), 1):
        if _BETWEEN.search(option.text, last.end, piece.start):
            parts.append([])
        parts[-1].append(place)
    own = ([place for place in part if not option.chunks[place].repeat] for part in parts)
    return list(filter(None, own)) if len(parts) > 1 and not option.values else []
