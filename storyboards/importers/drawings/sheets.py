"""Drawings as the readers deliver them. Every value is within `limits`."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO, Literal, Protocol

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.screenplay import Notice, Screenplay, ScriptScene, ScriptShot

#: A folder with more drawings than a scene can hold becomes scenes of this many, which leaves room for more.
_PART = limits.SHOTS_PER_SCENE // 2


class Content(Protocol):
    """A picture or a sound, which is read only when it is needed."""

    @property
    def digest(self) -> str: ...

    def open(self) -> AbstractContextManager[IO[bytes]]: ...


@dataclass(frozen=True)
class Sheet:
    """A picture file, or a board of Storyboarder's."""

    #: What it is known by from one import to the next: its file's name, or its board's uid.
    key: str
    #: What it is called in a report.
    name: str
    #: Its words and length.
    shot: ScriptShot
    picture: Content | None
    audio: Content | None = None
    notes: str = ""
    #: The label that its name asks for, should it become a new shot.
    label: str = ""


@dataclass(frozen=True)
class Group:
    """The sheets of one scene, in order."""

    #: What it is known by from one import to the next.
    key: str
    slugline: str
    sheets: tuple[Sheet, ...]
    #: The label of the scene that it is for, if it says.
    number: str | None = None
    description: str = ""
    #: It is a scene of a script that was not given, so its heading and action are not known.
    detached: bool = False

    @property
    def scene_size(self) -> int:
        """How many shots a scene gets before the next is started."""
        return _PART if len(self.sheets) > limits.SHOTS_PER_SCENE else limits.SHOTS_PER_SCENE


@dataclass(frozen=True)
class DrawnShot(ScriptShot):
    #: The name of its sheet.
    drawing: str = ""


@dataclass(frozen=True)
class Drawings:
    source: Literal["drawings", "storyboarder"]
    title: str
    groups: tuple[Group, ...]
    warnings: tuple[Notice, ...] = ()
    author: str = ""
    #: These are blank unless a project states them.
    frame_rate: str = ""
    aspect_ratio: str = ""

    @property
    def is_project(self) -> bool:
        """A project states its order, words and lengths. Plain pictures have only their names."""
        return self.source == "storyboarder"

    @property
    def screenplay(self) -> Screenplay:
        """The scenes and shots that it makes on an empty board."""
        scenes = tuple(scene for group in self.groups for scene in _scenes(group))
        return Screenplay(self.title, scenes, self.warnings, self.author)


def check_sheets(count: int, what: str) -> None:
    if count > limits.DRAWINGS:
        raise Invalid(f"There are more than the limit of {limits.DRAWINGS:,} {what}. Import them in parts.")


def _scenes(group: Group) -> list[ScriptScene]:
    sheets = {sheet.label or index: sheet for index, sheet in enumerate(group.sheets)}.values()
    shots = tuple(DrawnShot(**vars(sheet.shot), drawing=sheet.name) for sheet in sheets)
    people = tuple(dict.fromkeys(name for shot in shots for name in shot.characters))
    size = group.scene_size
    return [
        ScriptScene(
            None if at else group.number, group.slugline, group.description, people, shots[at : at + size]
        )
        for at in range(0, len(shots), size)
    ]
