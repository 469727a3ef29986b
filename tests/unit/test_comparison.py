import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from known import noisy
from numpy.testing import assert_allclose, assert_array_equal

import course_utils as cu
from course_utils import explore, plots


def table(n, m, names=None):
    return cu.Dataset(*noisy(n, m), names or tuple(f"x{j}" for j in range(m)))


def test_the_published_split_gives_the_published_errors():
    models = cu.compare(cu.load("prostate")).models
    found = [
        models["least squares"].test_error,
        models["least squares"].se,
        models["mean only"].test_error,
    ]
    assert_allclose(found, [0.521, 0.179, 1.057], atol=5e-4)


def test_the_test_rows_have_no_say():
    data = table(60, 5)
    first = cu.compare(data)
    X, t = data.X.copy(), data.t.copy()
    X[first.test] *= 50
    t[first.test] = 0
    second = cu.compare(replace(data, X=X, t=t))
    assert (second.chosen, len(second.models)) == (first.chosen, 7)
    for name, model in first.models.items():
        assert_array_equal(second.models[name].fit.weights, model.fit.weights)


def test_units_do_not_matter():
    data = table(60, 4)
    before, after = (cu.compare(replace(data, X=data.X * k)) for k in (1, [1e-6, 1, 1e3, 1e7]))
    for name, model in before.models.items():
        assert_allclose(after.models[name].losses, model.losses, rtol=1e-4)


def test_gasoline():
    study = cu.compare(cu.load("gasoline"))
    assert "Best subset is left out" in repr(study)
    assert study.models[study.chosen].test_error < study.models["mean only"].test_error / 10


def test_a_large_table_in_little_memory():
    data = table(100_000, 50)
    tracemalloc.start()
    study = cu.compare(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * data.X.nbytes
    assert_allclose(study.models[study.chosen].test_error, 1, rtol=0.03)


def test_too_few_rows():
    with pytest.raises(ValueError, match="at least 8 rows"):
        cu.compare(table(5, 2))


def test_names_stay_text_in_figures():
    data = replace(table(40, 3, ("$a^{$", "_hidden", "<b>")), target_name=r"$\oops$")
    study = cu.compare(data)
    picture = plots.chosen_paths(study)
    assert {text.get_text() for text in picture.figure.axes[0].texts} == {
        r"\$a^{\$",
        "_hidden",
        "<b>",
    }
    for shown in (
        picture,
        plots.residuals(study),
        explore.lars_steps(data),
        explore.lasso_evidence(data),
    ):
        assert "image/png" in shown._repr_mimebundle_()[0]
    assert "&lt;b&gt;" in explore.analysis(study).picture.value


@pytest.mark.parametrize(
    "kind", ["constant column", "exact fit", "pure noise", "one feature", "tiny"]
)
def test_awkward_tables(kind):
    data = table(8 if kind == "tiny" else 40, 1 if kind == "one feature" else 4)
    if kind == "constant column":
        data.X[:, 0] = 0.1
    if kind == "exact fit":
        data.t[:] = data.X @ [1, 2, 0, 3]
    if kind == "pure noise":
        data.t[:] = np.random.default_rng(3).normal(size=40)
    study = cu.compare(data)
    assert all(np.isfinite(model.test_error) for model in study.models.values())
    assert len(plots.chosen_paths(study).figure.axes) == 2
    assert "Features in use" in explore.analysis(study).caption
