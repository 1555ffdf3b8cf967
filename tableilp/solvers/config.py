"""Solver files: the method, constraint families, limits and weights of a solver, as TOML."""

import os
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from tableilp import bundled
from tableilp.align.chains import MAX_ROWS
from tableilp.align.settings import Search
from tableilp.errors import TableILPError, unknown
from tableilp.files import read_bytes, read_text
from tableilp.ilp.constraints import FAMILIES, PATH_FAMILIES
from tableilp.ilp.settings import Limits
from tableilp.solvers.terms import TERMS

FORMAT = 1
METHODS = ("ensemble", "tableilp", "ir", "pmi")
MAX_WEIGHT = 1e4
MAX_SETTING = 100_000
MAX_BASES = 8
Weights = dict[str, float]
Settings = TypeVar("Settings", Search, Limits)


@dataclass(frozen=True)
class SolverConfig:
    name: str
    method: str = "tableilp"
    families: tuple[str, ...] = ()
    search: Search = field(default_factory=Search)
    limits: Limits = field(default_factory=Limits)
    weights: dict[str, Weights] = field(default_factory=dict)
    """By aligner: `semantic`, `lexical`, or `any` for both."""
    ensemble: dict[str, Weights] = field(default_factory=dict)
    trained: dict[str, Any] = field(default_factory=dict)
    """By aligner, the tables that confidence was fitted on; and hashes of the `questions`."""
    dropped: dict[str, str] = field(default_factory=dict)
    """Why families are left out. It has no effect."""

    @property
    def builds_graphs(self) -> bool:
        return self.method in ("ensemble", "tableilp")

    def check_aligner(self, aligner: str) -> None:
        """Without weights, every option would silently tie."""
        needed = {"weights": self.builds_graphs, "ensemble": self.method == "ensemble"}
        for section in filter(needed.get, needed):
            if not any(getattr(self, section).get(part) for part in ("any", aligner)):
                raise TableILPError(
                    f"the solver {self.name} has neither [{section}.{aligner}] nor "
                    f"[{section}.any]. Add one, or use another aligner."
                )

    def weights_for(self, aligner: str) -> Weights:
        return self.weights.get("any", {}) | self.weights.get(aligner, {})

    def to_toml(self) -> dict[str, Any]:
        data = {name: value for name, value in asdict(self).items() if value and name != "name"}
        return {"format": FORMAT, **data}

    def digest(self) -> str:
        return sha256(repr(self.to_toml()).encode()).hexdigest()


def bundled_solvers() -> list[str]:
    return sorted(path.stem for path in _bundled().glob("*.toml"))


def load_config(solver: str | Path) -> SolverConfig:
    """A bundled solver by name, or a solver file by path."""
    layers = _layers(solver)
    merged: dict[str, Any] = {}
    for data in reversed(layers.values()):
        merged = _overlay(_yielding(merged, data), data)
    path, *bases = layers
    try:
        return _config(path.stem, merged)
    except TableILPError as error:
        also = "".join(f" or its base {base}" for base in bases if base.parent != _bundled())
        raise TableILPError(f"{path}{also}: {error}") from None


def files_of(solver: str | Path) -> list[Path]:
    """A solver's file, and those that it builds on."""
    return list(_layers(solver))


def _bundled() -> Path:
    return bundled.folder("solvers")


def _locate(solver: str | Path, folder: Path) -> Path:
    if solver in bundled_solvers():
        return _bundled() / f"{solver}.toml"
    if not os.path.isfile(folder / solver):  # noqa: PTH113 (Path's raises on an overlong name)
        raise unknown("solver", str(solver), [*bundled_solvers(), "or the path of a solver file"])
    return folder / solver


def _layers(solver: str | Path) -> dict[Path, dict[str, Any]]:
    layers = {}
    path = _locate(solver, Path())
    for _ in range(MAX_BASES + 1):
        content = read_bytes(path)
        try:
            data = layers[path] = _parse(content)
            if "base" not in data:
                return layers
            path = _locate(str(data.pop("base")), path.parent)
        except TableILPError as error:
            raise TableILPError(f"{path}: {error}") from None
    raise TableILPError(
        f"{solver}: its `base` files go round in a circle, or are more than {MAX_BASES}. "
        'End them in a bundled solver, as with base = "tableilp".'
    )


