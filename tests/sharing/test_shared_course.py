"""The set-ups of docs/assistants.md, with users who have different uids."""

import contextlib
import csv
import json
import re
import shutil
import subprocess
import sys
import tarfile

import landlock
import pytest
import sqlalchemy as sql
from nbgrader.api import Base, Gradebook

from tests.classroom import FIXTURES, PS1, Classroom
from tests.lms import downloads as lms
from tests.sharing.conftest import PYTHON, STAFF, STUDENT
from tests.term.test_one_grade import enter


def shared(room, owner):
    """As `init` and the manual's commands leave it: the owner's, with a secret only they can read."""
    room.configure("c.CourseDirectory.groupshared = True")
    subprocess.run(["chown", "-R", f"{owner.uid}:{owner.uid}", room.root], check=True)
    owner.shell(room, f"chgrp {STAFF} . && chmod 770 .")
    return room


def on_server(room, postgresql):
    name = postgresql.new_database()
    room.configure(f"c.CourseDirectory.db_url = {postgresql.url(name)!r}")
    return name


def download(room, **answers):
    files = {
        lms.folders(student, name): content
        for student in (lms.ADA, lms.ZOE)
        for name, content in room.answered(essay=student.login, **answers).items()
    }
    (room.root.parent / "download.zip").write_bytes(lms.zipped(files))
    return "../download.zip"


def marked(room, marker, score):
    """The file that the marker's page saves."""
    page = (room.root / "marking" / PS1 / f"{marker}.html").read_text()
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page)[1])
    given = {"score": score, "comment": "Seen.", "made": 1}
    data["marks"] = [answer | given for answer in data["questions"][0]["answers"]]
    (room.root.parent / f"{marker}.json").write_text(json.dumps(data))
    return f"../{marker}.json"


def scores(room):
    with open(room.root / "grades.csv") as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


def unconfined_without_landlock():
    """The other way of confining is only for root."""
    with contextlib.suppress(landlock.LandlockError):
        landlock.landlock_abi_version()
        return []
    return ["--unconfined"]


def can_read(path):
    """Whether a student can."""
    options = {"user": STUDENT, "group": STUDENT, "extra_groups": []}
    return subprocess.run(["cat", path], capture_output=True, **options).returncode == 0


@pytest.mark.parametrize("gradebook", ["file", "server"])
def test_two_users_take_turns_through_a_week(gradebook, released_small, staff, place, request):
    (ann, bo), room = staff, released_small.copy(place)
    room.configure("c.Deadlines.due = {}")
    if gradebook == "server":
        (room.root / "gradebook.db").unlink()
        on_server(room, request.getfixturevalue("postgresql"))
    ann.run(shared(room, ann), "collect", "ps1", download(room, double="wrong"))
    if gradebook == "file":  # with Ann's secret, over her frozen release
        bo.shell(room, "echo '# Read by Bo' >> exercises/mine.py")
        bo.run(room, "release")
    bo.run(room, "collect", "ps1", download(room))
    assert "2 graded" in ann.run(room, "grade", "-j1", *unconfined_without_landlock())
    bo.run(room, "mark", "ps1", "--markers", "ann,bo")
    ann.run(room, "mark", "ps1", marked(room, "ann", 3), marked(room, "bo", 3))
    bo.run(room, "adjust", "score", "ps1", "zoe", 1, "--exercise", "double", "-r", "Copied")
    ann.run(room, "export", "-o", "grades.csv")
    assert scores(room) == {"ada_l": "7.0", "zoe": "6.0"}
    assert "2 pages" in bo.run(room, "feedback")
    assert not can_read(room.root / "grades.csv")


def test_what_one_user_left_does_not_mislead_the_other(released_small, staff, place):
    (ann, bo), room = staff, shared(released_small.copy(place), staff[0])
    assert "Ask its owner" in bo.run(room, "status", status=1)
    ann.run(room, "status")
    # Made outside our commands, as by an editor or a run that was killed.
    ann.shell(room, f"mkdir -p submitted/ada/{PS1} && cp release/{PS1}/*.ipynb submitted/ada/{PS1}")
    assert "1 to grade" in bo.run(room, "status")
    ann.shell(room, "chmod 700 submitted/ada")
    assert "submitted/ada is not shared" in bo.run(room, "export", "-o", "grades.csv", status=1)
    ann.run(room, "status")
    with room.course.locked():
        assert "Another run" in bo.run(room, "collect", "ps1", download(room), status=1)


