"""A queue that holds only one board's jobs, so that its workers never pay for anyone else's."""

import logging
from uuid import UUID

from django.db.models import QuerySet

from media_jobs.models import Job, Priority
from media_jobs.scheduling import broker
from media_jobs.scheduling.queues import PRIVATE
from media_jobs.sweeper.republishing import due_jobs

log = logging.getLogger(__name__)


class BoardQueue:
    """Each job has a message in its usual queue too, where a server's worker may be quicker to claim it."""

    def __init__(self, issue_id: UUID) -> None:
        self.name = f"{PRIVATE}{issue_id}"

    def refill(self, jobs: QuerySet[Job]) -> None:
        """Once it is empty, announce the jobs that can start. That also makes up for lost messages."""
        try:
            if broker.waiting_jobs(self.name, Priority.SINGLE, first=1):
                return
        except broker.BROKER_ERRORS as error:
            log.info("The broker is not answering: %s", error)
            return
        due = [row for rows in due_jobs(jobs) for row in rows.values_list("pk", "slot", "task")]
        if due:
            copies = [Job(id=pk, slot_id=slot_id, task=task, queue=self.name) for pk, slot_id, task in due]
            broker.publish(copies, again=True)
