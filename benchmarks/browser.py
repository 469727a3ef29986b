"""Each slider in JupyterLab and Chromium, from key press to paint, against `interact`.

The rival shows the same figure as `interact` is normally used: a new figure for each event, laid
out and sent as a PNG by the inline backend. So that no figure is written twice, its new figure is
unpickled from a copy made during the warm-up.
"""

import pickle
import statistics
import sys
import tempfile
from pathlib import Path

import nbformat
from kernel import sliders
from timing import summary

from course_utils import explore

HERE = Path(__file__).resolve().parent
MOVES = 8

PRESS = """async ([handle, picture, key]) => {
    const start = performance.now();
    const changed = new Promise((done) => {
        const watcher = new MutationObserver((changes) => {
            const added = changes.flatMap((change) => [...change.addedNodes]);
            const drawing = added.map((node) => node.matches?.("img") ? node
                : node.querySelector?.("img, svg")).find(Boolean);
            if (drawing) { watcher.disconnect(); done(drawing); }
        });
        watcher.observe(picture, { childList: true, subtree: true });
    });
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await (await changed).decode?.();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def under_interact(explorer):
    """Runs in the kernel: the explorer's sliders and figure, the usual way."""
    import ipywidgets
    from IPython.display import display

    copies = {}

    def draw(**values):
        explorer.update(**explorer.values | values)
        key = tuple(values.values())
        if key not in copies:
            copies[key] = pickle.dumps(explorer.figure)
        figure = pickle.loads(copies[key])
        figure.set(dpi=100, layout_engine="constrained")
        display(figure)

    def twin(control):
        names = (
            ["options", "value"] if hasattr(control, "options") else ["value", "min", "max", "step"]
        )
        return type(control)(**{name: getattr(control, name) for name in names})

    return ipywidgets.interactive(draw, **{n: twin(c) for n, c in sliders(explorer).items()})


def measure(page, place):
    """The median milliseconds of our slider and of its twin, which take turns."""
    pictures = [
        page.locator(kind).element_handle() for kind in (".course-explorer", ".widget-interact")
    ]
    handles = [picture.query_selector_all(".noUi-handle")[place] for picture in pictures]
    at_left = len({handles[0].get_attribute(f"aria-value{end}") for end in ("now", "min")}) == 1
    keys = ["ArrowRight", "ArrowLeft"] if at_left else ["ArrowLeft", "ArrowRight"]
    times = [[], []]
    for move in range(MOVES + 2):
        for handle, picture, record in zip(handles, pictures, times):
            record.append(page.evaluate(PRESS, [handle, picture, keys[move % 2]]))
            page.wait_for_timeout(120)
    return [statistics.median(record[2:]) for record in times]


def main(names=()):
    sys.path.insert(0, str(HERE.parent / "tests"))
    import lab

    ratios = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.jupyter_lab(folder) as server,
        lab.chromium() as browser,
    ):
        for name in names or explore.__all__:
            cells = [
                f"%matplotlib inline\nimport sys; sys.path.insert(0, {str(HERE)!r})\n"
                f"from browser import explore, under_interact\ne = explore.{name}(); e",
                "under_interact(e)",
            ]
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, Path(folder, f"{name}.ipynb"))
            page = server.open(browser, f"{name}.ipynb", height=1500)
            lab.run_all(page)
            page.locator(".widget-interact img").wait_for()
            for place, label in enumerate(sliders(getattr(explore, name)())):
                ours, theirs = measure(page, place)
                ratios[f"{name} {label}"] = theirs / ours
                print(
                    f"{name:>18} {label:<12}{ours:4.0f} ms, rival {theirs:3.0f}",
                    f"{theirs / ours:5.1f}×",
                    flush=True,
                )
            lab.close(page)
    print(summary(ratios))
    print("λ alone,", summary({k: v for k, v in ratios.items() if k.endswith(" lam")} or ratios))


if __name__ == "__main__":
    main(sys.argv[1:])
