"""Find a sheet's header, and read the rows under it by field."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from media_jobs.common.errors import Invalid
from storyboards.importers.elements import excerpt
from storyboards.importers.lists import columns
from storyboards.importers.lists.revision import unguarded
from storyboards.importers.lists.sheets import HEADER_ROWS, Sheet, letter
from storyboards.importers.screenplay import Column, Notice

#: What people put for "nothing", and what a column of tick boxes holds.
_NOTHING = re.compile(r"n/?a\.?|n\.a\.|none|null|[-–—/]{1,3}", re.I)
_TICK = re.compile(r"TRUE|FALSE|WAHR|FALSCH|VRAI|FAUX|VERDADERO|FALSO|[☐☑☒✓✔□]", re.I)
#: A merged cell of one of these holds for every row that it spans.
_SHARED = {"heading", "side", "time_of_day", "size", "angle", "movement", "lens", "camera", "characters"}
#: The columns of an export that follow from the others.
_DERIVED = {"Start frame", "In", "Out", "Take"}
#: The rows by which a column is judged.
_SAMPLED = 1000
#: How an export splits a text that is too long for a cell: into pieces that are at least this long.
_PIECE = 15_000


@dataclass(frozen=True)
class Layout:
    """The user's corrections to how a list is read."""

    #: From a column's name or letter to one of `columns.FIELDS`, or to None to leave it out.
    columns: Mapping[str, str | None] = field(default_factory=dict)
    #: The only sheet to read.
    sheet: str = ""
    #: The header's row, from 1. With 0 there is none.
    header: int | None = None


@dataclass
class Line:
    """A row that isn't empty."""

    #: Its order in the whole file, and where the user finds it.
    index: int
    place: str
    #: Every cell with text, by its column's index.
    texts: dict[int, str]
    #: The same by field, for the columns that are read.
    cells: dict[str, list[str]] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return "\n".join(self.cells.get(name, ()))

    def notice(self, message: str) -> Notice:
        return Notice(self.index, message, self.place)

    def refusal(self, message: str) -> Invalid:
        return Invalid(f"{self.place[0].upper()}{self.place[1:]}: {message}", place=self.place)


