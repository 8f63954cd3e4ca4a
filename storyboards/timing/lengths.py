"""Setting the lengths of many shots, all or none."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.models import Issue, Shot, TimedBy
from storyboards.records import history
from storyboards.records.editing import EditConflict, check_revision, current_values, naming
from storyboards.records.lists import check_length
from storyboards.records.lookups import for_update, found, lock
from storyboards.records.validation import clean, invalid_fields


@dataclass(frozen=True)
class Length:
    """What a shot's length is to be. Either guard refuses it if someone else got there first."""

    id: UUID
    duration_frames: int
    #: An undo gives back the earlier source along with the earlier length.
    timed_by: str = TimedBy.PERSON
    #: The length that was seen. Unlike `revision`, it lets a colleague edit the shot's other fields.
    from_frames: int | None = None
    revision: int | None = None


@attributed
@transaction.atomic
def set_lengths(*, issue_id: UUID, lengths: Sequence[Length], actor: Actor = None) -> list[Shot]:
    """Returns the shots, in the order given. Lengths that are already in place are no conflict."""
    check_length("shots", lengths, limits.SHOTS_PER_RETIMING)
    wanted = {UUID(str(length.id)): length for length in lengths}
    if len(wanted) < len(lengths):
        raise Invalid("shots: name each shot once.")
    lock(Issue, issue_id)
    locked = _lock(issue_id, wanted.keys())
    shots = [found(locked.get(pk), Shot, pk) for pk in wanted]
    changes = {}
    for shot in shots:
        with naming(shot):
            if length := _checked(shot, wanted[shot.pk]):
                changes[shot] = length
    write_lengths(changes)
    return shots


def write_lengths(changes: Mapping[Shot, tuple[int, str]]) -> None:
    """Give locked shots a length and its source. Each distinct pair takes one statement."""
    events = []
    alike: dict[tuple[int, str], list[UUID]] = {}
    for shot, (frames, timed_by) in changes.items():
        events += history.edit_of(shot, {"duration_frames": frames, "timed_by": timed_by})
        alike.setdefault((frames, timed_by), []).append(shot.pk)
        shot.duration_frames, shot.timed_by, shot.revision = frames, timed_by, shot.revision + 1
    history.note(Shot, events)
    for (frames, timed_by), ids in alike.items():
        Shot.objects.filter(pk__in=ids).update(
            duration_frames=frames, timed_by=timed_by, revision=F("revision") + 1, updated_at=Now()
        )


def _lock(issue_id: UUID, ids: Collection[UUID]) -> dict[UUID, Shot]:
    rows = Shot.objects.filter(issue=issue_id, pk__in=ids).defer("extra", "script", "merger")
    return {shot.pk: shot for shot in for_update(rows)}


def _checked(shot: Shot, length: Length) -> tuple[int, str] | None:
    """None if it changes nothing."""
    frames = clean(shot, {"duration_frames": length.duration_frames})["duration_frames"]
    if length.timed_by not in TimedBy.values:
        raise invalid_fields({"timed_by": [f"Give one of {', '.join(TimedBy.values)}."]})
    if (frames, length.timed_by) == (shot.duration_frames, shot.timed_by):
        return None
    check_revision(shot, length.revision, fields=["duration_frames"])
    if length.from_frames not in (None, shot.duration_frames):
        raise EditConflict(
            f"Someone else has made it {shot.duration_frames} frames long.",
            revision=shot.revision,
            current=current_values(shot),
            fields=["duration_frames"],
        )
    return frames, length.timed_by
