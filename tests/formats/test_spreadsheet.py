import csv
import io
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from lifeboard.formats.spreadsheet import gradebook_csv, workbook


def sheet_of(title, rows):
    return load_workbook(io.BytesIO(workbook(title, rows))).active


def test_a_workbook_has_its_title_above_bold_and_frozen_headings():
    sheet = sheet_of("7B: Gliders", iter([["Name", "Right", "Answer"], ["Zoë 日本", 0, "x" * 500], ["Ben", None, ""]]))
    assert list(sheet.values) == [
        ("7B: Gliders", None, None),
        ("Name", "Right", "Answer"),
        ("Zoë 日本", 0, "x" * 500),
        ("Ben", None, None),
    ]
    assert (sheet.freeze_panes, sheet["B2"].font.bold, sheet["A3"].font.bold) == ("B3", True, False)
    assert [round(sheet.column_dimensions[letter].width) for letter in "AC"] == [11, 53]


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "007", "2-3", "http://localhost/", "a\nb", "<r><b & c</r>"])
def test_text_in_a_workbook_stays_text(text):
    for (cell,) in sheet_of(text, [[text], [text]]):
        assert (cell.value.rstrip(), cell.data_type, cell.hyperlink) == (text, "s", None)


def test_what_a_cell_cannot_hold_is_visibly_replaced():
    _, (odd, long) = sheet_of("", [["a\0\x1b\ud800\uffff\r\nb", "😀" * 20_000]]).values
    assert (odd, long) == ("a\ufffd\ufffd\ufffd\ufffd\nb", "😀" * 16_383 + "…")


def test_a_gradebook_has_ordinary_names_and_scores_as_they_are():
    rows = [["Name", "Right"], ["O'Neil-Müller, Zoë", 3], ["007", None]]
    assert gradebook_csv(rows).decode() == '\ufeffName,Right\r\n"O\'Neil-Müller, Zoë",3\r\n007,\r\n'


@given(st.lists(st.text('=+-@\uff1d;,"\t\r\n x', max_size=8), min_size=1, max_size=3))
@example(["x;=1+1"])
def test_a_gradebook_has_no_formula_under_any_separator(names):
    text = gradebook_csv([[*names, 1]]).decode("utf-8-sig")
    for separator in ",;\t":
        (row,) = csv.reader(io.StringIO(text), delimiter=separator)
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@\uff1d")) for cell in row)


def test_start_up_does_not_import_the_library():
    code = "import sys, lifeboard.formats.spreadsheet; sys.exit('xlsxwriter' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
