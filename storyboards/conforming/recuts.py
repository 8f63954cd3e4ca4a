"""A timeline that was exported before a split or a merge shows the shots as they were then."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from storyboards.conforming.cut import Cut
from storyboards.exporters.snapshot import Board
from storyboards.importers.timeline import Timeline
from storyboards.models import Shot

#: By scene, its shots.
Orders = Mapping[UUID, Sequence[UUID]]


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

    def pieces_of(self, wholes: Collection[UUID], cut: Cut, board: Board) -> dict[UUID, UUID]:
        """For each shot that only the clip of one of these stands for, that one."""
        unseen = (shot.id for shot in board.shots if shot.id not in cut.frames)
        return {
            pk: whole for pk in unseen if (whole := _last(self.split_from, pk, until=cut.frames)) in wholes
        }


def keep_together(before: Orders, after: Orders, pieces: Mapping[UUID, UUID]) -> dict[UUID, list[UUID]]:
    """The new orders, in which the pieces that directly followed their shot still do."""
    behind: dict[UUID, list[UUID]] = {}
    for order in before.values():
        head = None
        for pk in order:
            if head and pieces.get(pk) == head:
                behind.setdefault(head, []).append(pk)
            else:
                head = pk
    carried = {pk for each in behind.values() for pk in each}
    return {
        scene: [each for pk in order if pk not in carried for each in (pk, *behind.get(pk, ()))]
        for scene, order in after.items()
    }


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
