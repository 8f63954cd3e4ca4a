"""What an export is made from: a board or a book as it stood at one moment, with no tie to the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from uuid import UUID

from storyboards.exporters.remarks import Remarks
from storyboards.exporters.transitions import CUTS, Edges
from storyboards.models.camera import choice_name
from storyboards.prompts.speech import spoken
from storyboards.review.differences import Comparison
from storyboards.review.frozen import FrozenTake
from storyboards.review.sounds import Sound


@dataclass(frozen=True)
class Media:
    """A take's file, which never changes."""

    take_id: UUID
    #: Its name in storage.
    name: str
    content_type: str
    #: Whether what it was made from has changed since.
    is_stale: bool = False
    #: A `verdicts.State`, where review states were asked for.
    review: str = ""


@dataclass(frozen=True)
class Letterhead:
    """What a PDF says of itself, besides its title. An ordinary export has none of it."""

    #: The version's name, and the day on which it was made.
    version: str = ""
    made_on: date | None = None
    client: str = ""
    logo: Media | None = None
    has_review_states: bool = False


@dataclass(frozen=True)
class Speech:
    line: str
    character: str = ""
    manner: str = ""

    @property
    def cue(self) -> str:
        """Such as "MARA (softly)"."""
        manner = self.manner.strip("() ")
        return f"{self.character} ({manner})".strip() if manner else self.character.strip()

    def __str__(self) -> str:
        return f"{self.cue}: {self.line}" if self.cue else self.line


@dataclass(frozen=True)
class BoardShot:
    id: UUID
    label: str
    #: The number of frames before it in this export.
    start: int
    frames: int
    picture: Media | None
    action: str
    size: str = ""
    direction: str = ""
    characters: tuple[str, ...] = ()
    dialogue: tuple[Speech, ...] = ()
    lens: str = ""
    #: These three are as the shot stores them, such as "push-in".
    angle: str = ""
    movement: str = ""
    transition: str = ""
    sound: str = ""
    notes: str = ""
    #: Its fades and dissolves, as they play in this export.
    edges: Edges = CUTS
    video: Media | None = None
    #: It stands for a scene that has no shots.
    is_stand_in: bool = False
    reading: FrozenTake | None = None

    @property
    def spoken(self) -> dict[int, str]:
        """The words of each line that has any to say, by its index."""
        return {index: text for index, each in enumerate(self.dialogue) if (text := spoken(each.line))}

    @property
    def line_times(self) -> tuple[tuple[float, float], ...]:
        """The seconds in which each line is heard. Empty unless a current reading tells."""
        lines = self.reading.lines if self.reading and not self.reading.stale else ()
        return lines if len(lines) == len(self.dialogue) else ()

    @property
    def camera(self) -> str:
        """Such as "35mm · Low angle · Push in"."""
        parts = (self.lens, choice_name("angle", self.angle), choice_name("movement", self.movement))
        return " · ".join(filter(None, parts))

    @property
    def transitions(self) -> str:
        """Such as "Fade in (24 f) · Smash cut"."""
        edges, ending = self.edges, choice_name("transition", self.transition)
        parts = (
            ("Fade in" if edges.fade_in else "", edges.fade_in),
            (ending, edges.dissolve or edges.fade_out),
        )
        return " · ".join(f"{name} ({frames} f)" if frames else name for name, frames in parts if name)


@dataclass(frozen=True)
class BoardScene:
    id: UUID
    label: str
    slugline: str
    #: What the scene says that its shots don't.
    summary: str
    #: Never empty: a scene with no shots stands as one, under the scene's own id and label.
    shots: tuple[BoardShot, ...]
    video: Media | None = None
    has_stale_video: bool = False
    #: It had shots once. Only a board that is read for an import has such scenes.
    is_emptied: bool = False

    @property
    def heading(self) -> str:
        return f"{self.label} · {self.slugline}" if self.slugline else self.label

    @property
    def frames(self) -> int:
        return sum(shot.frames for shot in self.shots)


@dataclass(frozen=True)
class Board:
    id: UUID
    title: str
    series: str
    author: str
    rate: Fraction
    #: Width over height.
    aspect: float
    scenes: tuple[BoardScene, ...]
    #: How many scenes the whole issue has.
    scenes_in_issue: int
    #: Their ids, in order.
    scene_order: tuple[UUID, ...] = ()
    #: The labels of the scenes that were asked for, but have lost all their shots.
    left_out: tuple[str, ...] = ()
    letterhead: Letterhead = Letterhead()
    #: Empty unless markers were asked for.
    remarks: Remarks = field(default_factory=Remarks)
    sounds: tuple[Sound, ...] = ()
    #: Their takes, by id.
    audio: Mapping[UUID, Media] = field(default_factory=dict)
    #: The names of the tracks that are heard nowhere in the issue.
    silent_tracks: tuple[str, ...] = ()

    @property
    def shots(self) -> list[BoardShot]:
        return [shot for scene in self.scenes for shot in scene.shots]

    @property
    def frames(self) -> int:
        return sum(scene.frames for scene in self.scenes)

    def frame_size(self, short_side: int) -> tuple[int, int]:
        """A picture of the board's shape, in even pixels."""
        long_side = 2 * round(short_side * max(self.aspect, 1 / self.aspect) / 2)
        return (long_side, short_side) if self.aspect >= 1 else (short_side, long_side)


@dataclass(frozen=True)
class Leaf:
    """A page or a cover."""

    name: str
    #: Its final, then its proof, of those that it has.
    pictures: tuple[Media, ...]
    #: "front" or "back" for a cover.
    side: str = ""
    #: In a season, the issue that it belongs to.
    chapter: str = ""
    has_final: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.chapter}, {self.name.lower()}" if self.chapter else self.name


@dataclass(frozen=True)
class Book:
    """A comic: an issue, or a whole season."""

    title: str
    series: str
    author: str
    summary: str
    number: int | None
    volume: int | None
    leaves: tuple[Leaf, ...]
    letterhead: Letterhead = Letterhead()


@dataclass(frozen=True)
class Changes:
    """How a later version, or the board, differs from the version that the letterhead names."""

    title: str
    series: str
    author: str
    aspect: float
    #: The later version's name. Blank for the board.
    later: str
    comparison: Comparison
    #: The takes of both, by id.
    files: Mapping[UUID, Media]
    letterhead: Letterhead
