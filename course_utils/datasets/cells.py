"""From a file to a grid of cells, and from the grid to named columns."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer
import clevercsv
import pandas as pd

MOST_BYTES = 200_000_000  # of text, or of a workbook once it is unzipped
HEADER_WITHIN = 50  # rows from the top
SUMMARY_ROW = re.compile(r"(grand )?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)

Cell = str | float  # a workbook's numbers are kept as numbers
Row = tuple[int, list[Cell]]  # its number as a spreadsheet shows it, and its cells


def key(name: Cell) -> str:
    """A name as people mean it, whatever its letter case and spacing."""
    return re.sub(r"[\s_]+", " ", text(name)).strip().casefold()


def text(cell: Cell) -> str:
    """A cell as text on one line."""
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(cell.split())


@dataclass
class Grid:
    """The rows that are not empty. `separator` is None for a workbook."""

    rows: list[Row]
    separator: str | None
    notes: list[str]


def read_grid(source: Any, sep: str | None, encoding: str | None, sheet: str | None) -> Grid:
    """Read a path, or an open binary file."""
    if isinstance(source, str | Path):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(
                f"There is no file {str(source)!r}. Put it in {Path.cwd()}, or give its full path."
            )
        _check_size(path.stat().st_size)
        raw = path.read_bytes()
    else:
        raw = source.read(MOST_BYTES + 1)
        _check_size(len(raw))
    if not raw.strip():
        raise ValueError("The file is empty.")
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old or locked Excel file. Save it as plain .xlsx or as CSV.")
    return _workbook(raw, sheet) if raw.startswith(b"PK\x03\x04") else _text(raw, sep, encoding)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The table is over the limit of {MOST_BYTES // 10**6} MB. Save fewer rows or columns."
        )


def _workbook(raw: bytes, sheet: str | None) -> Grid:
    try:
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()))
        book = pd.ExcelFile(io.BytesIO(raw), engine="openpyxl")
    except (zipfile.BadZipFile, KeyError, OSError):
        raise ValueError("This is not a readable .xlsx file. Save it as .xlsx or as CSV.") from None
    with book:
        names = [
            name
            for name in book.sheet_names
            if not pd.read_excel(book, name, header=None, nrows=HEADER_WITHIN).empty
        ]
        chosen = [name for name in names if sheet is None or key(str(name)) == key(sheet)]
        if len(chosen) != 1:
            raise ValueError(f"The sheets with data are {names}. Choose one with sheet='...'.")
        frame = pd.read_excel(book, chosen[0], header=None, dtype=object, na_filter=False)

    def cell(value: Any) -> Cell:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value) if value == value else ""  # an error such as #DIV/0! arrives as NaN
        return str(value).strip()

    rows = [(i + 1, [cell(value) for value in row]) for i, row in enumerate(frame.to_numpy())]
    return Grid([row for row in rows if filled(row[1])], None, [])


def _text(raw: bytes, sep: str | None, encoding: str | None) -> Grid:
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(raw, cp_isolation=encodings, threshold=5.0).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            "The file is not text in an encoding that was tried. Save it as 'CSV UTF-8', or name "
            "its encoding, such as encoding='cp1250'."
        )
    content, notes = str(match), []
    if match.encoding == "cp1252" and not encoding and not raw.isascii():
        notes.append("Read as Western European text. If names look wrong, pass encoding='...'.")

    if sep is None:
        start = "".join(content[:200_000].splitlines(keepends=True)[:60])
        dialect = clevercsv.Sniffer().sniff(start, delimiters=[",", ";", "\t", "|"])
        sep = dialect.delimiter if dialect else None
    if sep is None or len(sep) != 1:
        raise ValueError(
            "Cannot tell what separates the columns, and a table needs at least two. Pass one "
            "character, such as sep=',' or sep=';'."
        )
    lines = io.StringIO(content, newline="")
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(stripped := list(map(str.strip, cells))):
                rows.append((number, list(stripped)))
    except csv.Error:
        raise ValueError(
            f"Row {number + 1} has a quotation mark that is not closed just before the next "
            f"{sep!r}. Correct it, or name the separator with sep='...'."
        ) from None
    return Grid(rows, sep, notes)


def filled(cells: list[Cell]) -> int:
    """How many of the cells hold something."""
    return len(cells) - cells.count("")


@dataclass
class Sheet:
    """Named columns of cells, with the number of the row that each cell came from."""

    names: list[str]
    columns: list[tuple[Cell, ...]]
    row_numbers: list[int]
    notes: list[str]


def find_columns(grid: Grid, target: str | None) -> Sheet:
    """Find the header below any title, and the data above any footer."""
    top = [cells for _, cells in grid.rows[:HEADER_WITHIN]]
    if len(top) < 2:
        raise ValueError("The table needs a row of column names, with rows of data under it.")
    widest = max(map(filled, top))
    # The header names the target. Failing that, it is the first row that is nearly full.
    full = [i for i, row in enumerate(top) if filled(row) >= max(widest - 1, min(widest, 2))]
    naming = [
        i
        for i, row in enumerate(top)
        if target and key(target) in map(key, row) and 2 * filled(row) >= widest
    ]
    at = max(naming, key=lambda i: filled(top[i])) if naming else full[0]
    names, rows, notes = list(map(text, top[at])), grid.rows[at + 1 :], list(grid.notes)
    if at:
        notes.append(f"The column names are in row {grid.rows[at][0]}. Rows above were skipped.")

    while rows and _is_footer(rows, len(names)):
        notes.append(f"Left out row {rows.pop()[0]}, which is a footnote or a total.")
    if not rows:
        raise ValueError("There are no rows of data under the column names.")
    if all(len(row) == len(names) + 1 and row[0] == str(i) for i, (_, row) in enumerate(rows, 1)):
        names.insert(0, "")  # R saves row numbers without a name above them

    width = len(names)
    for number, row in rows:
        if len(row) != width:
            if filled(row[width:]):
                raise ValueError(
                    f"Row {number} has {len(row)} cells, but there are {width} column names. Look "
                    f"for a stray {grid.separator!r} in it, or name the separator with sep='...'."
                )
            row[:] = row[:width] + [""] * (width - len(row))
    columns = list(zip(*(row for _, row in rows)))
    return Sheet(names, columns, [number for number, _ in rows], notes)


def _is_footer(rows: list[Row], width: int) -> bool:
    """Whether the last row is a lone remark, or is labelled as a total and no other row is."""
    last = rows[-1][1]
    words = [
        (j, c) for j, c in enumerate(last) if isinstance(c, str) and re.search("[^\\W\\d]{2}", c)
    ]
    if width > 1 and filled(last) == 1 and words and words[0][0] == 0:
        return True
    return any(
        SUMMARY_ROW.fullmatch(word) and all(row[j : j + 1] != [word] for _, row in rows[:-1])
        for j, word in words
    )
