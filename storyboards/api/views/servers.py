"""The pool's servers. Anyone may see how they are doing, and only an admin may change that."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.models import Job
from media_jobs.pool.activity import Activity, server_activity
from media_jobs.pool.servers import drain_server, remove_server, resume_server
from storyboards.accounts import access
from storyboards.api.serializers.servers import ServerSerializer
from storyboards.api.views.admins import AdminView
from storyboards.api.views.base import View
from storyboards.rendering.subjects import add_subjects


class ServersView(View):
    @extend_schema(responses=ServerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each ComfyUI server's state, model and job, and how it has spent the last hour."""
        return self.get_paginated_response(_describe(server_activity(), self.user))


class ServerViewSet(ViewSetMixin, AdminView):
    serializer_class = ServerSerializer

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def drain(self, request: Request, pk: str) -> Response:
        """Let it finish the jobs that it has, and give it no more."""
        return self._show(drain_server(server_id=self.path_id(self._missing)).pk)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def resume(self, request: Request, pk: str) -> Response:
        """End a drain, or give another chance to a server that has been failing jobs."""
        return self._show(resume_server(server_id=self.path_id(self._missing)).pk)

    def destroy(self, request: Request, pk: str) -> Response:
        """Forget a server that is gone for good. Stop its worker first."""
        remove_server(server_id=self.path_id(self._missing))
        return Response(status=204)

    @property
    def _missing(self) -> NotFound:
        return NotFound(f"There is no server {self.kwargs['pk']}.")

    def _show(self, server_id: UUID) -> Response:
        found = [activity for activity in server_activity() if activity.server.pk == server_id]
        if not found:
            raise self._missing
        return Response(_describe(found, self.user)[0])


def _describe(activities: Sequence[Activity], user: User) -> Any:
    running = Job.objects.filter(pk__in=[activity.job.pk for activity in activities if activity.job])
    jobs = access.visible(user, running.select_related("slot").defer("payload", "inputs")).in_bulk()
    add_subjects(jobs.values())
    return ServerSerializer(activities, many=True, context={"jobs": jobs, "is_admin": user.is_superuser}).data
