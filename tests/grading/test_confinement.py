"""The guards, tried only against files, sockets and processes that the tests set up."""

import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pyseccomp
import pytest

import solutions_lib
from bayes_course.errors import CourseError
from bayes_course.limits import Limits
from bayes_course.sandbox.launch import GRADE_IN_CONTAINER, Policy, warm_up
from bayes_course.sandbox.libraries import Libraries
from bayes_course.sandbox.mirror import USERS, Mirror
from bayes_course.sandbox.parent import Sandbox, Stopped
from coursekit.running.requests import RunCell
from tests.classroom import COMMAND, MARGINALS, Classroom

ROOT = Path(__file__).parents[2]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")
PRIVATE = ("solutions_lib", "answers")
LANDLOCK = "landlock_create_ruleset"
# With chroot, what is closed is not there at all.
REFUSALS = ("PermissionError", "FileNotFoundError")


def take_away(*calls):
    """From this thread and all that it starts, as if the kernel lacked them."""
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in calls:
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
    rules.load()


class Machine(ThreadPoolExecutor):
    """A thread, and so a warm process, whose kernel lacks some calls."""

    def __init__(self, *lacking, hidden=()):
        super().__init__(1, initializer=take_away, initargs=lacking)
        self.lacking, self.hidden = lacking, hidden

    def start(self, files=None, **limits):
        policy = Policy(Limits(**limits), self.hidden, PRIVATE)
        sandbox = Sandbox(policy)
        sandbox.next_notebook(files or {})
        self.submit(sandbox.start).result()
        return sandbox

    def run(self, source, files=None, **limits):
        sandbox = self.start(files, **limits)
        try:
            return ask(sandbox, source)
        finally:
            sandbox.stop()

    def refuses(self, source):
        return self.run(source)["error"].startswith(REFUSALS)


def ask(sandbox, source):
    return sandbox.ask(RunCell(f"import os, socket, sys, time\n{source}", is_test=True))


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """Folders on PYTHONPATH: one that pip installed into, a home, and a course."""
    root = tmp_path_factory.mktemp("elsewhere")
    for name in (
        "installed/extra-1.0.dist-info/METADATA",
        "installed/extra/late.py",
        "installed/answers/__init__.py",
        "installed/bayes_course/template/lesson.ipynb",
        "store/linked/__init__.py",
        "home/mine/__init__.py",
        "home/answers.py",
        "home/letters/private.txt",
        "course/helpers/reference.py",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("value = 7")
    (root / "installed/linked").symlink_to(root / "store/linked")
    (root / "installed/extra/late.py").chmod(0o666)
    (root / "home/mine/__init__.py").chmod(0o600)
    return root


@pytest.fixture(
    scope="module",
    params=["landlock", *(pytest.param(way, marks=needs_root) for way in ("chroot", "image"))],
)
def machines(request, elsewhere, tmp_path_factory):
    """Two workers. In an image they share a mirror, and this one may make no device."""
    lacking = {"landlock": [], "chroot": [LANDLOCK], "image": [LANDLOCK, "mknodat"]}[request.param]
    folders = [str(elsewhere / name) for name in ("installed", "home", "course/helpers")]
    hidden = (str(elsewhere / "course"),)
    with Machine(*lacking, hidden=hidden) as first, Machine(*lacking, hidden=hidden) as second:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", os.pathsep.join(folders))
            patch.setenv("LMS_TOKEN", "secret")
            if request.param == "image":
                mirror = tmp_path_factory.mktemp("mirror")
                patch.setenv("BAYES_COURSE_MIRROR", str(mirror))
                make = [sys.executable, "-m", "bayes_course.sandbox.mirror", mirror, *PRIVATE]
                libraries = os.environ | {"PYTHONPATH": os.pathsep.join(folders[:2])}
                first.submit(subprocess.check_call, make, env=libraries).result()
            first.run("")
            second.run("", processes=2)
            if request.param == "image":
                assert len(list(mirror.glob("root/users/*"))) == 2
        yield first, second
    if request.param == "image":
        shutil.rmtree(mirror)  # pytest would keep it


@pytest.fixture
def machine(machines):
    return machines[0]


@pytest.fixture
def neighbour(machines):
    """A second worker on the same kernel, whose students may start processes."""
    return machines[1]


@pytest.fixture(scope="module")
def unconfined():
    with Machine(hidden=None) as machine:
        yield machine


def test_the_way_is_chosen_by_what_the_kernel_has(machine):
    user = int(machine.run("os.geteuid()")["shown"])
    assert user in USERS if machine.lacking else user == os.geteuid()


def test_a_mirror_is_not_used_once_it_lacks_a_library_or_holds_a_secret(tmp_path):
    packages = tmp_path / "packages"
    for name in ("library", "answers", "helpers"):
        (packages / name).mkdir(parents=True)

    def mirror(*closed):
        return Mirror(
            tmp_path / "mirror", Libraries([packages], [], {packages / c for c in closed})
        )

    mirror("answers").make(hard_links=True)
    assert mirror("answers").is_current()
    assert not mirror("answers", "helpers").is_current()
    (packages / "newer").mkdir()
    assert not mirror("answers").is_current()


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "open(path, 'w')",
        "open(path + '.new', 'w')",
        "open('../' * 20 + path).read()",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.listdir(os.path.dirname(path))",
    ],
)
def test_a_file_outside_cannot_be_touched_though_it_is_open_to_all(machine, attempt):
    with tempfile.TemporaryDirectory() as folder:
        secret = Path(folder, "secret")
        secret.write_text("kept")
        secret.chmod(0o666)
        secret.parent.chmod(0o777)
        assert machine.refuses(f"path = {str(secret)!r}\n{attempt}")
        assert secret.read_text() == "kept"


