"""Each slider in the kernel: one move, against a full redraw of the same figure."""

from itertools import cycle

from ipywidgets import FloatSlider, IntSlider, SelectionSlider
from matplotlib.backends.backend_agg import FigureCanvasAgg
from timing import interleaved, summary

from course_utils import explore
from course_utils.explore.engine.controls import positions


def sliders(explorer):
    kinds = (FloatSlider, IntSlider, SelectionSlider)
    return {name: c for name, c in explorer.controls.items() if isinstance(c, kinds)}


def compare(explorer, control):
    start, stops = control.value, positions(control)
    values = cycle(stops[:: max(1, len(stops) // 8)])
    canvas = FigureCanvasAgg(explorer.figure)

    def move():
        control.value = next(values)

    def redraw():  # at the layers' 72 dpi, with no layout, encoding or sending: the least it costs
        explorer.update(**explorer.values)
        canvas.draw()

    times = interleaved(move, redraw, seconds=0, least=9)
    control.value = start
    return times


def main():
    ratios = {}
    for name in explore.__all__:
        explorer = getattr(explore, name)()
        for label, control in sliders(explorer).items():
            ours, full = compare(explorer, control)
            ratios[f"{name} {label}"] = full / ours
            print(f"{name:>18} {label:<12}{1000 * ours:6.1f} ms {full / ours:6.1f}×", flush=True)
    print(summary(ratios))


if __name__ == "__main__":
    main()
