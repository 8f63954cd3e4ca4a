"""Comments as an export holds them, with no tie to the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from uuid import UUID

from storyboards.exporters.monitor import Monitor


@dataclass(frozen=True)
class Remark:
    id: UUID
    author: str
    #: Blank for a drawing alone, and for a deleted comment that has replies.
    text: str
    #: Such as "2 pins and 1 stroke".
    marks: str
    take_id: UUID | None
    internal: bool
    at: datetime

    def __str__(self) -> str:
        words = " ".join(filter(None, (self.text, self.marks and f"[{self.marks}]")))
        return f"{self.author}: {words or '[deleted]'}"


@dataclass(frozen=True)
class Thread:
    #: The first comment, then its replies.
    remarks: tuple[Remark, ...]
    resolved: bool
    resolved_by: str


@dataclass(frozen=True)
class Remarks:
    #: By the id of what they are on, oldest first.
    threads: Mapping[UUID, list[Thread]] = field(default_factory=dict)
    #: How many comments were left out for being internal.
    withheld: int = 0

    def warn(self, monitor: Monitor) -> None:
        if self.withheld:
            monitor.warn(f"Internal comments are left out: {self.withheld:,}.")


@dataclass(frozen=True)
class Commented:
    """A scene, shot, page, panel or cover."""

    id: UUID
    title: str
    #: That of its scene or page.
    heading: str
    #: Its first frame in the export, if it plays.
    start: int | None
    current_takes: frozenset[UUID]


@dataclass(frozen=True)
class CommentList:
    rate: Fraction
    #: In the board's order, then the comic's.
    records: tuple[Commented, ...]
    remarks: Remarks
