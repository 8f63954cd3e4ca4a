"""The work on a scene or shot that a script has no field for."""

from collections.abc import Collection
from functools import cache
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from media_jobs.models import Slot, Take
from storyboards.models import Comment, Scripted, Track


def with_chosen_takes(issue_id: UUID) -> set[UUID]:
    """The issue's records for which someone has picked a take or uploaded one, current or not."""
    uploaded = Exists(Take.objects.filter(slot=OuterRef("pk"), job=None))
    slots = Slot.objects.filter(Q(chosen=True) | uploaded, issue_key=issue_id)
    return set(slots.values_list("target_key", flat=True))


def with_open_comments(issue_id: UUID) -> set[UUID]:
    threads = Comment.objects.open().filter(issue_key=issue_id)
    return set(threads.values_list("slot__target_key", flat=True))


def with_tracks(issue_id: UUID) -> set[UUID]:
    """The shots that a track would fall silent without."""
    return set(Track.objects.live().filter(issue=issue_id).exclude(shot=None).values_list("shot", flat=True))


def has_own_settings(row: Scripted, scripted: Collection[str]) -> bool:
    """Whether a field that no script fills in, such as a shot's direction, has been set."""
    return any(getattr(row, name) != default for name, default in _defaults(type(row), tuple(scripted)))


@cache
def _defaults(model: type[Scripted], scripted: tuple[str, ...]) -> list[tuple[str, object]]:
    own = set(model.editable).difference(scripted, ["label"])
    return [(field.attname, field.get_default()) for field in model._meta.fields if field.name in own]
