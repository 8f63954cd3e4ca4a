"""Turns new events into deliveries. Each webhook follows the log by snapshot, as the change feed does."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from media_jobs.common.database import fetch
from media_jobs.events.actions import matches
from media_jobs.events.snapshots import Snapshot
from media_jobs.models import Delivery, Event, Webhook, WebhookCursor

CHUNK = 1000

# An event that can be seen, yet whose transaction is still to come, was loaded from another cluster's dump.
PRESENT = """
SELECT pg_current_snapshot()::text, COALESCE(max(id), 0) FROM (
    SELECT id FROM media_jobs_event
    WHERE changed_in >= pg_snapshot_xmax(pg_current_snapshot())::text::bigint OFFSET 0
) foreign_event
"""


def make_deliveries() -> int:
    """A step of the sweeper. It writes nothing while the log is still."""
    made = 0
    for hook in Webhook.objects.filter(active=True).select_related("cursor"):
        cursor, now = getattr(hook, "cursor", None), _now()
        if cursor is None or _is_foreign(cursor, now) or _news(cursor, now).exists():
            with transaction.atomic():
                unlocked = Webhook.objects.select_for_update(no_key=True, skip_locked=True)
                made += sum(map(catch_up, unlocked.filter(pk=hook.pk, active=True)))
    return made


def catch_up(hook: Webhook) -> int:
    """Add the deliveries that a locked, active webhook is owed, and return how many."""
    cursor = WebhookCursor.objects.filter(webhook=hook).first()
    now = _now()
    if cursor is None or _is_foreign(cursor, now):
        # The installation that was backed up has most likely sent these since.
        give_up_pending(hook, "It was still waiting when the backup was made.")
        follow_from_now(hook)
        return 0
    made, deliveries = 0, _deliveries(hook, _news(cursor, now))
    while chunk := list(islice(deliveries, CHUNK)):
        made += len(Delivery.objects.bulk_create(chunk))
    WebhookCursor.objects.filter(webhook=hook).update(snapshot=now.text)
    return made


def follow_from_now(hook: Webhook) -> None:
    [(snapshot, last_foreign_event)] = fetch(PRESENT, [])
    WebhookCursor.objects.update_or_create(
        webhook=hook, defaults={"snapshot": snapshot, "last_foreign_event": last_foreign_event}
    )


def give_up_pending(hook: Webhook, reason: str) -> None:
    pending = hook.deliveries.filter(status=Delivery.Status.PENDING)
    pending.update(status=Delivery.Status.FAILED, next_try_at=None, error=reason)


def message(action: str, at: datetime, data: dict[str, Any]) -> str:
    """The body that Standard Webhooks recommends."""
    return msgspec.json.encode({"type": action, "timestamp": at, "data": data}).decode()


def _now() -> Snapshot:
    return Snapshot.parse(fetch("SELECT pg_current_snapshot()::text", [])[0][0])


def _is_foreign(cursor: WebhookCursor, now: Snapshot) -> bool:
    """`pg_dump` copies the cursor too, and the new cluster could take years to reach it."""
    return Snapshot.parse(cursor.snapshot).horizon > now.horizon


def _news(cursor: WebhookCursor, now: Snapshot) -> QuerySet[Event]:
    """What had committed by `now` and not by the cursor. A commit since `now` is left for the next round."""
    committed = Snapshot.parse(cursor.snapshot).news_until(now) & ~Q(changed_in__in=now.running)
    return Event.objects.filter(committed, pk__gt=cursor.last_foreign_event)


def _deliveries(hook: Webhook, news: QuerySet[Event]) -> Iterator[Delivery]:
    wanted = [name for name in news.values_list("action", flat=True).distinct() if matches(name, hook.events)]
    for event in news.filter(action__in=wanted).exclude(target_key=hook.pk).order_by("pk").iterator(CHUNK):
        data = {
            "id": event.pk,
            "actor": event.actor or None,
            "target": event.target_key,
            "record": event.record_key,
            "issue": event.issue_key,
            "series": event.series_key,
            "before": event.before,
            "after": event.after,
        }
        yield Delivery(
            webhook=hook,
            event_key=event.pk,
            action=event.action,
            body=message(event.action, event.at, data),
        )