def test_status_on_a_hub_names_what_a_student_can_read(
    environment, released_small, place, monkeypatch
):
    room = released_small.copy(place)
    template = place / "hub" / "lib" / PYTHON / "site-packages" / "bayes_course" / "template"
    shutil.copytree(room.root / "source", template / "source")
    solutions = [folder / "source" / PS1 / "first.ipynb" for folder in (room.root, template)]
    monkeypatch.setenv("PATH", str(place / "hub" / "bin"), prepend=":")
    room.configure(f"c.Exchange.root = {str(place / 'exchange')!r}")
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    assert "can read the solutions" not in room.run("status"), "a laptop"
    (place / "exchange").mkdir()
    assert "can read the solutions" in room.run("status")
    (place / "exchange").rmdir()
    monkeypatch.setenv("JUPYTERHUB_USER", "ann")
    advised = re.findall(rf"chmod o-rwx {place}.*", room.run("status"))
    assert len(advised) == 2 and all(map(can_read, solutions))
    subprocess.run(" && ".join(advised), shell=True, check=True)
    assert not any(map(can_read, solutions)) and str(place) not in room.run("status")


@pytest.fixture
def as_ann(monkeypatch):
    monkeypatch.setenv("PGUSER", "ann")


def test_a_gradebook_on_a_server(small, postgresql, as_ann, tmp_path, monkeypatch):
    name = on_server(small, postgresql)
    assert "names an empty database" in small.run("status", status=1)
    (small.root / "gradebook.db").unlink()
    (small.hand_in("ada", small.answered()) / "timestamp.txt").write_text("2027-02-06 10:00")
    small.grade()
    small.run("adjust", "void", "ps1", "guess", "-r", "Unclear")
    with contextlib.chdir(small.root):  # where the formgrader runs
        assert enter(small, "ada", 3) == float(small.export()["ada"]["score"]) == 3.5
    with small.copy(tmp_path).course.locked():
        assert "Another run" in small.run("grade", status=1)

    before = small.export(), small.run("history")
    postgresql.run("pg_dump", "-Fc", "-f", tmp_path / "dump", name, user="ann")
    postgresql.run("pg_restore", "-d", on_server(small, postgresql), tmp_path / "dump", user="bo")
    assert (small.export(), small.run("history")) == before and "Unclear" in before[1]


def test_an_older_gradebook_on_a_server_is_migrated(postgresql, as_ann, tmp_path):
    with tarfile.open(FIXTURES / "version2.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    room, tables = Classroom(tmp_path / "course"), sql.MetaData()
    file = sql.create_engine(f"sqlite:///{room.root}/gradebook.db", poolclass=sql.NullPool)
    tables.reflect(file)
    url = postgresql.url(on_server(room, postgresql))
    with Gradebook(url) as gradebook, file.connect() as old:
        for reflected in tables.sorted_tables:
            table = Base.metadata.tables.get(reflected.name, reflected)
            for column in reflected.columns:
                column.type = column.type.as_generic()
            table.create(gradebook.db.connection(), checkfirst=True)
            gradebook.db.execute(table.delete())
            if rows := old.execute(table.select()).mappings().all():
                gradebook.db.execute(table.insert(), rows)
        gradebook.db.commit()
    (room.root / "gradebook.db").unlink()
    with open(tmp_path / "export.csv", newline="") as export:
        assert room.export() == {row["student_id"]: row for row in csv.DictReader(export)}
    assert room.run("history") == (tmp_path / "history.txt").read_text()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql+pg8000://ann:hunter2@/bayes", "needs a driver"),
        ("mysql://ann:hunter2@/bayes", "SQLite's or PostgreSQL's"),
        ("hunter2", "SQLite's or PostgreSQL's"),
        ("postgresql+psycopg://ann:hunter2@/bayes?host={}", "gradebook cannot be used"),
    ],
)
@pytest.mark.parametrize("has_a_file", [True, False])
def test_a_server_that_cannot_be_used_is_named(small, url, cause, has_a_file, monkeypatch):
    if not has_a_file:
        (small.root / "gradebook.db").unlink()
    monkeypatch.setitem(sys.modules, "pg8000", None)
    small.configure(f"c.CourseDirectory.db_url = {url.format(small.root)!r}")
    told = small.run("status", status=1)
    assert cause in told and "hunter2" not in told
