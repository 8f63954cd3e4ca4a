"""Gives waiting jobs to servers: reads the farm, asks the policy, stores its answer and sends messages."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.common.database import fetch
from media_jobs.models import Attempt, Job, Outage, Priority, Server, Status
from media_jobs.pool import policy
from media_jobs.pool.backlog import Head, read_heads
from media_jobs.pool.health import is_resting
from media_jobs.scheduling import broker
from media_jobs.scheduling.queues import POOLED

#: How many jobs of each lane are read at a time.
FIRST = 32

# Every server waits for this lock, so a holder that freezes is cut off sooner than others are.
LOCK = """
SELECT set_config('idle_in_transaction_session_timeout', '5s', true),
    pg_advisory_xact_lock(hashtext('shotlock placement'))
"""
# What each server holds, and whether a single request among that has yet to start.
HELD = """
SELECT job.server_id, count(*), bool_or(job.priority = 0 AND attempt.gpu_started_at IS NULL)
FROM media_jobs_job job
LEFT JOIN media_jobs_attempt attempt ON attempt.job_id = job.id AND attempt.number = job.claims
WHERE job.status IN ('queued', 'running') AND job.server_id IS NOT NULL
    AND (%(slots)s::uuid[] IS NULL OR job.status = 'running' OR job.slot_id = ANY(%(slots)s::uuid[]))
GROUP BY job.server_id
"""
# No slot is locked here, so waiting for a job's lock could deadlock. The next round gets those skipped.
GIVE = """
WITH free AS (
    SELECT id FROM media_jobs_job WHERE id = ANY(%(jobs)s::uuid[]) AND status = 'queued' AND server_id IS NULL
    FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE media_jobs_job job SET
    server_id = given.server,
    placed_at = statement_timestamp() + given.place * interval '1 microsecond',
    published_at = statement_timestamp()
FROM free
JOIN unnest(%(jobs)s::uuid[], %(servers)s::uuid[]) WITH ORDINALITY given (id, server, place) USING (id)
WHERE job.id = free.id
RETURNING given.place, job.id, job.slot_id, job.task, job.server_id
"""


def place_jobs(*, slots: Collection[UUID] | None = None, servers: Collection[UUID] = ()) -> int:
    """Fill every free place, and return how many jobs that took.

    A board names its own `slots`, and the `servers` that its own workers drive.
    """
    count = 0
    while True:
        with transaction.atomic():
            jobs = _place(slots, servers)
        if jobs:  # If this fails, or a job's id has been revoked, the sweeper finds its message lost.
            broker.publish(jobs)
        count += len(jobs)
        if len(jobs) < FIRST:
            return count


def has_open_prompt() -> Exists:
    """For a query on jobs: whether the job's server may have a prompt of it, which ties it there."""
    return Exists(Attempt.objects.filter(job=OuterRef("pk"), server=OuterRef("server"), prompt_open=True))


@transaction.atomic
def take_back(jobs: QuerySet[Job], *, with_prompts: bool = False) -> int:
    """Return those of these placed jobs that have not started to the backlog."""
    waiting = jobs.filter(Q() if with_prompts else ~has_open_prompt(), status=Status.QUEUED)
    # No slot is locked here, so waiting for a job's lock could deadlock.
    ids = list(waiting.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True))
    return Job.objects.filter(pk__in=ids).update(server=None) if ids else 0


