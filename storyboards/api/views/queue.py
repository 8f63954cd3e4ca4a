"""The queues, their workers, and the jobs at their heads."""

from datetime import timedelta

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Now
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.models import ASKED_ORDER, Attempt, Job, Status
from media_jobs.monitoring.lineup import in_running_order
from media_jobs.monitoring.overview import queue_states, storage_outage
from media_jobs.monitoring.workers import roll_call
from storyboards.accounts import access
from storyboards.api.serializers.queue import SHOWN as SHOWN
from storyboards.api.serializers.queue import QueueJobsQuerySerializer, QueueJobsSerializer, QueuesSerializer
from storyboards.api.views.base import View
from storyboards.rendering.subjects import add_subjects


class QueuesView(View):
    @extend_schema(responses=QueuesSerializer)
    def get(self, request: Request) -> Response:
        """Each queue's backlog, workers and estimated time left."""
        workers = roll_call.workers()
        lists = _lists(access.visible(self.user, Job.objects.all()))
        overview = {
            "queues": queue_states(workers),
            "storage": storage_outage(),
            "workers": workers,
            "now": timezone.now(),
            "totals": {name: jobs.count() for name, jobs in lists.items()},
        }
        return Response(QueuesSerializer(overview, context={"request": request}).data)


class QueueJobsView(View):
    @extend_schema(parameters=[QueueJobsQuerySerializer], responses=QueueJobsSerializer)
    def get(self, request: Request) -> Response:
        """The first few running, waiting and failed jobs of your series."""
        limit = self.query(QueueJobsQuerySerializer)["limit"]
        last_attempt = Attempt.objects.filter(job=OuterRef("pk")).order_by("-number")
        jobs = access.visible(self.user, Job.objects.select_related("slot").defer("payload", "inputs"))
        fields = {"worker": "worker", "server_name": "server__name", "gpu_started_at": "gpu_started_at"}
        latest = {name: Subquery(last_attempt.values(field)[:1]) for name, field in fields.items()}
        lists = _lists(jobs.annotate(**latest))
        lists["next"] = in_running_order(lists["next"])
        shown = {name: list(rows[:limit]) for name, rows in lists.items()}
        add_subjects([job for rows in shown.values() for job in rows])
        return Response(QueueJobsSerializer(shown, context={"request": request}).data)


def _lists(jobs: QuerySet[Job]) -> dict[str, QuerySet[Job]]:
    standing = jobs.filter(slot__job=F("pk"), slot__closed_at=None, slot__pinned=False)
    failed = standing.filter(status=Status.FAILED, finished_at__gt=Now() - timedelta(days=1))
    return {
        "running": jobs.filter(status=Status.RUNNING).order_by("started_at"),
        "next": jobs.filter(status=Status.QUEUED),
        "failed": failed.order_by("-finished_at", *ASKED_ORDER),
    }
