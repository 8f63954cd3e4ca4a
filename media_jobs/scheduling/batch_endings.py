"""The `batch.finished` event. The sweeper adds it, so the jobs of a batch share no row when they land.

A batch has finished when it has no live job and nobody is queueing more. Whoever is has a `QueueingLease`.
During a chunk that row is locked, so it can run out only between two, when its request has died.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now

from media_jobs.common.clock import from_now
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.events.actors import acting_as
from media_jobs.models import LIVE, Batch, Job, QueueingLease
from media_jobs.scheduling.batches import count_jobs, log_batch
from media_jobs.scheduling.enqueue import Submission


@dataclass(frozen=True)
class Queueing:
    batch_id: UUID
    lease_id: UUID = field(default_factory=uuid4)

    @contextmanager
    def chunk(self, submission: Submission) -> Iterator[None]:
        """Enter this first in each transaction that adds jobs, before waiting for any lock."""
        self._renew()
        yield
        if submission.jobs:
            Batch.objects.filter(pk=self.batch_id, unfinished=False).update(unfinished=True)
        self._renew()

    def _renew(self) -> None:
        expiry = from_now(settings.SHOTLOCK_LEASE_SECONDS)
        if not QueueingLease.objects.filter(pk=self.lease_id).update(expires_at=expiry):
            QueueingLease.objects.create(pk=self.lease_id, batch_id=self.batch_id, expires_at=expiry)


@contextmanager
def queueing(batch: Batch) -> Iterator[Queueing]:
    """Hold this around all of a batch's chunks, or it could seem to finish between two of them."""
    run = Queueing(batch.pk)
    try:
        yield run
    finally:
        with suppress(*PASSING_ERRORS):  # It then runs out.
            QueueingLease.objects.filter(pk=run.lease_id).delete()


def announce_if_finished(batch: Batch) -> None:
    """Call this before a retry, which may come sooner than the sweeper's next round."""
    _announce(batch.pk, wait=True)


def announce_finished_batches() -> int:
    """A step of the sweeper."""
    with transaction.atomic():
        expired = QueueingLease.objects.filter(expires_at__lt=Now()).select_for_update(skip_locked=True)
        for lease in expired:
            lease.delete()
    return sum(map(_announce, _ended().values_list("pk", flat=True)))


@transaction.atomic
def _announce(batch_id: UUID, *, wait: bool = False) -> bool:
    batch = Batch.objects.filter(pk=batch_id).select_for_update(no_key=True, skip_locked=not wait).first()
    # Tested again under the lock, since a chunk or another sweeper may have committed meanwhile.
    if batch is None or not _ended().filter(pk=batch_id).update(unfinished=False):
        return False
    counts = count_jobs(batch)
    ended = {status: count for status, count in asdict(counts).items() if status not in LIVE}
    with acting_as(""):
        log_batch("batch.finished", batch, total=counts.total, **ended)
    return True


def _ended() -> QuerySet[Batch]:
    has_live_job = Exists(Job.objects.filter(batch=OuterRef("pk"), status__in=LIVE))
    is_being_queued = Exists(QueueingLease.objects.filter(batch=OuterRef("pk")))
    return Batch.objects.filter(~has_live_job, ~is_being_queued, unfinished=True)
