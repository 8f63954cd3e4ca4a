"""The changes that a timeline asks of a board."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from uuid import UUID

import msgspec

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.conforming.cut import flatten
from storyboards.conforming.grouping import assign_scenes, reorder
from storyboards.conforming.origins import changed_since_export, exported_order, home_scenes
from storyboards.conforming.recuts import Recuts, keep_together
from storyboards.conforming.report import Moved, Named, Report, Retimed, UnknownClip
from storyboards.conforming.transitions import retouched, says_nothing
from storyboards.exporters.monitor import listed
from storyboards.exporters.snapshot import Board
from storyboards.exporters.timecode import timecode
from storyboards.exporters.transitions import CUTS
from storyboards.importers.timeline import Timeline
from storyboards.records.sequences import one_place_each, unmoved


class Plan:
    def __init__(self, board: Board, timeline: Timeline, recuts: Recuts | None = None) -> None:
        recuts = recuts or Recuts()
        timeline = recuts.with_merges(timeline)
        self._board, self._timeline = board, timeline
        self._was_in = {shot.id: scene.id for scene in board.scenes for shot in scene.shots}
        self._labels = {scene.id: scene.label for scene in board.scenes}
        self._labels |= {shot.id: shot.label for shot in board.shots}
        # A scene with no shots is in a timeline under its own id.
        self._before = {s.id: [shot.id for shot in s.shots if shot.id != s.id] for s in board.scenes}
        self._cut = flatten(timeline, self._was_in, board.rate)
        self._split = recuts.share_out(self._cut, board, timeline)
        pieces = recuts.pieces_of(self._split, self._cut, board)
        self._pieces = {pk: whole for pk, whole in pieces.items() if pk not in timeline.shots}

        seen = one_place_each(list(self._was_in), self._cut.appearances)
        self._former_places = {
            pk: index
            for index, pk in enumerate(pk for pk in self._was_in if pk in self._cut.frames)
            if pk not in self._before
        }
        self._goes_to = self._assign([pk for pk in seen if pk not in self._before])
        self._cut_scenes: dict[UUID, list[UUID]] = defaultdict(list)
        for pk in seen:
            self._cut_scenes[self._goes_to.get(pk, pk)] += [pk] if pk in self._goes_to else []
        #: Of the scenes that the timeline shows: how many shots each has there as they were.
        self._sizes = {
            pk: len(unmoved(self._before[pk], shots, {})) or 1 for pk, shots in self._cut_scenes.items()
        }

        #: The order of all the scenes, and of each one's shots.
        self.scenes = self._order_scenes()
        shots = {
            pk: reorder(old, self._cut_scenes.get(pk, []), self._cut.frames)
            for pk, old in self._before.items()
        }
        self.shots = keep_together(self._before, shots, self._pieces)
        self.report = self._report()
        self._check_limits()

    def _assign(self, shots: list[UUID]) -> dict[UUID, UUID]:
        homes = home_scenes(self._board, self._timeline, shots, self._cut.clips)
        scenes = assign_scenes(
            [homes[pk] for pk in shots],
            list(self._before),
            former_places=[self._former_places[pk] for pk in shots],
            former_scenes=[self._was_in[pk] for pk in shots],
        )
        return dict(zip(shots, scenes, strict=True))

    def _order_scenes(self) -> list[UUID]:
        def split(order: Sequence[UUID]) -> tuple[list[UUID], list[UUID]]:
            return [pk for pk in order if pk in self._sizes], [pk for pk in order if pk not in self._sizes]

        old, new = list(self._before), list(self._cut_scenes)
        shown, absent = split(old)
        # A timeline of some scenes can't show where they go among the others, unless it is the export itself.
        if shown != new and split(exported := exported_order(self._board, self._timeline)) == (new, absent):
            return exported
        return reorder(old, new, self._sizes, weights=self._sizes)

    def _report(self) -> Report:
        """It is read off the result, so that it can't miss a change."""
        board, cut, labels = self._board, self._cut, self._labels
        report = Report(matched=len(cut.frames))
        moved_scenes = _moved(list(self._before), self.scenes, self._sizes)
        report.moved_scenes = [Named(pk, labels[pk]) for pk in moved_scenes]
        report.moved_shots = [
            Moved(pk, labels[pk], labels[self._was_in[pk]], labels[scene])
            for scene, shown in self._cut_scenes.items()
            for pk in _moved(self._before[scene], self.shots[scene], dict.fromkeys(shown, 1))
        ]
        emptied = {scene.id for scene in board.scenes if scene.is_emptied}
        for shot in board.shots:
            if (frames := cut.frames.get(shot.id)) is None:
                if not any(shot.id in each for each in (emptied, self._cut_scenes, self._pieces)):
                    report.absent.append(Named(shot.id, shot.label))
            elif frames != shot.frames and shot.id in self._before:
                report.warnings.append(f"Scene {shot.label} has no shots, so its new length can't be kept.")
            elif frames != shot.frames:
                report.retimed.append(Retimed(shot.id, shot.label, shot.frames, frames))
        report.transitions = list(retouched(board, self._timeline, cut, split=self._split))
        report.unknown = [
            UnknownClip(c.name, timecode(round(c.start * board.rate), board.rate)) for c in cut.unknown
        ]
        if names := self._overruled(report):
            report.warnings.append(
                f"This replaces what was done on the board since the export: {listed(names)}."
            )
        report.warnings += self._warnings()
        outcome = msgspec.json.encode([report, [(pk, self.shots[pk]) for pk in self.scenes]])
        report.preview = hashlib.sha256(outcome).hexdigest()[:16]
        return report

    def _overruled(self, report: Report) -> list[str]:
        moved, retimed = changed_since_export(self._board, self._timeline)
        carried = [pk for scene in report.moved_scenes for pk in self.shots[scene.id]]
        moved &= {*carried, *(shot.id for shot in report.moved_shots)}
        retimed &= {shot.id for shot in report.retimed}
        return [shot.label for shot in self._board.shots if shot.id in moved or shot.id in retimed]

    def _warnings(self) -> Iterator[str]:
        cut, labels, places = self._cut, self._labels, self._former_places
        for pk in cut.frames:
            if pk in cut.repeated:
                yield f"Shot {labels[pk]} is used in several places. It takes one, with all their frames."
        for one, other in pairwise(self._goes_to):
            joined = self._goes_to[one] == self._goes_to[other] and self._was_in[one] != self._was_in[other]
            if joined and places[one] == places[other] + 1:
                yield (
                    f"Shots {labels[other]} and {labels[one]} have changed places, and a timeline doesn't "
                    f"say which was moved. Both go in scene {labels[self._goes_to[one]]}."
                )
        for pk, shots in self.shots.items():
            if self._before[pk] and not shots:
                yield f"Scene {labels[pk]} has lost all its shots to others. Delete it if you don't need it."
        if not cut.frames:
            yield "The timeline shows none of this issue's shots. Is it from another issue?"
        if cut.empty:
            yield f"A board has no gaps, so {cut.empty:,} frames between shots are closed up."
        if self._timeline.transitions:
            yield "A board plays only fades and dissolves, so other transitions become cuts."
        if says_nothing(self._timeline) and any(
            s.edges != CUTS for s in self._board.shots if s.id in cut.frames
        ):
            yield "The timeline has no fades or dissolves. It may have lost them, so the board keeps its own."

    def _check_limits(self) -> None:
        for change in self.report.retimed:
            if change.to_frames > limits.SHOT_FRAMES:
                raise Invalid(f"Shot {change.label} would pass the limit of {limits.SHOT_FRAMES:,} frames.")
        for pk, shots in self.shots.items():
            if len(shots) > limits.SHOTS_PER_SCENE:
                raise Invalid(
                    f"Scene {self._labels[pk]} would pass the limit of {limits.SHOTS_PER_SCENE} shots."
                )


def _moved(old: Sequence[UUID], new: Sequence[UUID], shown: Mapping[UUID, int]) -> list[UUID]:
    """The least that must have moved, by its size in the timeline. What that doesn't show never has."""
    immovable = sum(shown.values()) + 1
    stayed = unmoved(old, new, {pk: shown.get(pk, immovable) for pk in new})
    return [pk for pk in new if pk not in stayed]
