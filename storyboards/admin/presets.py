"""Presets: a form with a field for each option, a file for each workflow, and the servers' models to pick."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from media_jobs.models import PRICE_FIELDS, Preset
from media_jobs.pool.servers import model_files
from storyboards.admin.base import ServiceAdmin
from storyboards.admin.forms import ServiceForm
from storyboards.rendering.options import RANGES
from storyboards.rendering.preset_editing import create_preset, delete_preset, edit_preset, series_using
from storyboards.rendering.preset_fields import EDITABLE, OPTIONS, WORKFLOW_BYTES, WORKFLOWS

_COLUMNS = [name for name in EDITABLE if name not in WORKFLOWS]


class ModelInput(forms.TextInput):
    """Suggests what the servers have, and takes any name, since a server may be down or yet to come."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": "models", "size": 50}, renderer)
        choices = format_html_join("", '<option value="{}">', zip(model_files()))
        return format_html('{}<datalist id="models">{}</datalist>', box, choices)


def _whole(name: str, help_text: str = "") -> forms.IntegerField:
    low, high = RANGES[name]
    return forms.IntegerField(required=False, min_value=int(low), max_value=int(high), help_text=help_text)


def _real(name: str, help_text: str = "") -> forms.FloatField:
    low, high = RANGES[name]
    return forms.FloatField(required=False, min_value=low, max_value=high, help_text=help_text)


def _text(help_text: str = "") -> forms.CharField:
    return forms.CharField(required=False, widget=forms.Textarea({"rows": 2}), help_text=help_text)


class PresetForm(ServiceForm):
    backend = forms.ChoiceField(
        label="Back end", choices=lambda: [(n, n) for n in settings.SHOTLOCK_BACKENDS]
    )
    workflow_file = forms.FileField(label="From text alone", required=False)
    start_workflow_file = forms.FileField(label="From a start picture", required=False)
    remove_workflow = forms.BooleanField(label="Remove it", required=False)
    remove_start_workflow = forms.BooleanField(label="Remove it", required=False)

    width, height = _whole("width"), _whole("height")
    aspect_ratio = forms.CharField(required=False, help_text="Such as 16:9. Blank for the series'.")
    steps, guidance = _whole("steps"), _real("guidance")
    strength = _real("strength", "How far a render may stray from its start picture, from 0 to 1.")
    token_budget = _whole("token_budget", "Prompts are shortened to fit. CLIP, as in SDXL, reads 77.")
    count = _whole("count", "Candidates from each request.")
    seed = _whole("seed", "Blank for a new one each time.")
    extra_style, negative_prompt = _text(), _text()
    prompt = _text("Replaces the composed prompt of every render.")

    class Meta:
        widgets = {"model": ModelInput}

    def __init__(self, *args: Any, instance: Preset | None = None, **kwargs: Any) -> None:
        options = {name: instance.options.get(name) for name in OPTIONS} if instance else {}
        kwargs["initial"] = {**options, **kwargs.get("initial", {})}
        super().__init__(*args, instance=instance, **kwargs)
        for name in WORKFLOWS:
            has_one = bool(getattr(self.instance, name))
            self.fields[f"{name}_file"].help_text = "It has one. A file replaces it." if has_one else ""

    def explain(self, refusal: Any) -> list[str]:
        again = ["Choose any workflow files again."] if self.files else []
        return [*super().explain(refusal), *again]

    def values(self, *, changed_only: bool) -> dict[str, Any]:
        """Under the names that the services use."""
        names = (name for name in (*_COLUMNS, *OPTIONS) if name in self.changed_data or not changed_only)
        values = {name: self.cleaned_data[name] for name in names}
        for name in WORKFLOWS:
            file: UploadedFile | None = self.cleaned_data[f"{name}_file"]
            if file or self.cleaned_data[f"remove_{name}"]:
                values[name] = file.read(WORKFLOW_BYTES + 1) if file else ""
        return values


@admin.register(Preset)
class PresetAdmin(ServiceAdmin):
    form = PresetForm
    list_display = ("name", "backend", "model", "price", "workflows")
    search_fields = ("name", "model")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Preset]:
        return Preset.objects.live()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        files = [
            (f"{name}_file", f"remove_{name}") if obj and getattr(obj, name) else f"{name}_file"
            for name in WORKFLOWS
        ]
        about = (
            "Files from ComfyUI's Export (API), with marks such as $prompt in their nodes' titles. "
            "With neither, the back end's own are used. Finals and continued shots start from a picture."
        )
        return [
            (None, {"fields": [*(name for name in _COLUMNS if name not in PRICE_FIELDS), "seen_values"]}),
            ("Prices", {"fields": PRICE_FIELDS, "description": "With none, the back end's defaults apply."}),
            ("ComfyUI workflows", {"fields": files, "description": about}),
            ("Render options", {"fields": OPTIONS, "description": "A request's own go before these."}),
        ]

    def workflows(self, preset: Preset) -> str:
        kinds = (("from text", preset.workflow), ("from a picture", preset.start_workflow))
        return ", ".join(kind for kind, text in kinds if text) or "–"

    def save_model(self, request: HttpRequest, obj: Preset, form: Any, change: bool) -> None:
        if change:
            edit_preset(preset_id=obj.pk, changes=form.values(changed_only=True))
        else:
            obj.pk = create_preset(**form.values(changed_only=False)).pk
            obj.refresh_from_db()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines: list[Any] = []
        for preset in objs:
            users = [f"{series} goes back to its back end." for series in series_using(preset.pk)]
            lines += [f"{preset}. Queued jobs and takes stay as they are.", users]
        return lines, {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Preset) -> None:
        delete_preset(preset_id=obj.pk)
