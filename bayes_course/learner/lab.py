"""Starting JupyterLab on the start page."""

import contextlib
import json
import os
import socket
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# As `-m jupyterlab`, less the second or two that jsonschema spends on a grammar that is not used.
_LAB = (
    "import sys; sys.modules['rfc3987_syntax'] = None; from jupyterlab.labapp import main; main()"
)


def lab_command(page: Path) -> list[str]:
    command = [sys.executable, "-P", "-c", _LAB, f"--ServerApp.root_dir={page.parent.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{page.name}"]
    # In a container the only user is often root, and Jupyter would refuse to start.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    return command


def lab_environment() -> dict[str, str]:
    """A learner's own startup file wins."""
    return {"PYTHONSTARTUP": str(Path(__file__).with_name("kernel_startup.py")), **os.environ}


def _servers(page: Path) -> Iterator[dict[str, Any]]:
    """The running ones that can open the page."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        if Path(server.get("root_dir", "")) in page.resolve().parents:
            # A server that was killed leaves its record, and its process id may be in use again.
            try:
                socket.create_connection((server["hostname"], server["port"]), timeout=2).close()
            except OSError:
                continue
            yield server


def running_lab(page: Path) -> str | None:
    """The page's address, if a JupyterLab is serving its folder already."""
    for server in _servers(page):
        if Path(server["root_dir"]) == page.parent.resolve():
            return f"{server['url']}lab/tree/{page.name}?token={server['token']}"
    return None


def may_be_open(page: Path) -> bool:
    """Whether a browser is connected to a JupyterLab that has the page."""
    return page.exists() and any(map(_has_a_browser, _servers(page)))


def _has_a_browser(server: dict[str, Any]) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    status = f"{server['url']}api/status?token={server['token']}"
    with (
        contextlib.suppress(OSError, ValueError, KeyError),
        direct.open(status, timeout=5) as reply,
    ):
        return bool(json.load(reply)["connections"])
    return True  # a server with a password does not say