def test_the_reference_cannot_be_read(machine):
    assert machine.refuses(f"open({solutions_lib.__file__!r})")


def test_libraries_on_pythonpath_are_read_only_and_all_else_there_is_closed(machine, elsewhere):
    imports = "import extra.late, linked, mine, numpy.matlib\nextra.late.value + mine.value"
    assert machine.run(imports)["shown"] == "14"
    assert machine.refuses(f"open('{elsewhere}/installed/extra/late.py', 'a')")
    assert machine.refuses(f"open('{elsewhere}/installed/extra/new.py', 'w')")
    for closed in (
        "installed/answers/__init__.py",
        "installed/bayes_course/template/lesson.ipynb",
        "home/answers.py",
        "home/letters/private.txt",
        "course/helpers/reference.py",
    ):
        assert machine.refuses(f"open('{elsewhere}/{closed}')"), closed


def test_the_child_holds_no_reference_and_no_secret(machine):
    look = """
import gc, types
gc.unfreeze()
homes = {f.__module__ or "" for f in gc.get_objects() if isinstance(f, types.FunctionType)}
[h for h in homes if h.startswith(("solutions_lib", "bayes_course.exercises"))], "LMS_TOKEN" in os.environ
"""
    assert machine.run(look)["shown"] == "([], False)"


def test_ordinary_work_is_possible(machine):
    work = """
import decimal, sqlite3, tempfile, scipy.signal, matplotlib.pyplot as plt
plt.plot([1, 2]), plt.title("$x^2$"), plt.savefig("plot.png")
print("unwanted", file=open(os.devnull, "w"))
tempfile.TemporaryFile().write(b"x")
open("data/a.txt", "a").write("b"), open("data/new.txt", "w")
open("data/a.txt").read()
"""
    ran = machine.run(work, {"data/a.txt": b"a"})
    assert (ran["error"], ran["shown"]) == ("", "'ab'")


def test_nothing_is_left_for_the_next_student(machine):
    leave = """
open("note", "w").write("x"), open(os.devnull, "w").write("x"), os.mkdir("shut", 0)
for _ in range(1200): os.mkdir("deep"), os.chdir("deep")
"""
    assert machine.run(leave)["error"] == ""
    assert machine.run("os.listdir(), open(os.devnull).read()")["shown"] == "([], '')"
    assert machine.refuses("open('../note', 'w')")


