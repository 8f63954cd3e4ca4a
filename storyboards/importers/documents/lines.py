"""A document as lines with positions, which is what the PDF and Word readers have in common."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from media_jobs.common.errors import Invalid
from storyboards.importers.elements import Kind
from storyboards.importers.screenplay import Notice

#: The width of a letter of 12-point Courier. Every distance is in points.
LETTER = 7.2


@dataclass(slots=True)
class Line:
    text: str
    #: Its position in the document, from 1. `Places` turns it into something that a person can find.
    index: int
    left: float = 0
    #: Whether there is space above it. None at the top of a page, where that can't be seen.
    apart: bool | None = True
    #: It reaches the right margin, so the next line's first word would not have fitted.
    full: bool = False
    bold: bool = False
    #: The number in the margin beside it.
    number: str | None = None
    #: What a style or a column says that it is.
    kind: Kind | None = None
    #: It has one of Word's own heading styles.
    outlined: bool = False


@dataclass
class Places:
    """Which page, or paragraph, each line is in."""

    unit: str = "page"
    #: The index of the first line of each.
    starts: list[int] = field(default_factory=list)

    def of(self, index: int) -> str:
        return f"{self.unit} {max(bisect_right(self.starts, index), 1)}"

    def locate(self, notices: Iterable[Notice]) -> tuple[Notice, ...]:
        return tuple(replace(notice, place=self.of(notice.line)) for notice in notices)

    @contextmanager
    def in_refusals(self) -> Iterator[None]:
        """Make a refusal that names a line name its page instead."""
        try:
            yield
        except Invalid as error:
            if "line" not in error.context:
                raise
            place = self.of(error.context["line"])
            raise Invalid(re.sub(r"^Line \d+", place.capitalize(), error.message), place=place) from error


def commonest(values: Iterable[float], tolerance: float = LETTER / 2) -> float | None:
    """The value that has the most others near it."""
    ordered = sorted(values)
    if not ordered:
        return None
    reach = [bisect_right(ordered, value + 2 * tolerance) - start for start, value in enumerate(ordered)]
    start = reach.index(max(reach))
    return ordered[start + reach[start] // 2]