class Table:
    def __init__(self, sheet: Sheet, layout: Layout, *, offset: int = 0, named: bool = False) -> None:
        """`offset` counts the rows of earlier sheets. With `named`, a place names the sheet too."""
        self.sheet, self.offset, self.named = sheet, offset, named
        self.warnings: list[Notice] = []
        #: The header's index, which is -1 where there is none.
        self.top = self._header_at(layout)
        self.header = [" ".join(cell.split()) for cell in sheet.rows[self.top]] if self.top >= 0 else []
        self.score = columns.score(self.header)
        self.above = self._lines(0, self.top)
        self.lines = self._lines(self.top + 1, len(sheet.rows))
        width = max([len(self.header), *(max(line.texts) + 1 for line in self.lines)])
        self._name_blanks(width)
        #: The keys of the layout's columns that name one of these.
        self.corrected: set[str] = set()
        self.fields = self._fields(layout.columns)
        self.is_export = "shot_id" in self.fields
        self.is_list = bool(columns.CONTENT.intersection(self.fields) and (self.score or self.corrected))

    @property
    def columns(self) -> list[Column]:
        return [
            Column(self.sheet.name, letter(at), name, self.fields[at], tuple(cell[:80] for cell in samples))
            for at, name in enumerate(self.header)
            if (samples := self._samples(at, 3)) or name
        ]

    def header_notice(self, message: str) -> Notice:
        return self._line(max(self.top, 0)).notice(message)

    def name_of(self, name: str) -> str:
        """The header of the first column that is read as this field."""
        return self.header[self.fields.index(name)]

    def read(self) -> list[Line]:
        """The rows, with their `cells` filled in."""
        self._fill_merged()
        self._warn_of_columns()
        stated, lines = len(self.sheet.rows[self.top]) if self.top >= 0 else len(self.header), []
        for line in self.lines:
            if self._repeats_header(line):
                continue
            if self.is_export:
                self._check_split(line)
                self._rejoin(line)
            elif self.sheet.delimiter and (last := max(line.texts)) >= stated and not self.fields[last]:
                cause = "It has more cells than the header, so a cell may have been split"
                self.warnings.append(line.notice(f"{cause}. {excerpt(line.texts[last])} was left out."))
            cells = defaultdict(list)
            for at, text in sorted(line.texts.items()):
                if self.fields[at] and (self.is_export or not _NOTHING.fullmatch(text)):
                    cells[self.fields[at]].append(text)
            line.cells = dict(cells)
            line.texts = {at: text for at, text in line.texts.items() if not _TICK.fullmatch(text)}
            lines += [line] if line.texts else []
        return lines

    def _header_at(self, layout: Layout) -> int:
        rows = self.sheet.rows
        if layout.header is not None:
            return layout.header - 1 if layout.header <= len(rows) else -1
        named = {key.casefold() for key in layout.columns}

        def merit(at: int) -> tuple[int, bool]:
            cells = [" ".join(cell.split()).casefold() for cell in rows[at] if cell.strip()]
            return columns.score(rows[at]) + len(named.intersection(cells)), len(cells) > 1

        return max(range(min(len(rows), HEADER_ROWS)), key=merit, default=-1)

    def _line(self, at: int) -> Line:
        place = f"sheet “{self.sheet.name}”, row {at + 1}" if self.named else f"row {at + 1}"
        cells = self.sheet.rows[at] if at < len(self.sheet.rows) else ()
        texts = {
            column: text for column, cell in enumerate(cells) if cell and (text := unguarded(cell).strip())
        }
        return Line(self.offset + at + 1, place, texts)

    def _lines(self, start: int, stop: int) -> list[Line]:
        return [line for at in range(start, stop) if (line := self._line(at)).texts]

    def _name_blanks(self, width: int) -> None:
        """In a header of two rows, a column that has one name has it in the upper."""
        upper = self._line(self.top - 1).texts if self.top > 0 else {}
        self.header += [""] * (width - len(self.header))
        for at, text in upper.items():
            if at < width and not self.header[at] and len(upper) > 1 and columns.meaning(text):
                self.header[at] = text

    def _samples(self, at: int, most: int) -> list[str]:
        cells = (
            line.texts.get(at, "")
            for line in self.lines[:_SAMPLED]
            if len(line.texts) > 1 or len(self.header) == 1
        )
        return list(
            islice((c for c in cells if c and c != self.header[at] and not _NOTHING.fullmatch(c)), most)
        )

    def _fields(self, corrections: Mapping[str, str | None]) -> list[str]:
        fields = [columns.meaning(name) or columns.hinted(name) for name in self.header]
        fields = [name and columns.by_content(name, self._samples(at, 100)) for at, name in enumerate(fields)]
        if "shot_id" in fields:
            fields = [
                "" if name in _DERIVED else kind for name, kind in zip(self.header, fields, strict=True)
            ]
        chosen = {}
        for key, name in corrections.items():
            by_name = [at for at, text in enumerate(self.header) if text.casefold() == key.casefold()]
            by_letter = [at for at in range(len(fields)) if letter(at) == key]
            for at in by_letter or by_name:
                chosen[at] = fields[at] = name or ""
                self.corrected.add(key)
        for at, kind in enumerate(fields):
            if meant := columns.STAND_INS.get(kind):
                taken = any(name == meant and self._samples(other, 1) for other, name in enumerate(fields))
                fields[at] = meant if not taken else "notes" if kind == "subject" else ""
        used = set()
        for at in sorted(range(len(fields)), key=lambda at: (at not in chosen, not self._samples(at, 1))):
            if fields[at] in used and fields[at] not in columns.JOINED:
                fields[at] = "camera" if fields[at] in ("size", "angle", "movement") else ""
            used.add(fields[at])
        self._chosen = set(chosen)
        return fields

    def _warn_of_columns(self) -> None:
        unread = [
            f"{letter(at)} ({name})" if name else letter(at)
            for at, name in enumerate(self.header)
            if not self.fields[at] and at not in self._chosen and not (self.is_export and name in _DERIVED)
            if not all(map(_TICK.fullmatch, self._samples(at, 100)))
        ]
        if unread:
            self.warnings.append(self.header_notice(f"Columns that were not read: {', '.join(unread)}."))
        for at, name in enumerate(self.header):
            usual = columns.meaning(name)
            if (
                self.fields[at]
                and at not in self._chosen
                and self.fields[at] != columns.STAND_INS.get(usual, usual)
            ):
                reading = columns.FIELDS[self.fields[at]].lower()
                self.warnings.append(
                    self.header_notice(f"Column {letter(at)} ({name}) was read as: {reading}.")
                )

    def _fill_merged(self) -> None:
        lines = {line.index - self.offset - 1: line for line in self.lines}
        done: set[tuple[int, int]] = set()
        for top, bottom, at in sorted(map(tuple, self.sheet.merged)):
            text = top in lines and lines[top].texts.get(at)
            if text and self.fields[at] in _SHARED and (top, at) not in done:
                for row in range(top, min(bottom + 1, len(self.sheet.rows))):
                    done.add((row, at))
                    if row in lines:
                        lines[row].texts.setdefault(at, text)

    def _repeats_header(self, line: Line) -> bool:
        same = sum(" ".join(text.split()) == self.header[at] for at, text in line.texts.items())
        return same > 1 and 2 * same > len(line.texts)

    def _check_split(self, line: Line) -> None:
        strays = (text for at, text in line.texts.items() if at == 0 and self.fields[0] == "scene")
        if any(map(columns.has_id, strays)):
            raise line.refusal(
                "the whole row is in one cell, as when a spreadsheet that expects semicolons opens "
                "a file with "
                "commas. Export the list again with the other delimiter."
            )

    def _rejoin(self, line: Line) -> None:
        """An export puts the rest of each overlong cell in its last columns, in order."""
        cells = self.sheet.rows[line.index - self.offset - 1]
        pieces = [unguarded(cells[at]) for at in sorted(line.texts) if self.fields[at] == "continued"]
        for at in [at for at in sorted(line.texts) if pieces and self.fields[at] != "continued"]:
            whole = last = unguarded(cells[at])
            while pieces and len(last) >= _PIECE:
                whole += (last := pieces.pop(0))
                if len(last) < len(unguarded(cells[at])) - 1000:
                    break
            line.texts[at] = whole.strip()
        if pieces:
            raise line.refusal(
                "there is text under Continued, but no cell that is long enough to go on there."
            )


def corrections_in(texts: Iterable[str]) -> dict[str, str | None]:
    """A layout's columns, from texts such as "Framing=size"."""
    corrections = {}
    for text in texts:
        key, _, name = map(str.strip, text.rpartition("="))
        if not (key and name):
            raise Invalid(f"columns: {excerpt(text)} should be like Framing=size, or D=none.")
        corrections[key] = None if name == "none" else name
    return corrections


def check_layout(layout: Layout) -> None:
    if layout.header is not None and layout.header < 0:
        raise Invalid("header: give a row's number, or 0 if the list has no header.")
    for key, name in layout.columns.items():
        if name and name not in columns.FIELDS:
            known = ", ".join(columns.FIELDS)
            raise Invalid(f"columns: {excerpt(key)} can't be read as {excerpt(name)}. Choose from: {known}.")
