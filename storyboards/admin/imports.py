"""Importing a script or a shot list into an issue, with a preview."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from media_jobs.common.errors import ShotlockError
from storyboards.exporters.draft_text import report_lines, totals
from storyboards.importers import read_screenplay
from storyboards.importers.files import check_size
from storyboards.importers.lists import Layout
from storyboards.importers.lists.columns import FIELDS
from storyboards.importers.lists.tables import corrections_in
from storyboards.models import Issue
from storyboards.revisions.report import ImportReport
from storyboards.revisions.scripts import import_script


class ImportForm(forms.Form):
    file = forms.FileField(help_text="After a preview, choose it again.")
    columns = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="For a list, one correction to a line, such as Framing=size. "
        f"Choose from: {', '.join(FIELDS)}, none.",
    )
    sheet = forms.CharField(required=False, help_text="The only sheet to read.")
    header = forms.IntegerField(
        required=False, min_value=0, help_text="The row of a list's header, or 0 for none."
    )
    encoding = forms.CharField(required=False, max_length=40, help_text="Detected if left out.")


def import_page(
    model_admin: "admin.ModelAdmin[Any]", request: HttpRequest, issue: Issue
) -> HttpResponse | None:
    """The form and its preview, or None once the file has been applied."""
    step = request.POST.get("step")
    form = ImportForm(request.POST, request.FILES) if step else ImportForm()
    report = None
    if form.is_valid():
        try:
            preview = request.POST.get("preview", "") if step == "apply" else ""
            report = _import(issue, form.cleaned_data, dry_run=step != "apply", preview=preview)
        except ShotlockError as error:
            form.add_error(None, error.message)
    warnings = [f"{each.where}: {each.message}" for each in report.warnings] if report else []
    if report and step == "apply":
        model_admin.message_user(request, f"{issue}: {totals(report)}", messages.SUCCESS)
        for text in warnings[:10]:
            model_admin.message_user(request, text, messages.WARNING)
        return None
    context = {
        **model_admin.admin_site.each_context(request),
        "title": f"Import into {issue}",
        "issue": issue,
        "form": form,
        "preview": report.preview if report else "",
        "lines": [*report_lines(report), *warnings] if report else [],
    }
    return TemplateResponse(request, "admin/import_script.html", context)


def _import(issue: Issue, values: dict[str, Any], *, dry_run: bool, preview: str) -> ImportReport:
    file, lines = values["file"], filter(str.strip, values["columns"].splitlines())
    check_size(file.size)
    layout = Layout(corrections_in(lines), values["sheet"], values["header"])
    screenplay = read_screenplay(file.read(), name=file.name, encoding=values["encoding"], layout=layout)
    return import_script(issue_id=issue.pk, screenplay=screenplay, dry_run=dry_run, preview=preview)
