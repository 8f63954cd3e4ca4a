"""Renders the start frames or the readings that an issue needs, on workers started for the purpose."""

import sys
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import Q, QuerySet
from tqdm import tqdm

from media_jobs.execution.runner import persistently
from media_jobs.models import LIVE, Batch, Job, Outage, Server, Slot, Status
from media_jobs.pool.joining import is_driven
from media_jobs.scheduling.batch_endings import announce_finished_batches
from media_jobs.scheduling.batches import cancel_batch
from media_jobs.scheduling.queues import POOLED
from media_jobs.scheduling.slots import end_live_jobs
from media_jobs.sweeper.unserved import UNSERVED
from pipeline.processes import children
from pipeline.processes.board_queue import BoardQueue
from pipeline.processes.readiness import split_queues
from pipeline.processes.supervisor import Supervisor
from storyboards.management.progress import redraw_interval
from storyboards.models import Issue
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.surfaces import SHOT_FRAME, SHOT_SPEECH, Surface

POLL_SECONDS = 0.25
GRACE_SECONDS = 5


@dataclass(frozen=True)
class Outcome:
    rendered: int
    failed: int
    #: Each thing that a back end or the batch had to say, and for how many shots.
    warnings: Counter[str]
    #: Stale frames that someone uploaded or picked.
    kept: int = 0
    #: Stale frames that are approved. They are not among `kept`.
    approved: int = 0
    #: Frames that got a matching earlier take back.
    reused: int = 0


def unfinished_issue(run_key: str) -> UUID | None:
    """The issue of an earlier run with this key that did not succeed, unless it has been deleted."""
    batches = Batch.objects.filter(run_key=run_key, issue_key__in=Issue.objects.live().values("pk"))
    return batches.order_by("-created_at").values_list("issue_key", flat=True).first()


def note_success(run_key: str) -> None:
    """The next run with this key starts anew."""
    Batch.objects.filter(run_key=run_key).update(run_key="")


class BoardRun:
    """It runs the jobs that the board needs, whoever queued them, and no others.

    It cancels only those that runs with its `run_key` have queued.
    """

    def __init__(
        self,
        issue_id: UUID,
        *,
        workers: int,
        patience: float,
        quiet: bool,
        run_key: str = "",
        replace_chosen: bool = False,
        options: RenderOptions = NO_OPTIONS,
        surface: Surface = SHOT_FRAME,
    ) -> None:
        self.options, self.surface = options, surface
        self.issue_id, self.workers, self.patience, self.quiet = issue_id, workers, patience, quiet
        self.run_key, self.replace_chosen = run_key or uuid4().hex, replace_chosen
        #: The slots whose render it waits for.
        self.slots: set[UUID] = set()

    @property
    def pending(self) -> QuerySet[Job]:
        return Job.objects.filter(slot__in=self.slots, status__in=LIVE)

    def render(self) -> Outcome:
        try:
            batch = render_batch(
                issue_id=self.issue_id,
                only=Only.NEEDED,
                surface=self.surface,
                options=self.options,
                replace_chosen=self.replace_chosen,
                run_key=self.run_key,
            )
            job_ids = [*batch.under_way, *batch.job_ids]
            jobs = Job.objects.filter(pk__in=job_ids)
            self._take_on(jobs.values_list("slot", flat=True))
            if self.pending.exists():
                self._work(BoardQueue(self.issue_id), total=len(job_ids))
                announce_finished_batches()  # Our sweeper has been stopped, perhaps before it noticed.
        except BaseException:
            self._cancel()
            raise
        slots = Slot.objects.filter(pk__in=jobs.values("slot"), closed_at=None)
        warnings = Counter(error.message for error in batch.skipped.values())
        warnings.update(text for texts in jobs.values_list("warnings", flat=True) for text in texts)
        rendered = slots.filter(job__status=Status.COMPLETED).count()
        return Outcome(
            rendered,
            slots.count() - rendered + len(batch.skipped),
            warnings,
            kept=len(batch.kept - batch.approved),
            approved=len(batch.approved),
            reused=batch.reused,
        )

    def _take_on(self, slot_ids: Iterable[UUID | None]) -> None:
        if added := set(filter(None, slot_ids)) - self.slots:
            self.slots |= added
            for queue in set(self.pending.values_list("queue", flat=True)):
                if queue != POOLED or not Server.objects.filter(is_driven()).exists():
                    split_queues([queue])  # Raises if it isn't set up here: our workers would fail its jobs.

    def _work(self, queue: BoardQueue, total: int) -> None:
        team = [children.worker("worker", [queue.name], min(self.workers, total)), children.sweeper()]
        # A frame that the board starts from may be another back end's.
        may_need_servers = self.pending.filter(Q(queue=POOLED) | ~Q(inputs={})).exists()
        if may_need_servers and (drivers := children.server_workers(queue.pooled)):
            queue.join_servers()
            team += drivers
        with Supervisor(team, grace=GRACE_SECONDS) as supervisor:
            try:
                self._watch(supervisor, queue, total)
            except KeyboardInterrupt:
                self._cancel()  # While the workers are still there to stop their generators.
                raise

    def _watch(self, supervisor: Supervisor, queue: BoardQueue, total: int) -> None:
        def tend_and_count() -> int:
            supervisor.tend()
            self._take_on(self.pending.exclude(waiting_on=None).values_list("waiting_on", flat=True))
            queue.refill(self.pending)
            return self.pending.count()

        doing, unit = ("Speaking", "shot") if self.surface is SHOT_SPEECH else ("Rendering", "frame")
        with tqdm(
            desc=doing, total=total, unit=unit, mininterval=redraw_interval(), disable=self.quiet
        ) as bar:
            done, moved_at = 0, time.monotonic()
            while left := persistently(tend_and_count, forever=True):
                if total - left > done:
                    bar.update(total - left - done)
                    done, moved_at = total - left, time.monotonic()
                elif time.monotonic() - moved_at > self.patience and not persistently(queue.is_starting):
                    persistently(self._give_up_on_outages)
                time.sleep(POLL_SECONDS)
            bar.update(total - done)

    def _give_up_on_outages(self) -> None:
        """A server can wait hours for a generator to come back. Someone at a terminal wants to know."""
        busy = Job.objects.filter(status=Status.RUNNING).values("queue")
        for outage in Outage.objects.filter(queue__in=self.pending.values("queue")).exclude(queue__in=busy):
            waiting = self.pending.filter(queue=outage.queue).values("pk")
            end_live_jobs(Q(pk__in=waiting), status=Status.FAILED, reason=outage.reason)
        for job_id, reason in self.pending.filter(error__startswith=UNSERVED).values_list("pk", "error"):
            end_live_jobs(Q(pk=job_id, status=Status.QUEUED), status=Status.FAILED, reason=reason)

    def _cancel(self) -> None:
        connection.close()  # The signal may have arrived in the middle of a query.
        ours = Batch.objects.filter(run_key=self.run_key, issue_key=self.issue_id)
        reason = "The board command was stopped."
        if count := sum(cancel_batch(batch_id=batch.pk, reason=reason) for batch in ours):
            print(
                f"Canceled {count} renders. Issue {self.issue_id} keeps its finished frames.", file=sys.stderr
            )
