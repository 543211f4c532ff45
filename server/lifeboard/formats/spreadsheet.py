"""A table as a CSV file that Excel opens rightly, and in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would take these for a formula, a date, or a number whose zeros do not matter.
_NOT_READ_AS_TEXT = re.compile(r"\s*(?:[=+\-@\uff1d\uff0b\uff0d\uff20]|\d+\s*[-/:]\s*\d|0\d)")


def spreadsheet_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Excel needs the byte order mark to read it as UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _NOT_READ_AS_TEXT.match(cell) else cell
