"""The commands as a person on Windows runs them: `python3 run.py test-windows`."""

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def on_windows():
    if os.name != "nt":
        pytest.exit("These tests need Windows, or Wine: python3 run.py test-windows", 1)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """With a space, and a letter that the western code page lacks."""
    folder = tmp_path_factory.mktemp("home") / "Łucja Kowal"
    folder.mkdir()
    return folder
