"""A timeline that was exported before a split or a merge shows the shots as they were then."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from uuid import UUID

from storyboards.conforming.cut import Cut
from storyboards.exporters.snapshot import Board
from storyboards.importers.timeline import Timeline
from storyboards.models import Shot


@dataclass(frozen=True)
class Recuts:
    #: By shot, the one that took it in.
    merged_into: Mapping[UUID, UUID] = field(default_factory=dict)
    #: By shot, the one that it was the second half of.
    split_from: Mapping[UUID, UUID] = field(default_factory=dict)

    def with_merges(self, timeline: Timeline) -> Timeline:
        """A merged shot's clip counts towards the shot that took it in."""
        merged = self.merged_into
        clips = [replace(c, ids=tuple(_last(merged, pk, until=()) for pk in c.ids)) for c in timeline.clips]
        return replace(timeline, clips=clips)

    def share_out(self, cut: Cut, board: Board, timeline: Timeline) -> set[UUID]:
        """A clip of a shot that was split since stands for all its pieces, and the first takes any change.

        Returns the shots whose clips do. A piece that the timeline was exported with was cut by its editor.
        """
        frames = {shot.id: shot.frames for shot in board.shots}
        pieces: dict[UUID, list[UUID]] = {}
        for pk in frames.keys() - cut.frames.keys() - timeline.shots.keys():
            if (whole := _last(self.split_from, pk, until=cut.frames)) in cut.frames:
                pieces.setdefault(whole, []).append(pk)
        shared = set()
        for whole, others in pieces.items():
            rest = cut.frames[whole] - sum(frames[pk] for pk in others)
            # With no record of the export, only the sum shows that it came before the split.
            if rest == frames[whole] or timeline.shots.get(whole, 0) > frames[whole]:
                cut.frames[whole] = max(rest, 1)
                shared.add(whole)
        return shared


def recuts_in(issue_id: UUID) -> Recuts:
    shots = Shot.objects.filter(issue=issue_id)
    merged, split = (
        dict(shots.exclude(**{name: None}).values_list("pk", name)) for name in ("merged_into", "split_from")
    )
    return Recuts(merged, split)


def _last(links: Mapping[UUID, UUID], key: UUID, *, until: Collection[UUID]) -> UUID:
    """Neither kind of link can form a cycle: a merged shot takes nothing in, and a piece is newer."""
    while key in links and key not in until:
        key = links[key]
    return key
