"""Who belongs to a series."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards.models import Member, Role, Series
from storyboards.records import history
from storyboards.records.lookups import for_update, lock


@attributed
@transaction.atomic
def set_role(*, series_id: UUID, user: User, role: str, actor: Actor = None) -> Member:
    """Add a user to a series, or change their role in it."""
    if role not in Role.values:
        raise Invalid(f"role: choose one of {', '.join(Role.values)}.")
    series = lock(Series, series_id)
    if role != Role.OWNER:
        _keep_an_owner(series, leaving=user)
    was = series.members.filter(user=user).values_list("role", flat=True).first()
    member, _ = Member.objects.update_or_create(series=series, user=user, defaults={"role": role})
    history.note_role(member, was=was, now=role)
    return member


@attributed
@transaction.atomic
def add_member(*, series_id: UUID, user: User, role: str, actor: Actor = None) -> Member:
    """Add a user to a series. Unlike `set_role`, it refuses someone who is a member already."""
    series = lock(Series, series_id)
    if member := series.members.filter(user=user).first():
        raise Conflict(
            f"{user} is already a member of {series}, as {member.role}. Change their role instead.",
            code="PIPELINE_DUPLICATE",
        )
    return set_role(series_id=series_id, user=user, role=role)


@attributed
@transaction.atomic
def remove_member(*, series_id: UUID, user: User, actor: Actor = None) -> None:
    _remove(lock(Series, series_id), user)


def leave_every_series(user: User) -> None:
    """Ahead of deleting an account, in the same transaction."""
    for series in _lock_series_of(user):
        _remove(series, user)


def check_others_own(user: User) -> None:
    """Ahead of deactivating an account, in the same transaction."""
    for series in _lock_series_of(user):
        if not series.deleted_at:
            _keep_an_owner(series, leaving=user)


def _lock_series_of(user: User) -> list[Series]:
    return list(for_update(Series.objects.filter(members__user=user).defer("extra")))


def _remove(series: Series, user: User) -> None:
    if not series.deleted_at:
        _keep_an_owner(series, leaving=user)
    for member in series.members.filter(user=user):
        history.note_role(member, was=member.role, now=None)
        member.delete()


def _keep_an_owner(series: Series, *, leaving: User) -> None:
    """An owner whose account is inactive can't take over."""
    owners = series.members.filter(role=Role.OWNER).values_list("user", flat=True)
    if [leaving.pk] in (list(owners), list(owners.filter(user__is_active=True))):
        raise Conflict(f"The only owner of {series} is {leaving}. Make someone else an owner first.")
