"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, (12), 5%, $3."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from ..numerics.inputs import Array
from .cells import Cell

PLAIN = {".": re.compile(r"[0-9eE+\-.]*"), ",": re.compile(r"[0-9eE+\-,]*")}
CURRENCY = re.compile(r"\s*[$€£¥₹]\s*")


@cache
def _number(decimal: str) -> re.Pattern[str]:
    """Digits, perhaps in groups of three, then perhaps a fraction and an exponent."""
    point, group = re.escape(decimal), r"[,\s'’]" if decimal == "." else r"[.\s'’]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    return re.compile(rf"([+-]?)(?={point}?\d)({whole})?(?:{point}(\d*))?([eE][+-]?\d+)?")


def parse(cell: Cell, decimal: str) -> float:
    """The cell's value if `decimal` is the decimal mark, or NaN if it is then no number."""
    if isinstance(cell, float):
        return cell
    body = CURRENCY.sub("", cell).replace("−", "-").removeprefix("'")
    if body.startswith("(") and body.endswith(")"):  # an accountant's minus sign
        body = "-" + body[1:-1]
    match = _number(decimal).fullmatch(body.removesuffix("%").strip())
    if match is None:
        return np.nan
    sign, whole, fraction, exponent = match.groups("")
    value = float(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}0{exponent}")
    return value / 100 if body.endswith("%") else value


def parse_column(cells: Sequence[Cell], decimal: str) -> Array:
    """`parse` for each cell. A column of plain numbers is converted all at once."""
    with suppress(TypeError, ValueError):
        joined = "\n".join(cells)  # type: ignore[arg-type]
        if PLAIN[decimal].fullmatch(joined.replace("\n", "")):
            plain = joined.replace(",", ".").split("\n")
            return np.array([cell or "nan" for cell in plain], dtype=float).reshape(len(cells))
    values = {cell: parse(cell, decimal) for cell in set(cells)}
    return np.array([values[cell] for cell in cells])


def decimal_marks(cells: Sequence[Cell]) -> set[str]:
    """The decimal mark that the first telling cell proves, if any. "1,234" proves nothing."""
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            marks = {mark for mark in ".," if not np.isnan(parse(cell, mark))}
            if len(marks) == 1:
                return marks
    return set()
