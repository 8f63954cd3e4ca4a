"""One-time links that set a password. Whoever makes one could use it, so it must give them nothing new."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.db import transaction

from media_jobs.common.errors import NotFound
from media_jobs.events.actors import acting_as
from storyboards.accounts.access import Forbidden
from storyboards.accounts.users import note_account, revoke_token, set_password
from storyboards.models import Invitation, Member, Role

_SALT = "storyboards.password-reset"


def may_reset(*, user: User, by: User) -> bool:
    """An admin may reset anyone. An owner, only an account that they invited and that reaches no further.

    Membership alone proves nothing, since anyone can make a series and add any user to it.
    """
    if not (user.is_active and by.is_active):
        return False
    if by.is_superuser:
        return True
    if user.is_staff or user.is_superuser or not Invitation.objects.filter(new_user=user, invited_by=by):
        return False
    theirs = set(Member.objects.filter(user=user).values_list("series", flat=True))
    owned = set(Member.objects.filter(user=by, role=Role.OWNER).values_list("series", flat=True))
    return bool(theirs) and theirs <= owned


@transaction.atomic
def make_reset_token(*, user: User, by: User) -> str:
    """It works for three days, or until the user next signs in or changes their password."""
    if not may_reset(user=user, by=by):
        raise Forbidden(
            f"Only an admin can reset the password of {user.username}. An owner can reset only accounts "
            "that were made from their own invitations, and that belong to nobody else's series."
        )
    with acting_as(by):  # The reset itself is put down to the user, whoever follows the link.
        note_account("user.reset_link_made", user)
    return signing.dumps([user.pk, by.pk, default_token_generator.make_token(user)], salt=_SALT)


def find_reset(token: str) -> User:
    """The user whose password it sets. They may have joined another series since it was made."""
    spent = NotFound("This link has been used or has expired. Ask for a new one.")
    try:
        user_id, by_id, proof = signing.loads(token, salt=_SALT)
        user, by = User.objects.get(pk=user_id), User.objects.get(pk=by_id)
    except (signing.BadSignature, User.DoesNotExist):
        raise spent from None
    if not (default_token_generator.check_token(user, proof) and may_reset(user=user, by=by)):
        raise spent
    return user


@transaction.atomic
def reset_password(*, token: str, password: str) -> User:
    """Also ends the user's sessions and revokes their API token."""
    User.objects.select_for_update(no_key=True).get(pk=find_reset(token).pk)
    user = find_reset(token)
    with acting_as(user):
        set_password(user=user, password=password)
        revoke_token(user=user)
    return user
