"""Running a module as `python -m` would, in a fork of a process that has loaded the libraries.

That process has none of our code, so each command still starts from nothing that is ours.
"""

import json
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache


class Server:
    """`options` go to Popen, so it can be another user's."""

    def __init__(self, python=sys.executable, script=__file__, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(
            [python, "-P", script], cwd="/", text=True, **pipes, **options
        )
        self.user = options.get("user", -1)

    def run(self, folder, environment, module, *arguments):
        """Its exit status, and all that it printed."""
        with tempfile.NamedTemporaryFile() as output:
            os.chown(output.name, self.user, -1)
            request = [str(folder), environment, output.name, module, *map(str, arguments)]
            print(json.dumps(request), file=self.process.stdin, flush=True)
            return int(self.process.stdout.readline()), output.read().decode()


_server = cache(Server)


def run_module(folder, module, *arguments):
    return _server().run(folder, dict(os.environ), module, *arguments)


def _become(folder, environment, output, module, *arguments):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(1, 2)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)
    sys.exit()


if __name__ == "__main__":
    sys.modules["rfc3987_syntax"] = None  # an optional grammar that takes a second to load
    import gc

    import nbgrader.apps  # noqa: F401

    gc.freeze()
    for line in sys.stdin:
        if os.fork() == 0:
            _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
