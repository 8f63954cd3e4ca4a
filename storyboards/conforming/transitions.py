"""The fades and dissolves that an editor has added, changed or removed."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any
from uuid import UUID

from storyboards import limits
from storyboards.conforming.cut import Cut
from storyboards.conforming.report import Retouched
from storyboards.exporters.snapshot import Board
from storyboards.exporters.transitions import Edges
from storyboards.importers.timeline import Timeline
from storyboards.models import Transition


def says_nothing(timeline: Timeline) -> bool:
    """With no transition and no record of its export, a timeline may have lost them on its way."""
    return not timeline.shots and not any(c.fade_in or c.fade_out or c.dissolve for c in timeline.clips)


def retouched(board: Board, timeline: Timeline, cut: Cut, *, split: Collection[UUID]) -> Iterator[Retouched]:
    """An end of a shot that is as it was exported, or as it plays now, stays as the board has it."""
    if says_nothing(timeline):
        return
    for shot in board.shots:
        if shot.id not in cut.frames or shot.is_stand_in:
            continue
        first, last = cut.clips[shot.id], cut.last_clips[shot.id]
        times = (first.fade_in, last.fade_out, last.dissolve)
        shown = Edges(*(_frames(seconds, board.rate) for seconds in times))
        known = [shot.edges]
        if shot.id in timeline.shots:
            known.append(Edges(*timeline.edges.get(shot.id, ())))
        changes: dict[str, Any] = {}
        if all(shown.fade_in != edges.fade_in for edges in known):
            changes["fade_in_frames"] = shown.fade_in or None
        # A timeline of some scenes can't show how its last shot goes on to the rest.
        is_open = shot.id == cut.appearances[-1] and shot.edges.dissolve and not shown.fade_out
        ends_elsewhere = shot.id in split
        if not is_open and not ends_elsewhere and all(_ending(shown) != _ending(edges) for edges in known):
            changes |= _ending(shown)
        if changes:
            yield Retouched(shot.id, shot.label, changes, _in_words(changes))


def _frames(seconds: Fraction, rate: Fraction) -> int:
    return min(round(seconds * rate), limits.SHOT_FRAMES)


def _ending(edges: Edges) -> dict[str, Any]:
    kind = (
        Transition.DISSOLVE.value if edges.dissolve else Transition.FADE_OUT.value if edges.fade_out else ""
    )
    return {"transition": kind, "transition_frames": edges.dissolve or edges.fade_out or None}


def _in_words(changes: dict[str, Any]) -> str:
    told = []
    if "fade_in_frames" in changes:
        frames = changes["fade_in_frames"]
        told.append(f"fade in, {frames} f" if frames else "no fade in")
    if "transition" in changes:
        kind = changes["transition"].replace("-", " ")
        told.append(f"{kind}, {changes['transition_frames']} f" if kind else "ends with a cut")
    return "; ".join(told)
