"""The length of each row, from whichever of its columns gives one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from storyboards import limits
from storyboards.importers.elements import excerpt
from storyboards.importers.lists.damage import DATE
from storyboards.importers.lists.guesses import Guesses
from storyboards.importers.lists.lengths import Time, is_shifted, read_range, read_time
from storyboards.importers.lists.tables import Line, Table

#: For what `parse` shows, and to check the limit. A board counts frames at its own rate.
USUAL_RATE = 24
_MINUTES = re.compile(r"\bmin(?:ute)?s?\b(?! ?[:/])", re.I)


class Timing:
    def __init__(self, table: Table, lines: Sequence[Line], guesses: Guesses) -> None:
        self.guesses = guesses
        self.next = {line.index: later for line, later in pairwise(lines)}
        self.unit = (
            "minutes" if "seconds" in table.fields and _MINUTES.search(table.name_of("seconds")) else ""
        )
        lengths = [cell for line in lines if (cell := line.get("seconds"))]
        points = [cell for line in lines for name in ("start", "end") if (cell := line.get(name))]
        self.shifted = {"seconds": is_shifted(lengths), "frames": False}
        self.shifted["start"] = self.shifted["end"] = is_shifted(points)
        ranges = [span for cell in lengths if (span := read_range(cell))]
        #: Whether 3-5 runs from one time to another, as opposed to being an estimate.
        self.spans = any(0 <= (b[0] - a[1]).at(USUAL_RATE) <= 1 for a, b in pairwise(ranges))
        self.spans = self.spans and all(a[0] <= b[0] or not b[0].seconds for a, b in pairwise(ranges))

    def of(self, line: Line, *, prefer: str = "frames") -> Time | None:
        """None where the row gives none that can be used."""
        names = sorted(("frames", "seconds"), key=lambda name: name != prefer)
        time = next(filter(None, (self._length(line, name) for name in names if line.get(name))), None)
        time = time or self._between(line)
        if time is None:
            return None
        if time.frames is not None and (rate := rate_of(line)):
            time = Time(time.at(rate))
        if time.at(USUAL_RATE) * USUAL_RATE > limits.SHOT_FRAMES:
            raise line.refusal(f"the shot is longer than the limit of {limits.SHOT_FRAMES:,} frames.")
        if time.at(USUAL_RATE) < 0.005:
            self.guesses.add(line, "Its length comes to nothing, so it was not used.")
            return None
        return time

    def _length(self, line: Line, name: str) -> Time | None:
        cell, unit = line.get(name), name if name == "frames" else self.unit or name
        if DATE.fullmatch(cell):
            message = (
                f"The length {excerpt(cell)} was not used: the spreadsheet seems to have made a date of it."
            )
            self.guesses.add(line, message, kind="dated length")
            return None
        if span := read_range(cell, unit=unit, shifted=self.shifted[name]):
            if self.spans or ":" in cell or not span[0].seconds:
                return span[1] - span[0]
            middle = (span[0].at(USUAL_RATE) + span[1].at(USUAL_RATE)) / 2
            self.guesses.add(line, f"The length {excerpt(cell)} was read as {middle:g} s.", kind="range")
            return Time(middle)
        return self._time(line, name, unit)

    def _between(self, line: Line) -> Time | None:
        if not line.get("start") or (start := self._time(line, "start")) is None:
            return None
        if line.get("end"):
            end = self._time(line, "end")
        else:
            later = self.next.get(line.index)
            end = self._time(later, "start") if later and later.get("start") else None
        return end - start if end else None

    def _time(self, line: Line, name: str, unit: str = "seconds") -> Time | None:
        cell = line.get(name)
        time = read_time(cell, unit=unit, shifted=self.shifted[name])
        if time is None:
            self.guesses.add(line, f"{excerpt(cell)} is not a length, and was not used.", kind="length")
        elif time != read_time(cell, unit=unit) and time.at(USUAL_RATE):
            message = f"{excerpt(cell)} was read as {time.at(USUAL_RATE):g} s, and not as hours and minutes."
            self.guesses.add(line, message, kind="shifted")
        return time


def rate_of(line: Line) -> float | None:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,6})?)(?: ?fps)?", line.get("fps"), re.I)
    rate = float(found[1].replace(",", ".")) if found else 0
    return rate if 1 <= rate <= 120 else None
