"""A problem's figure as plain data, which holds no code that could give its answer away."""

import io
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#777777"
# Marks differ in more than colour, since exams are printed in black and white.
_LOOKS = [(BLUE, "-", "o"), (ORANGE, "--", "^"), ("black", ":", "x"), (GREEN, "-.", "s")]
# A line with more points than this is a trace, on which dashes could not be seen.
_SMOOTH = 80


@dataclass(frozen=True)
class Line:
    """Without `x`, the points are at 1, 2, 3 and so on."""

    y: ArrayLike
    x: ArrayLike | None = None
    label: str = ""


@dataclass(frozen=True)
class Points:
    y: ArrayLike
    x: ArrayLike
    label: str = ""


@dataclass(frozen=True)
class Bars:
    """`x` has their middles or their names. Without it, they are at 0, 1, 2 and so on."""

    y: ArrayLike
    x: ArrayLike | None = None
    label: str = ""


@dataclass(frozen=True)
class Rule:
    """A straight line across the panel: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None
    label: str = ""


Mark = Line | Points | Bars | Rule


@dataclass(frozen=True)
class Panel:
    marks: Sequence[Mark]
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""


def size(panels: Sequence[Panel]) -> tuple[float, float]:
    """Width and height, in inches."""
    return (6.6 if len(panels) > 1 else 5.2), (3.3 if len(panels) == 4 else 2.3)


def png(panels: Sequence[Panel], dpi: int = 110) -> bytes:
    """Side by side, or four in a square. Panels with the same label on an axis share its scale."""
    from matplotlib.figure import Figure  # without pyplot, the learner's figures are left alone

    rows = 2 if len(panels) == 4 else 1
    figure = Figure(figsize=size(panels), dpi=dpi, layout="constrained")
    same_x = len({panel.xlabel for panel in panels}) == 1
    same_y = len({panel.ylabel for panel in panels}) == 1
    grid = figure.subplots(rows, len(panels) // rows, sharex=same_x, sharey=same_y, squeeze=False)
    for axes, panel in zip(grid.flat, panels, strict=True):
        _draw_panel(axes, panel)
        if same_x and same_y:
            axes.label_outer()
    file = io.BytesIO()
    figure.savefig(file, format="png", metadata={"Software": None})
    return file.getvalue()


def _draw_panel(axes: Any, panel: Panel) -> None:
    looks = {kind: itertools.cycle(_LOOKS) for kind in (Line, Points, Bars, Rule)}
    for mark in panel.marks:
        _draw_mark(axes, mark, *next(looks[type(mark)]))
    axes.set_title(panel.title, loc="left", fontsize=10)
    axes.set_xlabel(panel.xlabel, fontsize=9)
    axes.set_ylabel(panel.ylabel, fontsize=9)
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    if any(mark.label for mark in panel.marks):
        axes.legend(fontsize=8, frameon=True, framealpha=0.8, edgecolor="none")


def _draw_mark(axes: Any, mark: Any, colour: str, dashes: str, marker: str) -> None:
    if isinstance(mark, Rule):
        look = {"color": RED, "linestyle": dashes, "linewidth": 1.8, "label": mark.label}
        axes.axhline(mark.y, **look) if mark.x is None else axes.axvline(mark.x, **look)
    elif isinstance(mark, Points):
        axes.plot(mark.x, mark.y, marker, color=colour, markersize=3.5, label=mark.label)
    elif isinstance(mark, Line):
        x = range(1, np.size(mark.y) + 1) if mark.x is None else mark.x
        is_trace = np.size(mark.y) > _SMOOTH
        look = {"linestyle": "-" if is_trace else dashes, "linewidth": 0.8 if is_trace else 1.5}
        axes.plot(x, mark.y, color=colour, label=mark.label, **look)
    else:
        x = range(len(mark.y)) if mark.x is None else mark.x
        gap = 1 if len(x) < 2 or isinstance(x[0], str) else x[1] - x[0]
        axes.bar(x, mark.y, 0.9 * gap, color=colour, alpha=0.55, label=mark.label)
