"""Finds the issue or the season that a command names."""

from contextlib import suppress
from uuid import UUID

from media_jobs.common.errors import NotFound
from media_jobs.common.text import printable
from storyboards.models import Issue, Season
from storyboards.records.lookups import find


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
