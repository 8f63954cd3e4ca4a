"""A page for importing drawings into an issue."""

from collections import Counter
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from media_jobs.common.errors import Invalid, ShotlockError
from storyboards.drawings.imports import import_drawings
from storyboards.drawings.report import DrawingsReport
from storyboards.importers.drawings import drawings_in
from storyboards.models import Issue


class DrawingsForm(forms.Form):
    file = forms.FileField(label="ZIP", help_text="Of pictures, or of a Storyboarder project.")
    encoding = forms.CharField(required=False, max_length=40, help_text="Of its names. Detected if blank.")
    dry_run = forms.BooleanField(label="Only preview", required=False)


def drawings_route(site: admin.AdminSite) -> URLPattern:
    def page(request: HttpRequest, issue_id: UUID) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        issue = get_object_or_404(Issue.objects.live().defer(*Issue.bulky), pk=issue_id)
        form = DrawingsForm(request.POST, request.FILES) if request.method == "POST" else DrawingsForm()
        report = _import(issue, form) if form.is_valid() else None
        if report and not form.cleaned_data["dry_run"]:
            outcomes = Counter(each.outcome for each in report.drawings)
            messages.success(
                request, f"Drawings {', '.join(f'{what}: {n}' for what, n in outcomes.items())}."
            )
            for notice in report.warnings:
                messages.warning(request, f"{notice.where}: {notice.message}")
            return redirect("admin:storyboards_issue_change", issue.pk)
        context = {"title": f"Import drawings into {issue}", "form": form, "report": report}
        return render(request, "admin/drawings.html", site.each_context(request) | context)

    view = site.admin_view(page)
    view.body_limit = settings.SHOTLOCK_MAX_FILE_BYTES  # type: ignore[attr-defined]
    return path("<uuid:issue_id>/drawings/", view, name="storyboards_issue_drawings")


def _import(issue: Issue, form: DrawingsForm) -> DrawingsReport | None:
    file, encoding, dry_run = (form.cleaned_data[name] for name in ("file", "encoding", "dry_run"))
    try:
        if not (drawings := drawings_in([(file.name, file)], encoding=encoding)):
            raise Invalid("This is not a ZIP of pictures or of a Storyboarder project.")
        return import_drawings(issue_id=issue.pk, drawings=drawings, dry_run=dry_run)
    except ShotlockError as error:
        form.add_error("file", error.message)
        return None
