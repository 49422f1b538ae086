"""Reading a built site as a visitor would, and searching its files as a cheat would."""

import contextlib
import functools
import html
import http.server
import json
import re
import threading
from urllib.parse import quote, unquote, urldefrag

from bayes_course import cells
from coursekit.lesson import squeezed
from tests.accessibility import serious_violations

_SEEN = """async () => {
    document.querySelectorAll('details').forEach(each => each.open = true);
    const all = selector => [...document.querySelectorAll(selector)];
    all('img').forEach(each => each.loading = 'eager');
    await Promise.allSettled(all('img').map(each => each.complete || each.decode()));
    const prose = document.body.cloneNode(true);
    prose.querySelectorAll('pre, script, style, code.literal').forEach(each => each.remove());
    return {
        links: all('a[href], link[rel~=icon]').map(each => each.href),
        ids: all('[id]').map(each => each.id),
        prose: document.title + prose.textContent,
        broken: all('img').filter(each => !each.naturalWidth).map(each => each.src),
        unnamed: all('article img').filter(each => /\\.(png|webp)$/.test(each.alt)).map(each => each.alt),
        unresolved: all('.xref.myst:not(.download)').map(each => each.textContent),
        tooWide: document.documentElement.scrollWidth > innerWidth,
    };
}"""


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(site):
    """Under a sub-path, as GitHub Pages serves a project."""
    handler = functools.partial(_Quiet, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(site.name)}/"
        server.shutdown()


def faults_in_a_browser(page, site):
    """Of every page, at a phone's width."""
    faults, seen = [], {}
    page.set_viewport_size({"width": 375, "height": 700})
    # Leaving a page cuts off the request for its icon, so that is checked as a link.
    page.on("requestfailed", lambda r: "/icon." in r.url or faults.append(f"failed: {r.url}"))
    page.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status}: {r.url}"))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    with served(site) as base:
        for file in sorted(site.rglob("*.html")):
            name = file.relative_to(site).as_posix()
            page.goto(base + quote(name))
            page.evaluate("document.fonts.ready")
            seen[name] = page.evaluate(_SEEN)
    for name, found in seen.items():
        tex = re.findall(r"\\[A-Za-z]+|\$\$|\$[A-Za-z][^$\n]{0,30}\$|[_^]\{", found["prose"])
        faults += [f"{name}: raw TeX {each}" for each in tex]
        faults += [f"{name}: broken {each}" for each in found["broken"] + found["unresolved"]]
        faults += [f"{name}: a file name for alt text, {each}" for each in found["unnamed"]]
        faults += [f"{name}: wider than a phone"] if found["tooWide"] else []
        for link in found["links"]:
            if link.startswith("http://127.0.0.1"):
                target, anchor = map(unquote, urldefrag(link.removeprefix(base)))
                if not (site / target).is_file() or (anchor and anchor not in seen[target]["ids"]):
                    faults.append(f"{name}: broken link {link}")
    return faults


def inaccessible(page, files):
    faults = []
    for file in files:
        page.goto(file.as_uri())
        faults += [f"{file.name}: {each}" for each in serious_violations(page)]
    return faults


def leaks(course, site):
    """The downloads are left to the test that they are the release."""
    texts = [
        squeezed(html.unescape(re.sub(r"</?[a-z][^>]*>", "", file.read_text(errors="replace"))))
        for file in site.rglob("*")
        if file.is_file() and file.suffix not in (".png", ".webp", ".zip", ".ttf")
    ]
    secrets = {"hidden_check", "BEGIN SOLUTION", "HIDDEN TESTS", "Model answer"}
    for exercise in course.exercises.values():
        secrets |= {why} if len(why := getattr(exercise, "why", "")) > 30 else set()
    for notebook in course.root.glob("source/*/*.ipynb"):
        every = json.loads(notebook.read_bytes())["cells"]
        # The project's brief tells students the lines of its rubric.
        told = "".join(cells.text(c) for c in every if not cells.marks(c).get("solution"))
        for cell in every:
            if cells.marks(cell).get("solution"):
                whole = cells.solution_alone(cell, "BEGIN SOLUTION", "END SOLUTION")
                parts = re.split(r"[$*`\n]", whole) if cells.is_written(cell) else [whole]
                parts = [part for part in parts if not (cells.is_written(cell) and part in told)]
                least = 60 if cells.is_written(cell) else 30
                secrets |= {part for part in parts if len(squeezed(part)) >= least}
    everything = "".join(texts)
    # A later lesson may supply what an earlier one asked for.
    released = (json.loads(file.read_bytes()) for file in course.root.glob("release/*/*.ipynb"))
    given = squeezed("".join(cells.text(cell) for each in released for cell in each["cells"]))
    return sorted(s for s in secrets if squeezed(s) in everything and squeezed(s) not in given)
