"""What a comparison is made of. The API gives these as they are, and a guest may see all but crew notes."""

from datetime import datetime
from uuid import UUID

import msgspec

from storyboards.review.frozen import FrozenTake
from storyboards.revisions.wording import Span


class Side(msgspec.Struct, frozen=True):
    """A record as one of the two had it."""

    label: str
    #: From 0, in its scene, page or issue.
    position: int
    #: Its scene or page, if it is in one.
    holder: UUID | None
    #: Such as "Scene 12, after shot 12A".
    place: str
    picture: FrozenTake | None
    text: str


class Change(msgspec.Struct, frozen=True):
    """One field that differs. With `is_take`, `field` is a picture's slot, and the values are ids or null."""

    field: str
    #: What people call it.
    name: str
    before: object
    after: object
    is_take: bool = False
    #: For all but a take: the two values as text, with the words that differ marked.
    spans: list[Span] = []


class Difference(msgspec.Struct, frozen=True):
    id: UUID
    #: Such as "Shot 12A", by the later label if it has one.
    title: str
    before: Side | None
    after: Side | None
    changes: list[Change] = []
    #: It moved only because its scene or page did.
    with_holder: bool = False


class Differences(msgspec.Struct, kw_only=True):
    """Of one kind of record, in reading order. One that both moved and changed is in both lists."""

    added: list[Difference] = []
    removed: list[Difference] = []
    moved: list[Difference] = []
    changed: list[Difference] = []
    #: A new label is neither a move nor a change.
    renumbered: list[Difference] = []


class Named(msgspec.Struct, frozen=True):
    id: UUID
    name: str
    created_at: datetime


class Comparison(Differences, kw_only=True):
    """Its own lists are of shots."""

    scenes: Differences
    pages: Differences
    panels: Differences
    covers: Differences
    #: Its title, frame rate, shape and tracks.
    issue: list[Change]
    version: Named | None = None
    #: None for the board as it is now.
    to: Named | None = None
