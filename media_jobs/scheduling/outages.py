"""Pauses a queue while its generator or storage is down, so that an outage doesn't burn through a batch."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now

from media_jobs.models import Job, Outage, Status

LONGEST_PAUSE = 60
LONGEST_RETRY_AFTER = 3600
#: An outage that no job has probed for this long is over, as far as anyone knows.
FORGOTTEN_AFTER = timedelta(minutes=10)


@transaction.atomic
def record_outage(
    queue: str, *, reason: str, retry_after: float | None, unstored_bytes: int | None = None
) -> datetime | None:
    """Pause the queue for as long as the server asked, or else for longer the longer it has been down.

    Return when the pause ends.
    """
    Outage.objects.bulk_create([Outage(queue=queue, reason=reason)], ignore_conflicts=True)
    outage = Outage.objects.select_for_update().annotate(now=Now()).filter(queue=queue).first()
    if outage is None:  # Another worker has just got through.
        return None
    since = outage.now if outage.now - outage.retry_at > FORGOTTEN_AFTER else outage.since
    if retry_after is None:
        down_for = (outage.now - since).total_seconds()
        pause = min(max(settings.SHOTLOCK_BACKOFF_SECONDS, down_for / 4), LONGEST_PAUSE)
    else:
        pause = min(retry_after, LONGEST_RETRY_AFTER)
    retry_at: datetime = max(outage.retry_at, outage.now + timedelta(seconds=pause))
    Outage.objects.filter(queue=queue).update(
        reason=reason, since=since, retry_at=retry_at, unstored_bytes=unstored_bytes
    )
    # Only the few jobs that were given a time. Their slots aren't locked, so waiting for one could deadlock.
    told = Job.objects.filter(queue=queue, status=Status.QUEUED, next_try_at__lt=retry_at)
    free = told.select_for_update(no_key=True, skip_locked=True).values("pk")
    Job.objects.filter(pk__in=free).update(next_try_at=retry_at)
    return retry_at


def end_outage(queue: str) -> None:
    Outage.objects.filter(queue=queue, retry_at__lte=Now()).delete()


def record_storage_outage(reason: str, unstored_bytes: int) -> None:
    """Have every worker try storage before it starts on a file. One that is refused pauses its queue."""
    Outage.objects.bulk_create(
        [Outage(queue=Outage.STORAGE, reason=reason, unstored_bytes=unstored_bytes)],
        update_conflicts=True,
        unique_fields=["queue"],
        update_fields=["reason", "unstored_bytes", "retry_at"],
    )


@transaction.atomic
def end_storage_outage() -> None:
    """The queues that it paused go on at once. Workers end it at the same moment, so they lock in order."""
    ended = Outage.objects.exclude(unstored_bytes=None).order_by("queue").select_for_update()
    Outage.objects.filter(queue__in=list(ended.values_list("queue", flat=True))).delete()
