from tests.classroom import MARGINALS, PS1, Classroom, markdown


def status(room):
    """Which must leave every file as it is."""

    def files():
        return {path: path.read_bytes() for path in room.root.rglob("*") if path.is_file()}

    before, told = files(), room.run("status", "ps1")
    assert files() == before
    return told


def test_a_new_course_gets_no_gradebook_from_it(tmp_path):
    assert f"Next: bayes-course release {PS1}" in status(Classroom.make(tmp_path / "course"))


def test_a_released_assignment_waits_for_its_download_and_shows_edits(room):
    assert "Next: bayes-course collect" in status(room) and "Edited" not in status(room)
    with room.editing(MARGINALS) as notebook:
        notebook["cells"].append(markdown("More."))
    assert f"Edited since the release: {MARGINALS}.ipynb." in status(room)


def test_it_leads_through_the_week(term):
    term.hand_in_on_time("eve")
    told = status(term)
    assert "1 graded, 1 to mark, 1 to grade, 1 held back, 1 with nothing handed in" in told
    assert "cy: essay.txt is not a Jupyter notebook" in told and "Next: bayes-course grade" in told
    term.grade()
    assert "Next: bayes-course mark" in status(term)
    for student in ("bob", "eve"):
        term.mark(student, 1)
    assert "adjust score" in status(term)
    term.run("adjust", "excuse", "ps1", "cy", "-r", "Ill")
    assert "Next: bayes-course feedback" in status(term)
    term.run("feedback")
    assert "Next: bayes-course export" in status(term)
    term.mark("bob", 1, "On second thoughts.")
    assert "Next: bayes-course feedback" in status(term)
