"""The templates, which escape every value that they are given."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tableilp.knowledge.audit.findings import counted
from tableilp.printable import printable


def _shown(value: Any) -> Any:
    return printable(value) if type(value) is str else value


templates = Environment(
    loader=PackageLoader("tableilp.explain"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_shown,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {
    "counted": counted,
    "percent": "{:.0%}".format,
    "signed": "{:+.2f}".format,
}


def render(name: str, **values: Any) -> Markup:
    return Markup(templates.get_template(name).render(values))


@cache
def stylesheet() -> str:
    """The style of the graphs."""
    return str(render("graph.css"))
