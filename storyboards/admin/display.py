"""Pictures and links for admin pages."""

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html

from media_jobs.models import Take
from storyboards.rendering.subjects import Subject


def thumbnail(take: Take | None, *, height: int = 72) -> str:
    if take is None:
        return "–"
    url = reverse("api:take-file", args=[take.pk])
    if take.is_audio:
        return format_html('<audio src="{}" controls preload="none"></audio>', url)
    if not take.content_type.startswith(("image/", "video/")):
        return format_html('<a href="{}">Download</a>', url)
    small = reverse("api:take-thumbnail", args=[take.pk])
    return format_html(
        '<a href="{}"><img src="{}" height="{}" loading="lazy" alt="Take"></a>', url, small, height
    )


def list_link(model: type[Model], label: str = "", **filters: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=filters)
    return format_html('<a href="{}">{}</a>', url, label or str(model._meta.verbose_name_plural).capitalize())


def subject_lines(subject: Subject) -> str:
    what, where = (subject.title, subject.result), (subject.series, subject.book)
    return format_html("<b>{}</b><br>{}", *(" · ".join(filter(None, line)) for line in (what, where)))
