"""A grid of text, and how a CSV or TSV file becomes one."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from media_jobs.common.errors import Invalid
from storyboards import limits

#: How far down a header is looked for.
HEADER_ROWS = 50
_DELIMITERS = "\t;,|"
#: A first line that tells Excel the delimiter.
_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.I)


@dataclass
class Sheet:
    #: Row 1 is first. A row may stop short of the others.
    rows: list[list[str]]
    name: str = ""
    hidden: bool = False
    #: The first row, last row and column of each cell that is merged downwards, from 0.
    merged: Sequence[Sequence[int]] = ()
    #: For a text file.
    delimiter: str = ""


def letter(index: int) -> str:
    """A column's, as a spreadsheet shows it."""
    first, second = divmod(index, 26)
    return (chr(64 + first) if first else "") + chr(65 + second)


def check_cells(rows: Iterable[list[str]]) -> None:
    if sum(len(row) - row.count("") for row in rows) > limits.LIST_CELLS:
        raise Invalid(f"The list has more than the limit of {limits.LIST_CELLS:,} cells.")


def openings(text: str) -> Iterator[tuple[str, list[list[str]]]]:
    """The rows among which a header may be, as each delimiter would split them."""
    for delimiter in _DELIMITERS:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
            rows.extend(row[: limits.LIST_COLUMNS] for row in islice(reader, HEADER_ROWS))
        yield delimiter, rows


def read_delimited(text: str, score: Callable[[list[str]], int]) -> Sheet:
    """The delimiter is the one that gives the best header, by its `score`, or else the most cells."""
    if stated := _SEPARATOR.match(text):
        text = text[stated.end() :]

    def merit(opening: tuple[str, list[list[str]]]) -> tuple[int, int]:
        rows = opening[1]
        return max(map(score, rows), default=0), sum(len(row) > 1 for row in rows)

    delimiter = max(openings(text), key=merit)[0]
    rows: list[list[str]] = []
    try:
        _split(text, rows, delimiter, quoted=True)
    except csv.Error as error:
        if "field limit" in str(error):
            cause = (
                f"a cell is longer than the limit of {limits.TEXT_LENGTH:,} characters, or a quote is open"
            )
            raise Invalid(f"Row {len(rows) + 1}: {cause}.") from error
        if delimiter != "\t":
            raise Invalid(
                f"Row {len(rows) + 1}: a quotation mark is out of place, or the file is cut short. "
                "Mend that row, or save the list again from a spreadsheet."
            ) from error
        # Google Sheets puts no quotes around the cells of a TSV file, so any that it has are text.
        rows = []
        try:
            _split(text, rows, delimiter, quoted=False)
        except csv.Error as again:
            raise Invalid(f"Row {len(rows) + 1}: a cell is longer than the limit.") from again
    check_cells(rows)
    return Sheet(rows, delimiter=delimiter)


def _split(text: str, rows: list[list[str]], delimiter: str, *, quoted: bool) -> None:
    # Excel may save a million rows of nothing but delimiters.
    lines = io.StringIO(text.rstrip(f"\n {delimiter}"))
    quote = '"' if quoted else None
    for row in csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True):
        while row and not row[-1].strip():
            row.pop()
        rows.append(row)
        if len(rows) > limits.LIST_ROWS:
            raise Invalid(f"The list has more than the limit of {limits.LIST_ROWS:,} rows.")
        if len(row) > limits.LIST_COLUMNS:
            raise Invalid(f"Row {len(rows)} has more than the limit of {limits.LIST_COLUMNS:,} columns.")
