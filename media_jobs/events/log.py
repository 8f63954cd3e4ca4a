"""Adding events. The statements that queue a job, end one or add a take write their own."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import connection
from django.db.transaction import TransactionManagementError

from media_jobs.events.actors import actor_name
from media_jobs.models import Event, Job, Slot

CHUNK = 2000
_GIVEN = ("action", "target_key", "record_key", "series_key", "issue_key", "before", "after")

# Deleting a feature film adds thousands, under its locks, and the ORM takes longer over them than the delete.
INSERT_EVENTS = f"""
INSERT INTO media_jobs_event (actor, {", ".join(_GIVEN)})
SELECT %s, {", ".join(_GIVEN)} FROM json_populate_recordset(NULL::media_jobs_event, %s::json)
"""


class NewEvent(NamedTuple):
    """For adding thousands. It is far quicker to make than an `Event`."""

    action: str
    target_key: UUID | None
    record_key: UUID | None
    series_key: UUID | None
    issue_key: UUID | None
    before: Mapping[str, Any]
    after: Mapping[str, Any]


def add_events(events: Iterable[Event | NewEvent]) -> None:
    """Save these, as made by whoever is acting."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("An event belongs in the transaction that makes its change.")
    actor, remaining = actor_name(), iter(events)
    with connection.cursor() as cursor:
        while rows := [{name: getattr(event, name) for name in _GIVEN} for event in islice(remaining, CHUNK)]:
            cursor.execute(INSERT_EVENTS, [actor, msgspec.json.encode(rows).decode()])


def add_event(action: str, **fields: Any) -> None:
    add_events([Event(action=action, **fields)])


def keys_of(slot: Slot) -> dict[str, Any]:
    """Where the event of a take or job in this slot is filed."""
    return {"record_key": slot.target_key, "series_key": slot.series_key, "issue_key": slot.issue_key}


def job_event(action: str, job: Job, **values: Any) -> Event:
    keys = keys_of(job.slot) if job.slot else {"series_key": job.series_key, "issue_key": job.issue_key}
    return Event(action=action, target_key=job.pk, **keys, **values)
