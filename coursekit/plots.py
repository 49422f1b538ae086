"""One look for every plot, and the few kinds of plot that many lessons share."""

import inspect
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike

from .display import say
from .figures import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY
from .still import hiding, still_picture

plt.rcParams.update(
    {
        "figure.figsize": (6.4, 3.4),
        "figure.dpi": 100,
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY]),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 11,
        "axes.titlelocation": "left",
        "image.cmap": "cividis",
        "legend.frameon": False,
        "lines.linewidth": 2,
    }
)


def axes(xlabel: str, ylabel: str, title: str = "", ax: Axes | None = None) -> Axes:
    """Labelled axes to draw on: `ax`, or those of a new figure."""
    ax = ax or plt.subplots()[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, title=title)
    return ax


def bars(
    labels: Sequence[Any],
    heights: ArrayLike | dict[str, ArrayLike],
    xlabel: str,
    ylabel: str = "probability",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A bar for each label. A dict of heights draws its series side by side, with a legend."""
    ax = axes(xlabel, ylabel, title, ax)
    series = heights if isinstance(heights, dict) else {"": heights}
    width = 0.8 / len(series)
    for index, (name, values) in enumerate(series.items()):
        places = np.arange(len(labels)) - 0.4 + (index + 0.5) * width
        drawn = ax.bar(places, values, width, label=name)
        if len(labels) * len(series) <= 12:
            ax.bar_label(drawn, fmt="%.3g", padding=2, fontsize=9)
    ax.set_xticks(range(len(labels)), [str(label) for label in labels])
    ax.margins(y=0.12)
    if len(series) > 1:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def table(
    values: ArrayLike,
    rows: Sequence[Any],
    columns: Sequence[Any],
    xlabel: str,
    ylabel: str,
    title: str = "",
    ax: Axes | None = None,
    fmt: str = ".2f",
) -> Axes:
    """A two-way table as shaded cells, each with its number."""
    ax = axes(xlabel, ylabel, title, ax)
    cells = np.asarray(values)
    ax.imshow(cells, cmap="Blues", vmin=0, aspect="auto")
    for (row, column), value in np.ndenumerate(cells):
        colour = "white" if value > 0.6 * cells.max() else "black"
        ax.text(column, row, format(value, fmt), ha="center", va="center", color=colour)
    ax.set_xticks(range(len(columns)), [str(label) for label in columns])
    ax.set_yticks(range(len(rows)), [str(label) for label in rows])
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def slider(draw: Callable[..., Any], **ranges: tuple[float, float, float] | list[Any]) -> None:
    """Redraw `draw` as sliders move: `(low, high, step)` or a list of stops for each parameter.

    They start at the defaults of `draw`. Without ipywidgets, that picture is all there is.
    """

    def redraw(**settings: Any) -> None:
        draw(**settings)
        plt.show()

    try:
        import ipywidgets as widgets
        from IPython.display import display
    except ModuleNotFoundError:
        redraw()
        say("This is a still picture. Install ipywidgets for sliders, or change the defaults.")
        return

    controls = {}
    for name, stops in ranges.items():
        start = inspect.signature(draw).parameters[name].default
        look: dict[str, Any] = {"description": name, "style": {"description_width": "8em"}}
        look |= {"value": start, "continuous_update": False, "layout": {"width": "32em"}}
        if isinstance(stops, list):
            controls[name] = widgets.SelectionSlider(options=stops, **look)
        else:
            low, high, step = stops
            whole = all(isinstance(stop, int) for stop in stops)
            kind = widgets.IntSlider if whole else widgets.FloatSlider
            decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
            look["readout_format"] = f".{decimals}f"
            controls[name] = kind(min=low, max=high, step=step, **look)
    name = f"still-{uuid.uuid4().hex}"
    still = still_picture(redraw, name)
    picture = widgets.interactive_output(redraw, controls)
    style = widgets.HTML(hiding(name), layout={"display": "none"})
    display(widgets.VBox([*controls.values(), picture, style]))
    display(still, raw=True)
