"""Draw the README's animation of the first explorer: ``python docs/make_animation.py``."""

from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageOps

from course_utils import explore
from course_utils.explore.engine.controls import positions

explorer = explore.overview()
lams = [lam for lam in positions(explorer.controls["lam"])[1::2] if lam < 2]
# Each step is a degree, a λ, a penalty, and how many milliseconds to show it.
story = [(degree, 0.0, "ridge", 220) for degree in range(1, 14)] + [(14, 0.0, "ridge", 1100)]
story += [(14, lam, "ridge", 110) for lam in lams if lam < 0.2] + [(14, 0.2, "ridge", 1400)]
story += [(14, lam, "lasso", 160) for lam in lams if lam > 0.01] + [(14, 2.0, "lasso", 2000)]

figure = explorer.figure
figure.set_size_inches(9.4, 3.7)
for ax in figure.axes:  # make room for a line of text
    left, bottom, width, height = ax.get_position().bounds
    ax.set_position((left, bottom * 3.3 / 3.7, width, height * 3.3 / 3.7))
title = figure.text(0.06, 0.93, "", size=14)
figure.set_dpi(100)
canvas = FigureCanvasAgg(figure)

frames = []
for degree, lam, method, _ in story:
    explorer.update(**explorer.values | {"lam": lam, "degree": degree, "method": method})
    title.set_text(f"Degree {degree}, " + (f"{method} with λ = {lam:g}" if lam else "no penalty"))
    canvas.draw()
    picture = Image.frombuffer("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
    frames.append(ImageOps.expand(picture.convert("RGB"), 6, "white"))

palette = frames[-1].quantize(64, Image.Quantize.MAXCOVERAGE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
durations = [step[-1] for step in story]
first.save(
    Path(__file__).with_name("overview.gif"),
    save_all=True,
    append_images=rest,
    duration=durations,
    loop=0,
)
