"""Lengths as people type them, and as spreadsheets turn them into times of day."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,15})?|[.,]\d{1,15})"
_SECOND = r"(?:s|secs?|seconds?|sek|seg|с|сек|秒|초|\"|”|″|'')\.?"
_WITH_UNITS = re.compile(
    rf"(?:{_AMOUNT} ?(?:m|mins?|minutes?|['’′])\.? ?)?(?:{_AMOUNT} ?{_SECOND} ?)?"
    r"(?:(\d{1,6}) ?(?:f|fr|frs|frames?)\.?)?"
)
_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{0,3}):(\d\d)([.,]\d{1,6})?(?: ?([ap])\.?m\.?)?")
_TIMECODE = re.compile(r"(\d\d?)[:;](\d\d)[:;](\d\d)([:;])(\d\d)")
#: Seconds and frames, as on an animator's sheet.
_SHEET = re.compile(r"(\d{1,4}) ?\+ ?(\d\d?)")
_GROUPED = re.compile(r"\d{1,3}(?:[,.' ]\d{3})+")
_ROUGHLY = re.compile(r"^(?:~|≈|approx\.?|about|ca\.?) ?")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_RANGE = re.compile(r" ?(?:[-–—~→]|\bto\b) ?")


class Time(NamedTuple):
    seconds: float
    #: Given apart, as only the board knows its frame rate. Where there are any, `seconds` is timecode.
    frames: int | None = None

    def __sub__(self, other: "Time") -> "Time":
        if self.frames is None and other.frames is None:
            return Time(round(self.seconds - other.seconds, 6))
        return Time(self.seconds - other.seconds, (self.frames or 0) - (other.frames or 0))

    def at(self, rate: float) -> float:
        """In seconds."""
        return self.seconds if self.frames is None else (self.seconds * round(rate) + self.frames) / rate


def read_time(cell: str, *, unit: str = "seconds", shifted: bool = False) -> Time | None:
    """`unit` is that of a bare number. With `shifted`, 0:04:12 is minutes, seconds and frames."""
    text = _ROUGHLY.sub("", cell[:60].translate(_FULL_WIDTH).lower().strip("() "))
    if unit == "frames" and _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(rf"{_AMOUNT}(?:e[-+]?\d\d?)?", text):
        amount = _number(text)
        return Time(0, round(amount)) if unit == "frames" else Time(amount * (60 if unit == "minutes" else 1))
    if found := _TIMECODE.fullmatch(text):
        minutes = 60 * int(found[1]) + int(found[2])
        dropped = 2 * (minutes - minutes // 10) if found[4] == ";" else 0
        return Time(60 * minutes + int(found[3]), int(found[5]) - dropped)
    if found := _CLOCK.fullmatch(text):
        first, second, third, fraction, half = found.groups()
        if half and not first:
            first, second, third = second, third, "0"
        hours = int(first or 0) % 12 + 12 * (half == "p") if half else int(first or 0)
        if shifted and first and not fraction:
            return Time(60 * hours + int(second or 0), int(third) or None)
        return Time(3600 * hours + 60 * int(second or 0) + int(third) + _number(fraction))
    if found := _SHEET.fullmatch(text):
        return Time(int(found[1]), int(found[2]))
    if text and (found := _WITH_UNITS.fullmatch(text)):
        return Time(60 * _number(found[1]) + _number(found[2]), int(found[3]) if found[3] else None)
    return None


def read_range(cell: str, *, unit: str = "seconds", shifted: bool = False) -> tuple[Time, Time] | None:
    ends = _RANGE.split(cell[:60].strip("() "))
    times = [read_time(end, unit=unit, shifted=shifted) for end in ends]
    return (times[0], times[1]) if len(times) == 2 and times[0] and times[1] else None


def is_shifted(cells: Sequence[str]) -> bool:
    """Whether these times of three parts are minutes, seconds and frames, and not hours, minutes and seconds.

    A spreadsheet takes 0:04 for four minutes, and saves it as 0:04:00. So they are if none is under a minute.
    """
    parts = (part for cell in cells for part in _RANGE.split(cell[:60].lower()))
    clocks = [found for part in parts if (found := _CLOCK.fullmatch(part)) and (found[1] or found[5])]
    times = sorted({time.seconds for found in clocks if not found[4] and (time := read_time(found[0]))} | {0})
    return len(times) > 1 and all(later - earlier >= 60 for earlier, later in pairwise(times))


def is_screen_time(cell: str) -> bool:
    """As opposed to a time on the day of the shoot."""
    return bool(read_time(cell)) and not re.match(r"(?:0?[5-9]|1\d|2[0-3]):\d\d(?!:\d\d[:;])(?<!12:00)", cell)


def kind_of_times(cells: Sequence[str]) -> str:
    """What a column called Time holds: "start", "seconds", or blank for a schedule's."""
    if not cells or 2 * sum(bool(read_range(cell) or is_screen_time(cell)) for cell in cells) <= len(cells):
        return ""
    times = [time.at(24) for cell in cells if (time := read_time(cell))]
    rising = len(times) > 1 and all(earlier < later for earlier, later in pairwise(times))
    if rising and (times[0] % 3600 == 0 or (len(times) > 3 and ":" in cells[0])):
        return "start"
    return "" if 2 * sum("min" in cell.lower() for cell in cells) > len(cells) else "seconds"


def _number(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0
