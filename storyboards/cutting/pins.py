"""Keeps each pinned track over the same frame when its shot is split or merged. The issue must be locked."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now

from storyboards.models import Shot, Track
from storyboards.records import history
from storyboards.records.lookups import for_update


def pin_to_whole(first: Shot, second: Shot) -> list[UUID]:
    """For a merge, with the shots as they were before it. Returns the tracks that were on the second."""
    return _repin(Track.objects.filter(shot=second), first, by=first.duration_frames)


def pin_to_second_half(
    first: Shot, second: Shot, *, frame: int, only: Collection[UUID] | None = None
) -> None:
    """Those tracks that start at or after the `frame` of `first` at which `second` now begins."""
    tracks = Track.objects.filter(shot=first, offset_frames__gte=frame)
    _repin(tracks if only is None else tracks.filter(pk__in=only), second, by=-frame)


def _repin(rows: QuerySet[Track], shot: Shot, *, by: int) -> list[UUID]:
    """Deleted tracks too, which `edit` would refuse, so that each comes back where it was."""
    tracks = list(for_update(rows))
    for track in tracks:
        columns = {"shot_id": shot.pk, "offset_frames": track.offset_frames + by}
        history.note(Track, history.edit_of(track, columns))
        Track.objects.filter(pk=track.pk).update(revision=track.revision + 1, updated_at=Now(), **columns)
    return [track.pk for track in tracks]
