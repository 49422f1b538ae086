import shutil

import pytest

from tests.classroom import WRONG_MARGINAL, Classroom


@pytest.fixture(scope="session")
def term_once(released):
    """Ada has a wrong answer and is marked. Bob is two days late. Cy is held. Di sent nothing."""
    place = released.root.with_name("term")
    room = Classroom(shutil.copytree(released.root, place / "course"))
    room.configure("c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2027-02-01'}")
    room.hand_in_on_time("ada", marginal=WRONG_MARGINAL)
    (room.hand_in("bob") / "timestamp.txt").write_text("2027-02-03 10:00:00 UTC")
    room.hand_in("cy", {"essay.txt": b"No notebook."})
    with room.course.gradebook() as gradebook:
        gradebook.add_student("di", first_name="Di", last_name="Ray", email="di@example.org")
    room.grade()
    room.mark("ada", 1)
    shutil.copytree(place, place.with_name("term-kept"))
    return place


@pytest.fixture
def term(term_once):
    shutil.rmtree(term_once)
    shutil.copytree(term_once.with_name("term-kept"), term_once)
    return Classroom(term_once / "course")
