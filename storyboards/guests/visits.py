"""Letting a guest in. They trade the link's token for a signed pass, which their browser keeps as a cookie.

A pass only says who they are. Each request looks the link up again, so withdrawing it works at once.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.hashers import check_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.debug import sensitive_variables

from media_jobs.common.errors import NotFound
from media_jobs.events.actors import acting_as
from storyboards.accounts.access import Forbidden
from storyboards.accounts.throttle import WINDOW_MINUTES, try_password
from storyboards.guests import rates
from storyboards.guests.links import all_links, digest_of, note
from storyboards.models import GuestLink
from storyboards.review.comments_authors import Guest, label_of
from storyboards.review.comments_content import clean_guest_name

#: Browsers keep no cookie for much longer.
LONGEST_PASS = timedelta(days=365)


@dataclass(frozen=True)
class Visit:
    link: GuestLink
    guest: Guest


@sensitive_variables()
def unlock(link_id: UUID, token: str) -> GuestLink:
    """A wrong token gets the same answer as a link that never existed."""
    link = _working(link_id)
    if not constant_time_compare(link.digest, digest_of(token)):
        raise _closed()
    return link


@sensitive_variables()
def enter(*, link_id: UUID, token: str, name: str, password: str = "", address: str = "") -> Visit:
    link = unlock(link_id, token)
    rates.count_request(rates.ENTRIES, link_id=link.pk, address=address)
    visit = Visit(link, Guest(clean_guest_name(name), secrets.token_hex(16), link.version_id))
    if link.password:
        _check_password(link, password, address)
    with acting_through(visit):
        GuestLink.objects.filter(pk=link.pk, opened_at=None).update(opened_at=Now())
        note("link.opened", link)
    rates.forget_old_counts()
    return visit


def pass_for(visit: Visit) -> str:
    return signing.dumps([visit.guest.name, visit.guest.key], salt=_salt(visit.link.pk))


def lifetime_of_pass(visit: Visit) -> timedelta:
    return min(visit.link.expires_at - timezone.now(), LONGEST_PASS)


@sensitive_variables()
def resume(link_id: UUID, guest_pass: str) -> Visit | None:
    """None unless the pass was made for this link."""
    try:
        name, key = signing.loads(guest_pass, salt=_salt(link_id))
    except signing.BadSignature:
        return None
    link = _working(link_id)
    return Visit(link, Guest(name, key, link.version_id))


@contextmanager
def acting_through(visit: Visit) -> Iterator[None]:
    """A transaction in the guest's name. It holds the link's lock, which comes before any other."""
    with transaction.atomic(), acting_as(label_of(visit.guest)):
        link = GuestLink.objects.working().filter(pk=visit.link.pk)
        if not link.select_for_update(no_key=True, of=("self",)).values_list("pk"):
            raise _closed()
        yield


def _check_password(link: GuestLink, password: str, address: str) -> None:
    try:
        is_right = try_password(
            lambda: check_password(password, link.password), address=address, of=(str(link.pk),)
        )
    except ValidationError as error:
        raise rates.TooFast(str(error.message), retry_after=WINDOW_MINUTES * 60) from None
    if not is_right:
        raise Forbidden("That is not the password of this link.", code="GUEST_WRONG_PASSWORD")


def _working(link_id: UUID) -> GuestLink:
    if link := all_links().working().filter(pk=link_id).first():
        return link
    raise _closed()


def _salt(link_id: UUID) -> str:
    return f"guest pass for {link_id}"


def _closed() -> NotFound:
    return NotFound(
        "This link has expired, has been withdrawn, or was not copied whole. Ask the studio for a new one.",
        code="GUEST_LINK_CLOSED",
    )
