"""From a file or a DataFrame to named columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from .cells import as_cell, key, text
from .columns import Column, as_cells
from .dataset import MOST_BYTES, check_bytes, check_entries
from .grids import Grid, Rows
from .layout import find_header, names_held, table_under
from .text_files import text_grid
from .workbooks import SIGNATURES, Workbook


@dataclass
class Sheet:
    """A table's `columns`, with `notes` on how it was read.

    From a file, `header` is the number of the row of names (0 for none) among the `top` rows.
    From a workbook, this is the sheet called `name`.
    """

    columns: list[Column]
    notes: list[str] = field(default_factory=list)
    header: int = 0
    top: Rows = field(default_factory=dict)
    name: str = ""

    @property
    def rows(self) -> pd.Index:
        """The rows' numbers as a spreadsheet shows them, or a DataFrame's own index."""
        return self.columns[0].cells.index

    def named(self, name: Any) -> list[Column]:
        """The columns with just this name or, failing that, with it in any case and spacing."""
        exact = [column for column in self.columns if column.name == name]
        return exact or [column for column in self.columns if key(column.name) == key(name)]

    def column(self, name: Any) -> Column:
        """The one column with this name."""
        found = self.named(name)
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but one.")
        if not found:
            raise self.complaint(f"There is no column {name!r}.")
        return found[0]

    def complaint(self, problem: str) -> ValueError:
        """An error that goes on to say which columns there are."""
        names = [repr(column.name) for column in self.columns]
        listed = ", ".join(names[:60]) + (", ..." if len(names) > 60 else "")
        advice = " If the names are in another row, pass its number as header=..." * bool(self.top)
        where = f", read from row {self.header}," if self.header else ""
        lack = " No row of names was found." if self.top and not self.header else ""
        return ValueError(f"{problem}{lack} The columns{where} are {listed}.{advice}")


def read_sheet(
    source: Any,
    wanted: Sequence[str] = (),
    *,
    header: int | None = None,
    sheet: str | int | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Read a path, an open file or a DataFrame. The `wanted` names help to find the table."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if isinstance(source, pd.DataFrame):
        return Sheet(_settle_marks(_columns_of(source), decimal))
    if hasattr(source, "encoding"):  # Python has decoded it, and `read_bytes` makes it UTF-8
        encoding = "utf-8"
    raw = read_bytes(source)
    if raw.startswith(SIGNATURES):
        name, grid = _choose_sheet(Workbook(raw), sheet, wanted)
    else:
        name, grid = "", text_grid(raw, sep, decimal, encoding)
    if not grid.top:
        raise ValueError(f"The {f'sheet {name!r}' if name else 'file'} is empty.")

    header = find_header(grid.top, wanted) if header is None else int(header)
    names, frame, notes = table_under(grid, header)
    columns = [
        Column(name or f"unnamed {j + 1}", frame[j])
        for j, name in enumerate(names)
        if name or frame[j].notna().any()
    ]
    _settle_marks(columns, decimal, grid.decimal)
    return Sheet(columns, grid.notes + notes, header, grid.top, name)


def read_bytes(source: Any) -> bytes:
    """What is in a file, given by its name or already open."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(
                f"There is no file {str(source)!r}. Put it in {Path.cwd()}, or give its full path."
            )
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    if not hasattr(source, "read"):
        kind = type(source).__name__
        raise TypeError(f"Pass a file's name, an open file or a DataFrame, not a {kind}.")
    content = source.read(MOST_BYTES + 1)
    check_bytes(len(content))
    return content.encode() if isinstance(content, str) else content


def _columns_of(frame: pd.DataFrame) -> list[Column]:
    if frame.empty:
        raise ValueError("The DataFrame is empty.")
    check_entries(frame.size)
    names = (" ".join(map(str, n)) if isinstance(n, tuple) else n for n in frame.columns)
    return [
        Column(text(as_cell(name)), as_cells(cells), declared=cells.dtype == "category")
        for name, (_, cells) in zip(names, frame.items())
    ]


def _choose_sheet(
    book: Workbook, sheet: str | int | None, wanted: Sequence[str]
) -> tuple[str, Grid]:
    """The sheet that was asked for, or else the only one with the wanted names, or with data."""
    names = book.names if sheet is None else [book.find(sheet)]
    grids = {name: book.grid(name) for name in names}
    with_data = [name for name in names if grids[name].top]
    if sheet is None and not with_data:
        raise ValueError("The workbook is empty.")
    tops = {name: grids[name].top for name in with_data}
    fitting = [
        n for n, top in tops.items() if names_held(top.get(find_header(top, wanted), []), wanted)
    ]
    first, *others = fitting or with_data or names
    if others:
        raise ValueError(f"The sheets with data are {with_data}. Choose one with sheet='...'.")
    if len(with_data) > 1:
        grids[first].notes.append(f"Read the sheet {first!r}. For another, pass sheet='...'.")
    return first, grids[first]


def _settle_marks(
    columns: list[Column], given: str | None, seen: str | None = None
) -> list[Column]:
    """A column that does not prove its own decimal mark follows the rest of the table."""
    marks = set().union(*(column.marks for column in columns), seen or "")
    usual = marks.pop() if len(marks) == 1 else None
    for column in columns:
        column.decimal = given or next(iter(column.marks), usual)
    return columns
