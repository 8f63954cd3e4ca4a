"""Scenes, shots, pages, panels and covers."""

from functools import partial
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from media_jobs.models import Job, Slot, Take
from media_jobs.scheduling.slots import end_live_jobs
from storyboards.admin.display import list_link, thumbnail
from storyboards.admin.records import RecordAdmin
from storyboards.cutting.merging import restore_shot
from storyboards.cutting.splitting import duplicate_shot
from storyboards.models import Cover, Issue, Page, Panel, Record, Scene, Shot
from storyboards.records.creation import create_cover, create_page, create_panel, create_scene, create_shot
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import Surface, surfaces_of


class TargetAdmin(RecordAdmin):
    list_filter: ClassVar[Any] = ("issue",)
    details: ClassVar[tuple[str, ...]] = ("renders",)
    actions = ["cancel_renders", *RecordAdmin.actions]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        slots = (
            f"{surface.field}__{part}" for surface in surfaces_of(self.model) for part in ("job", "take")
        )
        rows = super().get_queryset(request).select_related("issue", *slots)
        return rows.defer(*(f"issue__{name}" for name in Issue.bulky))

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        renders = {
            f"render_{surface.field}": (
                partial(_render, surface),
                f"render_{surface.field}",
                f"Render {_name(surface)}",
            )
            for surface in surfaces_of(self.model)
        }
        return renders | super().get_actions(request)

    @admin.action(description="Cancel renders")
    def cancel_renders(self, request: HttpRequest, targets: QuerySet[Record]) -> None:
        count = end_live_jobs(Q(slot__in=[slot_id for target in targets for slot_id in target.slot_ids]))
        self.message_user(request, f"Canceled: {count}.")

    def renders(self, target: Record) -> str:
        cells = (
            (thumbnail(slot.take), _name(surface).capitalize(), _state(slot))
            for surface in surfaces_of(self.model)
            for slot in [surface.slot(target)]
        )
        row = format_html_join("", "<div>{}<br>{}: {}</div>", cells)
        return format_html('<div style="display: flex; gap: 1em; align-items: end">{}</div>', row)

    @admin.display(description="description")
    def summary(self, target: Scene | Shot | Panel | Cover) -> str:
        return Truncator(target.description).chars(160)


def _render(
    surface: Surface, model_admin: TargetAdmin, request: HttpRequest, targets: QuerySet[Record]
) -> None:
    # An action, unlike a change form, runs outside any transaction, as an enqueue must.
    model_admin.apply(request, targets, lambda target: request_render(surface, target.pk), "Queued")


def _name(surface: Surface) -> str:
    return surface.field.replace("_", " ")


def _state(slot: Slot) -> str:
    if slot.job and (slot.job.is_live or not slot.pinned):
        return list_link(Job, slot.job.status, slot__id__exact=slot.pk)
    if not slot.take:
        return "none"
    return list_link(Take, "picked" if slot.take.made_by_id else "uploaded", slot__id__exact=slot.pk)


@admin.register(Scene)
class SceneAdmin(TargetAdmin):
    list_display = ("__str__", "issue", "summary", "renders", "shot_list")
    search_fields = ("=label", "slugline", "description")
    ordering = ("issue_id", "position")
    parent_fields = ("issue",)
    details = ("renders", "shot_list")

    def create(self, fields: dict[str, Any]) -> Scene:
        return create_scene(issue_id=fields.pop("issue").pk, **fields)

    @admin.display(description="shots")
    def shot_list(self, scene: Scene) -> str:
        return list_link(Shot, scene__id__exact=scene.pk)


@admin.register(Shot)
class ShotAdmin(TargetAdmin):
    list_display = ("label", "issue", "size", "duration_frames", "summary", "renders")
    list_filter = ("issue", "size", "timed_by", "start_frame__job__status")
    search_fields = ("=label", "description", "scene__slugline")
    ordering = ("issue_id", "scene__position", "position")
    parent_fields = ("scene",)
    raw_id_fields = ("scene", "continues")
    actions = ["duplicate_shots", *TargetAdmin.actions]

    def create(self, fields: dict[str, Any]) -> Shot:
        return create_shot(scene_id=fields.pop("scene").pk, **fields)

    @admin.action(description="Duplicate")
    def duplicate_shots(self, request: HttpRequest, shots: QuerySet[Shot]) -> None:
        self.apply(request, shots, lambda shot: duplicate_shot(shot_id=shot.pk), "Duplicated")

    @admin.action(description="Restore")
    def restore_records(self, request: HttpRequest, records: QuerySet[Record]) -> None:
        latest_first = records.order_by("-deleted_at")
        self.apply(request, latest_first, lambda shot: restore_shot(shot_id=shot.pk), "Restored")


@admin.register(Page)
class PageAdmin(TargetAdmin):
    list_display = ("__str__", "issue", "scene_heading", "renders", "panel_list")
    search_fields = ("scene_heading", "raw_text")
    ordering = ("issue_id", "position")
    parent_fields = ("issue",)
    details = ("renders", "panel_list")

    def create(self, fields: dict[str, Any]) -> Page:
        return create_page(issue_id=fields.pop("issue").pk, **fields)

    @admin.display(description="panels")
    def panel_list(self, page: Page) -> str:
        return list_link(Panel, page__id__exact=page.pk)


@admin.register(Panel)
class PanelAdmin(TargetAdmin):
    list_display = ("__str__", "page", "issue", "summary", "renders")
    search_fields = ("description", "caption")
    ordering = ("issue_id", "page__position", "position")
    parent_fields = ("page",)
    raw_id_fields = ("page",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("page")

    def create(self, fields: dict[str, Any]) -> Panel:
        return create_panel(page_id=fields.pop("page").pk, **fields)


@admin.register(Cover)
class CoverAdmin(TargetAdmin):
    list_display = ("__str__", "book", "summary", "renders")
    list_filter = ("series", "side")
    search_fields = ("description", "issue__title", "season__title")
    parent_fields = ("issue", "season", "side")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("season")

    def create(self, fields: dict[str, Any]) -> Cover:
        book = fields.pop("issue", None) or fields.pop("season")
        return create_cover(type(book), book.pk, **fields)
