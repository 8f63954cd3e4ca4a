"""One-time links that add someone to a series, and make their account if they have none."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from media_jobs.common.errors import NotFound
from media_jobs.events.actors import Actor, acting_as, attributed
from media_jobs.events.log import add_event
from storyboards.accounts import access
from storyboards.accounts.members import set_role
from storyboards.accounts.permissions import may_start_series, set_may_start_series
from storyboards.accounts.users import create_user
from storyboards.models import Invitation, Member, Role, Series
from storyboards.records.lookups import find, lock

LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(*, series_id: UUID, role: Role, by: User) -> tuple[Invitation, str]:
    """The invitation and its token, which can't be had again."""
    token = secrets.token_urlsafe(32)
    invitation = Invitation.objects.create(
        digest=_digest(token),
        series=find(Series, series_id),
        role=role,
        invited_by=by,
        expires_at=timezone.now() + LIFETIME,
    )
    with acting_as(by):
        _note("created", invitation, after={"role": role, "expires_at": invitation.expires_at})
    return invitation, token


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(used_at=None, expires_at__gt=Now(), series__deleted_at=None)


@attributed
@transaction.atomic
def withdraw_invitation(*, invitation_id: UUID, actor: Actor = None) -> None:
    for invitation in Invitation.objects.filter(pk=invitation_id, used_at=None).select_for_update():
        _note("withdrawn", invitation, before={"role": invitation.role})
        invitation.delete()


def find_invitation(token: str) -> Invitation:
    """It stands only while its sender could still send it."""
    invitation = open_invitations().filter(digest=_digest(token)).first()
    sender = invitation.invited_by if invitation else None
    if (
        invitation
        and sender
        and sender.is_active
        and access.role_in(sender, invitation.series_id) == Role.OWNER
    ):
        return invitation
    raise _spent()


@transaction.atomic
def accept_invitation(*, token: str, user: User) -> Invitation:
    """Someone who is a member already never loses a higher role by it."""
    invitation = find_invitation(token)
    if not open_invitations().filter(pk=invitation.pk).select_for_update(of=("self",)):
        raise _spent()
    Invitation.objects.filter(pk=invitation.pk).update(used_at=Now())
    lock(Series, invitation.series_id)  # Or a promotion at this moment would be undone.
    held = Member.objects.filter(series=invitation.series_id, user=user).values_list("role", flat=True)
    role = max([invitation.role, *held], key=Role.values.index)
    with acting_as(user):
        _note("accepted", invitation, after={"username": user.username})
        set_role(series_id=invitation.series_id, user=user, role=role)
    return invitation


@transaction.atomic
def sign_up(*, token: str, username: str, password: str) -> User:
    """A viewer's account may not start a series. Nor can a sender who may not pass that permission on."""
    invitation = find_invitation(token)
    user = create_user(username=username, password=password, actor=username)
    if invitation.role == Role.VIEWER or not may_start_series(invitation.invited_by):
        set_may_start_series(user=user, allowed=False, actor="")
    Invitation.objects.filter(pk=accept_invitation(token=token, user=user).pk).update(new_user=user)
    return user


def _note(verb: str, invitation: Invitation, **values: object) -> None:
    add_event(f"invitation.{verb}", target_key=invitation.pk, series_key=invitation.series_id, **values)


def _spent() -> NotFound:
    return NotFound("This invitation has been used, withdrawn or has expired. Ask for a new one.")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
