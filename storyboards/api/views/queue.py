"""The queues, their workers, and the jobs at their heads."""

from datetime import timedelta
from typing import Any

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Now
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.models import Attempt, Job, Status
from media_jobs.monitoring.overview import queue_states, storage_outage
from media_jobs.monitoring.workers import roll_call
from storyboards.accounts import access
from storyboards.api.serializers.queue import QueueJobsSerializer, QueuesSerializer
from storyboards.api.views.base import View
from storyboards.records.lookups import titles_of

SHOWN = 20


class QueuesView(View):
    @extend_schema(responses=QueuesSerializer)
    def get(self, request: Request) -> Response:
        """Each queue's backlog, workers and estimated time left."""
        workers = roll_call.workers()
        overview = {"queues": queue_states(workers), "storage": storage_outage(), "workers": workers}
        return Response(QueuesSerializer(overview).data)


class QueueJobsView(View):
    @extend_schema(responses=QueueJobsSerializer)
    def get(self, request: Request) -> Response:
        """The first few running, waiting and failed jobs of your series."""
        last_attempt = Attempt.objects.filter(job=OuterRef("pk")).order_by("-number")
        jobs = access.visible(self.user, Job.objects.select_related("slot").defer("payload", "inputs"))
        jobs = jobs.annotate(worker=Subquery(last_attempt.values("worker")[:1]))
        standing = jobs.filter(slot__job=F("pk"), slot__closed_at=None)
        lists = {
            "running": jobs.filter(status=Status.RUNNING).order_by("started_at"),
            "next": jobs.filter(status=Status.QUEUED).order_by("priority", "queued_at", "owner"),
            "failed": standing.filter(status=Status.FAILED, queued_at__gt=Now() - timedelta(days=1)).order_by(
                "-finished_at"
            ),
        }
        shown = {name: list(rows[:SHOWN]) for name, rows in lists.items()}
        _add_titles([job for rows in shown.values() for job in rows])
        return Response(QueueJobsSerializer(shown).data)


def _add_titles(jobs: list[Any]) -> None:
    keys = {key for job in jobs for key in (job.slot.target_key, job.issue_key) if key}
    titles = titles_of(keys)
    for job in jobs:
        job.title, job.issue_title = titles.get(job.slot.target_key, ""), titles.get(job.issue_key, "")
