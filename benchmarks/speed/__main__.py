"""Grade synthetic classes beside plain nbgrader, check that the scores agree, and print ratios.

Linux only, and about an hour in all.
"""

import argparse
import compileall
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from tests.worked import ROOT

from . import breakdown, fresh_clone, interactive, no_fork, tidy, untidy, waiting
from .bench import Bench

PARTS = {
    "nbgrader": tidy.against_nbgrader,
    "breakdown": breakdown.main,
    "cores": tidy.cores,
    "scale": tidy.scale,
    "untidy": untidy.main,
    "waiting": waiting.main,
    "interactive": interactive.main,
    "no-fork": no_fork.main,
    "fresh-clone": fresh_clone.main,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--students", type=int, default=200, help="the smaller class of `scale`")
    parser.add_argument("--large", type=int, default=2000, help="and its larger one")
    parser.add_argument("--size", type=int, default=300, help="the class of `cores` and `untidy`")
    parser.add_argument("--otter", help="the otter command, in an environment with SciPy")
    options = parser.parse_args()
    # Without bytecode the baseline would run twice as slowly, which would flatter us.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for package in ("bayes_course", "coursekit", "solutions_lib"):
        compileall.compile_dir(ROOT / package, quiet=2)
    subprocess.run([sys.executable, "-m", "compileall", "-qq", sysconfig.get_path("purelib")])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options)
        for part in options.parts or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
