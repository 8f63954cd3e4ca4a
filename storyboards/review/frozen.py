"""An issue's order, text, timing and takes at one moment: what a version stores.

Every later release must open what this one stored. So a field is only ever added, with a default, and never
renamed or given another meaning. A change that can't be made that way needs a new `FORMAT`.

A guest may see all of it but `notes` and the names of tracks. It has no prompt, cost, file name or person's
name but the author's.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any
from uuid import UUID

import msgspec

from storyboards.models.validators import parse_frame_rate

FORMAT = 1


class FrozenTake(msgspec.Struct, frozen=True):
    id: UUID
    content_type: str
    width: int | None = None
    height: int | None = None
    #: What it was made from had changed by then.
    stale: bool = False
    #: A video that only strings its scene's frames together.
    is_animatic: bool = False
    #: How long it is, if it is audio.
    seconds: float | None = None
    #: For a reading that was generated: the start and end of each line of its dialogue, in seconds.
    lines: tuple[tuple[float, float], ...] = ()


class FrozenTrack(msgspec.Struct, frozen=True):
    id: UUID
    name: str
    take: FrozenTake
    #: None is the top. A shot that the content lacks had been deleted.
    shot: UUID | None = None
    offset_frames: int = 0
    gain: float = 1.0


class Frozen(msgspec.Struct, frozen=True):
    """A scene, shot, page, panel or cover."""

    id: UUID
    kind: str
    #: "12A" for a shot, "3" for a page or a panel, and "front" or "back" for a cover.
    label: str
    #: What `verdicts.seen` gave. A field that is absent was blank, or for `pose`, not kept yet.
    seen: dict[str, Any] = {}
    #: The current take of each slot that had one, by the slot's field.
    takes: dict[str, FrozenTake] = {}
    #: A scene's shots or a page's panels, in order.
    parts: tuple["Frozen", ...] = ()
    #: A shot whose description is its scene's, for want of its own.
    borrows_description: bool = False
    #: A scene that came from a script, and so says nothing that its shots don't.
    is_scripted: bool = False
    #: A scene that has lost all its shots and has no picture of its own. It doesn't play.
    is_left_out: bool = False
    #: A shot's crew notes. No approval covers them, and no guest sees them.
    notes: str = ""

    @property
    def title(self) -> str:
        if self.kind == "cover":
            return f"{self.label.capitalize()} cover"
        return f"{self.kind.capitalize()} {self.label}"

    def text(self, field: str) -> str:
        return str(self.seen.get(field, ""))


class Content(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    issue: UUID
    title: str
    number: int
    #: The number of its season.
    volume: int | None = None
    series: str
    author: str = ""
    logline: str = ""
    frame_rate: str
    aspect_ratio: str
    scenes: tuple[Frozen, ...] = ()
    pages: tuple[Frozen, ...] = ()
    covers: tuple[Frozen, ...] = ()
    tracks: tuple[FrozenTrack, ...] = ()

    @property
    def rate(self) -> Fraction:
        return parse_frame_rate(self.frame_rate)

    def records(self) -> Iterator[Frozen]:
        """Each one, followed by its shots or panels."""
        for record in (*self.scenes, *self.pages, *self.covers):
            yield record
            yield from record.parts

    def take_ids(self) -> set[UUID]:
        shown = {take.id for record in self.records() for take in record.takes.values()}
        return shown | {track.take.id for track in self.tracks}
