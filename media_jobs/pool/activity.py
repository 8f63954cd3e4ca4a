"""What each server is doing, and how it has spent its time."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db.models import F, Q
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.models import Attempt, Job, Server, Status

WINDOW_SECONDS = 3600


@dataclass(frozen=True)
class Activity:
    server: Server
    #: The job whose prompt is on the GPU.
    job: Job | None
    #: Jobs that it has been given, whose prompts have not started.
    waiting: int
    #: Shares of the window, or of the time since it joined if that is shorter. From 0 to 1.
    rendering: float
    loading: float


def server_activity(window: float = WINDOW_SECONDS) -> list[Activity]:
    """One for each server, by name, in four queries."""
    servers = list(Server.objects.annotate(age=Now() - F("joined_at")))
    if not servers:
        return []
    held = Job.objects.filter(server__isnull=False, status__in=(Status.QUEUED, Status.RUNNING))
    jobs = {job.pk: job for job in held.defer("payload")}
    under_way = Attempt.objects.filter(
        job__in=list(jobs), job__status=Status.RUNNING, number=F("job__claims")
    )
    started = under_way.exclude(gpu_started_at=None).order_by("gpu_started_at")
    current: dict[UUID | None, Job] = {}
    for job_id, server_id, seconds in started.values_list("job", "server", "gpu_seconds"):
        if (job := jobs.pop(job_id, None)) and seconds is None:
            current[server_id] = job
    rendering, loading = _seconds_spent(window)
    activities = []
    for server in servers:
        span = max(min(window, server.age.total_seconds()), 1)
        waiting = sum(job.server_id == server.pk for job in jobs.values())
        load = min(loading[server.pk] / span, 1)
        render = min(rendering[server.pk] / span, 1 - load)
        activities.append(Activity(server, current.get(server.pk), waiting, render, load))
    return activities


def _seconds_spent(window: float) -> tuple[dict[UUID, float], dict[UUID, float]]:
    """Only the part of each prompt that lies inside the window counts. A load comes first in its prompt."""
    rendering: dict[UUID, float] = defaultdict(float)
    loading: dict[UUID, float] = defaultdict(float)
    earliest = ago(window + settings.SHOTLOCK_TIMEOUT_SECONDS)
    recent = Attempt.objects.filter(
        Q(gpu_seconds__isnull=False) | Q(job__status=Status.RUNNING, finished_at=None),
        gpu_started_at__gt=earliest,
    ).annotate(age=Now() - F("gpu_started_at"))
    for server_id, age, seconds, load in recent.values_list("server", "age", "gpu_seconds", "load_seconds"):
        total = age.total_seconds() if seconds is None else seconds
        outside = max(age.total_seconds() - window, 0)
        loading[server_id] += max((load or 0) - outside, 0)
        rendering[server_id] += max(total - max(load or 0, outside), 0)
    return rendering, loading
