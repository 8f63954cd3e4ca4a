"""The pool's servers. Workers add them, so none can be added or edited here."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from media_jobs.models import Job, Server
from media_jobs.pool.activity import server_activity
from media_jobs.pool.servers import drain_server, remove_server, resume_server
from storyboards.admin.base import ReadOnlyAdmin
from storyboards.admin.display import subject_lines
from storyboards.rendering.subjects import add_subjects


class ActivityList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.result_list = _with_activity(self.result_list)


@admin.register(Server)
class ServerAdmin(ReadOnlyAdmin):
    list_display = ("name", "state", "fault", "model", "current_job", "rendering", "loading", "url")
    search_fields = ("name", "url", "host", "model")
    fields = (
        ("name", "state"),
        ("url", "host"),
        ("reason", "down_since"),
        "model",
        "current_job",
        ("rendering", "loading"),
        "models",
        ("joined_at", "seen_at"),
    )
    actions = ["drain", "resume", "remove"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ActivityList

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        server = super().get_object(request, *args, **kwargs)
        return next(iter(_with_activity([server])), None) if server else None

    def current_job(self, server: Any) -> str | None:
        if not (job := server.job):
            return None
        url = reverse("admin:media_jobs_job_change", args=[job.pk])
        return format_html('<a href="{}">{}</a>', url, subject_lines(job.subject))

    @admin.display(description="rendering (1 h)")
    def rendering(self, server: Any) -> str:
        return f"{server.activity.rendering:.0%}"

    @admin.display(description="loading (1 h)")
    def loading(self, server: Any) -> str:
        return f"{server.activity.loading:.0%}"

    @admin.display(description="has")
    def models(self, server: Server) -> str | None:
        return ", ".join(server.model_files) or None

    @admin.action(description="Drain")
    def drain(self, request: HttpRequest, servers: QuerySet[Server]) -> None:
        self.apply(request, servers, lambda server: drain_server(server_id=server.pk), "Draining")

    @admin.action(description="Resume")
    def resume(self, request: HttpRequest, servers: QuerySet[Server]) -> None:
        self.apply(request, servers, lambda server: resume_server(server_id=server.pk), "Resumed")

    @admin.action(description="Remove, if gone for good")
    def remove(self, request: HttpRequest, servers: QuerySet[Server]) -> None:
        self.apply(request, servers, lambda server: remove_server(server_id=server.pk), "Removed")


def _with_activity(servers: Iterable[Any]) -> list[Any]:
    """Give each an `activity` and a `job`. One that has just been removed is left out."""
    activities = {activity.server.pk: activity for activity in server_activity()}
    running = [activity.job.pk for activity in activities.values() if activity.job]
    jobs = Job.objects.select_related("slot").defer("payload", "inputs").in_bulk(running)
    add_subjects(jobs.values())
    present = [server for server in servers if server.pk in activities]
    for server in present:
        server.activity = activities[server.pk]
        server.job = server.activity.job and jobs.get(server.activity.job.pk)
    return present
