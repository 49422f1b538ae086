"""Starting servers on loopback, and waiting for things."""

import contextlib
import os
import socket
import subprocess
import time

import psutil
import pytest


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextlib.contextmanager
def jupyter_lab(command, folder, home):
    """Runs a command that starts JupyterLab. Yields a function from a path to its address."""
    port = free_port()
    (home / "jupyter").mkdir(parents=True)
    (home / "jupyter" / "jupyter_server_config.py").write_text(
        f"c.ServerApp.port, c.ServerApp.ip = {port}, '127.0.0.1'\n"
        "c.IdentityProvider.token = 'test'\n"
        "c.ServerApp.allow_root = True\n"
        "c.ServerApp.open_browser = c.LabApp.open_browser = False\n"
        "c.LabApp.news_url = None\n"
        "c.LabApp.extension_manager = 'readonly'\n"
        "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n"
    )
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(home / "jupyter")}
    with open(home / "log", "w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: is_listening(port) or server.poll() is not None, seconds=180)
        assert server.poll() is None, (home / "log").read_text()
        yield lambda path: f"http://127.0.0.1:{port}/{path}?token=test"
    finally:
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def repeat_until(shown, action):
    """JupyterLab drops a click that comes while it is still starting or laying itself out."""
    from playwright.sync_api import Error as PlaywrightError  # which the Windows tests lack

    for _ in range(6):
        action()
        with contextlib.suppress(PlaywrightError):
            return shown.wait_for(timeout=20_000)
    pytest.fail(f"never shown: {shown}")
