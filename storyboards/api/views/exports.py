"""Asking for exports, and fetching them. An export changes nothing, so a viewer may ask for one."""

from typing import Any, ClassVar

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import Conflict, NotFound
from media_jobs.models import Job, Status
from media_jobs.scheduling.slots import cancel_job
from storyboards.accounts import access
from storyboards.api.downloads import AnyAccept, send_take
from storyboards.api.pagination import NewestJobsFirst
from storyboards.api.schema import IDEMPOTENCY_KEY, sends_a_file
from storyboards.api.serializers.exports import (
    ExportFilterSerializer,
    ExportOptionsSerializer,
    ExportSerializer,
    export_options,
)
from storyboards.api.views.base import View, lists
from storyboards.exporters.exports import (
    Subject,
    download_name,
    export_jobs,
    request_export,
    was_requested_by,
)
from storyboards.models import Issue, Role, Season
from storyboards.records.lookups import find


class _ExportsOf(View):
    model: ClassVar[Subject]
    serializer_class = ExportSerializer
    pagination_class: Any = NewestJobsFirst

    @extend_schema(responses=ExportSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Its exports, newest first."""
        subject = find(self.model, self.reach(self.model))
        return self.show_list(ExportSerializer, export_jobs().filter(slot__target_key=subject.pk))

    @extend_schema(
        request=ExportOptionsSerializer, parameters=[IDEMPOTENCY_KEY], responses={202: ExportSerializer}
    )
    def post(self, request: Request, pk: str) -> Response:
        """Queue an export. Follow it at exports/{id}/ until it has a `url`."""
        subject_id = self.reach(self.model, Role.VIEWER)
        options = export_options(self.body(ExportOptionsSerializer))
        job = request_export(
            self.model, subject_id, options, by=self.user, idempotency_key=self.idempotency_key
        )
        return Response(self.get_serializer(job).data, 202)


class IssueExportsView(_ExportsOf):
    model = Issue


class SeasonExportsView(_ExportsOf):
    model = Season


class ExportViewSet(ViewSetMixin, View):
    serializer_class = ExportSerializer
    pagination_class = NewestJobsFirst

    @lists(ExportSerializer, ExportFilterSerializer)
    def list(self, request: Request) -> Response:
        """Newest first."""
        jobs = export_jobs().filter(slot__closed_at=None, **self.query(ExportFilterSerializer))
        return self.show_list(ExportSerializer, access.visible(self.user, jobs))

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self.get_serializer(self._export()).data)

    @sends_a_file
    @action(["get"], detail=True, content_negotiation_class=AnyAccept)
    def file(self, request: Request, pk: str) -> HttpResponseBase:
        """A timeline comes as a ZIP, with its media."""
        job = self._export()
        if job.status != Status.COMPLETED:
            raise Conflict(
                f"The export has no file: its status is {job.status}.",
                code="EXPORT_NOT_READY",
                status=job.status,
            )
        if not hasattr(job, "take"):
            raise NotFound("The export's file has been purged.")
        return send_take(request, job.take, download_as=download_name(job))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """An editor may cancel any export, and a viewer their own."""
        job = self._export()
        if not was_requested_by(job, self.user):
            self._export(Role.EDITOR)
        return Response(self.get_serializer(cancel_job(job_id=job.pk)).data)

    def _export(self, role: Role = Role.VIEWER) -> Job:
        missing = NotFound(f"There is no export {self.kwargs['pk']}.")
        job = export_jobs().filter(pk=self.path_id(missing)).first()
        if job is None:
            raise missing
        access.authorize_series(self.user, job.series_key, role, missing=missing)
        return job
