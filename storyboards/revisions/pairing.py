"""Pair a draft's scenes and shots with a board's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from media_jobs.common.errors import Invalid
from storyboards.revisions.board import Board, DraftScene, Entry
from storyboards.revisions.matching import match
from storyboards.revisions.similarity import Passage
from storyboards.revisions.typography import folded, words

Fields = Mapping[str, Any]

#: A shorter beat, such as "She nods.", could turn up in another scene by chance.
_TELLING_WORDS = 6


@dataclass
class Pairing:
    """What one scene of the draft already has on the board."""

    scene: Entry | None
    #: By their index in the draft's scene.
    shots: dict[int, Entry]
    #: The shots that the last draft had in this scene and the new one has nowhere.
    dropped: list[Entry]


def pair(board: Board, drafts: Sequence[DraftScene], corrections: Mapping[int, UUID | None]) -> list[Pairing]:
    _check(corrections, board, len(drafts))
    # Shots go by the scene that the writer put them in, wherever an artist has moved them.
    shots_of: defaultdict[UUID, list[Entry]] = defaultdict(list)
    for shot in board.shots.values():
        if shot.script:
            shots_of[UUID(shot.script["scene"])].append(shot)

    scenes = _pair_scenes(board, drafts, shots_of, corrections)
    pairings = [
        _pair_shots(board, scene, shots_of[scene.id], draft)
        if (scene := scenes.get(index))
        else Pairing(None, {}, [])
        for index, draft in enumerate(drafts)
    ]
    _pair_across_scenes(pairings, drafts)
    return pairings


def _pair_scenes(
    board: Board,
    drafts: Sequence[DraftScene],
    shots_of: Mapping[UUID, list[Entry]],
    corrections: Mapping[int, UUID | None],
) -> dict[int, Entry]:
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
        # The script's opening goes to whichever scene is first, so it says nothing about that scene.
        own = shots[scene.script.get("opening", 0) :]
        old.append(_scene_passage(scene.script or scene.values, own, scene.script.get("number")))
    indexes = {scene.id: index for index, scene in enumerate(entries)}
    pairs = match(
        old,
        [_scene_passage(draft.fields, draft.shots[draft.opening :], draft.number) for draft in drafts],
        # A board that no draft has touched has only its own order to go by.
        in_order=len(last or by_hand),
        fixed={index: indexes[key] if key else None for index, key in corrections.items()},
    )
    return {index: entries[old_index] for index, old_index in pairs.items()}


def _pair_shots(board: Board, scene: Entry, scripted: list[Entry], draft: DraftScene) -> Pairing:
    last, cut = _last_and_cut(scripted)
    by_hand = [board.shots[key] for key in board.shot_order[scene.id] if not board.shots[key].script]
    entries = last + by_hand + cut
    # Being in the scene's last draft does for a shot what a heading does for a scene.
    old = [
        Passage("shot" if shot.in_last_draft else "", _text(shot.script or shot.values)) for shot in entries
    ]
    pairs = match(old, [Passage("shot", _text(shot)) for shot in draft.shots], in_order=len(last))
    kept = set(pairs.values())
    dropped = [shot for index, shot in enumerate(last) if index not in kept]
    return Pairing(scene, {index: entries[old_index] for index, old_index in pairs.items()}, dropped)


def _pair_across_scenes(pairings: Sequence[Pairing], drafts: Sequence[DraftScene]) -> None:
    """Follow a beat that went word for word from one scene to another, as when a scene is split."""
    loose = {
        text: (pairing, shot)
        for pairing in pairings
        for shot in pairing.dropped
        if len(words(text := _text(shot.script))) >= _TELLING_WORDS
    }
    for pairing, draft in zip(pairings, drafts, strict=True):
        for index, fields in enumerate(draft.shots):
            if loose and index not in pairing.shots and (found := loose.pop(_text(fields), None)):
                source, pairing.shots[index] = found
                source.dropped.remove(pairing.shots[index])


def _last_and_cut(entries: Collection[Entry]) -> tuple[list[Entry], list[Entry]]:
    scripted = sorted((entry for entry in entries if entry.script), key=lambda entry: entry.script["index"])
    return [entry for entry in scripted if entry.in_last_draft], [e for e in scripted if not e.in_last_draft]


def _scene_passage(scene: Fields, shots: Iterable[Fields], number: str | None) -> Passage:
    text = "\n".join([folded(scene["description"]), *map(_text, shots)])
    return Passage(folded(scene["slugline"]), text, number)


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
