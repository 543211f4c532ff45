"""Rows of 0 and 1, bare or from a spreadsheet: parted by commas, semicolons, tabs or spaces.

A sheet may leave its dead cells empty. If it spells them out instead, empty rows and columns
around them are only the sheet's margin.
"""

import csv
import re

import numpy as np

from lifeboard.errors import quoted
from lifeboard.formats.parsing.rows import add_row, amid_prose, check_length, check_room
from lifeboard.formats.parsing.text import line_error, numbered_lines, sniff
from lifeboard.formats.pattern import Pattern, WritableBoard, bounded_pattern, every_cell, spelt
from lifeboard.life.quota import Quota

SEPARATORS = {"tabs": "\t", "semicolons": ";", "commas": ",", "spaces": " ", "digits": ""}

DEAD, ALIVE, EMPTY = 0, 1, 2
_FALSE = "0 false falsch faux falso onwaar fałsz falskt usann epätosi nepravda hamis yanliş ложь"
_TRUE = "1 x true wahr vrai verdadero vero verdadeiro waar prawda sant sann tosi pravda igaz doğru истина"
_VALUES = {"": EMPTY} | dict.fromkeys(_FALSE.split(), DEAD) | dict.fromkeys(_TRUE.split(), ALIVE)
_BITS = bytes.maketrans(b"01", bytes([DEAD, ALIVE]))
_NUMBER = re.compile(r"([01])[.,]0*(?:e\+00)?")
_VALUE = rf"(?:[01](?:\.0*+(?:e\+00)?)?|{'|'.join(sorted(filter(None, _VALUES), key=len, reverse=True))})"
_ROW = re.compile(rf"(?:[ \t,;\"]++|{_VALUE})++", re.IGNORECASE)
_SIGN = re.compile(rf"^[ \t,;\"]*+{_VALUE}{_ROW.pattern[:-2]}*+$", re.IGNORECASE | re.MULTILINE)


def read(text: str, quota: Quota) -> Pattern | None:
    sign = sniff(_SIGN, text)
    if not sign:
        return None
    name = _separator_name(text, sign[0])
    notes, rows = Pattern(name), []
    for number, line in amid_prose(numbered_lines(text), _is_mostly_cells, "#", notes):
        rows.append((number, _cells(line, number, SEPARATORS[name])))
        check_room(len(rows) // 2, len(rows[-1][1]), number)
    spelt_out = any(DEAD in row for _, row in rows)
    rows = _without_margins(rows) if spelt_out else rows
    width = max((len(row) for _, row in rows), default=0)
    pattern = bounded_pattern(name, [row.replace(b"\2", b"\0").ljust(width, b"\0") for _, row in rows], quota)
    pattern.about, pattern.warnings, pattern.script = notes.about, notes.warnings, notes.script
    if doubtful := [number for number, row in rows if (EMPTY in row if spelt_out else not row)]:
        pattern.warnings.append(f"Empty cells, as on line {doubtful[0]}, were taken as dead.")
    return pattern


def _is_mostly_cells(line: str) -> bool:
    """A row with one bad cell, such as #N/A, must be refused and not skipped as a title."""
    words = re.findall(r'[^\s,;"]+', line[:500].lower())
    count = sum(word in _VALUES or word.isdigit() for word in words)
    is_parted = any(separator in line for separator in ",;\t")
    return (count > 0 and 2 * count >= len(words) + (not is_parted)) or bool(_ROW.fullmatch(line))


def _separator_name(text: str, row: str) -> str:
    for name, separator in SEPARATORS.items():
        if separator and separator in row.strip():
            return name
    if len(row.strip()) > 1 and row.strip().isdigit():
        return "digits"
    return "tabs" if "\t" in text else "commas"  # This row has one live cell at most.


def _cells(line: str, number: int, separator: str) -> bytes:
    check_length(line, number)
    bits = line[:: len(separator) + 1]
    if re.fullmatch("[01]++", bits) and line == separator.join(bits):  # Nearly every row of a large sheet is so.
        return bits.encode().translate(_BITS)
    line = line.lower()
    try:
        if separator in ("", " "):
            words = line.replace('"', "").split() if separator else list(line.strip())
        else:
            words = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True), [])
        values = {word: _value(word.strip()) for word in dict.fromkeys(words)}
        return bytes(map(values.__getitem__, words))
    except csv.Error:
        raise line_error(number, "This line is not a spreadsheet's row.") from None
    except KeyError as error:
        raise line_error(number, f"{quoted(error.args[0])} is not a cell. Write 0 for dead and 1 for alive.") from None


def _value(word: str) -> int:
    number = _NUMBER.fullmatch(word)
    return _VALUES[number[1] if number else word]


def _without_margins(rows: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    filled = [(number, row) for number, row in rows if row.strip(b"\2")]
    gaps = np.diff([number for number, _ in filled])
    if len(set(gaps)) > 1:
        blank_lines = {number for number, row in rows if not row.strip(b"\2")}
        if inner := [number for number in blank_lines if filled[0][0] < number < filled[-1][0]]:
            raise line_error(
                min(inner),
                "This row is empty. Fill it with 0 or, if it parts two boards, open one at a time.",
            )
    left = min(len(row) - len(row.lstrip(b"\2")) for _, row in filled)
    right = max(len(row.rstrip(b"\2")) for _, row in filled)
    board: list[bytes] = []
    for number, row in filled:
        add_row(board, number, row[left:right])
    return [(number, row[left:right]) for number, row in filled]


def write(board: WritableBoard, separator: str) -> str:
    return "\n".join([*spelt(every_cell(board.engine), "0", "1", separator), ""])
