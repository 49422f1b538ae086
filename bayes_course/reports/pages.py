"""Rendering a page. Everything put into it is escaped, and the page itself forbids scripts."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


def _with_code(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"points": _points, "with_code": _with_code, "percent": "{:.0%}".format}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
