import os
import shutil
import sysconfig
import threading
from contextlib import chdir

import pytest
from hypothesis import settings

from bayes_course.sandbox import launch
from tests.classroom import Classroom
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


@pytest.fixture(scope="session", autouse=True)
def shared_warm_processes(tmp_path_factory):
    """One takes seconds to start, and serves one course folder. These close every test's folder.

    A test that needs its own starts it in another thread or process, or changes PYTHONPATH.
    """
    start, base, started = launch._Forker, tmp_path_factory.getbasetemp().resolve(), {}
    usual = threading.current_thread(), os.getpid(), os.environ.get("PYTHONPATH")

    def shared(settings):
        hidden, *rest = settings
        if (threading.current_thread(), os.getpid(), os.environ.get("PYTHONPATH")) != usual:
            return start(settings)
        hidden = hidden and tuple(str(base) if f.startswith(str(base)) else f for f in hidden)
        if (key := (hidden, *rest)) not in started or started[key].process.poll() is not None:
            with chdir(base):  # a test's own folder may be removed
                started[key] = start(key)
        return started[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(launch, "_Forker", shared)
        yield


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A course of two lessons, released. Tests that change a course use `room`, a copy."""
    room = Classroom.make(tmp_path_factory.mktemp("released") / "course")
    room.run("release")
    return room


@pytest.fixture
def scratch(tmp_path_factory):
    """For a test's copy of a course. Hundreds of those would fill the disk."""
    yield (place := tmp_path_factory.mktemp("room"))
    shutil.rmtree(place, ignore_errors=True)


@pytest.fixture
def room(released, scratch):
    return released.copy(scratch)


@pytest.fixture
def small(released_small, scratch):
    """A released course of four small exercises, due on 1 February at 10% a day."""
    return released_small.copy(scratch)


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
