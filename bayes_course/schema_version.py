"""The version that nbgrader stamps on a new gradebook, found without starting a program.

nbgrader runs `alembic` for it. That fails unless this environment is active, and on Windows if its
path has a letter that the system's code page lacks.
"""

from nbgrader import api, dbutil


def _latest() -> str:
    from alembic.script import ScriptDirectory

    return str(ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head())


def do_without_alembic_program() -> None:
    api.get_alembic_version = _latest