def test_concurrent_students_cannot_reach_one_another(machine, neighbour):
    other = neighbour.start(processes=2)
    try:
        pid = ask(other, "open('work', 'w').write('mine'); os.getpid()")["shown"]
        folder = psutil.Process(int(pid)).cwd()
        assert Path(folder, "work").read_text() == "mine"
        for attempt in (
            f"open('{folder}/work')",
            f"open('{folder}/gift', 'w')",
            f"open({ask(other, 'print(os.getcwd())')['printed'].strip()!r} + '/work')",
            f"open('/proc/{pid}/cwd/work')",
            f"open('/proc/{pid}/mem', 'rb')",
            f"os.kill({pid}, 9)",
        ):
            assert machine.refuses(attempt), attempt
        assert ask(other, "os.listdir()")["shown"] == "['work']"
    finally:
        other.stop()


def test_no_connection_can_be_made(machine, unconfined):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(f"\0bayes-test-{os.getpid()}")
        local.listen()
        address = server.getsockname()
        assert machine.refuses(f"socket.socket().connect({address})")
        assert machine.refuses(f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})")
        assert machine.refuses(f"socket.socket(socket.AF_UNIX).connect({local.getsockname()!r})")
        assert unconfined.run(f"socket.socket().connect({address})")["error"] == ""


def test_another_process_cannot_be_signalled_or_read(machine):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        assert machine.refuses(f"os.kill({other.pid}, 9)")
        assert machine.refuses(f"open('/proc/{other.pid}/environ')")
        assert machine.refuses(
            f"import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid})"
        )
        assert other.poll() is None
        other.communicate(b"\n")


def test_limits_cannot_be_raised_and_processes_cannot_be_started(machine):
    assert machine.run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")["error"]
    assert machine.refuses("os.fork()")
    assert machine.refuses("os.setuid(0)")
    assert machine.run("import subprocess; subprocess.run(['true'])")["error"]


def test_allowed_processes_are_counted_and_none_is_left(neighbour):
    start = "import subprocess\npids = [subprocess.Popen(['sleep', '60']).pid for _ in range({})]\n"
    pids = json.loads(neighbour.run(start.format(2) + "pids", processes=2)["shown"])
    with pytest.raises(Stopped, match="more than 2 processes"):
        neighbour.run(start.format(4) + "time.sleep(5)", processes=2)
    assert not any(map(psutil.pid_exists, pids))


def test_threads_may_reach_their_limit_and_not_pass_it(machine):
    threads = "import threading\nfor _ in range({}): threading.Thread(target=time.sleep, args=[9]).start()\n"
    assert machine.run(threads.format(64) + "time.sleep(0.2)")["error"] == ""
    with pytest.raises(Stopped, match="more than 4 threads"):
        machine.run(threads.format(5) + "time.sleep(5)", threads=4)


def test_only_what_is_written_counts_as_written(machine):
    write = "for n in range({}): open(str(n), 'wb').write(bytes(10**6))\n"
    handed_in = {"large": bytes(2 * 10**6)} | {f"small{n}": b"" for n in range(100)}
    assert machine.run(write.format(1) + "time.sleep(0.2)", handed_in, folder_mb=2)["error"] == ""
    with pytest.raises(Stopped, match="more than 2 MB of files"):
        machine.run(write.format(3) + "time.sleep(5)", folder_mb=2)
    nameless = "file = open('a', 'wb'); os.remove('a'); file.write(bytes(3 * 10**6))\n"
    with pytest.raises(Stopped, match="more than 2 MB of files"):
        machine.run(nameless + "time.sleep(5)", folder_mb=2)


