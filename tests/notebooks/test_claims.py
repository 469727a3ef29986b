"""What the lessons say and no cell prints, tried on other seeds and with other bases."""

import re

import numpy as np
import pytest
from known import bundled

import course_utils as cu
from course_utils import explore

X, SAMPLES = cu.running_example()[0], [cu.running_example(seed=k)[1] for k in range(1000, 1100)]
GRID = np.linspace(0, 20, 201)
TRUTH = cu.true_function(GRID)


def powers(x, degree):
    return cu.PolynomialBasis(X, degree)(x)


def chebyshev(x, degree):
    return np.polynomial.chebyshev.chebvander(x / 10 - 1, degree)[:, 1:]


def lowest_test_error(path, Phi):
    return 4 + np.mean((path.predict(Phi).T - TRUTH) ** 2, axis=1).min()


def numbers(name, **values):
    explorer = getattr(explore, name)()
    for control, value in values.items():
        explorer.controls[control].value = value
    return [float(n) for n in re.findall(r"\d+\.?\d*", explorer.caption)]


def test_2_a_narrow_bump_per_point_loses_to_a_grid_at_any_penalty():
    ms, g = bundled("mcycle")
    narrow, grid = cu.GaussianBasis(ms, centres=ms, width=0.39)(ms), cu.GaussianBasis(ms, 10)(ms)
    for seed in range(3):
        errors = [cu.ridge_cv(Phi, g, seed=seed).mse.min() for Phi in (narrow, grid)]
        assert errors[0] > 1.3 * errors[1]


@pytest.mark.parametrize(("basis", "rescued"), [(powers, True), (chebyshev, False)])
def test_6_and_13_a_large_model_is_rescued_only_in_a_basis_that_suits_the_truth(basis, rescued):
    Phi, Phi_grid = basis(X, 14), basis(GRID, 14)
    ridge = [cu.ridge_path(Phi, t, np.geomspace(1e-4, 100, 30)) for t in SAMPLES[:30]]
    descent = [cu.gradient_descent(Phi, t, 600) for t in SAMPLES[:30]]
    for paths in (ridge, descent):
        assert (np.mean([lowest_test_error(path, Phi_grid) for path in paths]) < 5.5) == rescued


def test_7_most_samples_keep_more_than_the_two_true_powers_somewhere():
    paths = [cu.lasso_path(powers(X, 14), t, [1, 2, 5, 10, 20]) for t in SAMPLES]
    assert np.mean([path.weights[:, 2:].any() for path in paths]) > 0.5


def test_9_what_is_said_of_its_own_samples():
    rng = np.random.default_rng(0)
    rng.normal(size=(50, 2000))
    assert rng.normal(size=50).var() < 1
    Phi, t = powers(X, 14), cu.running_example()[1]
    fit = cu.ridge(Phi, t, cu.ridge_cv(Phi, t, folds=5).best_lam)
    assert round(4 + fit.mse(powers(GRID, 14), TRUTH), 1) == 4.4


def test_10_the_judges_usually_differ_and_the_evidence_usually_finds_the_degree():
    Phi, lams, spreads, degrees = powers(X, 14), np.geomspace(1e-5, 100, 100), [], []
    for t in SAMPLES:
        errors = np.mean((cu.ridge_path(Phi, t, lams).predict(powers(GRID, 14)).T - TRUTH) ** 2, 1)
        choices = [cu.ridge_cv(Phi, t, folds=5).best_lam, cu.ridge_evidence(Phi, t).best_lam]
        spreads.append(np.ptp(np.log2([*choices, lams[errors.argmin()]])))
        evidences = [cu.ridge_evidence(Phi[:, :d], t).best_log_evidence for d in range(1, 8)]
        degrees.append(np.argmax(evidences) + 1)
    assert np.median(spreads) > 1.5 and np.mean(np.equal(degrees, 2)) > 0.5


def test_11_the_misses_are_smallest_where_the_prediction_is_low():
    Phi, t = bundled("diabetes")
    fit = cu.project(Phi, t)
    low, *others = (r.std() for r in np.array_split(fit.residuals[fit.fitted.argsort()], 3))
    assert 0.6 * min(others) < low < min(others)


@pytest.mark.parametrize("sample", range(3))
def test_12_what_breaks_each_interval(sample):
    def shares(noise, claim):
        return numbers("hundred_intervals", noise=noise, claim=claim, n=100, sample=sample)[-3:]

    assert abs(shares("skewed", "slope")[0] - 95) < 1.5
    assert abs(shares("unequal", "slope")[0] - 85) < 2
    assert abs(shares("unequal", "new point")[0] - 50) < 7
    _, too_low, too_high = shares("skewed", "new point")
    assert too_low > 20 * too_high


@pytest.mark.parametrize("seed", range(3))
def test_12_the_lassos_list_varies_round_a_firm_half(seed):
    data = cu.load("diabetes")
    Z = cu.standardized(data.X)
    kept = cu.bootstrap(lambda Z, t: cu.lasso(Z, t, 500).weights != 0, Z, data.t, 100, seed)
    assert 14 < len(np.unique(kept, axis=0)) < 28
    firm = np.array(data.feature_names)[kept.mean(axis=0) > 0.95]
    assert list(firm) == ["sex", "bmi", "bp", "hdl", "ltg"]


def test_13_longley_needs_about_80_000_steps():
    Phi, t = bundled("longley")
    Z = cu.standardized(Phi)
    path = cu.gradient_descent(Z, t, 82_000).weights
    gaps = np.linalg.norm(path - np.linalg.lstsq(Z, t)[0], axis=1)
    assert gaps[78_000] > gaps[0] / 1000 > gaps[-1]


def test_14_the_process_and_ten_bumps_tie_on_the_crash():
    ms, g = bundled("mcycle")
    cv = cu.cross_validate(
        lambda x, t, length: cu.gaussian_process(x, t, length, 0.2), ms, g, [5.6]
    )
    bumps = cu.ridge_cv(cu.GaussianBasis(ms, 10)(ms), g, [0])
    assert all(abs(each.mse[0] - 520) < 5 and abs(each.se[0] - 75) < 3 for each in (cv, bumps))
