"""Solver files: the method, constraint families, limits and weights of a solver, as TOML."""

import math
import tomllib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from tableilp import bundled
from tableilp.align.chains import MAX_ROWS
from tableilp.align.settings import Search
from tableilp.errors import TableILPError, unknown
from tableilp.files import decode, read_bytes
from tableilp.ilp.constraints import FAMILIES, PATH_FAMILIES
from tableilp.ilp.settings import Limits
from tableilp.solvers.terms import TERMS

FORMAT = 1
METHODS = ("ensemble", "tableilp", "ir", "pmi")
MAX_WEIGHT = 1e4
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
    """The `tables` on which confidence was calibrated, and hashes of the `questions` used."""
    dropped: dict[str, str] = field(default_factory=dict)
    """Why families are left out. It has no effect."""

    def weights_for(self, aligner: str) -> Weights:
        return self.weights.get("any", {}) | self.weights.get(aligner, {})

    def to_toml(self) -> dict[str, Any]:
        data = {name: value for name, value in asdict(self).items() if value and name != "name"}
        return {"format": FORMAT, **data}

    def digest(self) -> str:
        return sha256(repr(self.to_toml()).encode()).hexdigest()


def bundled_solvers() -> list[str]:
    return sorted(path.stem for path in bundled.folder("solvers").glob("*.toml"))


def load_config(solver: str | Path) -> SolverConfig:
    """A bundled solver by name, or a solver file by path."""
    path = _locate(solver, Path())
    try:
        return _config(path.stem, _merged(path, MAX_BASES))
    except TableILPError as error:
        raise TableILPError(f"{path}: {error}") from None


def _locate(solver: str | Path, folder: Path) -> Path:
    if solver in bundled_solvers():
        return bundled.folder("solvers") / f"{solver}.toml"
    if not (folder / solver).is_file():
        raise unknown("solver", str(solver), [*bundled_solvers(), "or the path of a solver file"])
    return folder / solver


def _merged(path: Path, depth: int) -> dict[str, Any]:
    try:
        data = tomllib.loads(decode(read_bytes(path)))
    except tomllib.TOMLDecodeError as error:
        raise TableILPError(f"not valid TOML: {error}.") from None
    if (version := data.pop("format", FORMAT)) != FORMAT:
        raise TableILPError(f"format {version!r} is not known; this version reads format {FORMAT}.")
    if "base" not in data:
        return data
    if not depth:
        raise TableILPError("its `base` files go round in a circle.")
    return _overlay(_merged(_locate(str(data.pop("base")), path.parent), depth - 1), data)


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
        if not fits or (type(value) in (int, float) and not value > 0):
            raise TableILPError(f"{name} of [{section}] must be like its default, {default!r}.")
    return replace(defaults, **given)


def _weights(section: str, data: dict[str, Any], known: Iterable[str]) -> dict[str, Weights]:
    by_aligner = _section(data, section)
    _check_names(f"part of [{section}]", by_aligner, ("any", "semantic", "lexical"))
    for aligner in by_aligner:
        weights = _section(by_aligner, aligner)
        _check_names(f"term of [{section}.{aligner}]", weights, known)
        for name, value in weights.items():
            if type(value) not in (int, float) or math.isnan(value) or abs(value) > MAX_WEIGHT:
                raise TableILPError(f"the weight {name} must be a number within ±{MAX_WEIGHT:g}.")
    return by_aligner


def _config(name: str, data: dict[str, Any]) -> SolverConfig:
    from tableilp.solvers.ensemble import FEATURES

    _check_names("setting", data, [each.name for each in fields(SolverConfig)[1:]] + ["base"])
    if not isinstance(families := data.get("families", []), list):
        raise TableILPError("families must be a list of names.")
    _check_names("constraint family", families, FAMILIES)
    config = SolverConfig(
        name,
        data.get("method", "tableilp"),
        tuple(families),
        _settings(Search, "search", data),
        _settings(Limits, "limits", data),
        _weights("weights", data, TERMS),
        _weights("ensemble", data, FEATURES),
        _section(data, "trained"),
        _section(data, "dropped"),
    )
    _check_names("method", [config.method], METHODS)
    _check_names("search method", [config.search.method], ("paths", "tables"))
    if config.search.chain_length > MAX_ROWS:
        raise TableILPError(f"chain_length can be at most {MAX_ROWS}.")
    if config.search.method != "paths" and (needy := PATH_FAMILIES.keys() & config.families):
        raise TableILPError(f'the family {min(needy)} needs method = "paths" under [search].')
    if config.method in ("ensemble", "tableilp") and not (config.families and config.weights):
        raise TableILPError('it needs families and [weights], or base = "tableilp" to take those.')
    return config
