from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from media_jobs.common.errors import Invalid
from media_jobs.models import Job
from storyboards.accounts.members import add_member, remove_member, set_role
from storyboards.admin.base import ServiceAdmin
from storyboards.admin.batches import batch_outcome
from storyboards.admin.display import list_link
from storyboards.admin.drawings import drawings_route
from storyboards.admin.imports import import_page
from storyboards.admin.records import RecordAdmin
from storyboards.models import (
    Canon,
    Character,
    Issue,
    Member,
    Page,
    Place,
    Prop,
    Reference,
    Scene,
    Season,
    Series,
    Shot,
)
from storyboards.records.creation import create_canon, create_issue, create_season, create_series
from storyboards.records.renumbering import renumber
from storyboards.rendering.batches import Only, render_batch
from storyboards.review.versions import create_version
from storyboards.services.jobs import cancel_issue_jobs
from storyboards.timing.fitting import fit_to_dialogue


@admin.register(Series)
class SeriesAdmin(RecordAdmin):
    list_display = ("name", "author", "image_backend", "video_backend", "contents")
    search_fields = ("name", "author")
    ordering = ("name",)
    details = ("contents",)

    def create(self, fields: dict[str, Any]) -> Series:
        return create_series(**fields)

    def contents(self, series: Series) -> str:
        models = (Issue, Character, Place, Prop, Reference, Member)
        links = (list_link(model, series__id__exact=series.pk) for model in models)
        return format_html_join(" · ", "{}", zip(links))


@admin.register(Season)
class SeasonAdmin(RecordAdmin):
    list_display = ("__str__", "series", "number")
    list_filter = ("series",)
    search_fields = ("title",)
    parent_fields = ("series",)

    def create(self, fields: dict[str, Any]) -> Season:
        return create_season(series_id=fields.pop("series").pk, **fields)


@admin.register(Issue)
class IssueAdmin(RecordAdmin):
    list_display = ("title", "series", "number", "frame_rate", "storyboard_locked", "contents")
    list_filter = ("series", "storyboard_locked")
    search_fields = ("title", "series__name", "=alias")
    parent_fields = ("series",)
    raw_id_fields = ("season",)
    details = ("contents", "drawings")
    actions = [
        "render_needed",
        "cancel_jobs",
        "fit",
        "renumber",
        "save_version",
        "import_file",
        *RecordAdmin.actions,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Issue]:
        return super().get_queryset(request).defer(*Issue.bulky)

    def create(self, fields: dict[str, Any]) -> Issue:
        return create_issue(series_id=fields.pop("series").pk, **fields)

    def contents(self, issue: Issue) -> str:
        links = [list_link(model, issue__id__exact=issue.pk) for model in (Scene, Shot, Page)]
        return format_html_join(" · ", "{}", zip([*links, list_link(Job, issue_key=issue.pk)]))

    def drawings(self, issue: Issue) -> str:
        address = reverse("admin:storyboards_issue_drawings", args=[issue.pk])
        return format_html('<a href="{}">Import drawings or a Storyboarder project</a>', address)

    def get_urls(self) -> list[URLPattern]:
        return [drawings_route(self.admin_site), *super().get_urls()]

    @admin.action(description="Render missing and stale frames")
    def render_needed(self, request: HttpRequest, issues: QuerySet[Issue]) -> None:
        def render(issue: Issue) -> None:
            batch = render_batch(issue_id=issue.pk, only=Only.NEEDED)
            self.message_user(request, f"{issue}: {batch_outcome(batch)}.")

        self.apply(request, issues, render, "Issues checked")

    @admin.action(description="Cancel all jobs")
    def cancel_jobs(self, request: HttpRequest, issues: QuerySet[Issue]) -> None:
        self.apply(
            request, issues, lambda issue: cancel_issue_jobs(issue_id=issue.pk), "Issues with no job left"
        )

    @admin.action(description="Save a version, named for the time")
    def save_version(self, request: HttpRequest, issues: QuerySet[Issue]) -> None:
        name = f"{timezone.localtime():%Y-%m-%d %H:%M}"
        self.apply(
            request, issues, lambda issue: create_version(issue_id=issue.pk, name=name), "Versions saved"
        )

    @admin.action(description="Fit lengths to the dialogue")
    def fit(self, request: HttpRequest, issues: QuerySet[Issue]) -> None:
        def fit(issue: Issue) -> None:
            report = fit_to_dialogue(issue_id=issue.pk)
            self.message_user(request, f"{issue}: {report.summary}.")

        self.apply(request, issues, fit, "Issues checked")

    @admin.action(description="Import a script or a shot list")
    def import_file(self, request: HttpRequest, issues: QuerySet[Issue]) -> HttpResponse | None:
        if len(issues) > 1:
            raise Invalid("Choose one issue to import into.")
        return import_page(self, request, issues[0])

    @admin.action(description="Renumber scenes and shots")
    def renumber(self, request: HttpRequest, issues: QuerySet[Issue]) -> None:
        self.apply(request, issues, lambda issue: renumber(issue_id=issue.pk), "Renumbered")


@admin.register(Character, Place, Prop)
class CanonAdmin(RecordAdmin):
    model: type[Canon]
    list_display = ("name", "series", "description")
    list_filter = ("series",)
    search_fields = ("name", "description")
    parent_fields = ("series",)

    def create(self, fields: dict[str, Any]) -> Canon:
        return create_canon(self.model, series_id=fields.pop("series").pk, **fields)


@admin.register(Member)
class MemberAdmin(ServiceAdmin):
    list_display = ("user", "series", "role")
    list_filter = ("series", "role")
    search_fields = ("user__username",)
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("series", "user") if obj else ()

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if not change:
            obj.pk = add_member(series_id=obj.series_id, user=obj.user, role=obj.role).pk
        elif form.has_changed():
            set_role(series_id=obj.series_id, user=obj.user, role=obj.role)

    def delete_model(self, request: HttpRequest, obj: Member) -> None:
        remove_member(series_id=obj.series_id, user=obj.user)
