"""A program that takes a workbook on standard input, and prints the text of its cells as JSON.

It has a process to itself because calamine sets memory aside for every cell between the first and the last,
and ends the process if there is none to be had. It imports nothing of Shotlock's, so that it starts quickly.
"""

import io
import json
import re
import resource
import sys
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, TypedDict

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_ERROR_CELL = re.compile(rb'(<c [^<>]{0,80}\bt=)"e"')
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError)


class Limits(NamedTuple):
    sheets: int
    rows: int
    columns: int
    characters: int
    memory: int


class Unpacked(TypedDict):
    name: str
    hidden: bool
    rows: list[list[str]]
    #: The first row, last row and column of each cell that is merged downwards, from 0.
    merged: list[tuple[int, int, int]]


class Refusal(Exception):
    """Its message is for the user."""


def unpack(data: bytes, limits: Limits) -> Iterator[Unpacked]:
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(listed) > limits.sheets:
        raise Refusal(f"The workbook has {len(listed):,} sheets, and the limit is {limits.sheets:,}.")
    height = characters = 0
    for each in listed:
        sheet = book.get_sheet_by_name(each.name)
        last_row, last_column = sheet.end or (-1, -1)
        if (height := height + last_row + 1) > limits.rows:
            raise Refusal(f"With sheet “{each.name}”, there are more than the limit of {limits.rows:,} rows.")
        if last_column >= limits.columns:
            raise Refusal(f"Sheet “{each.name}” has more than the limit of {limits.columns:,} columns.")
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        for row in rows:
            while row and not row[-1]:
                row.pop()
            characters += sum(map(len, row))
        if characters > limits.characters:
            raise Refusal(f"The workbook has more than the limit of {limits.characters:,} characters.")
        ranges = sheet.merged_cell_ranges or ()
        merged = [(top, bottom, left) for (top, left), (bottom, _) in ranges if bottom > top]
        yield Unpacked(
            name=each.name, hidden=each.visible != SheetVisibleEnum.Visible, rows=rows, merged=merged
        )


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """python-calamine gives a cell such as #NAME? as blank, which would pass for one that was cleared."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as stored:
        for name in dict.fromkeys(packed.namelist()):
            content = packed.read(name)
            is_sheet = name.startswith("xl/worksheets/") and name.endswith(".xml")
            stored.writestr(name, _ERROR_CELL.sub(rb'\1"str"', content) if is_sheet else content)
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    """As a CSV file would have it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        # Past 24 hours, a time counts its days from the start of the calendar.
        value = value - datetime(1899, 12, 31) if value.year == 1900 else value.date()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, milliseconds = divmod(round(value.total_seconds() * 1000), 60_000)
        return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
    return str(value)


def main() -> None:
    limits = Limits(*map(int, sys.argv[1:]))
    data = sys.stdin.buffer.read()
    if sys.platform == "linux":  # macOS doesn't enforce this limit.
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory, limits.memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    answer: list[Unpacked] | str
    try:
        answer = list(unpack(data, limits))
    except Refusal as refusal:
        answer = str(refusal)
    except PasswordError:
        answer = "This workbook is locked. Open it with its password, and save a copy without."
    except _DAMAGED as error:
        if "limit exceeded" in str(error):
            raise
        answer = "This workbook is damaged or incomplete. Save it again as .xlsx."
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
