"""Two usual ways to move a matplotlib figure with sliders. These run in the notebook's kernel."""

import pickle
from io import BytesIO

import ipywidgets as widgets
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

KINDS = (widgets.FloatSlider, widgets.IntSlider, widgets.SelectionSlider)


def sliders(explorer):
    return {name: c for name, c in explorer.controls.items() if isinstance(c, KINDS)}


def twins(explorer):
    """Plain ipywidgets with the same stops."""

    def twin(control):
        kind = next(kind for kind in KINDS if isinstance(control, kind))
        names = ["options"] if hasattr(control, "options") else ["min", "max", "step"]
        return kind(**{name: getattr(control, name) for name in [*names, "value"]})

    return {name: twin(control) for name, control in sliders(explorer).items()}


def under_interact(explorer):
    """A new figure for each event, laid out and sent as a PNG by the inline backend.

    So that no figure is written twice, the new one is unpickled from a copy made in the warm-up.
    """
    copies = {}

    def draw(**values):
        explorer.update(**explorer.values | values)
        key = tuple(values.values())
        if key not in copies:
            copies[key] = pickle.dumps(explorer.figure)
        figure = pickle.loads(copies[key])
        figure.set(dpi=100, layout_engine="constrained")
        display(figure)

    return widgets.interactive(draw, **twins(explorer))


def blitted(explorer):
    """The background's pixels are kept, and only the moving artists are drawn over them."""
    canvas, controls, picture = FigureCanvasAgg(explorer.figure), twins(explorer), widgets.Image()
    explorer.figure.set_dpi(100)
    with explorer.layers.still():
        canvas.draw()
    background = canvas.copy_from_bbox(explorer.figure.bbox)

    def draw(_=None):
        explorer.update(**explorer.values | {name: c.value for name, c in controls.items()})
        canvas.restore_region(background)
        for artist in explorer.layers.moving:
            explorer.figure.draw_artist(artist)
        png = BytesIO()
        pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        pixels.save(png, "png", compress_level=1)
        picture.value = png.getvalue()

    for control in controls.values():
        control.observe(draw, "value")
    draw()
    return widgets.VBox([*controls.values(), picture]).add_class("blitted")
