from django.db.models import Prefetch, prefetch_related_objects
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.models import Attempt, Job
from media_jobs.scheduling.slots import cancel_job, find_job
from storyboards.accounts import access
from storyboards.api.pagination import NewestJobsFirst
from storyboards.api.serializers.jobs import (
    JobDetailSerializer,
    JobFilterSerializer,
    JobSerializer,
    JobWithTakesSerializer,
    RetrySerializer,
)
from storyboards.api.views.base import View, lists, queues
from storyboards.rendering.owners import owned_by
from storyboards.services.jobs import retry_job


class JobViewSet(ViewSetMixin, View):
    serializer_class = JobSerializer
    pagination_class = NewestJobsFirst

    @lists(JobWithTakesSerializer, JobFilterSerializer)
    def list(self, request: Request) -> Response:
        """Newest first."""
        filters = self.query(JobFilterSerializer)
        jobs = access.visible(self.user, Job.objects.defer("payload", "inputs"))
        if owner := filters.pop("owner", None):
            jobs = jobs.filter(owned_by(owner))
        if statuses := filters.pop("status", None):
            jobs = jobs.filter(status__in=statuses)
        return self.show_list(
            JobWithTakesSerializer, jobs.filter(**filters).prefetch_related("take", "further_takes")
        )

    @extend_schema(responses=JobDetailSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        job = self._job()
        prefetch_related_objects([job], Prefetch("history", Attempt.objects.order_by("number")))
        return Response(JobDetailSerializer(job, context={"request": request}).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Once this has answered 200, the job can't land. It is 409 if the job has completed or failed."""
        return Response(JobSerializer(cancel_job(job_id=self._job().pk)).data)

    @queues(RetrySerializer)
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: str) -> Response:
        """Queue a new job with the same options, or with none, from the target as it is now."""
        job, plain = self._job(), self.body(RetrySerializer)["plain"]
        return self.accepted(retry_job(job_id=job.pk, plain=plain, idempotency_key=self.idempotency_key))

    def _job(self) -> Job:
        missing = NotFound(f"There is no job {self.kwargs['pk']}.")
        job = find_job(self.path_id(missing))
        access.authorize_series(self.user, job.series_key, self.role_needed, missing=missing)
        return job
