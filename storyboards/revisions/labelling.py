"""Labels after a draft: the writer's numbers where there are any, and otherwise as few changes as can be."""

from collections.abc import Mapping
from uuid import UUID

from storyboards import labels, limits
from storyboards.revisions.board import Board


def relabel(board: Board, numbers: Mapping[UUID, str]) -> None:
    """Give out the writer's new `numbers`, and a free label to each scene and shot that has none."""
    before = {key: scene.label for key, scene in board.scenes.items()}
    claimed = set(numbers.values())
    for key in board.order:
        scene = board.scenes[key]
        if scene.label in claimed and scene.label != scene.script.get("number"):
            scene.label = ""
    for key, number in numbers.items():
        board.scenes[key].label = number
    _fill_scene_labels(board)

    for shot in board.shots.values():
        assert shot.scene
        old, new = (
            labels.shot_label_stem(label) for label in (before[shot.scene], board.scenes[shot.scene].label)
        )
        if old != new and shot.label.startswith(old) and (letters := shot.label[len(old) :]).isalpha():
            shot.label = (new + letters)[: limits.LABEL_LENGTH]
    taken = {shot.label for shot in board.shots.values()}
    for key, order in board.shot_order.items():
        supply = labels.shot_labels(board.scenes[key].label, taken=taken)
        for shot in (board.shots[shot_id] for shot_id in order):
            shot.label = shot.label or next(supply)
            taken.add(shot.label)


def _fill_scene_labels(board: Board) -> None:
    # Deleted scenes count, so that restoring one never doubles a label.
    taken = {scene.label for scene in board.scenes.values()}
    scenes = [board.scenes[key] for key in board.order]
    previous = "0"
    for index, scene in enumerate(scenes):
        if not scene.label:
            counted = str(int(previous) + 1) if previous.isdecimal() and len(previous) < 10 else ""
            if counted and counted not in taken:
                scene.label = counted
            else:
                following = next((later.label for later in scenes[index:] if later.label), None)
                scene.label = labels.new_scene_label(before=following, taken=taken)
            taken.add(scene.label)
        previous = scene.label
