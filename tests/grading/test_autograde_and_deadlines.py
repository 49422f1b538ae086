"""`nbgrader autograde` follows the due dates, as `grade` does."""

from tests.classroom import PS1


def test_a_new_due_date_counts_when_there_is_nothing_to_grade(room):
    (room.hand_in("ada") / "timestamp.txt").write_text("2027-02-02 10:00:00 UTC")
    room.grade()
    room.configure(
        f'c.Deadlines.due = {{"{PS1}": "2027-02-01"}}', "c.LatePolicy.percent_per_day = 10"
    )
    said = room.nbgrader("autograde", PS1)
    assert "0 graded, 1 unchanged" in said
    assert "late penalty: 0 -> " in said
