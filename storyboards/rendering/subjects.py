"""What jobs and takes are for, in words, for lists that mix series and issues."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from media_jobs.models import Job, Slot, Take
from storyboards.models import Cover, Reference
from storyboards.records.lookups import titles_of
from storyboards.rendering.surfaces import SURFACES

#: It is in no book.
_REFERENCE = Reference.role("picture")


@dataclass(frozen=True)
class Subject:
    #: The target: "Page 3, panel 2". Blank for a job that was imported without one.
    title: str
    #: What is made for it: "Proof".
    result: str
    #: Its issue, or else its season.
    book: str
    series: str


def add_subjects(rows: Collection[Any]) -> None:
    """Give each job or take a `subject`, in a fixed number of queries. Select their slots with them."""
    targets = {row.slot.target_key for row in rows if row.slot}
    covers = Cover.objects.filter(pk__in=targets, issue=None)
    seasons = dict(covers.values_list("pk", "season"))
    seasons |= dict.fromkeys(row.slot.target_key for row in rows if row.slot and row.slot.role == _REFERENCE)
    keys = [_keys(row, seasons) for row in rows]
    titles = titles_of({key for three in keys for key in three if key})
    for row, three in zip(rows, keys, strict=True):
        title, book, series = (titles.get(key, "") if key else "" for key in three)
        row.subject = Subject(title, _result(row.slot) if row.slot else row.kind.capitalize(), book, series)


def _keys(row: Job | Take, seasons: dict[UUID, Any]) -> tuple[UUID | None, UUID | None, UUID]:
    """Of its target, its book and its series."""
    if slot := row.slot:
        # With no issue, the target is a season's cover or the season itself.
        return (
            slot.target_key,
            slot.issue_key or seasons.get(slot.target_key, slot.target_key),
            slot.series_key,
        )
    assert isinstance(row, Job)
    return None, row.issue_key, row.series_key


def _result(slot: Slot) -> str:
    surface = SURFACES.get(slot.role)
    return (surface and surface.name) or slot.role.rpartition(".")[2].capitalize()
