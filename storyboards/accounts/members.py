"""Who belongs to a series."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.common.errors import Conflict, Invalid
from storyboards.models import Member, Role, Series
from storyboards.records.lookups import lock


@transaction.atomic
def set_role(*, series_id: UUID, user: User, role: str) -> Member:
    """Add a user to a series, or change their role in it."""
    if role not in Role.values:
        raise Invalid(f"role: choose one of {', '.join(Role.values)}.")
    series = lock(Series, series_id)
    if role != Role.OWNER:
        _keep_an_owner(series, leaving=user)
    member, _ = Member.objects.update_or_create(series=series, user=user, defaults={"role": role})
    return member


@transaction.atomic
def remove_member(*, series_id: UUID, user: User) -> None:
    series = lock(Series, series_id)
    _keep_an_owner(series, leaving=user)
    series.members.filter(user=user).delete()


def _keep_an_owner(series: Series, *, leaving: User) -> None:
    if list(series.members.filter(role=Role.OWNER).values_list("user", flat=True)) == [leaving.pk]:
        raise Conflict("That is the series' only owner. Make someone else an owner first.")
