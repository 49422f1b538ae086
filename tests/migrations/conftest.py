import csv
import tarfile

import pytest

from tests.classroom import FIXTURES, Classroom


@pytest.fixture
def stored(request, tmp_path):
    """The fixture that the test module names as FIXTURE, unpacked."""
    with tarfile.open(FIXTURES / request.module.FIXTURE) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.fixture
def old(stored):
    return Classroom(stored / "course")


@pytest.fixture
def export(stored):
    """As the version that made the folder wrote it."""
    with open(stored / "export.csv", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}