def test_impossible_names_are_left_out_and_never_displace_the_instructors_files(machine):
    impossible = ["x" * 300, "data", "", "a\0b", "../outside", "/outside", "half\ud800"]
    sandbox = machine.start(dict.fromkeys([*impossible, "mine.py", "data/course.csv"], b""))
    try:
        shown = ask(sandbox, "sorted(os.listdir()), os.listdir('data')")["shown"]
    finally:
        sandbox.stop()
    assert shown == "(['data', 'mine.py'], ['course.csv'])"
    assert len(sandbox.flags) == len(impossible)


@needs_root
def test_a_full_temporary_folder_is_named_and_blamed_on_no_student(tmp_path):
    script = """
from bayes_course.errors import CourseError
from tests.grading.test_confinement import Machine
machine = Machine()
for code, files in (("", {"a": bytes(10**7)}), ("open('a', 'wb').write(bytes(10**7))", {})):
    try:
        machine.run(code, files)
    except CourseError as error:
        print(error)
print(machine.run("1 + 1")["shown"])
"""
    mount = [
        "unshare",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs -o size=4m tmpfs "$TMPDIR" && "$@"',
        "-",
    ]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    if subprocess.run([*mount, "true"], env=environment).returncode:
        pytest.skip("no small file system can be mounted here")
    printed = subprocess.check_output(
        [*mount, sys.executable, "-c", script], env=environment, text=True, cwd=ROOT
    )
    assert printed.count(f"The temporary folder {tmp_path} is full") == 2
    assert printed.endswith("\n2\n")


def test_memory_is_limited_confined_or_not(machine, unconfined):
    for each in (machine, unconfined):
        assert each.run("len(bytes(80 << 20))", memory_mb=100)["error"] == ""
        assert each.run("len(bytes(120 << 20))", memory_mb=100)["error"].startswith("MemoryError")


def test_memory_is_limited_where_there_is_no_fork(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with Machine(hidden=None) as machine, pytest.raises(Stopped, match="more than 50 MB of memory"):
        machine.run("kept = b'x' * (80 << 20)\ntime.sleep(5)", memory_mb=50)


def test_with_no_way_to_confine_both_reasons_are_given(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, platform\nplatform.release = lambda: '6.1.85+'\nos.geteuid = lambda: 1000"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Machine(LANDLOCK) as machine, pytest.raises(CourseError) as refusal:
        machine.start()
    assert "Landlock: this kernel does not offer it; chroot: only root" in str(refusal.value)


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_other_systems_are_told_the_documented_command(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(CourseError) as refusal:
        warm_up(Policy(Limits(), ()))
    assert GRADE_IN_CONTAINER in str(refusal.value)


def test_without_confinement_grading_stops_and_says_why(room, tmp_path):
    room.hand_in("ada")
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}

    def grade(*options):
        command = [*COMMAND, "grade", *options]
        return subprocess.run(
            command, cwd=room.root, env=environment, capture_output=True, text=True
        )

    stopped = grade()
    assert stopped.returncode == 1
    assert "cannot be confined here: Unable to find libseccomp" in stopped.stderr
    assert room.export()["ada"]["status"] == "not_graded"
    assert grade("--unconfined").returncode == 0
    assert room.export()["ada"]["status"] == "awaiting_manual"


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests are running as an ordinary user")
def test_an_ordinary_user_is_confined_too(released):
    with tempfile.TemporaryDirectory() as home:
        room = Classroom(shutil.copytree(released.root, Path(home, "course")))
        room.hand_in("ada", marginal=f"open({str(room.root / '.course_seed')!r})\nmarginal = 1")
        for path in (Path(home), *Path(home).rglob("*")):
            os.chown(path, 65534, 65534)
        # The one right kept is to read a Python that is installed under root's home.
        user = "--reuid=65534 --regid=65534 --clear-groups --inh-caps=+dac_read_search"
        command = ["setpriv", *user.split(), "--ambient-caps=+dac_read_search", *COMMAND, "grade"]
        subprocess.run(command, cwd=room.root, env=os.environ | {"HOME": home}, check=True)
        assert room.cell_scores()["ada", MARGINALS, "test_sum_out"] == 1
        graded = room.path("autograded/ada", MARGINALS).read_text()
        assert "PermissionError" in graded
