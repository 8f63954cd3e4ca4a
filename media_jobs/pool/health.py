"""Sets a server aside, and brings it back. Each has a health of its own, so the others lose nothing."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.common.clock import from_now
from media_jobs.models import Attempt, Outage, Server
from media_jobs.pool.joining import STARTING, is_driven
from media_jobs.pool.servers import change_server, healthy
from media_jobs.scheduling.outages import LONGEST_PAUSE, LONGEST_RETRY_AFTER
from media_jobs.scheduling.queues import POOLED

Fault = Server.Fault

#: A server is set aside once it has failed this many different jobs in a row.
STRIKES = 3
#: Only a job can show that these are over, so it gets one from time to time.
TRIED_BY_A_JOB = (Fault.REFUSING, Fault.FAILING)


@transaction.atomic
def set_aside(
    server_id: UUID, fault: Fault, reason: str, *, retry_after: float | None = None, only_if: Q | None = None
) -> bool:
    """`reason` must hold no address. The pause before a trial grows with the time that it has been down."""
    server = _lock(server_id, only_if)
    if server is None or (server.fault, server.reason, None) == (fault, reason, server.retry_at):
        return False
    if fault in TRIED_BY_A_JOB and server.fault not in ("", *TRIED_BY_A_JOB) and not only_if:
        return False  # Its steward knows more, and will say when that is over.
    retry_at = None
    if fault in TRIED_BY_A_JOB:
        down_for = (server.now - (server.down_since or server.now)).total_seconds()  # type: ignore[attr-defined]
        pause = min(max(settings.SHOTLOCK_BACKOFF_SECONDS, down_for / 4), LONGEST_PAUSE)
        retry_at = from_now(pause if retry_after is None else min(retry_after, LONGEST_RETRY_AFTER))
    # A drained server may be switched off without raising an alarm.
    is_news = (not server.fault or server.reason == STARTING) and not server.draining
    change_server(
        server,
        "server.down" if is_news else "",
        fault=fault,
        reason=reason,
        down_since=server.down_since or (server.seen_at if fault == Fault.NO_WORKER else None) or Now(),
        retry_at=retry_at,
        **({"model": ""} if fault == Fault.UNREACHABLE else {}),  # It has probably been restarted.
    )
    return True


@transaction.atomic
def bring_back(server_id: UUID, *faults: Fault) -> bool:
    """Make it ready, if it is down for one of these."""
    if server := _lock(server_id, Q(fault__in=faults)):
        is_news = server.reason != STARTING and not server.draining
        change_server(server, "server.up" if is_news else "", **healthy())
        Outage.objects.filter(queue=POOLED, unstored_bytes=None).delete()
    return server is not None


def note_success(server_id: UUID, job_id: UUID, *, retried: bool) -> None:
    """It works. So does the job, which counts against each server that failed it and has done none since."""
    if not bring_back(server_id, *TRIED_BY_A_JOB):
        Server.objects.filter(pk=server_id).exclude(strikes=[]).update(strikes=[])
    failures = Attempt.objects.filter(job=job_id, failed_on_server=True).exclude(server=server_id)
    for failure in failures.exclude(server=None) if retried else ():
        since = Attempt.objects.filter(server=failure.server_id, gpu_started_at__gt=failure.started_at)
        if failure.server_id and not since.filter(outcome=Attempt.Outcome.COMPLETED).exists():
            _strike(failure.server_id, job_id, failure.job.needs, failure.error)


def note_failure(server_id: UUID, job_id: UUID, needs: str, error: str) -> bool:
    """A prompt has failed. Say whether that is more likely the server's doing than the job's."""
    failures = Attempt.objects.filter(job=job_id, failed_on_server=True).exclude(server=None)
    tried = set(failures.values_list("server", flat=True)) | {server_id}
    suspect = Server.objects.filter(pk=server_id).exclude(strikes__contained_by=[str(job_id)]).exists()
    if len(tried) == 1:
        _strike(server_id, job_id, needs, error)
    else:  # It fails in more than one place, so it says nothing of any.
        for other in tried:
            _acquit(other, job_id)
        if Server.objects.filter(pk=server_id, fault=Fault.FAILING).exists():
            set_aside(server_id, Fault.FAILING, _failing(error))
    return suspect and len(tried) <= settings.SHOTLOCK_MAX_ATTEMPTS and has_stand_in(needs, tried)


def has_stand_in(needs: str, besides: set[UUID]) -> bool:
    """Whether some other server is ready for such a job."""
    ready = Server.objects.filter(is_driven(), state=Server.State.READY).exclude(pk__in=besides)
    return any(
        fit and not fit["missing"]
        for fit in (fits.get(needs) for fits in ready.values_list("fits", flat=True))
    )


@transaction.atomic
def _strike(server_id: UUID, job_id: UUID, needs: str, error: str) -> None:
    if server := _lock(server_id):
        strikes = list(dict.fromkeys([*server.strikes, str(job_id)]))[-STRIKES:]
        Server.objects.filter(pk=server_id).update(strikes=strikes)
        # With no other to compare it with, the jobs may as well be at fault.
        if server.fault == Fault.FAILING or (len(strikes) == STRIKES and has_stand_in(needs, {server_id})):
            set_aside(server_id, Fault.FAILING, _failing(error))


@transaction.atomic
def _acquit(server_id: UUID, job_id: UUID) -> None:
    if server := _lock(server_id, Q(strikes__contains=[str(job_id)])):
        strikes = [strike for strike in server.strikes if strike != str(job_id)]
        Server.objects.filter(pk=server_id).update(strikes=strikes)
        if not strikes:
            bring_back(server_id, Fault.FAILING)


def _failing(error: str) -> str:
    return f"{error.rstrip('.')}. It has failed {STRIKES} jobs in a row."


def _lock(server_id: UUID, only_if: Q | None = None) -> Server | None:
    rows = Server.objects.filter(only_if or Q(), pk=server_id).annotate(now=Now())
    return rows.select_for_update(no_key=True).first()


def is_resting() -> Q:
    """Servers that are down, and not due for a trial."""
    return ~Q(fault="") & (Q(retry_at=None) | Q(retry_at__gt=Now()))


def has_been_gone() -> Q:
    """Servers that have been down for so long that their prompts are run again elsewhere."""
    return Q(down_since__lt=Now() - timedelta(seconds=settings.SHOTLOCK_SERVER_GONE_SECONDS))
