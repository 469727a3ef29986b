"""Sliders, switches and buttons. Each is an ordinary ipywidget with a `value`."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Int

from ...numerics.inputs import as_number


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "5.5em"},
        "layout": {"flex": "1 1 290px", "width": "auto", "max_width": "520px"},
    }


class StepSlider(widgets.SelectionSlider):
    """A slider over a list of numbers. Given any other number, it moves to the nearest."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "value" and self.options and value is not None:
            numbers = [number for _, number in self.options]
            if value not in numbers:
                value = min(numbers, key=lambda number: abs(number - value))
        super().__setattr__(name, value)


def steps(label: str, numbers: Sequence[float], value: float) -> StepSlider:
    """A slider that stops at the given numbers, and shows the number itself."""
    options = [("∞" if number == np.inf else f"{number:g}", number) for number in numbers]
    control = StepSlider(options=options, **_look(label))
    control.value = value
    return control


def log_steps(low: float, high: float) -> list[float]:
    """Round numbers, evenly spaced in the logarithm, over the decades from `low` to `high`."""
    first = int(np.floor(np.log10(as_number(low, "low", positive=True))))
    last = max(int(np.ceil(np.log10(as_number(high, "high", positive=True)))), first + 1)
    digits = (1, 1.5, 2, 3, 5, 7) if last - first <= 14 else (1, 3)
    numbers = [float(f"{d}e{power}") for power in range(first, last) for d in digits]
    return [*numbers, float(f"1e{last}")]


def lam_slider(
    low: float = 1e-8, high: float = 1e3, value: float = 0.1, *, zero: bool = True
) -> StepSlider:
    """A logarithmic slider for λ, whose left end is exactly 0 unless `zero` is False."""
    return steps("λ", [0.0] * zero + log_steps(low, high), value)


def slider(label: str, low: float, high: float, value: float, step: float | None = None) -> Any:
    """A slider of whole numbers if all the arguments are whole, or else of floats."""
    if all(isinstance(number, int) for number in (low, high, value, step or 1)):
        return widgets.IntSlider(value, min=low, max=high, step=step or 1, **_look(label))
    if step is None:  # about a hundred round steps
        power = 10 ** np.floor(np.log10((high - low) / 70))
        step = max(d * power for d in (1, 2, 5) if d * power <= (high - low) / 69)
        low, high, value = (round(number / step) * step for number in (low, high, value))
    decimals = len(f"{step:.12f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def switch(label: str, options: Sequence[str]) -> widgets.ToggleButtons:
    """A row of buttons, one of which is pressed."""
    look = _look(label)
    look["style"]["button_width"] = "auto"
    look["layout"] = {"flex": "0 1 auto", "width": "auto"}
    return widgets.ToggleButtons(options=options, **look)


class Counter(widgets.Button):
    """A button whose `value` is the number of clicks so far, which makes a handy seed."""

    value = Int(0)

    def __init__(self, label: str) -> None:
        super().__init__(description=label)
        self.on_click(lambda _: self.set_trait("value", self.value + 1))


def positions(control: Any) -> list[Any]:
    """Every value that a control can take, in order. For a `Counter`, the first few."""
    if isinstance(control, Counter):
        return list(range(4))
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [False, True]
    if hasattr(control, "options"):
        return [o[1] if isinstance(o, tuple) else o for o in control.options]
    if isinstance(control, widgets.IntSlider):
        return list(range(control.min, control.max + 1, control.step))
    if isinstance(control, widgets.FloatLogSlider):
        exponents = np.arange(control.min, control.max + control.step / 2, control.step)
        return (control.base**exponents).tolist()
    count = round((control.max - control.min) / control.step) + 1
    return [float(f"{v:.12g}") for v in np.linspace(control.min, control.max, count)]


def reading(value: Any) -> str:
    """A control's value, as text."""
    return f"{value:.3g}".replace("inf", "∞") if isinstance(value, float) else str(value)
