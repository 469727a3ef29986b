"""An explorer without Python: its frames are drawn ahead of time, and a script swaps them."""

import gzip
import json
from base64 import b64encode
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from ...explore.engine.controls import Counter, positions, reading
from ...explore.engine.explorer import Explorer
from ...explore.engine.layers import compact

ASSETS = Path(__file__).parent / "assets"
MIME = "application/vnd.course-utils.frames+json"
MOST_FRAMES = 1500
MOST_BYTES = 1_500_000


def _packed(frames: list[tuple[str, str]]) -> str:
    text = json.dumps([(compact(svg), caption) for svg, caption in frames])
    return b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _thinned(values: list[Any], count: int, current: Any) -> list[Any]:
    """`count` evenly spaced values, with both ends and the current one among them."""
    if count >= len(values):
        return values
    kept = [round(i * (len(values) - 1) / (count - 1)) for i in range(count)]
    here = values.index(current)
    if here not in kept:
        kept[min(range(1, count - 1), key=lambda i: abs(kept[i] - here))] = here
    return [values[i] for i in kept]


def choose_stops(explorer: Explorer) -> dict[str, list[Any]]:
    """The values that each control will offer. One that stays fixed has only its present value."""
    full = {name: positions(control) for name, control in explorer.controls.items()}
    current = explorer.values
    for name, value in current.items():
        if isinstance(value, int | float) and value not in full[name]:  # between two steps
            full[name][min(range(len(full[name])), key=lambda i: abs(full[name][i] - value))] = (
                value
            )

    # A few frames along the first controls show how many will fit.
    trial = [
        explorer.frame_at(**{name: value})
        for name in list(full)[:2]
        for value in _thinned(full[name], 8, current[name])
    ]
    budget = min(MOST_FRAMES, MOST_BYTES * len(trial) // len(_packed(trial)))

    # The first two controls are always live, and later ones join while there is room.
    least: dict[str, int] = {}
    for place, (name, values) in enumerate(full.items()):
        wanted = min(len(values), 21 if place < 2 else 5)
        least[name] = wanted if place < 2 or prod(least.values()) * wanted <= budget else 1
    counts = {name: len(full[name]) if least[name] > 1 else 1 for name in full}
    while prod(counts.values()) > budget and (spare := [n for n in counts if counts[n] > 3]):
        # Whole numbers, such as degrees, are the last to lose steps.
        counts[
            max(
                spare,
                key=lambda n: counts[n] / least[n] / (2 if isinstance(current[n], int) else 1),
            )
        ] -= 1
    return {
        name: _thinned(full[name], count, current[name]) if count > 1 else [current[name]]
        for name, count in counts.items()
    }


def record(explorer: Explorer) -> dict[str, Any]:
    """All that a page needs: the background, the controls, and a frame for each combination."""
    stops = choose_stops(explorer)
    frames = [explorer.frame_at(**dict(zip(stops, values))) for values in product(*stops.values())]
    controls = [
        {
            "name": name,
            "label": "sample" if isinstance(control, Counter) else control.description,
            "readings": [reading(value) for value in stops[name]],
            "start": stops[name].index(control.value),
            "is_choice": isinstance(control.value, str),
        }
        for name, control in explorer.controls.items()
    ]
    return {
        "name": explorer.layers.name,
        "description": explorer.description,
        "background": compact(explorer.layers.background),
        "foreground": compact(explorer.layers.foreground()),
        "caption": explorer.caption,
        "controls": controls,
        "frames": _packed(frames),
    }


def record_in_this_kernel() -> None:
    """From now on, showing an explorer gives its recording instead of its widget."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(Explorer, lambda e: {MIME: record(e)})


def frames_script(recordings: list[dict[str, Any]]) -> str:
    """The script that brings these explorers to life."""
    calls = [f'play("{each["name"]}", "{each["frames"]}");' for each in recordings]
    return "\n".join([(ASSETS / "player.js").read_text(encoding="utf-8"), *calls])


def templates() -> Environment:
    """The page templates. They escape every value unless told otherwise."""
    return Environment(loader=FileSystemLoader(ASSETS), autoescape=True)


def save_explorer(explorer: Explorer, path: str | Path) -> None:
    """Write one explorer as a single HTML file."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise ValueError("Give a name that ends in .html. For a picture, use .figure.savefig.")
    recording = record(explorer)
    page = (
        templates()
        .get_template("alone.html")
        .render(e=recording, script=frames_script([recording]))
    )
    Path(path).write_text(page, encoding="utf-8")
