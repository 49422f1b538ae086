"""Rendering a page. Everything put into it is escaped, and the page itself forbids scripts."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..places import PACKAGE
from . import markup


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(sorted(PACKAGE.glob("*/templates"))),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "points": _points,
    "percent": "{:.0%}".format,
    "markdown": markup.markdown,
    "markdown_line": markup.markdown_line,
    "comment": markup.comment,
    "with_pictures": markup.with_pictures,
    "with_maths": markup.with_maths,
    "with_code": markup.with_code,
    "breakable": markup.breakable,
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
