"""What an import of drawings does to a board."""

from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from storyboards.revisions.report import ImportReport


class Outcome(StrEnum):
    #: It becomes a new shot.
    ADDED = "added"
    #: A shot gets it as its current take.
    REDRAWN = "redrawn"
    #: Its shot has had this picture already.
    UNCHANGED = "unchanged"
    #: Its shot is deleted on the board, and stays so.
    DELETED = "deleted"


@dataclass
class Placement:
    """Where one picture or board goes."""

    name: str
    #: The index of its folder or scene in the import, by which a match is corrected.
    index: int
    #: That folder's or scene's name.
    slugline: str
    outcome: Outcome
    #: None for a shot that a preview would add.
    shot: UUID | None = None
    label: str = ""
    #: A small JPEG in base64, if that was asked for and the picture is new.
    thumbnail: str = ""


@dataclass(frozen=True)
class DrawingsReport(ImportReport):
    drawings: tuple[Placement, ...] = ()
