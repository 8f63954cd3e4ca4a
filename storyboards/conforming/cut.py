"""Flattens a timeline to what its viewer sees: the board's shots, one after another."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from uuid import UUID

from storyboards.importers.timeline import Clip, Timeline


@dataclass
class Cut:
    #: Each shot that is seen, in order of first appearance, with all the frames for which it is.
    frames: dict[UUID, int] = field(default_factory=dict)
    #: Shots that come back after another.
    repeated: set[UUID] = field(default_factory=set)
    unknown: list[Clip] = field(default_factory=list)
    #: Frames between shots in which none is seen.
    empty: int = 0
    #: The shots as they are seen, each as often as it comes back.
    appearances: list[UUID] = field(default_factory=list)
    #: The clip that first shows each shot.
    clips: dict[UUID, Clip] = field(default_factory=dict)
    last_clips: dict[UUID, Clip] = field(default_factory=dict)


def flatten(timeline: Timeline, known: Collection[UUID], rate: Fraction) -> Cut:
    """A shot hides the shots under it. A clip that is not ours may be a title, so it hides nothing."""
    cut = Cut()
    spans = []
    for layer, clip in enumerate(timeline.clips):
        shot_id = next((each for each in clip.ids if each in known), None)
        if shot_id is None:
            cut.unknown.append(clip)
        elif clip.enabled:
            # Edges are rounded, not lengths, so that errors don't add up at another frame rate.
            spans.append((round(clip.start * rate), round(clip.end * rate), layer, shot_id))
    edges = sorted({edge for span in spans for edge in span[:2]})
    spans.sort(reverse=True)
    showing: list[tuple[int, int, UUID]] = []
    for start, end in pairwise(edges):
        while spans and spans[-1][0] <= start:
            _, until, layer, shot_id = spans.pop()
            heapq.heappush(showing, (-layer, until, shot_id))
        while showing and showing[0][1] <= start:
            heapq.heappop(showing)
        if not showing:
            cut.empty += end - start
            continue
        depth, _, shot_id = showing[0]
        if cut.appearances[-1:] != [shot_id]:
            cut.appearances.append(shot_id)
            if shot_id in cut.frames:
                cut.repeated.add(shot_id)
        cut.clips.setdefault(shot_id, timeline.clips[-depth])
        cut.last_clips[shot_id] = timeline.clips[-depth]
        cut.frames[shot_id] = cut.frames.get(shot_id, 0) + end - start
    return cut
