"""Labels after a draft: the writer's numbers where there are any, and otherwise as few changes as can be."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from storyboards import labels
from storyboards.revisions.board import Board, Entry


def relabel(board: Board, numbers: Mapping[UUID, str], *, shown: Collection[UUID] | None = None) -> None:
    """Give out the writer's new `numbers`, and a free label to each scene and shot that has none.

    `shown` are the scenes and shots that were on the board before the draft. One that comes back, or whose
    label changes, gives way to those of them that have its label.
    """
    before = {key: entry.label for key, entry in (board.scenes | board.shots).items()}
    settled = set(before if shown is None else shown)
    claimed = set(numbers.values())
    scenes = [board.scenes[key] for key in board.order]
    for scene in scenes:
        if scene.label in claimed and not (scene.in_last_draft and scene.label == scene.script.get("number")):
            scene.label = ""
    for key, number in numbers.items():
        board.scenes[key].label = number
    _clear_doubles(scenes, settled.union(numbers))
    _fill_scene_labels(board)

    for shot in board.shots.values():
        assert shot.scene
        shot.label = labels.follow_scene(
            shot.label, old=before[shot.scene], new=board.scenes[shot.scene].label
        )
    shots = [board.shots[shot] for key in board.order for shot in board.shot_order[key]]
    _clear_doubles(shots, {shot.id for shot in shots if shot.id in settled and shot.label == before[shot.id]})
    taken = {shot.label for shot in board.shots.values()}
    for key, order in board.shot_order.items():
        supply = labels.shot_labels(board.scenes[key].label, taken=taken)
        for shot in (board.shots[shot_id] for shot_id in order):
            shot.label = shot.label or next(supply)
            taken.add(shot.label)


def _clear_doubles(entries: Sequence[Entry], settled: Collection[UUID]) -> None:
    used = {entry.label for entry in entries if entry.id in settled}
    for entry in (entry for entry in entries if entry.id not in settled):
        if entry.label in used:
            entry.label = ""
        used.add(entry.label)


def _fill_scene_labels(board: Board) -> None:
    # Deleted scenes count, so that one which is restored can keep its label.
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
