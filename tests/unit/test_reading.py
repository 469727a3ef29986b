import datetime
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from known import ROOT
from numpy.testing import assert_array_equal

import course_utils as cu
from course_utils.datasets import cells

CLEAN = """Größe,rooms,district,price
54.5,2,Nörd,1850.5
71.25,3,Süd,2410.75
38,1,Nörd,1320
102.5,4,West,3725.25
-0.125,3,Süd,2280.5
"""
X = [[54.5, 2, 0, 0], [71.25, 3, 1, 0], [38, 1, 0, 0], [102.5, 4, 0, 1], [-0.125, 3, 1, 0]]
PRICE = [1850.5, 2410.75, 1320, 3725.25, 2280.5]
FRAME = pd.read_csv(io.StringIO(CLEAN))
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, target="price", **options):
    return cu.read_table(
        io.BytesIO(content.encode() if isinstance(content, str) else content), target, **options
    )


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet(f"s{len(book.sheetnames)}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


ROWS = [list(FRAME.columns), *FRAME.to_numpy().tolist()]
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": GERMAN,
    "thousands": GERMAN.replace("1850", "1.850").replace("2410", "2 410"),
    "quoted money": CLEAN.replace("1850.5", '"$1,850.50"').replace("-0.125", "(0.125)"),
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "title": "Flats, by price\nprice\n\n" + CLEAN,
    "padded title": "Flats;;;\n;;;\n" + GERMAN,
    "Excel's hint": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "spaces and case": CLEAN.replace(",", " , ")
    .replace("price", "PRICE ")
    .replace("1 , Nörd", "1 , nörd"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "pandas index": FRAME.to_csv(),
    "pandas index, twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "R row names": FRAME.set_axis(range(1, 6)).to_csv(index_label=False),
    "total and footnote": CLEAN + "266.125,13,Total,11587\nSource: a survey\n",
    "unlabelled total": CLEAN + "266.125,13,Süd,11587\n",
    "subtotal": CLEAN.replace("38,1", "125.75,5,Subtotal north,4261.25\n38,1"),
    "xlsx": workbook(ROWS),
    "xlsx with a title": workbook([["Flats"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(content):
    data = read(content)
    assert data.feature_names == ("Größe", "rooms", "district=Süd", "district=West")
    assert_array_equal(data.X, X)
    assert_array_equal(data.t, PRICE)


@pytest.mark.parametrize("name", ["diabetes", "gasoline", "longley", "mcycle", "sunspots", "filip"])
def test_the_bundled_files(name):
    expected = cu.load(name)
    found = cu.read_table(ROOT / "data" / f"{name}.csv", expected.target_name)
    assert found.feature_names == expected.feature_names
    assert_array_equal(found.X, expected.X)


def test_what_is_left_out_is_told(capsys):
    extra = FRAME.assign(
        flat_id=[7, 3, 9, 4, 1],
        sold=["2024-01-05", "2024-01-05", "2024-02-11", "2024-02-11", "2024-02-11"],
        remark=list("abcde"),
        rooms=[2, "n/a", 1, None, 3],
    )
    data = read(extra.to_csv(index=False))
    assert_array_equal(data.t, [1850.5, 1320, 2280.5])
    assert data.feature_names == ("Größe", "rooms", "district=Süd")
    told = capsys.readouterr().out
    for words in ("3 columns", "'flat_id'", "'sold' (dates", "'remark'", "2 rows of 5", "3, 5"):
        assert words in told


def test_a_workbooks_numbers_are_never_ambiguous_and_its_dates_are_left_out():
    rows = [
        ["when", "x", "price"],
        *([datetime.date(2024, 1, k), 1.234, k + 0.125] for k in (1, 2)),
    ]
    data = read(workbook(rows))
    assert (data.X.tolist(), data.t.tolist()) == ([[1.234]] * 2, [1.125, 2.125])


def test_picking_features_and_categories():
    data = read(CLEAN, features=["ROOMS", "größe"], categories=["rooms"])
    assert data.feature_names == ("rooms=2", "rooms=3", "rooms=4", "Größe")


def test_a_counting_input_is_not_an_identifier():
    assert read("x,price\n0,5\n1,7\n2,6\n").feature_names == ("x",)


@pytest.mark.parametrize(("decimal", "expected"), [(".", 1.234), (",", 1234)])
def test_an_ambiguous_number_asks(decimal, expected):
    content = "x;price\n1;1.234\n2;2.500\n"
    with pytest.raises(ValueError, match="row 2, column 'price'.*decimal="):
        read(content)
    assert read(content, decimal=decimal).t[0] == expected


def test_other_encodings_can_be_named():
    assert (
        read("цена,x\n1,2\n3,5\n".encode("cp1251"), "цена", encoding="cp1251").target_name == "цена"
    )


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.replace("38,1", "38,one"), {}, "row 4, column 'rooms', 'one'"),
        (CLEAN.replace("71.25", '"71,25"'), {}, "row 3, column 'Größe'"),
        (CLEAN.replace("71.25", "71,25"), {"sep": ","}, "Row 3 has 5 cells"),
        (CLEAN.replace("Süd", '"Süd', 1), {"sep": ","}, "Row 3 has a quotation mark"),
        (CLEAN, {"target": "cost"}, "no column 'cost'.*'Größe', 'rooms', 'district', 'price'"),
        (CLEAN.replace("54.5", "54.5%"), {}, "row 3.*no % sign"),
        (CLEAN.replace("54.5", "m²,,,EUR\n54.5"), {}, "row 2.*holds units or repeats the names.$"),
        (CLEAN, {"target": "district"}, "must hold numbers"),
        (CLEAN, {"features": ["price"]}, "is the target"),
        (CLEAN.replace("rooms", "Größe"), {}, "Two columns are called"),
        ("", {}, "empty"),
        (b"\xd0\xcf\x11\xe0 and so on", {}, "old or locked"),
        (b"PK\x03\x04 broken", {}, "not a readable"),
        (workbook(ROWS, ROWS), {}, "sheet="),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_messages(content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_sheet_can_be_named():
    assert len(read(workbook(ROWS, ROWS[:4]), sheet="s2").t) == 3


def test_the_size_limit(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(cells.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        cu.read_table(tmp_path / "huge.csv", "y")


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "decimal": ","}])
@pytest.mark.parametrize("seed", range(8))
def test_random_tables_come_back_exactly(style, seed):
    rng = np.random.default_rng(seed)
    values = (
        rng.normal(size=(rng.integers(3, 90), rng.integers(2, 6))) * 10.0 ** rng.integers(-3, 6)
    ).round(4 + seed)
    data = read(pd.DataFrame(values).add_prefix("c").to_csv(index=False, **style), "c0")
    assert_array_equal(np.c_[data.t, data.X], values)


def test_total_can_be_an_ordinary_category():
    assert len(read("kind,price\npartial,3\ntotal,7\npartial,2\ntotal,9\n").t) == 4
