"""Starting JupyterLab on the start page."""

import os
import sys
from pathlib import Path


def lab_command(page: Path) -> list[str]:
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={page.parent.resolve()}"]
    command += [f"--LabApp.default_url=/lab/tree/{page.name}"]
    # In a container the only user is often root, and Jupyter would refuse to start.
    return command + ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
