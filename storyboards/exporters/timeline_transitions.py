"""Fades and dissolves in a timeline. A fade is a dissolve to or from black that lasts no time itself."""

import re
from typing import Any

import opentimelineio as otio

from storyboards.exporters.snapshot import BoardShot
from storyboards.exporters.transitions import halves

_DISSOLVE_EVENT = re.compile(
    r"^(\d+ .*\n\d+ +\S+ +V +D .*\n)((?:\* .*\n)*?)(?=\* TO CLIP NAME)", re.MULTILINE
)


def handle_of(shot: BoardShot) -> int:
    """How far into its media a clip starts, since a dissolve needs frames from before the cut."""
    return halves(shot.edges.dissolved_into)[0]


def with_transitions(clip: Any, shot: BoardShot, rate: float) -> list[Any]:
    def transition(name: str, alignment: str, before: int, after: int) -> Any:
        offsets = (otio.opentime.RationalTime(frames, rate) for frames in (before, after))
        kind = otio.schema.TransitionTypes.SMPTE_Dissolve
        return otio.schema.Transition(name, kind, *offsets, metadata={"fcp_xml": {"alignment": alignment}})

    def black() -> Any:
        return otio.schema.Gap(duration=otio.opentime.RationalTime(0, rate))

    edges, items = shot.edges, [clip]
    if edges.fade_in:
        items[:0] = [black(), transition("Fade In", "start-black", 0, edges.fade_in)]
    if edges.fade_out:
        items += [transition("Fade Out", "end-black", edges.fade_out, 0), black()]
    if edges.dissolve:
        items.append(transition("Cross Dissolve", "center", *halves(edges.dissolve)))
    return items


def name_the_black(track: Any) -> None:
    """In an EDL, black is a reel. The adapter would skip a gap, and fade in from the shot before."""
    for index, item in enumerate(list(track)):
        if isinstance(item, otio.schema.Gap):
            before = track[max(index - 1, 0)]
            handle = before.in_offset if isinstance(before, otio.schema.Transition) else item.duration()
            span, reel = otio.opentime.TimeRange(handle, item.duration()), {"cmx_3600": {"reel": "BL"}}
            track[index] = otio.schema.Clip("BLACK", source_range=span, metadata=reel)


def without_repeats(events: str) -> str:
    """The adapter repeats the outgoing clip's file, id and markers, which would pass for the next one's."""
    return _DISSOLVE_EVENT.sub(lambda match: match[1] + match[2].partition("\n")[0] + "\n", events)