def _place(slots: Collection[UUID] | None, own: Collection[UUID]) -> list[Job]:
    with connection.cursor() as cursor:
        cursor.execute(LOCK)
    recently = ago(settings.SHOTLOCK_LEASE_SECONDS)
    driven = Q(shared_at__gt=recently) | Q(pk__in=own, seen_at__gt=recently)
    servers = {
        row.pk: row
        for row in Server.objects.filter(driven, ~is_resting(), draining=False).defer("model_files")
    }
    stations = _stations(servers.values(), slots) if servers else []
    if not any(station.held < station.places or station.can_overtake for station in stations):
        return []
    heads = read_heads(first=FIRST, cap=policy.backlog_cap(len(servers)), slots=slots)
    if not heads or Outage.objects.filter(queue=POOLED, retry_at__gt=Now()).exists():
        return []
    if not (placed := policy.place(stations, list(_lanes(heads, list(servers.values()))))):
        return []
    for station in {station for _, station in placed}:
        Server.objects.filter(pk=str(station.id)).update(
            next_model=station.model, turn_jobs=station.turn_jobs
        )
    given = fetch(GIVE, {"jobs": [job for job, _ in placed], "servers": [place.id for _, place in placed]})
    return [
        Job(id=pk, slot_id=slot, task=task, server_id=server) for _, pk, slot, task, server in sorted(given)
    ]


def _stations(servers: Collection[Server], slots: Collection[UUID] | None) -> list[policy.Station]:
    rows = fetch(HELD, {"slots": None if slots is None else list(slots)})
    holdings = {server_id: (count, single_waits) for server_id, count, single_waits in rows}
    stations = []
    for server in servers:
        held, single_waits = holdings.get(server.pk, (0, False))
        model = server.next_model if held else server.model
        stations.append(
            policy.Station(
                server.pk,
                model=model,
                loading=model != server.model,
                held=held,
                places=1 if server.fault else policy.DEPTH,  # One job finds out whether it works again.
                can_overtake=held == policy.DEPTH and not single_waits and not server.fault,
                turn_jobs=server.turn_jobs,
            )
        )
    return stations


def _lanes(heads: Sequence[Head], servers: Sequence[Server]) -> Iterator[policy.Lane[UUID]]:
    failed_on = _failures([job for head in heads for job in head.retried or () if job in head.ids])
    on_trial = {server.pk for server in servers if server.fault}
    kinds = {needs: _empty_lane(needs, servers) for needs in {head.needs for head in heads}}
    for head in heads:
        single = head.priority == Priority.SINGLE
        lane = replace(kinds[head.needs], since=head.since, single=single)
        # A job that has failed somewhere is a lane of its own, so that it can go elsewhere.
        retries = [job for job in head.ids if job in failed_on]
        for job in retries:
            yield _avoiding(
                replace(lane, jobs=[job], backlog=1, since=0), failed_on[job] | on_trial, on_trial
            )
        jobs = [job for job in head.ids if job not in failed_on]
        rest = replace(lane, jobs=jobs, backlog=head.size - len(retries))
        yield _avoiding(rest, on_trial) if single else rest


def _empty_lane(needs: str, servers: Sequence[Server]) -> policy.Lane[UUID]:
    fits = {server.pk: server.fits.get(needs) for server in servers}
    lane = policy.Lane[UUID](
        [], 0, {pk: fit["model"] for pk, fit in fits.items() if fit and not fit["missing"]}, since=0
    )
    timings = [server.timings[needs] for server in servers if needs in server.timings]
    settled = [timing for timing in timings if "first" not in timing]  # A first time includes its load.
    if timings:
        lane.render, lane.timed = max(fmean(t["render"] for t in settled or timings), 0.01), bool(settled)
    if loads := [timing["load"] for timing in timings if "load" in timing]:
        lane.load = fmean(loads)
    return lane


def _avoiding(lane: policy.Lane[UUID], *choices: Collection[UUID]) -> policy.Lane[UUID]:
    """The lane without the first of these sets of servers that leaves it any."""
    for unwanted in choices:
        if others := {pk: model for pk, model in lane.models.items() if pk not in unwanted}:
            return replace(lane, models=others)
    return lane


def _failures(job_ids: Sequence[UUID]) -> dict[UUID, set[UUID]]:
    failed_on = defaultdict(set)
    for job_id, server_id in Attempt.objects.filter(job__in=job_ids, failed_on_server=True).values_list(
        "job", "server"
    ):
        failed_on[job_id].add(server_id)
    return failed_on
