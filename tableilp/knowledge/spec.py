"""Reads `tables.toml`, which adds to a table what its header can't say."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tableilp.errors import TableILPError, unknown
from tableilp.files import read_text
from tableilp.knowledge.table import PLACEHOLDER, DeclaredJoin, Relation, Schema, same_name

SPEC_FILE = "tables.toml"
FORMAT = 1
_NAME_LISTS = ("key", "no_join", "no_split", "skip", "symmetric", "intransitive")
_TRIPLE_LISTS = ("relations", "joins")

Spec = dict[str, Any]


def is_spec(file: str) -> bool:
    return file.rpartition("/")[2] == SPEC_FILE


def read_specs(data: bytes) -> dict[str, Spec]:
    try:
        specs = tomllib.loads(read_text(data))
    except tomllib.TOMLDecodeError as error:
        raise TableILPError(f"not valid TOML: {error}.") from None
    except (RecursionError, ValueError) as error:
        cause = "lists are nested too deeply" if isinstance(error, RecursionError) else error
        raise TableILPError(f"cannot be read: {cause}") from None
    version = specs.pop("format", FORMAT)
    if version != FORMAT:
        raise TableILPError(f"format {version!r} is not known; this version reads format {FORMAT}.")
    for name, spec in specs.items():
        if not isinstance(spec, dict):
            raise TableILPError(f"{name!r} must stand under the [name] of a table.")
        for setting, value in spec.items():
            _check_setting(name, setting, value)
    return specs


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _check_setting(table: str, setting: str, value: object) -> None:
    if setting == "reads":
        valid, shape = isinstance(value, str), "a string"
    elif setting in _NAME_LISTS:
        valid, shape = _is_names(value), 'a list of names, such as ["a"]'
    elif setting in _TRIPLE_LISTS:
        valid = isinstance(value, list) and all(_is_names(t) and len(t) == 3 for t in value)
        shape = 'a list of triples, such as [["a", "b", "c"]]'
    else:
        raise unknown(f"setting of [{table}]", setting, ("reads", *_NAME_LISTS, *_TRIPLE_LISTS))
    if not valid:
        raise TableILPError(f"{setting} of [{table}] must be {shape}.")


def column_place(headers: Sequence[str], name: str) -> int:
    wanted = same_name(name)
    places = [place for place, header in enumerate(headers) if same_name(header) == wanted]
    if not places:
        raise unknown(f"column in {SPEC_FILE}", name, filter(None, headers))
    if len(places) > 1:
        raise TableILPError(
            f"{SPEC_FILE} names the column {name!r}, but {len(places)} columns have that header. "
            "Give each its own."
        )
    return places[0]


def apply_spec(schema: Schema, spec: Spec) -> Schema:
    place = partial(column_place, [column.name for column in schema.columns])
    key, no_join, no_split = (
        {place(name) for name in spec.get(setting, ())}
        for setting in ("key", "no_join", "no_split")
    )
    for name in PLACEHOLDER.findall(spec.get("reads", "")):
        place(name)
    symmetric, intransitive = spec.get("symmetric", []), spec.get("intransitive", [])
    relations = tuple(
        Relation(place(left), name, place(right), name in symmetric, name not in intransitive)
        for left, name, right in spec.get("relations", ())
    )
    for name in symmetric + intransitive:
        if name not in (declared := [relation.name for relation in relations]):
            raise unknown(f"relation in {SPEC_FILE}", name, declared or ["(none is declared)"])
    return replace(
        schema,
        columns=tuple(
            replace(c, key=c.key or i in key, joins=i not in no_join, splits=i not in no_split)
            for i, c in enumerate(schema.columns)
        ),
        reads=spec.get("reads", ""),
        relations=relations,
        joins=tuple(DeclaredJoin(place(own), *other) for own, *other in spec.get("joins", ())),
    )
