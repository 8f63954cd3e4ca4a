"""Tells the jobs that no server can take why they wait, and fails those that none ever could."""

from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from media_jobs.common.clock import ago
from media_jobs.models import Job, Server, Status
from media_jobs.pool.backlog import waiting_needs
from media_jobs.scheduling.queues import POOLED
from media_jobs.scheduling.slots import end_live_jobs

UNSERVED = "No ComfyUI server"
LACKING = f"{UNSERVED} has all that it needs."
WAITING = f"{UNSERVED} that can run it is ready."
CHUNK = 1000
#: How many servers, and how many causes, a message names.
NAMED = 5


def explain_unserved_jobs() -> int:
    if not (servers := list(Server.objects.defer("timings"))):
        return 0
    backlog = Job.objects.filter(queue=POOLED, status=Status.QUEUED, server=None)
    served, count = [], 0
    for needs, job_id in waiting_needs().items():
        model = Job.objects.filter(pk=job_id).values_list("payload__model", flat=True).first()
        hopes = [server for server in servers if _may_serve(server, needs, model)]
        if any(server.state == Server.State.READY for server in hopes):
            served.append(needs)
            continue
        jobs = backlog.filter(needs=needs)
        lacks = _lacks(servers, needs)
        if hopes:
            waits = [f"{one.name} is draining." if one.draining else one.reason for one in hopes[:NAMED]]
            reason = " ".join([WAITING, *waits, *lacks])
        else:
            reason = " ".join([LACKING, *(lacks or [f"None has {model}."])])
        # Another worker may be just about to join, or someone about to copy the file.
        patience = settings.SHOTLOCK_OUTAGE_SECONDS if hopes else settings.SHOTLOCK_SERVER_GONE_SECONDS
        if not hopes or _long_down(hopes):
            overdue = list(jobs.filter(queued_at__lt=ago(patience)).values_list("pk", flat=True)[:CHUNK])
            count += end_live_jobs(Q(pk__in=overdue), status=Status.FAILED, reason=reason) if overdue else 0
        count += _set_error(jobs.exclude(error=reason), reason)
    told = Q(error__startswith=UNSERVED)
    return count + (_set_error(backlog.filter(told, needs__in=served), "") if served else 0)


def _may_serve(server: Server, needs: str, model: str | None) -> bool:
    """A server that is down can't be asked about a new kind of order, so its list of models has to do."""
    if fit := server.fits.get(needs):
        return not fit["missing"]
    return not (server.fault and model and server.model_files) or model in server.model_files


def _long_down(servers: Sequence[Server]) -> bool:
    long_down = Q(draining=False, down_since__lt=ago(settings.SHOTLOCK_OUTAGE_SECONDS))
    return not Server.objects.filter(pk__in=[server.pk for server in servers]).exclude(long_down).exists()


def _lacks(servers: Sequence[Server], needs: str) -> list[str]:
    names = defaultdict(list)
    for server in servers:
        if missing := server.fits.get(needs, {}).get("missing"):
            names[", ".join(missing)].append(server.name)
    return [f"{_lack(group)} {what}." for what, group in list(names.items())[:NAMED]]


def _lack(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} lacks"
    return f"{', '.join(names[:NAMED])}{' and others' if len(names) > NAMED else ''} lack"


@transaction.atomic
def _set_error(jobs: QuerySet[Job], error: str) -> int:
    # No slot is locked here, so waiting for a job's lock could deadlock.
    free = jobs.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
    return Job.objects.filter(pk__in=list(free[:CHUNK])).update(error=error)