def _parse(content: bytes) -> dict[str, Any]:
    text = read_text(content)
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise TableILPError(f"not valid TOML: {error}.") from None
    except RecursionError:
        raise TableILPError("not valid TOML: it is nested too deeply.") from None
    if (version := data.pop("format", FORMAT)) != FORMAT:
        if isinstance(version, str):
            raise TableILPError(f"format must be a number, without quotes: format = {FORMAT}")
        raise TableILPError(f"format {version!r} is not known; this version reads format {FORMAT}.")
    return data


def _yielding(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A weight that a file sets under `any` also replaces its base's for a single aligner."""
    for section in ("weights", "ensemble"):
        with suppress(KeyError, TypeError, AttributeError):  # a wrong shape is told later
            for weights, name in product(base[section].values(), changes[section]["any"]):
                weights.pop(name, None)
    return base


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _overlay(base[key], value)
        if isinstance(base.get(key), dict) and isinstance(value, dict)
        else value
        for key, value in changes.items()
    }


def _check_names(what: str, names: Iterable[Any], known: Iterable[str]) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            raise unknown(what, name, known)


def _section(data: dict[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(section := data.get(name, {}), dict):
        raise TableILPError(f"{name} must be a [section].")
    return section


def _settings(kind: type[Settings], section: str, data: dict[str, Any]) -> Settings:
    given, defaults = _section(data, section), kind()
    _check_names(f"setting of [{section}]", given, (each.name for each in fields(kind)))
    for name, value in given.items():
        default = getattr(defaults, name)
        fits = type(value) is type(default) or (type(value), type(default)) == (int, float)
        if not fits:
            raise TableILPError(f"{name} of [{section}] must be like its default, {default!r}.")
        if type(value) in (int, float) and not 0 < value <= MAX_SETTING:
            raise TableILPError(
                f"{name} of [{section}] must be above 0, and at most {MAX_SETTING:,}."
            )
    return replace(defaults, **given)


def _weights(section: str, data: dict[str, Any], known: Iterable[str]) -> dict[str, Weights]:
    by_aligner = _section(data, section)
    _check_names(f"part of [{section}]", by_aligner, ("any", "semantic", "lexical"))
    for aligner in by_aligner:
        weights = _section(by_aligner, aligner)
        _check_names(f"term of [{section}.{aligner}]", weights, known)
        for name, value in weights.items():
            if type(value) not in (int, float) or not abs(value) <= MAX_WEIGHT:
                raise TableILPError(f"the weight {name} must be a number within ±{MAX_WEIGHT:g}.")
    return by_aligner


def _config(name: str, data: dict[str, Any]) -> SolverConfig:
    from tableilp.solvers.ensemble import CUES, FEATURES

    _check_names("setting", data, [each.name for each in fields(SolverConfig)[1:]] + ["base"])
    if not isinstance(families := data.get("families", []), list):
        raise TableILPError("families must be a list of names.")
    _check_names("constraint family", families, FAMILIES)
    config = SolverConfig(
        name,
        data.get("method", "tableilp"),
        tuple(dict.fromkeys(families)),
        _settings(Search, "search", data),
        _settings(Limits, "limits", data),
        _weights("weights", data, TERMS),
        _weights("ensemble", data, FEATURES + CUES),
        _section(data, "trained"),
        _section(data, "dropped"),
    )
    _check_names("method", [config.method], METHODS)
    _check_names("search method", [config.search.method], ("paths", "tables"))
    if config.search.chain_length > MAX_ROWS:
        raise TableILPError(f"chain_length can be at most {MAX_ROWS}.")
    if config.search.method != "paths" and (needy := PATH_FAMILIES.keys() & config.families):
        raise TableILPError(f'the family {min(needy)} needs method = "paths" under [search].')
    if config.builds_graphs and not (config.families and config.weights):
        raise TableILPError('it needs families and [weights], or base = "tableilp" to take those.')
    if config.method == "ensemble" and not config.ensemble:
        raise TableILPError('it needs [ensemble] weights, or base = "ensemble" to take those.')
    return config
