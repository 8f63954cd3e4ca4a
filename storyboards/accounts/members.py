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
def remove_member(*, series_id: UUID, user: User, actor: Actor = None) -> None:
    _remove(lock(Series, series_id), user)


def leave_every_series(user: User) -> None:
    """Ahead of deleting an account, in the same transaction."""
    for series in for_update(Series.objects.filter(members__user=user).defer("extra")):
        _remove(series, user)


def _remove(series: Series, user: User) -> None:
    if not series.deleted_at:
        _keep_an_owner(series, leaving=user)
    for member in series.members.filter(user=user):
        history.note_role(member, was=member.role, now=None)
        member.delete()


def _keep_an_owner(series: Series, *, leaving: User) -> None:
    if list(series.members.filter(role=Role.OWNER).values_list("user", flat=True)) == [leaving.pk]:
        raise Conflict(f"The only owner of {series} is {leaving}. Make someone else an owner first.")
