import inspect
import re
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from known import bundled
from numpy.testing import assert_allclose

import course_utils as cu
from course_utils import explore
from course_utils.explore.engine.controls import positions

TAKE_POINTS = [
    n for n in explore.__all__ if "x" in inspect.signature(getattr(explore, n)).parameters
]


def ends(control):
    stops = positions(control)
    return [stops[0], stops[-1]]


def visit_every_corner(explorer):
    limits = [(ax.get_xlim(), ax.get_ylim()) for ax in explorer.figure.axes]
    for corner in product(*map(ends, explorer.controls.values())):
        for control, value in zip(explorer.controls.values(), corner):
            control.value = value
            assert control.value == pytest.approx(value)
        assert explorer.picture.value.count("<svg") == 1
        assert not re.search(r"\b(nan|inf)\b", explorer.caption + explorer.layers.foreground())
    assert limits == [(ax.get_xlim(), ax.get_ylim()) for ax in explorer.figure.axes]


def still_parts(explorer):
    """The background as it would be drawn now."""
    moving = explorer.layers.moving
    shown = [artist.get_visible() for artist in moving]
    for artist in moving:
        artist.set_visible(False)
    svg = explorer.layers._draw([explorer.figure], "x")
    for artist, visible in zip(moving, shown):
        artist.set_visible(visible)
    return re.sub(r'id="\w+"|#\w+', "", svg)


@pytest.mark.parametrize("name", explore.__all__)
def test_every_position_of_every_control(name):
    explorer = getattr(explore, name)()
    background = still_parts(explorer)
    for control in explorer.controls.values():
        start, pictures = control.value, set()
        for value in positions(control):
            control.value = value
            pictures.add(explorer.picture.value)
        assert len(pictures) > 1
        control.value = start
    visit_every_corner(explorer)
    assert still_parts(explorer) == background  # or something moves that is not in `moving`


@pytest.mark.parametrize("name", TAKE_POINTS)
@pytest.mark.parametrize("data", ["mcycle", "large units", "few points"])
def test_the_users_own_points(name, data):
    x, t = cu.running_example(8) if data == "few points" else bundled("mcycle")
    if data == "large units":
        x, t = 1e6 + 1e3 * x[::3], 1e9 + 1e6 * t[::3]
    visit_every_corner(getattr(explore, name)(x, t))


def test_the_curve_is_the_fit():
    explorer, (x, t) = explore.ridge(), cu.running_example()
    explorer.controls["lam"].value, explorer.controls["degree"].value = 0.01, 5
    grid, curve = next(
        line for line in explorer.figure.axes[0].lines if line.get_label() == "fit"
    ).get_data()
    Phi, rows = (np.vander(v / 10 - 1, 6, increasing=True) for v in (x, grid))
    assert_allclose(
        curve, rows @ np.linalg.solve(Phi.T @ Phi + np.diag([0, *[0.01] * 5]), Phi.T @ t)
    )


def test_lam_reaches_exactly_zero_and_shows_itself():
    options = dict(explore.ridge().controls["lam"].options)
    assert (options["0"], options["0.001"], options["1000"]) == (0, 0.001, 1000)
    assert min(positions(explore.evidence().controls["lam"])) > 0


def test_changing_the_callers_arrays_changes_nothing():
    x, t = cu.running_example()
    explorer = explore.polynomial_degree(x, t)
    before = explorer.frame_at(degree=5)[1]
    t[:] = 0
    assert explorer.frame_at(degree=5)[1] == before


def test_a_failure_is_shown_in_place_and_raised():
    figure, (ax,) = explore.panels()

    def update(degree):
        if degree == 9:
            raise ValueError("<too high>")

    explorer = explore.Explorer(
        figure, update, ax.plot([0, 1]), degree=explore.slider("d", 0, 9, 1)
    )
    with pytest.raises(ValueError, match="too high"):
        explorer.controls["degree"].value = 9
    assert "&lt;too high&gt;" in explorer.picture.value
    explorer.controls["degree"].value = 2
    assert "<svg" in explorer.picture.value


def test_two_explorers_can_share_a_page():
    ids = []
    for explorer in (explore.ridge_disc(), explore.ridge_disc()):
        for svg in (explorer.layers.background, explorer.layers.foreground()):
            own = re.findall(r' id="([^"]+)"', svg)
            assert set(re.findall(r'(?:url\(|href=")#([^")]+)', svg)) <= set(own)
            assert ElementTree.fromstring(svg.replace("xlink:", "")).find(".//style") is None
            ids += own
    assert len(ids) == len(set(ids))
