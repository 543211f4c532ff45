"""Tables to download, in which users' text stays text: an Excel workbook, and a plain CSV for a gradebook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from lifeboard.languages import ENGLISH, Language
from lifeboard.message import Words, say

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_CELL_CHARACTERS = 32_767
"""Excel's limit on the length of a cell, in UTF-16 code units."""
_NARROWEST_CHARACTERS, _WIDEST_CHARACTERS = 8, 50
_NOT_IN_SHEET_NAME = re.compile(r"[][:*?/\\']")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A spreadsheet that splits a line on semicolons ignores the quotes, so a formula could start after any separator.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


Row = Sequence[Words | int | None]


def workbook(title: Words, rows: Iterable[Row], language: Language = ENGLISH) -> bytes:
    """One sheet, with the title above the rows. The first of them has the headings."""
    from xlsxwriter import Workbook  # It is slow to import, so start-up does not wait for it.

    file, widths = io.BytesIO(), dict[int, int]()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(_NOT_IN_SHEET_NAME.sub(" ", language.words(say("Results")))[:31])
        title_style = book.add_format({"bold": True, "font_size": 14, "num_format": "@"})
        heading_style = book.add_format({"bold": True, "text_wrap": True, "bottom": 1, "num_format": "@"})
        # The format "@" keeps a cell as text even after it is edited.
        text_style, number_style = book.add_format({"num_format": "@"}), book.add_format({"align": "left"})
        for y, row in enumerate(language.builtins([[title], *rows])):
            style = {0: title_style, 1: heading_style}.get(y, text_style)
            for x, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(y, x, cell, number_style)
                elif cell:
                    sheet.write_string(y, x, _cell_text(cell), style)
                if y and cell:
                    widths[x] = max(widths.get(x, _NARROWEST_CHARACTERS), len(str(cell)))
        for x, width in widths.items():
            sheet.set_column(x, x, min(width, _WIDEST_CHARACTERS) + 2)
        sheet.freeze_panes(2, 1)
    return file.getvalue()


def gradebook_csv(rows: Iterable[Row], language: Language = ENGLISH) -> bytes:
    """A CSV file with commas, in which no cell becomes a formula even if it is split on semicolons or tabs.

    Excel needs the byte order mark to read it as UTF-8.
    """
    file = io.StringIO()
    csv.writer(file).writerows(
        [_field(cell) if isinstance(cell, str) else cell for cell in row] for row in language.builtins(list(rows))
    )
    return file.getvalue().encode("utf-8-sig")


def _cell_text(text: str) -> str:
    text = _printable(text)
    if len(units := text.encode("utf-16-le")) >= 2 * _MOST_CELL_CHARACTERS:
        return units[: 2 * (_MOST_CELL_CHARACTERS - 1)].decode("utf-16-le", "ignore") + "…"
    # Older releases of XlsxWriter take text between these tags for XML of their own, and write it unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _field(text: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", re.sub(r"[\t\n]", " ", _printable(text)))


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"\r\n?", "\n", text))
