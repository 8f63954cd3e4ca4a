"""Making and withdrawing links."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from media_jobs.common.errors import NotFound
from media_jobs.common.text import UNSTORABLE
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.events.log import add_event
from storyboards import limits
from storyboards.models import GuestLink, Issue, Version
from storyboards.models.links import GuestLinkQuerySet
from storyboards.records.validation import invalid_fields
from storyboards.review.versions import find_version, versions_of

LIFETIME = timedelta(days=14)
DEFAULT_WATERMARK = "Confidential"


@attributed
@sensitive_variables()
def create_link(
    *,
    version_id: UUID,
    label: str = "",
    expires_at: datetime | None = None,
    password: str = "",
    may_approve: bool = False,
    watermark: str | bool = False,
    earlier_rounds: bool = True,
    actor: Actor = None,
) -> tuple[GuestLink, str]:
    """The link, and its address after the host. That holds the token, and can't be had again."""
    version = find_version(version_id)
    if expires_at and expires_at <= timezone.now():
        raise invalid_fields({"expires_at": ["This is in the past."]})
    _check_text("password", password, limits.LINK_PASSWORD_LENGTH)
    token = secrets.token_urlsafe(32)
    link = GuestLink(
        version=version,
        since=last_shared_before(version) if earlier_rounds else None,
        label=_line("label", label, limits.GUEST_NAME_LENGTH),
        digest=digest_of(token),
        password=make_password(password) if password else "",
        may_approve=may_approve,
        earlier_rounds=earlier_rounds,
        watermark=_watermark(watermark),
        created_by=actor_name(),
        expires_at=expires_at or timezone.now() + LIFETIME,
    )
    with transaction.atomic():
        link.save(force_insert=True)
        terms = {name: getattr(link, name) for name in ("expires_at", "may_approve", "watermark")}
        note("link.created", link, has_password=bool(password), **terms)
    return link, address_of(link.pk, token)


@attributed
@transaction.atomic
def withdraw_link(*, link_id: UUID, actor: Actor = None) -> None:
    """It waits for any comment or verdict that is being saved, and none is saved after it."""
    link = find_link(link_id)
    if GuestLink.objects.filter(pk=link_id, withdrawn_at=None).update(withdrawn_at=Now()):
        note("link.withdrawn", link)


def all_links() -> GuestLinkQuerySet:
    """With their versions and issue, less what is bulky."""
    bulky = ["version__content", "since__content", *(f"version__issue__{name}" for name in Issue.bulky)]
    return GuestLink.objects.select_related("version__issue", "since").defer(*bulky)


def no_link(link_id: object) -> NotFound:
    return NotFound(f"There is no link {link_id}.", code="PIPELINE_LINK_NOT_FOUND")


def find_link(link_id: UUID) -> GuestLink:
    if link := all_links().filter(pk=link_id).first():
        return link
    raise no_link(link_id)


def last_shared_before(version: Version) -> Version | None:
    """A link that was withdrawn before anyone opened it shared nothing."""
    sent = GuestLink.objects.filter(Q(withdrawn_at=None) | ~Q(opened_at=None), version=OuterRef("pk"))
    return versions_of(version.issue_id).filter(Exists(sent), created_at__lt=version.created_at).first()


def address_of(link_id: UUID, token: str) -> str:
    """A browser sends the fragment to no server, so it is in no access log or Referer header."""
    return f"/guest/{link_id}/#{token}"


@sensitive_variables()
def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def note(action: str, link: GuestLink, **values: Any) -> None:
    issue = link.version.issue
    add_event(
        action,
        target_key=link.pk,
        record_key=issue.pk,
        issue_key=issue.pk,
        series_key=issue.series_id,
        after={"version": link.version.name, "label": link.label, **values},
    )


def _watermark(asked: str | bool) -> str:
    if isinstance(asked, bool):
        return DEFAULT_WATERMARK if asked else ""
    text = _line("watermark", asked, limits.WATERMARK_LENGTH)
    if asked and not any(map(str.isalnum, text)):  # Or it might draw nothing.
        raise invalid_fields({"watermark": ["Give it at least one letter or digit."]})
    return text


def _line(field: str, text: str, limit: int) -> str:
    _check_text(field, line := " ".join(text.split()), limit)
    return line


def _check_text(field: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise invalid_fields({field: [f"This is longer than the limit of {limit} characters."]})
    if UNSTORABLE.search(text):
        raise invalid_fields({field: ["This holds a NUL character or half of a surrogate pair."]})
