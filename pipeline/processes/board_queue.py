"""A queue that holds only one board's jobs, so that its workers never pay for anyone else's."""

import logging
from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from media_jobs.backends import get_backend
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.models import Job, Priority, Server, Status
from media_jobs.pool.joining import has_servers, join
from media_jobs.pool.placement import place_jobs
from media_jobs.scheduling import broker
from media_jobs.scheduling.queues import POOLED, PRIVATE, server_queue
from media_jobs.sweeper.republishing import due_jobs

log = logging.getLogger(__name__)


class BoardQueue:
    """Each job has a message in its usual queue too, where a server's worker may be quicker to claim it."""

    def __init__(self, issue_id: UUID) -> None:
        self.name = f"{PRIVATE}{issue_id}"
        #: With a server's id after it, the queue of the board's own worker for that server.
        self.pooled = f"{self.name}.{POOLED}"
        self._servers: list[UUID] = []

    def join_servers(self) -> None:
        """From now on, jobs are placed on the ComfyUI servers that this machine drives."""
        backend = get_backend(POOLED)
        assert isinstance(backend, ComfyUIBackend)
        self._servers = [join(endpoint.url).pk for endpoint in backend.endpoints]

    def is_starting(self) -> bool:
        """Until a server's worker has looked at it, nobody knows whether it is down."""
        return Server.objects.filter(pk__in=self._servers, fault=Server.Fault.NO_WORKER).exists()

    def refill(self, jobs: QuerySet[Job]) -> None:
        """Announce the jobs that can start, in each queue that is empty. That makes up for lost messages."""
        try:
            if not broker.waiting_jobs(self.name, Priority.SINGLE, first=1):
                others = jobs.exclude(queue=POOLED) if self._servers or has_servers() else jobs
                _announce([job for rows in due_jobs(others) for job in rows.only("slot", "task")], self.name)
            if self._servers:
                self._refill_servers(jobs)
        except broker.BROKER_ERRORS as error:
            log.info("The broker is not answering: %s", error)

    def _refill_servers(self, jobs: QuerySet[Job]) -> None:
        slots = jobs.filter(queue=POOLED).exclude(slot=None).values_list("slot", flat=True)
        place_jobs(slots=list(slots), servers=self._servers)
        placed = jobs.filter(status=Status.QUEUED, server__in=self._servers).exclude(published_at=None)
        for job in placed.order_by("placed_at").only("slot", "task", "server"):
            assert job.server_id is not None
            queue = server_queue(job.server_id, self.pooled)
            if job.pk not in broker.waiting_jobs(queue, Priority.SINGLE):
                _announce([job], queue)


def _announce(jobs: Sequence[Job], queue: str) -> None:
    if copies := [Job(id=job.pk, slot_id=job.slot_id, task=job.task, queue=queue) for job in jobs]:
        broker.publish(copies, again=True)
