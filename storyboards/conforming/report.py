"""What an import changes, and what it leaves."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID


@dataclass(frozen=True)
class Named:
    id: UUID
    label: str


@dataclass(frozen=True)
class Moved(Named):
    #: The labels of its scene before and after.
    from_scene: str
    to_scene: str


@dataclass(frozen=True)
class Retimed(Named):
    from_frames: int
    to_frames: int


@dataclass(frozen=True)
class Retouched(Named):
    """A shot whose fade or dissolve changes."""

    #: The new values of its fields.
    changes: dict[str, Any]
    text: str


@dataclass(frozen=True)
class UnknownClip:
    name: str
    at: str


@dataclass
class Report:
    #: How many of the board's shots the timeline shows.
    matched: int = 0
    moved_scenes: list[Named] = field(default_factory=list)
    moved_shots: list[Moved] = field(default_factory=list)
    retimed: list[Retimed] = field(default_factory=list)
    #: Shots that the timeline doesn't show. They stay as they are.
    absent: list[Named] = field(default_factory=list)
    unknown: list[UnknownClip] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    #: Stands for this report and the order that results, so that an import can be held to its preview.
    preview: str = ""
    transitions: list[Retouched] = field(default_factory=list)
