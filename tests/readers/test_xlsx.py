"""A workbook gives the items that its sheet gives as CSV."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from support.layouts import SAVE, load, png, refusal, write, zipped

REAL = Path(__file__).parent / "exports/libreoffice"
HEADER = ["screenshot", "instruction", "x", "y", "width", "height"]
ROW = ["a.png", "Save", 10, 20, 40, 20]


def workbook(*sheets, hidden=(), formats=()):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"s{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell, style in formats:
            sheet[cell].number_format = style
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def edited(data, old, new):
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert any(old in archive.read(name) for name in archive.namelist())
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def saved(folder, data):
    return write(folder, {"labels.xlsx": data, "~$labels.xlsx": b"lock", "a.png": png()})


def test_merged_cells_hold_for_each_of_their_rows():
    """LibreOffice saved it, with a title, formulas, a date and a sheet of notes."""
    assert [(i.id, i.screenshot, i.instruction, i.target, i.tags) for i in load(REAL).items] == [
        ("12", "a.png", "Save the file", (40, 30, 140, 70), ()),
        ("13", "a.png", "Open a file", (240.125, 120, 360, 160), ("form",)),
        ("14", "a.png", "Print the page", None, ()),
    ]


def test_numbers_and_truth_values_read_as_they_are_shown(tmp_path):
    rows = [[*HEADER, "id"], ["a.png", True, 10.125, "20", 40, 20, 7], ["a.png", 12, *ROW[2:], 1.5]]
    data = edited(workbook(rows, formats=[("G2", "000")]), b"<v>12</v>", b"<v>12.0</v>")
    text = f"{','.join(rows[0])}\na.png,TRUE,10.1250,20,40,20,007\na.png,12,10,20,40,20,1.5"
    as_csv = load(write(saved(tmp_path, data), {"labels.csv": text}) / "labels.csv")
    assert load(tmp_path / "labels.xlsx").items == as_csv.items


def test_drags_clicks_and_absent_targets_share_a_sheet(tmp_path):
    header = [*HEADER, "To X1", "to_y1", "to_x2", "to_y2", "ordered"]
    drag = ["a.png", "Select", *ROW[2:], 60.125, 20, 90, 40, False]
    items = load(saved(tmp_path, workbook([header, ROW, drag, ["a.png", "Print", "none"]]))).items
    assert [(item.action, item.target, item.to, item.ordered) for item in items] == [
        ("click", (10, 20, 50, 40), None, True),
        ("drag", (10, 20, 50, 40), (60.125, 20, 90, 40), False),
        ("click", None, None, True),
    ]


def test_one_visible_sheet_holds_the_items(tmp_path):
    sheets = [HEADER, ROW], [HEADER, ["a.png", "Open", *ROW[2:]]]
    assert "'s0' and 's1'" in refusal(saved(tmp_path, workbook(*sheets)))
    assert load(saved(tmp_path, workbook(*sheets, hidden=[0]))).items[0].instruction == "Open"
    assert "on a visible sheet" in refusal(saved(tmp_path, workbook(*sheets, hidden=[0, 1])))


def test_a_wrong_stated_extent_loses_no_row(tmp_path):
    data = edited(workbook([HEADER, ROW, ["a.png", "Open", *ROW[2:]]]), b"A1:F3", b"A1:F2")
    assert len(load(saved(tmp_path, data)).items) == 2


@pytest.mark.parametrize(
    ("column", "value", "style", "said"),
    [
        (1, date(2026, 3, 4), "d-mmm", "turned into a date"),
        (1, 5, "$0.00", "turned into a formatted number"),
        (1, "#NAME?", "General", "holds the error #NAME?"),
        (2, "=5+5", "General", "no stored result"),
        (2, 0.4, "0%", "is a percentage"),
        (2, True, "General", "not a plain number"),
    ],
)
def test_cells_that_no_longer_hold_what_was_typed(tmp_path, column, value, style, said):
    row = [*ROW[:column], value, *ROW[column + 1 :]]
    data = workbook([HEADER, row], formats=[(f"{'ABC'[column]}2", style)])
    assert said in refusal(saved(tmp_path, data))


def test_a_zero_that_stands_for_a_result_is_not_one(tmp_path):
    data = edited(workbook([HEADER, ["a.png", "Save", 0, *ROW[3:]]]), b"<v>0", b"<f>5+5</f><v>0")
    assert "no stored result" in refusal(saved(tmp_path, data))


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.xls", b"", "save an .xls or .ods as .xlsx"),
        ("a.ods", b"", "save an .xls or .ods as .xlsx"),
        ("a.xlsx", b"text", "no whole xlsx workbook"),
        ("a.xlsx", zipped({"xl/sharedStrings.xml": bytes(2**21)}), "unpacks to 2 MiB"),
    ],
    ids=["xls", "ods", "text", "huge"],
)
def test_what_is_no_workbook(tmp_path, name, data, said):
    assert said in refusal(write(tmp_path, {name: data}))


@pytest.mark.parametrize(
    "other",
    [{"a.json": [SAVE]}, {"a.csv": f"id,{','.join(HEADER)}\na,a.png,Save,10,20,40,20"}],
)
def test_other_annotations_beside_a_workbook_come_first(tmp_path, other):
    assert load(write(saved(tmp_path, workbook([HEADER, ROW])), other)).items[0].id == "a"
