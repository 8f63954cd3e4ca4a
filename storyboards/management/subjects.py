"""Finds the issue, season or version that a command names."""

from contextlib import suppress
from uuid import UUID

from media_jobs.common.errors import NotFound
from media_jobs.common.text import printable
from storyboards.models import Issue, Season, Version
from storyboards.records.lookups import find
from storyboards.review.versions import versions_of


def find_named(name: str, *models: type[Issue | Season]) -> Issue | Season:
    """By its UUID, or by the id that it had before it was imported."""
    name = printable(name).strip()
    wanted: dict[str, object] = {"alias": name}
    with suppress(ValueError):
        wanted = {"pk": UUID(name)}
    for model in models if name else ():
        if found := model.objects.filter(**wanted).values_list("pk", flat=True).first():
            return find(model, found)
    kinds = " or ".join(str(model._meta.verbose_name) for model in models)
    raise NotFound(f"There is no {kinds} with the id {name!r}.")


def find_version_named(subject: Issue | Season, name: str | None) -> Version | None:
    """By its name or its UUID."""
    if name is None:
        return None
    versions, key = list(versions_of(subject.pk)), " ".join(name.split()).casefold()
    for version in versions:
        if key in (str(version.pk), version.name.casefold()):
            return version
    known = ", ".join(repr(version.name) for version in versions) or "none"
    raise NotFound(f"The {subject._meta.verbose_name} has no version {printable(name)!r}. It has: {known}.")
