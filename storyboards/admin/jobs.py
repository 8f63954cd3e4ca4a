"""Jobs, takes and outages. Their state belongs to the workers, so none of it can be edited."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from media_jobs.models import Attempt, Job, Outage, Take
from media_jobs.scheduling.slots import cancel_job
from storyboards.admin.base import ReadOnlyAdmin
from storyboards.admin.display import list_link, subject_lines, thumbnail
from storyboards.rendering.subjects import add_subjects
from storyboards.rendering.takes import pick_take
from storyboards.services.jobs import retry_job


class AttemptInline(admin.TabularInline[Attempt, Job]):
    model = Attempt
    ordering = ("number",)


class SubjectList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        add_subjects(self.result_list)


class SubjectAdmin(ReadOnlyAdmin):
    """Says what each job or take is for."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return SubjectList

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if row := super().get_object(request, *args, **kwargs):
            add_subjects([row])
        return row

    @admin.display(description="for")
    def purpose(self, row: Any) -> str:
        return subject_lines(row.subject)


@admin.register(Job)
class JobAdmin(SubjectAdmin):
    list_display = ("queued_at", "purpose", "queue", "status", "attempts", "summary", "error", "result")
    list_filter = ("status", "kind", "queue")
    list_select_related = ("slot", "take")
    search_fields = ("=id", "owner", "prompt", "error")
    ordering = ("-queued_at", "-place")
    fields = (
        ("id", "kind", "queue"),
        "purpose",
        ("status", "progress", "attempts"),
        "error",
        "warnings",
        "result",
        "prompt",
        ("preset", "options"),
        ("owner", "requested_by", "batch"),
        ("queued_at", "started_at", "finished_at"),
    )
    inlines = [AttemptInline]
    actions = ["cancel", "retry", "retry_plain"]

    @admin.display(description="prompt")
    def summary(self, job: Job) -> str:
        return Truncator(job.prompt).chars(120)

    def result(self, job: Job) -> str:
        return thumbnail(getattr(job, "take", None))

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.apply(request, jobs, lambda job: cancel_job(job_id=job.pk), "Canceled")

    @admin.action(description="Retry")
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.apply(request, jobs, lambda job: retry_job(job_id=job.pk), "Queued again")

    @admin.action(description="Retry without options")
    def retry_plain(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.apply(request, jobs, lambda job: retry_job(job_id=job.pk, plain=True), "Queued again")


@admin.register(Take)
class TakeAdmin(SubjectAdmin):
    list_display = ("created_at", "picture", "purpose", "is_current", "backend", "model", "seed")
    list_filter = ("slot__role", "backend")
    list_select_related = ("slot",)
    search_fields = ("=id", "prompt")
    ordering = ("-created_at",)
    fields = (
        "id",
        "picture",
        "purpose",
        "role",
        ("made_by", "place", "final"),
        "prompt",
        ("backend", "model", "seed"),
        ("width", "height"),
    )
    actions = ["pick"]

    def picture(self, take: Take) -> str:
        return thumbnail(take)

    @admin.display(description="job")
    def made_by(self, take: Take) -> str:
        return list_link(Job, str(take.made_by_id), id=take.made_by_id) if take.made_by_id else "–"

    def role(self, take: Take) -> str:
        return take.slot.role

    @admin.display(description="current", boolean=True)
    def is_current(self, take: Take) -> bool:
        return take.slot.take_id == take.pk

    @admin.action(description="Make current")
    def pick(self, request: HttpRequest, takes: QuerySet[Take]) -> None:
        self.apply(request, takes, lambda take: pick_take(take_id=take.pk), "Made current")


@admin.register(Outage)
class OutageAdmin(ReadOnlyAdmin):
    list_display = ("queue", "reason", "since", "retry_at")
