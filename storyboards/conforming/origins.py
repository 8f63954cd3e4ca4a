"""Where shots and scenes were when the timeline was exported. That is what lets an export undo an import."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from uuid import UUID

from storyboards.exporters.snapshot import Board
from storyboards.importers.timeline import Clip, Timeline, scene_key
from storyboards.labels import shot_label_stem, stem_of_shot
from storyboards.records.sequences import unmoved


def home_scenes(
    board: Board, timeline: Timeline, shots: list[UUID], clips: Mapping[UUID, Clip]
) -> dict[UUID, UUID]:
    """The scene that each shot of the cut belongs in: the one that its clip names, or else the one it is in.

    They differ after an earlier import, which the timeline may be undoing or building on, and after a
    person has moved the shot on the board.
    """
    current = {shot.id: scene.id for scene in board.scenes for shot in scene.shots}
    named = current | _named_scenes(board, shots, clips)
    seen = set(shots)
    order = [pk for pk in current if pk in seen]
    if shots != order and shots == [pk for pk in timeline.shots if pk in seen]:
        return named  # It is the export's own order, which takes the board back to that moment.

    named |= {pk: current[pk] for pk in _regrouped(current, named, shots)}
    away = {pk for pk in shots if named[pk] != current[pk]}
    stretches = [scene for scene, _ in groupby(shots, named.__getitem__)]
    if len(stretches) == len(set(stretches)):  # The cut has every scene in one piece again.
        staying = set(_undisturbed(order, shots, away))
    else:
        staying = unmoved(order, shots, {pk: len(shots) + (pk not in away) for pk in shots})
    return named | {pk: current[pk] for pk in staying}


def _regrouped(current: Mapping[UUID, UUID], named: Mapping[UUID, UUID], cut: list[UUID]) -> Iterator[UUID]:
    """Shots that lie next to the scene that they name. If they aren't in it, a person wanted it so.

    One that went to a scene which the cut leaves out would drag that scene along. So it counts only if the
    editor has left it on its side of the border.
    """
    places = {pk: index for index, pk in enumerate(cut)}
    left_out = {current[pk] for pk in current if pk not in places} - {named[pk] for pk in cut}
    for scene, group in groupby(current, named.__getitem__):
        together = list(group)
        if any(current[pk] == scene for pk in together):
            shown = [pk for pk in together if pk in places]
            start = min(map(places.__getitem__, shown), default=0)
            as_cut = cut[start : start + len(shown)]
            same_sides = [current[pk] for pk in as_cut] == [current[pk] for pk in shown]
            yield from (pk for pk in shown if same_sides or current[pk] not in left_out)


def _undisturbed(old: list[UUID], new: list[UUID], away: Collection[UUID]) -> Iterator[UUID]:
    """The runs of `away` shots that have the same order and the same neighbours in both."""
    cuts = set(pairwise([None, *new, None]))
    before, after = dict(pairwise([*old[::-1], None])), dict(pairwise([*old, None]))
    for is_away, group in groupby(old, away.__contains__):
        run = list(group)
        if is_away and cuts.issuperset(pairwise([before[run[0]], *run, after[run[-1]]])):
            yield from run


def _named_scenes(board: Board, shots: Sequence[UUID], clips: Mapping[UUID, Clip]) -> dict[UUID, UUID]:
    by_key = {scene_key(scene.id): scene.id for scene in board.scenes}
    named = {pk: by_key[clips[pk].scene] for pk in shots if clips[pk].scene in by_key}
    return named | {pk: scene for pk, scene in _by_label(board, shots).items() if not clips[pk].scene}


def _by_label(board: Board, shots: Sequence[UUID]) -> dict[UUID, UUID]:
    """For clips that name no scene. Shot 8A is taken to be of scene 8, if the cut has all such together."""
    scenes = {shot_label_stem(scene.label): scene.id for scene in board.scenes}
    labelled = {shot.id: scenes.get(stem_of_shot(shot.label)) for shot in board.shots}
    pieces = Counter(scene for scene, _ in groupby(filter(None, map(labelled.__getitem__, shots))))
    return {pk: scene for pk in shots if (scene := labelled[pk]) and pieces[scene] == 1}


def exported_order(board: Board, timeline: Timeline) -> list[UUID]:
    """All the scenes in the order that the timeline records, or else in that of their numbers."""
    live = {scene.id for scene in board.scenes}
    if live.issubset(timeline.scenes):
        return [pk for pk in timeline.scenes if pk in live]
    return [scene.id for scene in sorted(board.scenes, key=lambda scene: _number(scene.label))]


def changed_since_export(board: Board, timeline: Timeline) -> tuple[set[UUID], set[UUID]]:
    """The shots that have been moved on the board since, and those retimed. Only our metadata tells."""
    shots = {shot.id: shot.frames for shot in board.shots if shot.id in timeline.shots}
    moved = shots.keys() - unmoved(list(timeline.shots), list(shots), {})
    return moved, {pk for pk, frames in shots.items() if frames != timeline.shots[pk]}


def _number(label: str) -> tuple[int, bool, str]:
    """A13 comes before 13, and 13A after it."""
    digits = re.search("[0-9]+", label)
    return int(digits[0]) if digits else 0, label[:1].isdigit(), label
