"""Having Sphinx turn the pages into a website."""

import html
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from ..errors import CourseError
from ..files import write_all, write_whole

_STATIC = Path(__file__).with_name("static")
# Browsers need a font with a MATH table to draw MathML well, and many phones have none.
_MATHS_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_SETTINGS = {
    "extensions": ["myst_nb", f"{__package__}.extension"],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "nb_render_markdown_format": "myst",
    "myst_enable_extensions": ["amsmath", "dollarmath", "html_image", "strikethrough"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 6,
    "suppress_warnings": ["myst.header", "myst.strikethrough"],
    "html_theme": "furo",
    "html_theme_options": {
        "top_of_page_buttons": [],
        "light_css_variables": {"color-brand-primary": "#00629b", "color-brand-content": "#00629b"},
        "dark_css_variables": {"color-brand-primary": "#6cbfee", "color-brand-content": "#6cbfee"},
    },
    "html_math_renderer": "mathml",
    "html_static_path": [str(_STATIC)],
    "html_favicon": str(_STATIC / "icon.svg"),
    "html_css_files": ["course.css"],
    "html_js_files": ["course.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}


def website(
    title: str, pages: dict[str, str], others: dict[str, bytes]
) -> tuple[dict[str, bytes], list[str]]:
    """The site's files, and Sphinx's warnings. Of the `others`, only what a page uses is in it.

    It starts afresh each time, so that nothing of a withdrawn lesson stays in the search index.
    """
    title = html.escape(title)  # the theme takes it for HTML
    included = [name.replace("[", "?") for name in pages]  # in a pattern, [ begins a set
    settings = _SETTINGS | {"project": title, "html_title": title, "include_patterns": included}
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "pages").resolve(), Path(scratch, "html")
        write_all(source, others | pages)
        write_whole(source / "conf.py", "".join(f"{k} = {v!r}\n" for k, v in settings.items()))
        command = [sys.executable, "-P", "-m", "sphinx", "-q", "--no-color", "-j", "auto"]
        command += ["-d", str(Path(scratch, "doctrees")), str(source), str(built)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        said = done.stderr.replace(f"{source}/", "").strip()
        if done.returncode:
            raise CourseError(f"Sphinx could not build the site.\n{said}")
        paths = [p for p in built.rglob("[!.]*") if p.is_file() and p.suffix != ".map"]
        files = {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}
    font = Path(str(distribution("ziamath").locate_file(_MATHS_FONT)))
    return files | {"_static/maths.ttf": font.read_bytes(), ".nojekyll": b""}, said.splitlines()
