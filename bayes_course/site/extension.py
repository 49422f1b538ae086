"""What the site adds to Sphinx: mathematics as MathML, pictures of any name, and menu headings."""

from typing import Any
from urllib.parse import unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx

from ..pages.mathml import mathml


def _inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(mathml(node.astext().strip(), block=False))
    raise nodes.SkipNode


def _block(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula">{mathml(node.astext().strip(), block=True)}</div>')
    raise nodes.SkipNode


def _name_pictures(_: Sphinx, page: nodes.document) -> None:
    """MyST gives an address, as in my%20plot.png, where Sphinx expects a file's name."""
    for picture in page.findall(nodes.image):
        if not urlsplit(picture["uri"]).scheme:
            picture["uri"] = unquote(picture["uri"])


def _give_captions_a_level(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Sphinx calls a menu's caption a heading, and screen readers then need its level."""
    menu = context.get("furo_navigation_tree", "")
    context["furo_navigation_tree"] = menu.replace(
        'role="heading"', 'role="heading" aria-level="2"'
    )


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", _name_pictures, priority=100)  # before Sphinx looks for them
    app.connect("html-page-context", _give_captions_a_level, priority=900)  # after the theme
    app.add_html_math_renderer("mathml", (_inline, None), (_block, None))
    return {"parallel_read_safe": True, "parallel_write_safe": True}
