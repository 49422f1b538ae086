"""axe-core's verdict on a page."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

AXE = "axe-core@4.14"

_SERIOUS = """async () => {
    document.querySelectorAll('details').forEach(each => each.open = true);
    await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
    return violations
        .filter(each => ['serious', 'critical'].includes(each.impact))
        .map(each => `${each.id} (${each.nodes.length}): ${each.nodes[0].html.slice(0, 150)}`);
}"""


@functools.cache
def _script():
    if not shutil.which("npm"):
        pytest.skip("needs Node (Debian: apt-get install npm)")
    with tempfile.TemporaryDirectory() as folder:
        install = ["npm", "install", "--prefix", ".", "--prefer-offline", "--no-audit", "--no-fund"]
        subprocess.run([*install, AXE], cwd=folder, check=True, timeout=300)
        return Path(folder, "node_modules/axe-core/axe.min.js").read_text("utf-8")


def serious_violations(page):
    """With every fold open: light on a desk, and dark on a phone."""
    found = []
    page.evaluate(_script())
    for scheme, width in (("light", 1200), ("dark", 375)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size({"width": width, "height": 800})
        found += [f"{scheme}: {each}" for each in page.evaluate(_SERIOUS)]
    return found
