"""Present a board's scenes and shots to the matcher."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from media_jobs.errors import Invalid
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.matching import match
from storyboards.revisions.similarity import Passage
from storyboards.revisions.typography import folded

Fields = Mapping[str, Any]


def pair_scenes(
    board: Board,
    drafts: Sequence[tuple[Fields, Sequence[Fields]]],
    *,
    shots_of: Mapping[UUID, list[Entry]],
    corrections: Mapping[int, UUID | None],
) -> dict[int, Entry]:
    """The board's scene for each of the draft's that has one. `drafts` holds each scene with its shots."""
    _check(corrections, board, len(drafts))
    wanted = [*board.order, *(key for key in corrections.values() if key)]
    by_hand = [board.scenes[key] for key in dict.fromkeys(wanted) if not board.scenes[key].script]
    last, cut = _last_and_cut(board.scenes.values())
    entries = last + by_hand + cut
    old = []
    for scene in entries:
        if scene.script:
            shots = [shot.script for shot in _last_and_cut(shots_of.get(scene.id, ()))[0]]
        else:
            shots = [board.shots[key].values for key in board.shot_order[scene.id]]
        old.append(_scene_passage(scene.script or scene.values, shots))
    indexes = {scene.id: index for index, scene in enumerate(entries)}
    pairs = match(
        old,
        [_scene_passage(scene, shots) for scene, shots in drafts],
        # A board that no draft has touched has only its own order to go by.
        in_order=len(last or by_hand),
        fixed={index: indexes[key] if key else None for index, key in corrections.items()},
    )
    return {index: entries[old_index] for index, old_index in pairs.items()}


def pair_shots(
    scripted: Collection[Entry], by_hand: list[Entry], drafts: Sequence[Fields]
) -> dict[int, Entry]:
    """The same for one scene's shots. Being in its last draft does for a shot what a heading does."""
    last, cut = _last_and_cut(scripted)
    entries = last + by_hand + cut
    if not entries:
        return {}
    old = [
        Passage("shot" if shot.in_last_draft else "", _text(shot.script or shot.values)) for shot in entries
    ]
    pairs = match(old, [Passage("shot", _text(shot)) for shot in drafts], in_order=len(last))
    return {index: entries[old_index] for index, old_index in pairs.items()}


def _last_and_cut(entries: Collection[Entry]) -> tuple[list[Entry], list[Entry]]:
    scripted = sorted((entry for entry in entries if entry.script), key=lambda entry: entry.script["index"])
    return [entry for entry in scripted if entry.in_last_draft], [e for e in scripted if not e.in_last_draft]


def _scene_passage(scene: Fields, shots: Iterable[Fields]) -> Passage:
    text = "\n".join([folded(scene["description"]), *map(_text, shots)])
    return Passage(folded(scene["slugline"]), text, scene.get("number"))


def _text(shot: Fields) -> str:
    return f"{folded(shot['description'])}\n{folded(shot['dialogue'])}"


def _check(corrections: Mapping[int, UUID | None], board: Board, count: int) -> None:
    seen = set()
    for index, key in corrections.items():
        if not 0 <= index < count:
            raise Invalid(f"matches: the script has no scene {index}. Its indexes run from 0 to {count - 1}.")
        if key and key not in board.scenes:
            raise Invalid(f"matches: {key} is not a scene of this issue.")
        if key and key in seen:
            raise Invalid(f"matches: the scene {key} is matched twice.")
        seen.add(key)
