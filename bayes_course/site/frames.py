"""What stands in for `plots.slider` in the site's kernel: it draws the settings beforehand."""

import base64
import inspect
import io
import itertools
import math
from collections.abc import Callable
from typing import Any

from PIL import Image

KIND = "application/vnd.bayes-course.frames+json"
MOST_FRAMES = 49

# The stops that the running cell's metadata asks for, by parameter.
chosen: dict[str, list[Any]] = {}


def slider(draw: Callable[..., Any], **ranges: Any) -> None:
    """Displays one frame for each combination of stops, with the last slider changing fastest."""
    from IPython.display import display

    if unknown := [n for n in chosen if n not in ranges or not isinstance(chosen[n], list)]:
        raise ValueError(f"site_stops takes a list for any of {list(ranges)}. Check {unknown}")
    start = {name: inspect.signature(draw).parameters[name].default for name in ranges}
    stops = {name: chosen.get(name) or _stops(ranges[name]) for name in ranges}
    for name, values in stops.items():
        if start[name] not in values:
            stops[name] = sorted([*values, start[name]])
    if not chosen:
        stops = _thinned(stops, start)
    settings = (dict(zip(stops, each, strict=True)) for each in itertools.product(*stops.values()))
    sliders = [
        {"name": name, "stops": list(map(str, values)), "start": values.index(start[name])}
        for name, values in stops.items()
    ]
    display({KIND: {"sliders": sliders, "frames": [_frame(draw, s) for s in settings]}}, raw=True)


def _stops(given: Any) -> list[Any]:
    if isinstance(given, list):
        return given
    low, high, step = given
    count = math.floor(round((high - low) / step, 6)) + 1
    return [round(low + index * step, 10) for index in range(count)]


def _thinned(stops: dict[str, list[Any]], start: dict[str, Any]) -> dict[str, list[Any]]:
    """The longest slider loses stops until the frames are few enough. Its ends and start stay."""
    counts = {name: len(values) for name, values in stops.items()}
    while math.prod(counts.values()) > MOST_FRAMES:
        counts[max(counts, key=counts.__getitem__)] -= 1
    return {name: _spread(stops[name], counts[name], start[name]) for name in stops}


def _spread(values: list[Any], count: int, start: Any) -> list[Any]:
    places = [round(index * (len(values) - 1) / max(count - 1, 1)) for index in range(count)]
    first = values.index(start)
    if first not in places:
        places.remove(min(places[1:-1] or places, key=lambda place: abs(place - first)))
    return [values[place] for place in sorted({*places, first})]


def _frame(draw: Callable[..., Any], setting: dict[str, Any]) -> dict[str, Any]:
    from IPython.utils.capture import capture_output
    from matplotlib.pyplot import show

    with capture_output() as drawn:
        draw(**setting)
        show()
    pngs = (output.data["image/png"] for output in drawn.outputs if "image/png" in output.data)
    return {"printed": drawn.stdout, "pictures": list(map(_small, pngs))}


def _small(png: str | bytes) -> dict[str, Any]:
    """A plot has few colours, and as a WebP of only those it takes a quarter of the bytes."""
    picture = Image.open(io.BytesIO(png if isinstance(png, bytes) else base64.b64decode(png)))
    webp = io.BytesIO()
    few_colours = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    few_colours.save(webp, "webp", lossless=True, method=1, quality=25)
    # It was drawn at twice its size, for sharp screens.
    size = {"width": picture.width // 2, "height": picture.height // 2}
    return {"webp": base64.b64encode(webp.getvalue()).decode(), **size}
