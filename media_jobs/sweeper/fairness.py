"""Shares a queue among the series that have batches in it."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Count, Q

from media_jobs.models import ASKED_ORDER, TURN, Job, Priority, Status
from media_jobs.pool.joining import has_servers
from media_jobs.scheduling.queues import POOLED


def give_each_series_a_turn() -> int:
    """Move the next few jobs of every series to a band of their own, so that no batch waits for another.

    Each gets a second message there. Its first is dropped later, as any duplicate is.
    """
    batched = Job.objects.filter(status=Status.QUEUED, priority__gt=Priority.SINGLE, waiting_on=None)
    if has_servers():  # The pool's placement takes turns by itself.
        batched = batched.exclude(queue=POOLED)
    backlogs = batched.values_list("queue", "series_key").annotate(
        ahead=Count("pk", filter=Q(priority=Priority.TURN))
    )
    rivals = defaultdict(list)
    for queue, series, ahead in backlogs:
        rivals[queue].append((series, TURN - ahead))
    moved = 0
    for queue, turns in rivals.items():
        for series, room in turns if len(turns) > 1 else ():
            behind = batched.filter(queue=queue, series_key=series, priority=Priority.BATCH)
            with transaction.atomic():
                # No slot is locked here, so waiting for a job's lock could deadlock.
                free = behind.order_by(*ASKED_ORDER).select_for_update(no_key=True, skip_locked=True)
                ids = list(free.values_list("pk", flat=True)[: max(room, 0)])
                moved += Job.objects.filter(pk__in=ids).update(priority=Priority.TURN, published_at=None)
    return moved
