"""What runs beside a lesson: its checks, hints, plots and data.

A copy of this folder comes with each assignment, so there is nothing to install.
"""

from .notebook import check, hint, question, ready, solution
from .practising import practice
from .startup import on_import

__all__ = ["check", "hint", "practice", "question", "ready", "solution"]

on_import()
