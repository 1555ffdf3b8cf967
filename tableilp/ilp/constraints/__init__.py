"""Every constraint family, by name. A solver file picks from these, in any order."""

from collections.abc import Callable
from inspect import isfunction
from types import ModuleType

from tableilp.ilp.constraints import chaining, linking, lookup, parallel, paths, relations
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables

Family = Callable[[Variables], Constraints]


def _families(*modules: ModuleType) -> dict[str, Family]:
    """Each public function of these modules is a family."""
    return {
        name.replace("_", "-"): function
        for module in modules
        for name, function in vars(module).items()
        if isfunction(function) and function.__module__ == module.__name__ and name[0] != "_"
    }


PUBLISHED = _families(linking, lookup, parallel, chaining, relations)
PATH_FAMILIES = _families(paths)
FAMILIES = PUBLISHED | PATH_FAMILIES
