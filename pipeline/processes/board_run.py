"""Renders the start frames that an issue needs, on workers started for the purpose."""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.db.models import Q
from tqdm import tqdm

from media_jobs.execution.runner import persistently
from media_jobs.models import LIVE, Job, Outage, Priority, Slot, Status
from media_jobs.scheduling.slots import end_live_jobs
from pipeline.processes import children
from pipeline.processes.readiness import split_queues
from pipeline.processes.supervisor import Supervisor
from storyboards.management.progress import redraw_interval
from storyboards.models import Shot
from storyboards.rendering.batches import Only, render_batch

POLL_SECONDS = 0.25
GRACE_SECONDS = 5


@dataclass(frozen=True)
class Outcome:
    rendered: int
    failed: int
    #: Each thing that a back end or the batch had to say, and for how many shots.
    warnings: Counter[str]


class BoardRun:
    """It also waits for frames that were under way already, but cancels only those that it queued."""

    def __init__(self, issue_id: UUID, *, workers: int, patience: float, quiet: bool) -> None:
        self.issue_id, self.workers, self.patience, self.quiet = issue_id, workers, patience, quiet
        frames = Q(issue_key=issue_id, slot__role=Shot.role("start_frame"))
        self.pending = Job.objects.filter(frames, status__in=LIVE)
        self.earlier = list(self.pending.values_list("pk", flat=True))
        self.ours = frames & Q(priority__gt=Priority.SINGLE) & ~Q(pk__in=self.earlier)

    def render(self) -> Outcome:
        try:
            batch = render_batch(issue_id=self.issue_id, only=Only.NEEDED)
            self.ours = Q(pk__in=batch.job_ids)
            jobs = Job.objects.filter(pk__in=[*self.earlier, *batch.job_ids])
            if queues := set(self.pending.values_list("queue", flat=True)):
                self._work(queues, total=jobs.values("slot").distinct().count())
        except BaseException:
            self._cancel()
            raise
        slots = Slot.objects.filter(pk__in=jobs.values("slot"), closed_at=None)
        warnings = Counter(error.message for error in batch.skipped.values())
        warnings.update(text for texts in jobs.values_list("warnings", flat=True) for text in texts)
        rendered = slots.filter(job__status=Status.COMPLETED).count()
        return Outcome(rendered, slots.count() - rendered + len(batch.skipped), warnings)

    def _work(self, queues: set[str], total: int) -> None:
        for queue in queues:
            split_queues([queue])  # Raises if it isn't set up here, or the wait for its jobs would never end.
        team = [children.worker("worker", queues, min(self.workers, total)), children.sweeper()]
        with Supervisor(team, grace=GRACE_SECONDS) as supervisor:
            try:
                self._watch(supervisor, total)
            except KeyboardInterrupt:
                self._cancel()  # While the workers are still there to stop their generators.
                raise

    def _watch(self, supervisor: Supervisor, total: int) -> None:
        def tend_and_count() -> int:
            supervisor.tend()
            return self.pending.count()

        with tqdm(
            desc="Rendering", total=total, unit="frame", mininterval=redraw_interval(), disable=self.quiet
        ) as bar:
            done, moved_at = 0, time.monotonic()
            while left := persistently(tend_and_count, forever=True):
                if total - left > done:
                    bar.update(total - left - done)
                    done, moved_at = total - left, time.monotonic()
                elif time.monotonic() - moved_at > self.patience:
                    persistently(self._give_up_on_outages)
                time.sleep(POLL_SECONDS)
            bar.update(total - done)

    def _give_up_on_outages(self) -> None:
        """A server can wait hours for a generator to come back. Someone at a terminal wants to know."""
        busy = Job.objects.filter(status=Status.RUNNING).values("queue")
        for outage in Outage.objects.filter(queue__in=self.pending.values("queue")).exclude(queue__in=busy):
            waiting = self.pending.filter(queue=outage.queue).values("pk")
            end_live_jobs(Q(pk__in=waiting), status=Status.FAILED, reason=outage.reason)

    def _cancel(self) -> None:
        connection.close()  # The signal may have arrived in the middle of a query.
        if count := end_live_jobs(self.ours, reason="The board command was stopped."):
            print(
                f"Canceled {count} renders. Issue {self.issue_id} keeps its finished frames.", file=sys.stderr
            )
