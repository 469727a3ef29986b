"""The whole course on one screen."""

from numpy.typing import ArrayLike

from ...numerics.progress import progress
from ...plots import style
from ...regression.cross_validation import lasso_cv, ridge_cv
from ...regression.evidence import ridge_evidence
from ...regression.lasso_evidence import lasso_evidence
from ..engine.controls import positions, switch
from ..engine.explorer import Explorer
from ..parts import ErrorPanel, LamAxis, WeightPanel, draw_sample, line, pointer
from ..penalties import DEGREES, degree_slider, penalty_slider, sweeps
from ..samples import Sample, sample


def _choices(data: Sample, method: str, degree: int) -> list[float]:
    """The λ of 5-fold cross-validation, and the λ of the evidence."""
    Phi = data.designs(degree)[0]
    if method == "ridge":
        return [ridge_cv(Phi, data.t, folds=5).best_lam, ridge_evidence(Phi, data.t).best_lam]
    return [lasso_cv(Phi, data.t, folds=5).best_lam, lasso_evidence(Phi, data.t).best_lam]


def overview(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """Degree, λ and ridge or lasso: the fit, its weights, its errors, and two choices of λ."""
    data = sample(x, t)
    methods = ("ridge", "lasso")
    lam = penalty_slider(data, *methods, value=0)
    fits = {method: sweeps(data, method, lam) for method in methods}
    chosen = {
        (method, degree): _choices(data, method, degree)
        for degree in progress(iter(DEGREES[1:]), "Choosing λ")
        for method in methods
    }

    figure, (left, middle, right) = style.panels(3, [1.25, 1, 1.15])
    draw_sample(left, data)
    curve = line(left, style.FIT, "fit")
    weights = WeightPanel(middle, data)
    errors, axis = ErrorPanel(right, data), LamAxis(right, positions(lam))
    marks = [
        pointer(right, "CV", "v", style.GREEN, 0.10),
        pointer(right, "evidence", "D", style.PURPLE, 0.035),
    ]
    style.legend(left)
    style.legend(right)

    def update(lam: float, degree: int, method: str) -> str:
        sweep, i = fits[method][degree], axis.show(lam)
        curve.set_data(data.grid, sweep.curve(i))
        weights.show(sweep.path.weights[i])
        errors.show(axis.x, sweep.train, sweep.test)
        choices = chosen.get((method, degree), [float("nan")] * 2)
        for mark, choice in zip(marks, choices):
            mark.set_xdata([axis.place(choice)])
        if degree == 0:
            return f"{sweep.errors(i)} A constant has no weights to penalise."
        return (
            f"{sweep.errors(i)} Cross-validation (CV) would choose λ = {choices[0]:.2g}, "
            f"the evidence λ = {choices[1]:.2g}."
        )

    moving = [curve, *weights.moving, *errors.moving, axis.cursor, *marks]
    return Explorer(
        figure, update, moving, lam=lam, degree=degree_slider(), method=switch("penalty", methods)
    )
