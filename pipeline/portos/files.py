"""Finds imported takes by the names that their files had in PortOS."""

from django.db.models import QuerySet
from typing_extensions import deprecated

from media_jobs.common.text import UNSTORABLE
from media_jobs.models import Take


def takes_named(name: str) -> QuerySet[Take]:
    """There are several where several records named one file. The one with a job comes first."""
    if UNSTORABLE.search(name):
        return Take.objects.none()
    takes = Take.objects.filter(imported_file__name=name).select_related("slot", "job")
    return takes.order_by("job_id", "imported_file")


@deprecated("take_named is deprecated. Use takes_named(name).first().")
def take_named(name: str) -> Take | None:
    """The take that was made from this file of `images/` or `videos/`. The caller checks access."""
    return takes_named(name).first()
