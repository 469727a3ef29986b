"""CSV files that survive a trip through a spreadsheet, and files that are never half written."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

# What a spreadsheet would run as a formula, or turn into a different number, a date or a boolean.
# A short whole number comes back as it went in, so it is left for other programs to match.
ALTERED = re.compile(
    r"""(?![1-9]\d{0,10}$)
    ( \s*['=+@-].* | [\t\r\n].* | [\d.(][\d\s.,:/e%()+-]* | true | false
    | \d*[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+
    | \d+[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def as_text(value: str) -> str:
    """`value`, behind an apostrophe if a spreadsheet would otherwise take it for something else."""
    return f"'{value}" if ALTERED.fullmatch(value) else value


def from_text(value: str) -> str:
    """Undo `as_text`."""
    return value[1:] if value.startswith("'") and ALTERED.fullmatch(value[1:]) else value


def replace_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write all of `text` or, if interrupted, leave the file as it was."""
    draft = path.with_name(".draft")
    draft.write_bytes(text.encode(encoding, errors="replace"))
    draft.replace(path)


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Mapping[str, str]]) -> None:
    """Write a CSV file, with the byte-order mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, header)
    writer.writeheader()
    writer.writerows(rows)
    replace_file(path, text.getvalue(), "utf-8-sig")


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of a gradebook, separated by commas, semicolons or tabs."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it again as 'CSV UTF-8'.") from None
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        header = [name.strip() for name in next(reader, [])]
        if "student" in header:
            break
    else:
        raise ValueError(f"{path} must begin with its header, which has a column called student.")
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise ValueError(f"{path} has two columns called {repeated[0]}. Keep one.")
    rows = []
    for cells in reader:
        if any(
            cell.strip() for name, cell in zip([*header, *[""] * len(cells)], cells) if not name
        ):
            raise ValueError(f"{path}, line {reader.line_num}: an entry has no column heading.")
        if any(map(str.strip, cells)):
            rows.append({name: cell for name, cell in zip(header, cells) if name})
    return rows
