"""Prometheus metrics. They come from the database, so every web process gives the same answer.

Each query reads a partial index or a bounded range of rows, so a long history costs nothing.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Min
from django.db.models.functions import Now
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from media_jobs.common.clock import ago
from media_jobs.models import Attempt, Job, LooseFile, Outage, Server, Status
from media_jobs.pool.activity import server_activity
from media_jobs.scheduling.outages import FORGOTTEN_AFTER
from media_jobs.scheduling.queues import all_queues
from storyboards.api.downloads import AnyAccept

RECENT_SECONDS = 15 * 60
RECENT_ATTEMPTS = 5000


class QueueCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        queued = Job.objects.filter(status=Status.QUEUED).values_list("queue")
        backlog = list(queued.annotate(count=Count("*"), wait=Now() - Min("queued_at")))
        yield _by_queue("jobs_queued", "Jobs that wait.", {queue: count for queue, count, _ in backlog})
        yield _by_queue(
            "oldest_queued_job_age_seconds",
            "Time since the oldest waiting job was asked for, or 0 if none waits.",
            {queue: wait.total_seconds() for queue, _, wait in backlog},
        )

        running = Job.objects.filter(status=Status.RUNNING).values_list("queue").annotate(count=Count("*"))
        yield _by_queue("jobs_running", "Jobs that a worker holds.", dict(running))
        expired = running.filter(lease_expires_at__lt=Now())
        yield _by_queue("leases_expired", "Running jobs whose worker has gone silent.", dict(expired))

        outages = Outage.objects.filter(retry_at__gt=Now() - FORGOTTEN_AFTER).values_list("queue", flat=True)
        yield _by_queue(
            "queue_paused", "1 while the queue's generator, or storage, is down.", dict.fromkeys(outages, 1)
        )

        yield from _attempts()
        yield from _servers()
        overdue = LooseFile.objects.filter(expires_at__lt=Now()).count()
        yield GaugeMetricFamily("shotlock_files_to_remove", "Files that wait for the sweeper.", overdue)


def _by_queue(name: str, meaning: str, values: Mapping[str, float]) -> Metric:
    """An idle queue shows 0, since an alert can't tell a missing series from a failed scrape."""
    gauge = GaugeMetricFamily(f"shotlock_{name}", meaning, labels=["queue"])
    for queue in sorted({*all_queues(), *values}):
        gauge.add_metric([queue], values.get(queue, 0))
    return gauge


def _attempts() -> Iterator[Metric]:
    started = Attempt.objects.aggregate(last=Max("pk", default=0))["last"]
    yield CounterMetricFamily("shotlock_attempts", "Attempts that workers have started.", started)

    recent = Attempt.objects.filter(pk__gt=started - RECENT_ATTEMPTS, finished_at__gt=ago(RECENT_SECONDS))
    counts = dict(recent.values_list("outcome").annotate(count=Count("*")))
    meaning = f"Attempts that ended in the last {RECENT_SECONDS // 60} minutes."
    gauge = GaugeMetricFamily("shotlock_recent_attempts", meaning, labels=["outcome"])
    for outcome in Attempt.Outcome.values:
        gauge.add_metric([outcome], counts.get(outcome, 0))
    yield gauge


def _servers() -> Iterator[Metric]:
    """The key is no admin's, so no label holds an address."""

    def gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
        return GaugeMetricFamily(f"shotlock_server_{name}", meaning, labels=["server", *labels])

    states = gauge("state", "1 for the state that the server is in.", "state")
    models = gauge("model", "1 for the model that it has loaded.", "model")
    busy = gauge("busy", "1 while it runs a job.")
    waiting = gauge("jobs_waiting", "Jobs that it has been given, and has not started.")
    shares = gauge("time_ratio", "The share of the last hour that it spent on this.", "activity")
    for activity in server_activity():
        server = activity.server
        for state in Server.State.values:
            states.add_metric([server.name, state], server.state == state)
        if server.model:
            models.add_metric([server.name, server.model], 1)
        busy.add_metric([server.name], activity.job is not None)
        waiting.add_metric([server.name], activity.waiting)
        shares.add_metric([server.name, "rendering"], activity.rendering)
        shares.add_metric([server.name, "loading"], activity.loading)
    yield from (states, models, busy, waiting, shares)


class MayScrape(BasePermission):
    """The key opens nothing else, so Prometheus need not hold an admin's token."""

    message = "Only an admin may read the metrics."

    def has_permission(self, request: Request, view: APIView) -> bool:
        key, sent = settings.SHOTLOCK_METRICS_KEY, request.headers.get("Authorization", "")
        return request.user.is_superuser or bool(key and constant_time_compare(sent, f"Bearer {key}"))


class MetricsView(APIView):
    permission_classes = [MayScrape]
    content_negotiation_class: Any = AnyAccept
    schema = None

    def get(self, request: Request) -> HttpResponse:
        text = generate_latest(QueueCollector())
        return HttpResponse(
            text, "text/plain; version=0.0.4; charset=utf-8", headers={"Cache-Control": "no-store"}
        )
