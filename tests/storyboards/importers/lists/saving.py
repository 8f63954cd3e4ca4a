"""Lists as spreadsheets save them."""

import csv
import io
import re
from datetime import date, time

import openpyxl

from storyboards.importers import read_screenplay
from storyboards.importers.lists import Layout


def as_csv(rows, delimiter=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def as_xlsx(*sheets, change=None, **named):
    """Each sheet is its rows. `change` is given the workbook before it is saved."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in ({f"Sheet{at}": rows for at, rows in enumerate(sheets, 1)} | named).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell if cell != "" else None for cell in row])
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def typed(cell):
    """What Excel makes of a text that is typed into a cell, or read from a CSV file."""
    if re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", cell):
        return float(cell) if "." in cell else int(cell)
    if found := re.fullmatch(r"([01]?[0-9]):([0-5][0-9])", cell):
        return time(int(found[1]), int(found[2]))
    if found := re.fullmatch(r"([1-9])[-/]([1-9])", cell):
        return date(2026, int(found[1]), int(found[2]))
    return cell


def shown(value, point):
    if isinstance(value, date):
        return f"{value.day}-{value:%b}" if point == "." else f"{value:%d. %b}"
    return f"{value:g}".replace(".", point) if isinstance(value, float) else str(value)


def _resaved(delimiter, point, encoding):
    return lambda rows: as_csv(
        [[shown(typed(cell), point) for cell in row] for row in rows], delimiter, encoding
    )


#: By a name for the file, the ways that keep every letter.
SAVERS = {
    "plain.csv": as_csv,
    "quoted.csv": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "excel.csv": _resaved(",", ".", "utf-8-sig"),
    "excel-de.csv": _resaved(";", ",", "utf-8-sig"),
    "unicode.txt": _resaved("\t", ",", "utf-16"),
    "text.xlsx": lambda rows: as_xlsx(rows),
    "excel.xlsx": lambda rows: as_xlsx([list(map(typed, row)) for row in rows]),
}


def read(data, name="list.csv", **layout):
    return read_screenplay(
        data.encode() if isinstance(data, str) else data, name=name, layout=Layout(**layout)
    )


def shots_of(screenplay):
    return [shot for scene in screenplay.scenes for shot in scene.shots]


def warnings_of(screenplay):
    return "\n".join(f"{notice.where}: {notice.message}" for notice in screenplay.warnings)
