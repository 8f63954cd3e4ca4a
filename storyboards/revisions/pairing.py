"""Pair a draft's scenes and shots with a board's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from media_jobs.common.errors import Invalid
from storyboards.revisions.board import Board, DraftScene, Entry
from storyboards.revisions.scene_pairing import pair_scenes
from storyboards.revisions.shot_pairing import ShotPairer, shot_text
from storyboards.revisions.typography import words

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
    check_corrections(corrections, board, len(drafts))
    # Shots go by the scene that the writer put them in, wherever an artist has moved them.
    shots_of: defaultdict[UUID, list[Entry]] = defaultdict(list)
    for shot in board.shots.values():
        if shot.script:
            shots_of[UUID(shot.script["scene"])].append(shot)

    scenes = pair_scenes(board, drafts, shots_of, corrections)
    pairers = {
        index: ShotPairer(board, scene, shots_of[scene.id], drafts[index].shots)
        for index, scene in sorted(scenes.items())
    }
    pairings = [
        Pairing(scenes.get(index), pairers[index].paired if index in pairers else {}, [])
        for index in range(len(drafts))
    ]
    dropped = [shot for pairer in pairers.values() for shot in pairer.dropped]
    followed = _follow(dropped, zip(pairings, drafts, strict=True))
    # A cut scene gives up its shots only to one that stays. A new one with its text was said to be new.
    cut = set(board.order).difference(scene.id for scene in scenes.values())
    orphans = [shot for key in board.order if key in cut for shot in shots_of[key] if shot.in_last_draft]
    _follow(orphans, ((pairings[index], drafts[index]) for index in pairers))

    for index, pairer in pairers.items():
        pairing = pairings[index]
        pairer.finish(
            shots=[shot for shot in pairer.dropped if shot.id not in followed],
            beats=set(range(len(drafts[index].shots))).difference(pairing.shots),
        )
        pairing.shots |= pairer.paired
        pairing.dropped = [shot for shot in pairer.dropped if shot.id not in followed]
    return pairings


def _follow(shots: Iterable[Entry], scenes: Iterable[tuple[Pairing, DraftScene]]) -> set[UUID]:
    """Pair those whose beats went word for word to another scene, as in a split or a join."""
    loose = {text: shot for shot in shots if len(words(text := shot_text(shot.script))) >= _TELLING_WORDS}
    followed = set()
    for pairing, draft in scenes:
        for index, fields in enumerate(draft.shots):
            if loose and index not in pairing.shots and (shot := loose.pop(shot_text(fields), None)):
                pairing.shots[index] = shot
                followed.add(shot.id)
    return followed


def check_corrections(corrections: Mapping[int, UUID | None], board: Board, count: int) -> None:
    seen = set()
    for index, key in corrections.items():
        if not 0 <= index < count:
            raise Invalid(f"matches: the script has no scene {index}. Its indexes run from 0 to {count - 1}.")
        if key and key not in board.scenes:
            raise Invalid(f"matches: {key} is not a scene of this issue.")
        if key and key in seen:
            raise Invalid(f"matches: the scene {key} is matched twice.")
        seen.add(key)
