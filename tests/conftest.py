import os
import shutil
import sysconfig

import pytest
from hypothesis import settings

from tests.classroom import Classroom, emptied
from tests.term.small_course import SmallCourse

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# So that nbgrader, its kernels and alembic are this environment's, active or not.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
# The tests run on every core already.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_addoption(parser):
    parser.addoption("--terms", type=int, default=2, help="random terms to play")
    parser.addoption("--site", help="a built site, in its course folder, to check page by page")
    parser.addoption("--seeds", type=int, default=2, help="course seeds to try each exercise under")


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A course of two lessons, released. Tests that change a course use `room`, a copy."""
    room = Classroom.make(tmp_path_factory.mktemp("released") / "course")
    room.run("release")
    return room


def fresh_copy(root):
    """Always at one path, so that one warm process serves every test."""
    return shutil.copytree(root, emptied(root.with_name("room")), dirs_exist_ok=True)


@pytest.fixture
def room(released):
    return Classroom(fresh_copy(released.root))


@pytest.fixture
def small(released_small):
    """A released course of four small exercises, due on 1 February at 10% a day."""
    return SmallCourse(fresh_copy(released_small.root))


@pytest.fixture(scope="session")
def released_small(tmp_path_factory):
    room = SmallCourse.make(tmp_path_factory.mktemp("small") / "course")
    room.configure("c.Deadlines.due = {'ps1': '2027-02-01'}", "c.LatePolicy.percent_per_day = 10")
    room.run("release")
    return room


@pytest.fixture
def page():
    """A page in a real browser."""
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs Chromium on the PATH (Debian: apt-get install chromium)")
    from playwright.sync_api import sync_playwright

    offline = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=offline)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.set_default_timeout(60_000)
        # The formgrader asks a CDN for MathJax.
        page.route(
            lambda url: not url.startswith(("http://127.0.0.1", "file:")), lambda r: r.abort()
        )
        yield page
        browser.close()
