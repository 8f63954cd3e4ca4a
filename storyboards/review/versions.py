"""Making, reading and deleting an issue's named versions."""

from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Now

from media_jobs.common.errors import Conflict, Gone, NotFound
from media_jobs.common.text import UNSTORABLE
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.events.log import add_event
from media_jobs.models import Take
from storyboards import limits
from storyboards.models import Issue, Version, VersionTake
from storyboards.records.lookups import gone, lock
from storyboards.records.validation import invalid_fields
from storyboards.review.freezing import freeze
from storyboards.review.frozen import Content


@attributed
def create_version(*, issue_id: UUID, name: str, actor: Actor = None) -> Version:
    """Freeze the issue under a name. Repeating that, with nothing changed, gives the same version.

    It can't be called inside a transaction, whose reads would not be of one moment.
    """
    name = _clean_name(name)
    while True:
        # Reading takes no lock, so a take can be replaced and purged before it is held. Then read again.
        if version := _store(name, freeze(issue_id)):
            return version


@attributed
@transaction.atomic
def delete_version(*, version_id: UUID, actor: Actor = None) -> None:
    """For good. Its links stop working, and a purge may take the takes that only it kept."""
    version = find_version(version_id)
    if not Version.objects.filter(pk=version_id, deleted_at=None).update(deleted_at=Now(), content=None):
        raise _deleted(version)
    version.held_takes.all().delete()
    _note("version.deleted", version, before={"name": version.name})


def versions_of(issue_id: UUID) -> QuerySet[Version]:
    """Newest first."""
    return Version.objects.filter(issue=issue_id, deleted_at=None)


def no_version(version_id: object) -> NotFound:
    return NotFound(f"There is no version {version_id}.", code="PIPELINE_VERSION_NOT_FOUND")


def find_version(version_id: UUID, *, of: UUID | None = None, deleted_too: bool = False) -> Version:
    """With its issue. It is gone if that is. With `of`, a version of any other issue is not found."""
    rows = Version.objects.select_related("issue").defer(*(f"issue__{name}" for name in Issue.bulky))
    version = rows.filter(pk=version_id).first()
    if version is None or of not in (None, version.issue_id):
        raise no_version(version_id)
    if version.deleted_at and not deleted_too:
        raise _deleted(version)
    if version.issue.deleted_at and not deleted_too:
        raise gone(version.issue)
    return version


def content_of(version: Version) -> Content:
    as_text = Version.objects.filter(pk=version.pk).values_list(Cast("content", TextField()), flat=True)
    if (stored := as_text.first()) is None:
        raise _deleted(version)
    return msgspec.json.decode(stored, type=Content)


def takes_of(version: Version) -> QuerySet[Take]:
    """Those that it shows, and no others."""
    return Take.objects.filter(version_holds__version=version)


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise invalid_fields({"name": ["Give the version a name."]})
    if len(name) > limits.VERSION_NAME_LENGTH:
        limit = limits.VERSION_NAME_LENGTH
        raise invalid_fields({"name": [f"This is longer than the limit of {limit} characters."]})
    if UNSTORABLE.search(name):
        raise invalid_fields({"name": ["This holds a NUL character or half of a surrogate pair."]})
    return name


@transaction.atomic(durable=True)
def _store(name: str, content: Content) -> Version | None:
    """None if one of its takes has been purged."""
    issue = lock(Issue, content.issue)
    if namesake := versions_of(issue.pk).filter(name__iexact=name).first():
        if content_of(namesake) == content:
            return namesake
        raise Conflict(
            f"The issue already has a version named “{namesake}”. Choose another name.",
            code="PIPELINE_DUPLICATE",
            id=str(namesake.pk),
        )
    shown = content.take_ids()
    # A purge locks takes in the same order, and only then looks at what holds them.
    takes = Take.objects.filter(pk__in=shown).order_by("pk").select_for_update(no_key=True)
    if len(takes.values_list("pk")) < len(shown):
        return None
    version = Version.objects.create(
        issue=issue, name=name, created_by=actor_name(), content=msgspec.to_builtins(content)
    )
    VersionTake.objects.bulk_create(VersionTake(version=version, take_id=take_id) for take_id in shown)
    _note("version.created", version, after={"name": name})
    return version


def _note(action: str, version: Version, **values: dict[str, str]) -> None:
    issue = version.issue
    keys = {"record_key": issue.pk, "issue_key": issue.pk, "series_key": issue.series_id}
    add_event(action, target_key=version.pk, **keys, **values)


def _deleted(version: Version) -> Gone:
    return Gone("This version has been deleted.", code="PIPELINE_VERSION_STALE_TARGET", id=str(version.pk))
