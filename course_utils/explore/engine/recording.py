"""An explorer without Python: its frames are drawn ahead of time, and the script swaps them."""

import gzip
import json
from base64 import b64encode
from itertools import product
from math import prod
from pathlib import Path
from secrets import token_hex
from typing import Any

from jinja2 import Environment, FileSystemLoader

from .controls import reading
from .handles import Points
from .layers import ID
from .view import SCRIPT, STYLE

MOST_FRAMES = 1500
MOST_BYTES = 1_500_000


def _packed(content: Any) -> str:
    return b64encode(gzip.compress(json.dumps(content).encode(), 6, mtime=0)).decode()


def _thinned(stops: list[Any], count: int, current: Any) -> list[Any]:
    """`count` evenly spaced stops, with both ends and the current one among them."""
    if count >= len(stops):
        return stops
    kept = [round(i * (len(stops) - 1) / (count - 1)) for i in range(count)]
    here = stops.index(current)
    if here not in kept:
        kept[min(range(1, count - 1), key=lambda i: abs(kept[i] - here))] = here
    return [stops[i] for i in kept]


def choose_stops(explorer: Any) -> list[list[Any]]:
    """The settings that each dial will offer. One that stays fixed has only its present one."""
    state, dials = explorer.state, explorer.dials
    full = [dial.stops() for dial in dials]
    full = [stops if now in stops else sorted([*stops, now]) for stops, now in zip(full, state)]

    # A few frames along the first dials show how many will fit.
    trials = [
        [*state[:k], stop, *state[k + 1 :]]
        for k, stops in enumerate(full[:2])
        for stop in _thinned(stops, 8, state[k])
    ]
    size = len(_packed(list(explorer.frames_at(trials))))
    budget = min(MOST_FRAMES, MOST_BYTES * max(len(trials), 1) // size)

    # The first two controls are always live, and later ones join while there is room.
    least = [1] * len(dials)
    for place, name in enumerate(dict.fromkeys(dial.name for dial in dials)):
        own = [k for k, dial in enumerate(dials) if dial.name == name]
        wanted = {k: min(len(full[k]), 21 if place < 2 and len(own) == 1 else 5) for k in own}
        if place < 2 or prod(least) * prod(wanted.values()) <= budget:
            least = [wanted.get(k, count) for k, count in enumerate(least)]
    counts = [len(stops) if count > 1 else 1 for stops, count in zip(full, least)]

    def surplus(k: int) -> float:
        """Whole numbers, such as degrees, are the last to lose steps."""
        return counts[k] / least[k] / (2 if isinstance(state[k], int) else 1)

    while prod(counts) > budget and (spare := [k for k, count in enumerate(counts) if count > 3]):
        counts[max(spare, key=surplus)] -= 1
    return [_thinned(f, n, now) if n > 1 else [now] for f, n, now in zip(full, counts, state)]


def record(explorer: Any) -> dict[str, Any]:
    """All that a page needs: a still picture, a note of what is fixed, and the packed frames."""
    stops = choose_stops(explorer)
    frames = list(explorer.frames_at(map(list, product(*stops))))
    for frame in frames:
        if "error" in frame:
            raise ValueError(f"The explorer cannot be saved. {frame['error']}")
    setup = explorer.for_script(stops)
    for own, words in zip(stops, setup["dials"]):
        words["typed"] = None
        if len(own) == 1:
            words["kind"] = "fixed"

    live = {dial.name for dial, own in zip(explorer.dials, stops) if len(own) > 1}
    fixed = [
        "the points"
        if isinstance(control, Points)
        else f"{getattr(control, 'description', '') or name} = {reading(control.value)}"
        for name, control in explorer.controls.items()
        if name not in live
    ]
    name = "e" + token_hex(4)
    still = setup["wide"][0]["svg"] + "".join(part["svg"] for part in explorer.frame["parts"])
    return {
        "name": name,
        "description": explorer.description,
        "box": " ".join(map(str, setup["boxes"][-1])),
        "still": still.replace(ID, name),
        "caption": explorer.caption,
        "fixed": fixed,
        "packed": _packed({"setup": setup, "state": explorer.state, "frames": frames}),
    }


def _template(name: str) -> Any:
    return Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True
    ).get_template(name)


def figure_html(recording: dict[str, Any]) -> str:
    """A recording's place in a page. It reads as a still figure until the script has run."""
    return _template("figure.html").render(e=recording)


def script_for(recordings: list[dict[str, Any]]) -> str:
    """The module that brings these recordings to life."""
    calls = [f'play("{each["name"]}", "{each["packed"]}");' for each in recordings]
    return "\n".join([SCRIPT, *calls])


def save_page(explorer: Any, path: Path, title: str | None) -> None:
    """Write one explorer as a single HTML file."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError("Give a name that ends in .html. For a picture, use .figure.savefig.")
    words = path.stem.replace("_", " ").replace("-", " ")
    recording = record(explorer)
    page = _template("page.html").render(
        title=title or words[:1].upper() + words[1:],
        style=STYLE,
        figure=figure_html(recording),
        script=script_for([recording]),
    )
    path.write_text(page, encoding="utf-8")
