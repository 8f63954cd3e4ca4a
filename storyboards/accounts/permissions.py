"""What a user may do outside any one series. An admin may do everything."""

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards.accounts.access import AnyUser, Forbidden
from storyboards.accounts.users import lock_users, note_account
from storyboards.models import SeriesRestriction


def may_start_series(user: AnyUser) -> bool:
    return user.is_superuser or (user.is_authenticated and not is_restricted(user))


def is_restricted(user: AnyUser) -> bool:
    """Whether the account lacks the permission, leaving aside that an admin needs none."""
    return SeriesRestriction.objects.filter(user=user.pk).exists()


def authorize_new_series(user: AnyUser) -> None:
    """Restoring one counts too, or deleting someone's series would not stop them from using it."""
    if not may_start_series(user):
        raise Forbidden("Your account may not start or restore a series. An admin can allow it.")


@attributed
@transaction.atomic
def set_may_start_series(*, user: User, allowed: bool, actor: Actor = None) -> None:
    """Their roles in the series that exist stay as they are."""
    lock_users()
    if allowed != is_restricted(user):
        return
    if allowed:
        SeriesRestriction.objects.filter(user=user).delete()
    else:
        SeriesRestriction.objects.create(user=user)
    before, after = {"may_start_series": not allowed}, {"may_start_series": allowed}
    note_account("user.edited", user, before=before, after=after)
