"""Rosters as people save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_course.errors import CourseError
from bayes_course.lms.roster import read_roster
from tests.lms import downloads as lms


@settings(max_examples=200)
@given(
    rows=st.sampled_from(
        [
            lms.canvas_sheet(),
            lms.moodle_sheet(),
            lms.blackboard_sheet(),
            lms.brightspace_sheet(),
            lms.plain_roster(),
        ]
    ),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower, " {} ".format]),
    title=st.sampled_from([[], [["Student"]], [["Class of 2027, spring"], []], [["sep=;"]]]),
    blanks=st.lists(st.integers(0, 6), max_size=3),
)
def test_any_way_of_saving_gives_the_same_people(
    tmp_path_factory, rows, delimiter, encoding, line_end, case, title, blanks
):
    clean, saved = (tmp_path_factory.getbasetemp() / name for name in ("clean.csv", "saved.csv"))
    clean.write_text(lms.as_csv(rows))
    changed = [*title, [case(heading) for heading in rows[0]], *rows[1:]]
    for place in blanks:
        changed.insert(place, [""] * place)
    saved.write_bytes(lms.as_csv(changed, delimiter).replace("\r\n", line_end).encode(encoding))
    expected, found = read_roster(clean), read_roster(saved)
    assert [person.name for person in expected.rows] == ["Ada Lovelace", "Zoë Müller", "Tom Bayes"]
    assert (found.kind, list(found.rows)) == (expected.kind, list(expected.rows))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header row"),
        (b"a,b\n1,2", "no header row"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"student_id,name\n", "no students"),
        (b"student_id,name\n1,Ada L\n1,Tom B", "rows 2 and 3"),
        (b"student_id,name\n1.2E+11,Ada L", "rounded the id"),
        (b"student_id,name\n1,King, Jr.", "row 2, has more cells"),
    ],
)
def test_a_roster_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(CourseError, match=cause):
        read_roster(tmp_path / "roster.csv")


def test_other_scripts_and_ids_that_a_spreadsheet_made_decimal(tmp_path):
    (tmp_path / "roster.csv").write_text(
        f"student_id,name\n101.0,{'酚凑谅茶' * 3}", encoding="utf-8"
    )
    (person,) = read_roster(tmp_path / "roster.csv").rows
    assert (person.login, person.name) == ("101", "酚凑谅茶" * 3)


def test_a_notebook_pasted_into_moodles_online_text_stops_nobody(tmp_path):
    sheet = lms.with_column(lms.moodle_sheet(), 8, "Online text", ["x" * 200_000, "", ""])
    (tmp_path / "roster.csv").write_text(lms.as_csv(sheet), encoding="utf-8")
    assert len(read_roster(tmp_path / "roster.csv").rows) == 3
