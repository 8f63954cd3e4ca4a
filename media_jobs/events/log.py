"""Adding events. The statements that queue a job, end one or add a take write their own."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.transaction import TransactionManagementError

from media_jobs.events.actors import actor_name
from media_jobs.models import Event, Job, Slot


def add_events(events: Iterable[Event]) -> None:
    """Save these, as made by whoever is acting."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("An event belongs in the transaction that makes its change.")
    events, actor = list(events), actor_name()
    for event in events:
        event.actor = actor
    Event.objects.bulk_create(events, batch_size=1000)


def add_event(action: str, **fields: Any) -> None:
    add_events([Event(action=action, **fields)])


def keys_of(slot: Slot) -> dict[str, Any]:
    """Where the event of a take or job in this slot is filed."""
    return {"record_key": slot.target_key, "series_key": slot.series_key, "issue_key": slot.issue_key}


def job_event(action: str, job: Job, **values: Any) -> Event:
    keys = keys_of(job.slot) if job.slot else {"series_key": job.series_key, "issue_key": job.issue_key}
    return Event(action=action, target_key=job.pk, **keys, **values)
