"""Other users, and a PostgreSQL server. No account is made, and nothing outlives the tests."""

import itertools
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import matplotlib
import pytest
import sqlalchemy as sql

from tests import forked
from tests.worked import ROOT

# Debian gives these numbers to nobody, and the sandbox's users begin at 65000.
ANN, BO, STAFF, STUDENT = 64901, 64902, 64900, 64903
NOBODY = 65534
PYTHON = "python{}.{}".format(*sys.version_info)


def is_open_to_all(path):
    return all(each.stat().st_mode & stat.S_IXOTH for each in (path, *path.parents))


@pytest.fixture(scope="session")
def public():
    """pytest's own temporary folder is closed to other users."""
    with tempfile.TemporaryDirectory(prefix="bayes-tests-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture
def place(public):
    with tempfile.TemporaryDirectory(dir=public) as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def environment(public):
    """Our libraries under a Python that anyone may run, which the tests' own may not be."""
    if os.geteuid() != 0:
        pytest.skip("only root can run a command as another user")
    pythons = Path(sys.executable).resolve(), Path("/usr/bin", PYTHON)
    python = next((each for each in pythons if each.exists() and is_open_to_all(each)), None)
    if python is None:
        pytest.skip(f"needs a {PYTHON} that other users may run")
    made, libraries = public / "environment", Path(sysconfig.get_path("purelib"))
    subprocess.run([python, "-m", "venv", "--without-pip", made], check=True)
    (packages := made / "lib" / PYTHON / "site-packages").rmdir()
    if is_open_to_all(libraries):
        packages.symlink_to(libraries)
    elif subprocess.call(["cp", "-al", libraries, packages], stderr=subprocess.DEVNULL):
        subprocess.run(["cp", "-aT", libraries, packages], check=True)
    for package in ("bayes_course", "coursekit"):
        shutil.copytree(ROOT / package, made / "code" / package)
    subprocess.run([python, "-m", "compileall", "-q", made / "code"], check=True)
    shutil.copy(forked.__file__, made)
    return made


class User:
    """In the staff's group, but with a group of their own first, and a umask that shares nothing."""

    def __init__(self, name, uid, environment):
        self.uid, home = uid, environment.parent / name
        shutil.copytree(matplotlib.get_cachedir(), home / ".cache" / "matplotlib")
        subprocess.run(["chown", "-R", f"{uid}:{uid}", home], check=True)
        self.variables = {"HOME": str(home), "USER": name, "PGUSER": name, "PATH": os.defpath}
        self.variables |= {"PYTHONPATH": str(environment / "code"), "OPENBLAS_NUM_THREADS": "1"}
        self.options = {"user": uid, "group": uid, "extra_groups": [STAFF], "umask": 0o077}
        self.options["env"] = self.variables
        self.server = forked.Server(
            environment / "bin/python", environment / "forked.py", **self.options
        )

    def run(self, room, *arguments, status=0):
        ended, printed = self.server.run(room.root, self.variables, "bayes_course", *arguments)
        assert ended == status, printed
        return printed

    def shell(self, room, command):
        subprocess.run(command, shell=True, cwd=room.root, check=True, **self.options)


@pytest.fixture(scope="session")
def staff(environment):
    users = User("ann", ANN, environment), User("bo", BO, environment)
    yield users
    for user in users:
        user.server.process.communicate()


class PostgreSQL:
    """It listens only on a socket in its own folder."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.numbers = programs, folder, itertools.count()

    def url(self, database):
        return f"postgresql+psycopg:///{database}?host={self.folder}"

    def run(self, program, *arguments, user="postgres"):
        variables = {"PGHOST": str(self.folder), "PGUSER": user}
        subprocess.run([self.programs / program, *arguments], env=variables, check=True)

    def execute(self, *statements):
        url = sql.make_url(self.url("postgres")).set(username="postgres")
        engine = sql.create_engine(url, poolclass=sql.NullPool, isolation_level="AUTOCOMMIT")
        with engine.connect() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)

    def new_database(self):
        """As docs/assistants.md sets one up."""
        name = f"bayes{next(self.numbers)}"
        self.execute(
            f"CREATE DATABASE {name} OWNER staff",
            *(f"ALTER ROLE {who} IN DATABASE {name} SET role staff" for who in ("ann", "bo")),
        )
        return name


@pytest.fixture(scope="session")
def postgresql(public):
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not found:
        pytest.skip("needs PostgreSQL's server (Debian: apt-get install postgresql)")
    programs, folder = Path(found).resolve().parent, public / "postgresql"
    folder.mkdir()
    options = {"cwd": folder, "check": True, "stdout": subprocess.DEVNULL}
    if os.geteuid() == 0:  # as whom it refuses to run
        os.chown(folder, NOBODY, NOBODY)
        options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    initdb = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C"]
    subprocess.run([programs / "initdb", *initdb, "data"], **options)
    control = [programs / "pg_ctl", "--pgdata=data", "--log=log"]
    subprocess.run([*control, "start", "-o", f"-F -k {folder} -c listen_addresses="], **options)
    try:
        server = PostgreSQL(programs, folder)
        server.execute(
            "CREATE ROLE staff", *(f"CREATE USER {who} IN ROLE staff" for who in ("ann", "bo"))
        )
        yield server
    finally:
        subprocess.run([*control, "stop", "--mode=immediate"], **options)
