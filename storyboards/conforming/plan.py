"""The changes that a timeline asks of a board, and the report of them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.conforming.cut import Cut, flatten
from storyboards.conforming.grouping import assign_scenes, reorder
from storyboards.exporters.snapshot import Board
from storyboards.exporters.timecode import timecode
from storyboards.importers.timeline import Timeline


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


class Plan:
    def __init__(self, board: Board, timeline: Timeline) -> None:
        self._board = board
        self._homes = {shot.id: scene.id for scene in board.scenes for shot in scene.shots}
        self._labels = {scene.id: scene.label for scene in board.scenes}
        self._labels |= {shot.id: shot.label for shot in board.shots}
        # A scene with no shots is in a timeline under its own id.
        self._before = {s.id: [shot.id for shot in s.shots if shot.id != s.id] for s in board.scenes}
        cut = flatten(timeline, self._homes, board.rate)

        shots = [each for each in cut.frames if each not in self._before]
        assigned = assign_scenes([self._homes[each] for each in shots], list(self._before))
        scene_of = dict(zip(shots, assigned, strict=True))
        cut_scenes: dict[UUID, list[UUID]] = defaultdict(list)
        for each in cut.frames:
            cut_scenes[scene_of.get(each, each)] += [each] if each in scene_of else []

        #: The order of all the scenes, and of each one's shots.
        self.scenes = reorder(list(self._before), list(cut_scenes), cut_scenes)
        self.shots = {
            pk: reorder(old, cut_scenes.get(pk, []), cut.frames) for pk, old in self._before.items()
        }
        self.report = self._report(cut, cut_scenes, timeline)
        self._check_limits()

    def _report(self, cut: Cut, cut_scenes: Mapping[UUID, list[UUID]], timeline: Timeline) -> Report:
        board, labels = self._board, self._labels
        report = Report(matched=len(cut.frames))
        report.moved_scenes = [Named(pk, labels[pk]) for pk in _moved(list(self._before), list(cut_scenes))]
        report.moved_shots = [
            Moved(pk, labels[pk], labels[self._homes[pk]], labels[scene])
            for scene, shots in cut_scenes.items()
            for pk in _moved(self._before[scene], shots)
        ]
        for shot in board.shots:
            if (frames := cut.frames.get(shot.id)) is None:
                report.absent.append(Named(shot.id, shot.label))
            elif frames != shot.frames and shot.id in self._before:
                report.warnings.append(f"Scene {shot.label} has no shots, so its new length can't be kept.")
            elif frames != shot.frames:
                report.retimed.append(Retimed(shot.id, shot.label, shot.frames, frames))
        report.unknown = [
            UnknownClip(c.name, timecode(round(c.start * board.rate), board.rate)) for c in cut.unknown
        ]
        report.warnings += self._warnings(cut, timeline)
        return report

    def _warnings(self, cut: Cut, timeline: Timeline) -> list[str]:
        warnings = [
            f"Shot {self._labels[pk]} is used in several places. It takes the first, with all their frames."
            for pk in cut.frames
            if pk in cut.repeated
        ]
        warnings += [
            f"Scene {self._labels[pk]} has lost all its shots to others. Delete it if you don't need it."
            for pk, shots in self.shots.items()
            if self._before[pk] and not shots
        ]
        if not cut.frames:
            warnings.append("The timeline shows none of this issue's shots. Is it from another issue?")
        if cut.empty:
            warnings.append(f"A board has no gaps, so {cut.empty:,} frames between shots are closed up.")
        if timeline.transitions:
            warnings.append("A board has no transitions, so each becomes a cut at its edit point.")
        return warnings

    def _check_limits(self) -> None:
        for change in self.report.retimed:
            if change.to_frames > limits.SHOT_FRAMES:
                raise Invalid(f"Shot {change.label} would pass the limit of {limits.SHOT_FRAMES:,} frames.")
        for pk, shots in self.shots.items():
            if len(shots) > limits.SHOTS_PER_SCENE:
                raise Invalid(
                    f"Scene {self._labels[pk]} would pass the limit of {limits.SHOTS_PER_SCENE} shots."
                )


def _moved(old: Sequence[UUID], new: Sequence[UUID]) -> list[UUID]:
    """The fewest items that must have moved: all but the longest run that kept its order."""
    was = {item: index for index, item in enumerate(old)}
    tails: list[int] = []
    follows: dict[int, int | None] = {}
    for index in (was[item] for item in new if item in was):
        length = bisect_left(tails, index)
        follows[index] = tails[length - 1] if length else None
        tails[length : length + 1] = [index]
    stayed = set()
    last = tails[-1] if tails else None
    while last is not None:
        stayed.add(old[last])
        last = follows[last]
    return [item for item in new if item not in stayed]
