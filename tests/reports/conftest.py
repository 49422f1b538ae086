import shutil

import pytest

from tests.classroom import Classroom
from tests.reports import written


def copy_to_the_room(source, released):
    """At the path of `room`, so that one warm process serves every test."""
    place = released.root.with_name("room")
    shutil.rmtree(place, ignore_errors=True)
    return Classroom(shutil.copytree(source, place / "course"))


@pytest.fixture(scope="session")
def graded_once(released, tmp_path_factory):
    room = copy_to_the_room(released.root, released)
    written.fill(room)
    return shutil.copytree(room.root, tmp_path_factory.mktemp("graded") / "course")


@pytest.fixture
def graded(graded_once, released):
    """Four students with a written answer each, graded but not marked."""
    return copy_to_the_room(graded_once, released)


@pytest.fixture
def tab(page):
    """A tab whose browser outlives it. It may raise no error, and fetch nothing."""
    context, trouble = page.context.browser.new_context(offline=True), []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    yield context.new_page()
    assert not trouble
