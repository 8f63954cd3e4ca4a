"""Takes in the jobs that a release with no pool left queued or running. They name no needs and no server."""

import time
from collections import defaultdict
from uuid import UUID

from django.db import transaction

from media_jobs.backends.comfyui.client import STOP_SECONDS, Client
from media_jobs.models import LIVE, Attempt, Job, Status
from media_jobs.pool.driving import Driven
from media_jobs.scheduling.queues import POOLED, needs_of

CHUNK = 500
#: How long the other servers' workers get to find a prompt, before its job may run anywhere. The first
#: worker to start can't tell whether there are others, since the release kept no list of servers.
SEARCH_SECONDS = 60


class Leftovers:
    def __init__(self, driven: Driven) -> None:
        self._driven = driven
        self._first_missed: dict[UUID, float] = {}

    def take_in(self) -> None:
        """Until a job has its needs, it is not placed. One with a prompt here is placed here."""
        due = Job.objects.filter(queue=POOLED, status=Status.QUEUED, server=None, needs="")
        jobs = due.exclude(published_at=None).only("payload", "claims").order_by("series_key", "priority")
        labels = defaultdict(list)
        for job in jobs[:CHUNK]:
            if job.claims and self._has_prompt(job):
                self._claim_for_server(job)
            elif not job.claims or self._others_have_looked(job):
                labels[needs_of(job.payload)].append(job.pk)
        for needs, ids in labels.items():
            _update(ids, needs=needs)

    def _has_prompt(self, job: Job) -> bool:
        return Client(self._driven.backend.endpoint, timeout=STOP_SECONDS).find(str(job.pk)) is not None

    def _others_have_looked(self, job: Job) -> bool:
        waited = time.monotonic() - self._first_missed.setdefault(job.pk, time.monotonic())
        return waited > SEARCH_SECONDS

    @transaction.atomic
    def _claim_for_server(self, job: Job) -> None:
        if _update([job.pk], needs=needs_of(job.payload), server=self._driven.id, published_at=None):
            Attempt.objects.filter(job=job, number=job.claims).update(
                server=self._driven.id, prompt_open=True
            )


@transaction.atomic
def _update(ids: list[UUID], **changes: object) -> int:
    # No slot is locked here, so waiting for a job's lock could deadlock.
    free = Job.objects.filter(pk__in=ids, needs="", status__in=LIVE).select_for_update(
        no_key=True, skip_locked=True
    )
    return Job.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(**changes)
