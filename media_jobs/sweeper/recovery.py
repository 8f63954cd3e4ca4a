"""The sweeper's rounds, which bring every accepted job to a final state. Any number may run at once."""

import graphlib
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NoReturn

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.backends.base import BackendError
from media_jobs.common.clock import ago
from media_jobs.common.database import PASSING_ERRORS, Trouble, trouble_of
from media_jobs.execution.candidates import stop_calls
from media_jobs.filestore.files import remove_loose_files
from media_jobs.models import Attempt, Job, Outage, Status
from media_jobs.scheduling.batch_endings import announce_finished_batches
from media_jobs.scheduling.broker import BROKER_ERRORS
from media_jobs.scheduling.slots import end_live_jobs
from media_jobs.spending.reservations import free_dead_reservations
from media_jobs.sweeper import servers
from media_jobs.sweeper.fairness import give_each_series_a_turn
from media_jobs.sweeper.leases import LeaseWatch, requeue_expired_leases
from media_jobs.sweeper.republishing import find_lost_messages, publish_due_jobs
from media_jobs.sweeper.unserved import explain_unserved_jobs
from media_jobs.webhooks.following import make_deliveries
from media_jobs.webhooks.sending import publish_due_webhooks, purge_old_deliveries

log = logging.getLogger(__name__)

Step = Callable[[], int]


def lanes() -> dict[str, list[Step]]:
    """The sweeper gives each a thread, since a generator or a bucket can take long to answer."""
    return {
        "jobs": [
            requeue_expired_leases,
            fail_circular_waits,
            fail_jobs_after_long_outage,
            find_lost_messages,
            give_each_series_a_turn,
            publish_due_jobs,
            free_dead_reservations,
        ],
        "pool": [
            servers.set_aside_undriven_servers,
            servers.move_jobs_off_servers,
            servers.pause_queue_while_all_are_down,
            servers.place_jobs,
            servers.stop_prompts_of_lost_workers,
            explain_unserved_jobs,
        ],
        "generators": [stop_abandoned_generators],
        "files": [remove_loose_files],
        "events": [announce_finished_batches, make_deliveries, publish_due_webhooks, purge_old_deliveries],
    }


def keep_sweeping(steps: Sequence[Step]) -> NoReturn:
    leases = LeaseWatch()
    steps = [leases.requeue_expired_leases if step is requeue_expired_leases else step for step in steps]
    last_trouble = None
    while True:
        try:
            if mended := sweep(steps):
                log.info("Swept: %s", mended)
            last_trouble = None
        except PASSING_ERRORS as error:
            if (trouble := trouble_of(error)) != last_trouble:
                verb = "reach" if trouble is Trouble.AWAY else "write to"
                log.warning("The sweeper can't %s the database: %s", verb, error)
            last_trouble = trouble
            connection.close()
            leases.note_outage()
        time.sleep(settings.SHOTLOCK_SWEEP_SECONDS)


def sweep(steps: Iterable[Step] | None = None) -> dict[str, int]:
    """Do one round, and return how much each step mended. Only the database's absence ends it early."""
    mended = {}
    for step in chain(*lanes().values()) if steps is None else steps:
        try:
            mended[step.__name__] = step()
        except BROKER_ERRORS as error:
            log.warning("The sweeper can't reach the broker: %s", error)
        except Exception as error:
            task, trouble = step.__name__.replace("_", " "), trouble_of(error)
            if trouble is None:
                log.exception("The sweeper failed to %s", task)
            elif trouble.is_outage:
                raise
            else:
                log.warning("The sweeper will %s in its next round. %s (%s)", task, trouble, error)
    return {name: count for name, count in mended.items() if count}


def fail_circular_waits() -> int:
    """Edits between two requests can leave each job waiting for the other's image."""
    waiting = Job.objects.filter(status=Status.QUEUED, published_at=None).exclude(waiting_on=None)
    graph = {slot_id: [waiting_on] for slot_id, waiting_on in waiting.values_list("slot", "waiting_on")}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        waited_for, waiter = error.args[1][:2]
        reason = "The image that it starts from is itself waiting for this one."
        return end_live_jobs(Q(slot=waiter, waiting_on=waited_for), status=Status.FAILED, reason=reason)
    return 0


def fail_jobs_after_long_outage() -> int:
    """Only a generator's. Storage is ours to mend, so jobs wait for it however long that takes."""
    long_ago = ago(settings.SHOTLOCK_OUTAGE_SECONDS)
    return sum(
        end_live_jobs(
            Q(queue=outage.queue, status=Status.QUEUED, queued_at__lt=long_ago),
            status=Status.FAILED,
            reason=f"The generator did not come back. {outage.reason}",
        )
        for outage in Outage.objects.filter(since__lt=long_ago, retry_at__gt=Now(), unstored_bytes=None)
    )


def stop_abandoned_generators() -> int:
    """Stop the generator of each job that ended while it ran, since its worker may be dead.

    A prompt on a server of the pool is that server's to stop. Its attempt is closed once that is done, or
    the server is down.
    """
    on_a_server = Attempt.objects.filter(job=OuterRef("pk"), server__isnull=False)
    stopping = on_a_server.filter(prompt_open=True, server__fault="")
    ended = Job.objects.filter(~Exists(stopping), needs_stop=True).annotate(
        leave_it=Q(finished_at__lt=ago(settings.SHOTLOCK_TIMEOUT_SECONDS)) | Exists(on_a_server)
    )
    unreachable: set[str] = set()
    count = 0
    for job_id, queue, leave_it in ended.values_list("pk", "queue", "leave_it")[:200]:
        if queue in settings.SHOTLOCK_BACKENDS and not leave_it:
            if queue in unreachable:
                continue
            try:
                stop_calls(get_backend(queue), job_id)
            except BackendError as error:
                log.warning(
                    "Could not stop the generator of job %s: %s", job_id, error, extra={"job": job_id}
                )
                unreachable.add(queue)
                continue
        unfinished = Attempt.objects.filter(job=job_id, finished_at=None)
        unfinished.update(finished_at=Now(), outcome=Attempt.Outcome.CANCELED)
        count += Job.objects.filter(pk=job_id).update(needs_stop=False)
    return count
