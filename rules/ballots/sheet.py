"""CSV as spreadsheets really save it, and as they can safely open it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import BinaryIO

from rules.text import TextError, notifier, one_line, text_lines

MAX_SHEET_BYTES = 2_000_000
MAX_CELL_LENGTH = 200

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the headings that mean it, the likeliest first."""

_SEPARATORS = ",;\t|"
_LINES_TO_HEADER = 30
_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{0,2})?(?:[eE]\+?0\d)?")
# A spreadsheet would take these for a formula, a number or a date.
_NOT_TEXT = re.compile(r"[=+\-@\uff1d\uff0b\uff0d\uff20].*|[0-9]+(?:[-/.,:eE ][0-9]+){0,2}%?")


class SheetError(ValueError):
    """The message names the line and the fix, but not the file."""


class RowError(SheetError):
    """The sheet can be read, and something in it is wrong."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, problem: str) -> RowError:
        return RowError(f"line {self.line}: {problem}")

    def whole(self, column: str) -> int | None:
        """The cell's whole number, however it was formatted; None if the cell is empty."""
        if not self[column]:
            return None
        number = _NUMBER.fullmatch(self[column]) and Decimal(self[column].replace(",", "."))
        if number is None or number % 1:
            raise self.error(f"the {column} cannot be {self[column]!r}; write a whole number")
        return int(number)


def read_sheet(stream: BinaryIO, columns: Columns, required: Sequence[str]) -> list[Row]:
    """The rows below the header, less empty ones and `#` comments. Raises `SheetError`."""
    data = stream.read(MAX_SHEET_BYTES + 1)
    if len(data) > MAX_SHEET_BYTES:
        raise SheetError(f"it has over {MAX_SHEET_BYTES:,} bytes; save only the list, as CSV")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SheetError("it is a workbook; in the spreadsheet, choose Save As and then CSV")
    try:
        lines = [f"{line}\n" for line in text_lines(io.BytesIO(data), notify=notifier(stream))]
    except TextError as error:
        raise SheetError(str(error)) from None
    top, separator, places = _header(lines, columns, required)
    (_, header), *body = _records(lines, top, separator)
    # A list with one column has no separator, so the comma in `Surname, Name` is part of the name.
    rows = []
    for line, cells in body:
        if len(header) == 1:
            cells = [", ".join(filter(None, cells))]
        if not any(cells) or cells == header or re.match(r"#(\s|$)", cells[0]):
            continue
        row = Row(line, {name: cells[at] for name, at in places.items() if at < len(cells)})
        if any(cells[len(header) :]):
            raise row.error(f'it has more cells than the header; put "quotes" round a {separator}')
        if any(len(cell) > MAX_CELL_LENGTH for cell in row.cells.values()):
            raise row.error(f"a cell has over {MAX_CELL_LENGTH} characters; shorten it")
        rows.append(row)
    return rows


def write_sheet(rows: Iterable[Iterable[object]]) -> str:
    """Numbers stay numbers and text stays text. The mark in front tells Excel that it is UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_guarded, row) for row in rows)
    return f"\ufeff{sheet.getvalue()}"


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = one_line(cell)
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def _header(
    lines: list[str], columns: Columns, required: Sequence[str]
) -> tuple[int, str, dict[str, int]]:
    """The line that names the most columns, its separator, and where each column is."""
    found = []
    for top, line in enumerate(lines[:_LINES_TO_HEADER]):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            headings = [_heading(cell) for cell in cells]
            places = {
                name: headings.index(heading)
                for name, known in columns.items()
                for heading in map(_heading, reversed(known))
                if heading in headings
            }
            if places.keys() >= set(required):
                found.append((len(places), -top, len(cells), separator, places, headings))
    if not found:
        wanted = " and ".join(columns[name][0].title() for name in required)
        raise SheetError(f"it has no header line; put a line on top that names {wanted}")
    _, top, _, separator, places, headings = max(found, key=lambda each: each[:3])
    for name, at in places.items():
        if headings.count(headings[at]) > 1:
            raise SheetError(f"line {1 - top}: two columns are headed {name}; rename one")
    return -top, separator, places


def _heading(cell: str) -> str:
    return "".join(c for c in cell.casefold() if c.isalnum() or c == "#")


def _records(lines: list[str], top: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    # A closing line that no open quotation can end on shows whether one has swallowed the rest.
    reader = csv.reader([*lines[top:], "\n"], delimiter=separator, skipinitialspace=True)
    line = top + 1
    try:
        for cells in reader:
            if cells and top + reader.line_num > len(lines):
                raise csv.Error
            yield line, list(map(_tidy, cells))
            line = top + reader.line_num + 1
    except csv.Error:
        raise SheetError(f'line {line}: a quotation is never closed; add the second "') from None


def _tidy(cell: str) -> str:
    text = one_line(unicodedata.normalize("NFC", cell).replace("\u200b", ""))
    if match := re.fullmatch(r'="(.*)"', text):
        return match[1]
    return text[1:] if text.startswith("'") and _NOT_TEXT.fullmatch(text[1:]) else text
