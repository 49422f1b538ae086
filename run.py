"""Sets up a virtual environment in .venv, once, and runs the course in it.

python3 run.py learn           any bayes-course command
python3 run.py test            the tests; further arguments go to pytest
python3 run.py test-lessons    every lesson in a kernel, blank and solved
python3 run.py test-pymc       the lessons against PyMC and ArviZ, which it installs
python3 run.py test-windows    the Windows tests; on Linux, under Wine
"""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
SOON_USED = "import scipy.stats, pandas, jupyterlab.labapp, matplotlib.pyplot, ipykernel.kernelapp"


def succeeds(*command: object) -> bool:
    return subprocess.call(list(map(str, command)), cwd=ROOT) == 0


def install_with_uv(extras: str) -> bool:
    """uv takes a fraction of pip's time. It is fetched by pip, and uses pip's index."""
    pip, folder = [sys.executable, "-m", "pip"], ENVIRONMENT / "uv"
    fetch = [*pip, "install", "--no-compile", "--upgrade", "--target", folder, "uv>=0.8,<1"]
    if subprocess.run(fetch, capture_output=True).returncode:
        return False
    settings = subprocess.run([*pip, "config", "list"], capture_output=True).stdout
    if index := re.search(r"\.index-url='(.+)'", os.fsdecode(settings)):
        os.environ.setdefault("UV_DEFAULT_INDEX", index[1])
    uv = folder / "bin" / "uv"
    return succeeds(uv, "pip", "install", "-q", "--python", PYTHON, "pip", "-e", f".{extras}")


def install_with_pip(extras: str) -> bool:
    """Where uv does not run, or lacks a proxy or a certificate that pip has been told of."""
    print("Installing with pip, which takes a minute or two.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"]
    return succeeds(PYTHON, "-m", "ensurepip", "--default-pip") and succeeds(*pip)


def install(extras: str, bytecode: bool = True) -> None:
    stamp, compiled = ENVIRONMENT / f"installed{extras}", ENVIRONMENT / "compiled"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print("Setting up .venv. This happens only once.", flush=True)
        if not PYTHON.exists():  # Windows cannot replace one that is running
            venv.create(ENVIRONMENT, symlinks=os.name != "nt")
        compiled.unlink(missing_ok=True)
        if not (install_with_uv(extras) or install_with_pip(extras)):
            sys.exit("The installation failed. The reason is above.")
        # On Windows, Python 3.11 misreads a path here that is not ASCII, and then cannot start.
        for link in ENVIRONMENT.glob("Lib/site-packages/*bayes_course.pth"):
            link.write_bytes(b"../../..")
        stamp.write_bytes(wanted)
        if not bytecode:  # so another core compiles only what is about to be used
            subprocess.Popen([PYTHON, "-P", "-c", SOON_USED], stderr=subprocess.DEVNULL)
    # Confined code cannot save bytecode, and would compile a library afresh for each student.
    if bytecode and not compiled.exists():
        print("Compiling the libraries, which makes grading faster.", flush=True)
        compiling = [PYTHON, "-m", "compileall", "-qq", "-j0", "-x", r"[\\/]tests[\\/]", "."]
        subprocess.run(compiling, cwd=ENVIRONMENT, capture_output=True)
        compiled.touch()


def main(arguments: list[str]) -> int:
    command, rest = "".join(arguments[:1]), arguments[1:]
    if command == "test":
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", *PARALLEL, *rest], cwd=ROOT)
    if command == "test-lessons":
        return main(["test", "tests/course", "-m", "lessons", *rest])
    if command == "test-pymc":
        install("[dev,pymc]")
        return subprocess.call([PYTHON, "-m", "pytest", "tests/pymc", *PARALLEL, *rest], cwd=ROOT)
    if command == "test-windows" and os.name == "nt":
        install("[test]", bytecode=False)
        return subprocess.call([PYTHON, "-m", "pytest", "tests/windows", *rest], cwd=ROOT)
    if command == "test-windows":
        return subprocess.call([ROOT / "tools" / "test_under_wine.sh", *rest])
    install("", bytecode=command in ("demo", "grade"))
    return subprocess.call([PYTHON, "-P", "-m", "bayes_course", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The course needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
