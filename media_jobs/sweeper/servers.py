"""The sweeper's care of the pool. It never needs to reach a server."""

import logging
import threading
import time
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.backends.base import BackendError
from media_jobs.backends.endpoint import Endpoint
from media_jobs.common.clock import ago, from_now
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.models import Job, Outage, Server, Status
from media_jobs.pool import health, placement
from media_jobs.pool.joining import has_servers, is_driven, location
from media_jobs.pool.stops import stop_unwanted_prompts, unwanted_prompts
from media_jobs.scheduling.queues import POOLED

log = logging.getLogger(__name__)

Fault = Server.Fault

#: A worker reports every second. After this long without, the sweeper sees to its stops if it can.
OVERDUE_SECONDS = 2

_missed_since: dict[UUID, float] = {}
_stopping: dict[UUID, threading.Thread] = {}


def place_jobs() -> int:
    return placement.place_jobs() if has_servers() else 0


def set_aside_undriven_servers() -> int:
    """After an outage of the database or a restart of everything, workers get some time to report."""
    undriven = ~is_driven() & ~Q(fault=Fault.NO_WORKER)
    servers, now = list(Server.objects.filter(undriven).only("name")), time.monotonic()
    missed = {server.pk: _missed_since.get(server.pk, now) for server in servers}
    _missed_since.clear()
    _missed_since.update(missed)
    return sum(
        health.set_aside(server.pk, Fault.NO_WORKER, f"No worker drives {server.name}.", only_if=undriven)
        for server in servers
        if now - missed[server.pk] >= settings.SHOTLOCK_LEASE_SECONDS / 3
    )


def move_jobs_off_servers() -> int:
    """A job with a prompt to adopt stays, until its server has been gone for long and another can run it."""
    out = Server.objects.filter(health.is_resting())
    waiting = Job.objects.filter(status=Status.QUEUED, server__in=out)
    drained = Job.objects.filter(server__in=Server.objects.filter(draining=True))
    count = placement.take_back(waiting) + placement.take_back(drained)
    given_up = waiting.filter(server__in=out.filter(health.has_been_gone()))
    hopeless = Q(server__down_since__lt=ago(settings.SHOTLOCK_OUTAGE_SECONDS))
    for job_id, needs, too_long in given_up.values_list(
        "pk", "needs", ExpressionWrapper(hopeless, BooleanField())
    ):
        if too_long or health.has_stand_in(needs, set()):
            count += placement.take_back(waiting.filter(pk=job_id), with_prompts=True)
    return count


@transaction.atomic
def pause_queue_while_all_are_down() -> int:
    """The pool as a whole is then a generator that is down. With no worker at all, jobs just wait."""
    if not (servers := list(Server.objects.only("fault", "reason", "retry_at", "draining"))):
        return 0
    outage = Outage.objects.filter(queue=POOLED, unstored_bytes=None)
    faulty = [server for server in servers if server.fault != Fault.NO_WORKER and not server.draining]
    if not faulty or not all(server.fault for server in faulty):
        return outage.delete()[0]
    trials = [server.retry_at for server in faulty if server.retry_at]
    pause = from_now(max(settings.SHOTLOCK_BACKOFF_SECONDS, 2 * settings.SHOTLOCK_SWEEP_SECONDS))
    facts = {
        "reason": " ".join(server.reason for server in faulty[:3]),
        "retry_at": min(trials, default=pause),
    }
    if outage.update(**facts):
        return 0
    Outage.objects.bulk_create([Outage(queue=POOLED, **facts)], ignore_conflicts=True)
    return 0


def stop_prompts_of_lost_workers() -> int:
    """Where this machine is set up to reach their server. Each gets a thread, since one may not answer."""
    unattended = Server.objects.filter(
        pk__in=unwanted_prompts().values("server"), seen_at__lt=Now() - timedelta(seconds=OVERDUE_SECONDS)
    )
    for server in unattended.only("url", "host"):
        for endpoint in getattr(get_backend(POOLED), "endpoints", ()):
            busy = server.pk in _stopping and _stopping[server.pk].is_alive()
            if not busy and location(endpoint.url) == {"url": server.url, "host": server.host}:
                _stopping[server.pk] = threading.Thread(target=_stop, args=(server.pk, endpoint), daemon=True)
                _stopping[server.pk].start()
    return 0


def _stop(server_id: UUID, endpoint: Endpoint) -> None:
    try:
        stop_unwanted_prompts(server_id, endpoint)
    except (BackendError, *PASSING_ERRORS) as error:
        log.info("Could not stop the prompts of a lost worker: %s", error)
    finally:
        connection.close()
