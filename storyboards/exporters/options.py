"""What a person can ask of an export."""

import re
from enum import StrEnum
from uuid import UUID

import msgspec

from media_jobs.common.errors import Invalid
from media_jobs.common.text import UNSTORABLE
from storyboards import limits
from storyboards.records.lists import check_length


class Format(StrEnum):
    PDF = "pdf"
    MP4 = "mp4"
    OTIO = "otio"
    EDL = "edl"
    XML = "xml"
    CSV = "csv"
    COMIC_PDF = "comic-pdf"
    CBZ = "cbz"
    COMPARISON_PDF = "comparison-pdf"
    COMMENTS_CSV = "comments-csv"
    SRT = "srt"

    @property
    def extension(self) -> str:
        return self.rpartition("-")[2]

    @property
    def is_comic(self) -> bool:
        return self in (Format.COMIC_PDF, Format.CBZ)

    @property
    def has_media(self) -> bool:
        """Whether the file comes with a folder of pictures."""
        return self in (Format.OTIO, Format.EDL, Format.XML)


#: Columns by rows. The page is turned to suit.
GRIDS = ("1x1", "2x2", "3x2", "4x3", "1x3", "1x4", "2x3", "3x4")
#: In points.
PAPERS = {
    "a4": (595.28, 841.89),
    "letter": (612.0, 792.0),
    "a3": (841.89, 1190.55),
    "tabloid": (792.0, 1224.0),
}
RESOLUTIONS = (360, 480, 720, 1080)
DELIMITERS = {"comma": ",", "semicolon": ";"}
LOCATION_LENGTH = 4096
#: From the root, a drive or a server.
_FULL_PATH = re.compile(r"/|[A-Za-z]:[/\\]|\\\\[^/\\]")


class ExportOptions(msgspec.Struct, frozen=True, omit_defaults=True):
    """A format ignores the options that are not for it."""

    format: Format
    #: None is all of them. They come out in the board's order.
    scenes: tuple[UUID, ...] | None = None
    grid: str = "3x2"
    #: Blank gives A4 for a board, and the shape of each picture for a comic.
    paper: str = ""
    #: The shorter side of the video, in pixels.
    resolution: int = 720
    captions: bool = False
    labels: bool = False
    delimiter: str = "comma"
    covers: bool = True
    #: Leaves the scenes' and shots' videos out of an animatic, and out of a timeline's media.
    frames_only: bool = False
    #: The folder that Final Cut XML will be in on the editor's machine, since it names its media in full.
    location: str = ""
    #: A version of the issue, in place of the issue as it is.
    version: UUID | None = None
    #: The version that a comparison goes up to. None is the board.
    to: UUID | None = None
    client: str = ""
    #: The series' logo.
    logo: bool = False
    #: Whether each picture is approved, and whether it is stale.
    review_states: bool = False
    #: Puts each open comment on a timeline.
    markers: bool = False
    #: Whether internal comments are among those that are exported.
    internal: bool = False
    #: Burns a running timecode into an animatic.
    timecode: bool = False

    @property
    def has_comments(self) -> bool:
        return self.format == Format.COMMENTS_CSV or (self.markers and self.format.has_media)

    def __post_init__(self) -> None:
        choices = {"grid": GRIDS, "paper": ("", *PAPERS), "resolution": RESOLUTIONS, "delimiter": DELIMITERS}
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise Invalid(f"{name}: choose from {', '.join(str(value) for value in allowed if value)}.")
        if self.scenes is not None and self.format.is_comic:
            raise Invalid("scenes: a comic is exported whole.")
        if self.format == Format.COMPARISON_PDF:
            if not self.version:
                raise Invalid("version: name the version that the comparison starts from.")
            if self.scenes is not None:
                raise Invalid("scenes: a comparison is exported whole.")
        elif self.to:
            raise Invalid("to: only a comparison-pdf has two versions.")
        if len(self.client) > limits.CLIENT_NAME_LENGTH:
            raise Invalid(f"client: this is longer than the limit of {limits.CLIENT_NAME_LENGTH} characters.")
        if UNSTORABLE.search(self.client):
            raise Invalid("client: this holds a NUL character or half of a surrogate pair.")
        if self.location and not (_FULL_PATH.match(self.location) and len(self.location) <= LOCATION_LENGTH):
            raise Invalid(r"location: give a folder's full path, such as /Volumes/Edit or D:\Edit.")
        check_length("scenes", self.scenes or (), limits.SCENES_PER_ISSUE)
        if self.scenes == ():
            raise Invalid("scenes: choose at least one, or leave this out to get them all.")
