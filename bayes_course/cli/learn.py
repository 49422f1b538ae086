import contextlib
import subprocess
import sys
import webbrowser
from pathlib import Path

import click

from .common import ANY_PATH, SELF_STUDY, say


@click.command()
@click.argument("folder", metavar="[DIR]", default=SELF_STUDY, type=ANY_PATH)
@click.option("--restore", metavar="LESSON", help="Start one lesson afresh. The old copy is kept.")
@click.option(
    "--update",
    metavar="LESSON",
    multiple=True,
    help="Carry your work into a lesson's new edition, or say all. The old copy is kept.",
)
@click.option("--no-open", is_flag=True, help="Make the copy, but do not start JupyterLab.")
def learn(folder: Path, restore: str | None, update: tuple[str, ...], no_open: bool) -> None:
    """Study on your own, in JupyterLab.

    Makes a working copy in DIR (my-bayes-course by default). Run it again to carry on: it adds
    any lessons that you lack, renews those that you have not begun, and never overwrites your work.
    """
    from ..learner.lab import lab_command, lab_environment, may_be_open, running_lab
    from ..learner.start_page import NAME, write_start_page
    from ..learner.working_copy import prepare

    say(f"Getting {folder} ready...")
    say(*prepare(folder, restore, update))
    page = folder / NAME
    # JupyterLab asks whether to overwrite a file that changes under it, or that two tabs save.
    if is_open := may_be_open(page):
        say("To bring the start page's table up to date, run its cell in JupyterLab.")
    else:
        write_start_page(folder)
    if no_open:
        say(f"Start at {page}")
    elif address := running_lab(page):
        say(f"JupyterLab is running already, at {address}")
        say("If a lesson that was replaced is open there, choose File > Reload Notebook from Disk.")
        if not is_open:
            webbrowser.open(address)
    else:
        say("Opening JupyterLab. Press Ctrl+C here to stop it.")
        with contextlib.suppress(KeyboardInterrupt):
            sys.exit(subprocess.call(lab_command(page), env=lab_environment()))
