"""The sheets of a workbook: XLSX, and the XLS and ODS files that the same library reads."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.files import clean
from storyboards.importers.lists.sheets import Sheet, check_cells

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PARTS = {"xl/workbook.xml", "xl/workbook.bin"}
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_UNPACKING = Path(__file__).with_name("unpacking.py")


def is_workbook(data: bytes, name: str = "") -> bool:
    """The name counts only where damage or a password hides what the file is."""
    named = name.lower().endswith(_SUFFIXES)
    if data.startswith(_OLE):
        return named or (
            "Workbook".encode("utf-16-le") in data and "WordDocument".encode("utf-16-le") not in data
        )
    if not data.startswith(_ZIP):
        return False
    if (parts := _parts(data)) is None:
        return named
    return _ODS in data[:200] or any(part.filename in _PARTS for part in parts)


def read_workbook(data: bytes) -> list[Sheet]:
    if sum(part.file_size for part in _parts(data) or ()) > limits.LIST_UNPACKED_BYTES:
        most = limits.LIST_UNPACKED_BYTES // 2**20
        raise Invalid(f"Unpacked, the workbook is larger than the limit of {most} MB.")
    bounds = (limits.LIST_SHEETS, limits.LIST_ROWS, limits.LIST_COLUMNS, limits.LIST_CHARACTERS)
    # -P keeps this folder off the path, where its modules could hide the standard library's.
    command = [sys.executable, "-P", str(_UNPACKING), *map(str, (*bounds, limits.LIST_MEMORY_BYTES))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.LIST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Invalid(
            f"The workbook takes longer than the limit of {limits.LIST_SECONDS} s to read."
        ) from error
    if done.returncode:
        raise Invalid(
            "The workbook is damaged, or needs more than the limit of "
            f"{limits.LIST_MEMORY_BYTES // 2**20} MB of memory, as it does with a stray cell far from the "
            "rest. Copy the list to a new workbook."
        )
    if isinstance(answer := json.loads(done.stdout), str):
        raise Invalid(answer)
    check_cells(row for sheet in answer for row in sheet["rows"])
    return [
        Sheet(
            rows=[[cell and clean(cell) for cell in row] for row in sheet["rows"]],
            name=clean(sheet["name"]),
            hidden=sheet["hidden"],
            merged=sheet["merged"],
        )
        for sheet in answer
    ]


def _parts(data: bytes) -> list[zipfile.ZipInfo] | None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
