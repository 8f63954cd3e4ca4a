"""Turns old ids and indexes into records. It takes no lock: the write that follows goes by the UUID."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import F, Q, QuerySet

from media_jobs.common.errors import Conflict, Invalid, NotFound
from media_jobs.common.text import UNSTORABLE, printable
from storyboards.accounts import access
from storyboards.models import Issue, Item, Page, Panel, Record, Role, Scene, Season, Shot
from storyboards.models.base import R
from storyboards.records.lookups import gone, not_found

T = TypeVar("T", bound=Item)

#: As in PIPELINE_<code>_BAD_INDEX, where that is not the model's own code.
_INDEX_CODES: dict[type[Item], str] = {Panel: "PANEL"}


def public_id(record: Record) -> str:
    """For a series, season or issue. Those that were imported keep their old id."""
    return record.alias or str(record.pk)


def as_uuid(text: str) -> UUID | None:
    return UUID(text) if re.fullmatch(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", text) else None


def named(rows: QuerySet[R], text: str) -> QuerySet[R]:
    """Those with this UUID or old id, live ones first."""
    if not text or UNSTORABLE.search(text):
        return rows.none()
    wanted = Q(alias=text) | Q(pk=key) if (key := as_uuid(text)) else Q(alias=text)
    return rows.filter(wanted).order_by(F("deleted_at").asc(nulls_first=True), "created_at")


def reach(user: access.AnyUser, model: type[R], text: str, role: Role) -> R:
    """A series or an issue, if the user may do this to it. As in PortOS, a deleted one is not found."""
    rows: QuerySet[Any] = model.objects.only("alias")
    record: R = _live(access.visible(user, rows), text)
    access.authorize(user, model, record.pk, role)
    return record


def find_season(series_id: UUID, text: str) -> Season:
    return _live(Season.objects.filter(series=series_id), text)


def _live(rows: QuerySet[R], text: str) -> R:
    if record := named(rows.filter(deleted_at=None), text).first():
        return record
    raise not_found(rows.model, printable(text))


def parse_index(model: type[Item], text: str) -> int:
    if not re.fullmatch("[0-9]{1,100}", text):
        code = f"PIPELINE_{_INDEX_CODES.get(model, model.code)}_BAD_INDEX"
        raise Invalid(f"A {model._meta.verbose_name}'s index is a whole number, from 0.", code=code)
    return int(text)


def find_item(model: type[T], parent_id: UUID, index: int, item_id: str | None) -> T:
    """The one in this list that has the id, or, where none was sent, the one that is now at the index."""
    rows: QuerySet[Any] = model.objects.filter(**{model.parent_field: parent_id})
    found: list[T] = list(named(rows, item_id)[:2] if item_id else rows.filter(position=index))
    if not found and item_id:
        raise not_found(model, item_id)
    if not found:
        message = f"There is no {model._meta.verbose_name} at index {index}."
        raise NotFound(message, code=f"PIPELINE_{model.code}_NOT_FOUND")
    if found[1:]:
        raise in_doubt(model, str(item_id))
    if found[0].deleted_at:
        raise gone(found[0])
    return found[0]


def in_doubt(model: type[Item], alias: str) -> Conflict:
    """A shot that is moved to another scene takes its old id along, and that scene may have it too."""
    return Conflict(f"Several {model._meta.verbose_name_plural} here had the id {alias}. Send the UUID.")


def find_scene(issue: Issue, path: Mapping[str, str], body: Mapping[str, Any]) -> Scene:
    return find_item(Scene, issue.pk, parse_index(Scene, path["scene"]), body.get("sceneId"))


def find_page(issue: Issue, path: Mapping[str, str], body: Mapping[str, Any]) -> Page:
    return find_item(Page, issue.pk, parse_index(Page, path["page"]), body.get("pageId"))


def find_shot(issue: Issue, path: Mapping[str, str], body: Mapping[str, Any]) -> Shot:
    indexes = parse_index(Shot, path["scene"]), parse_index(Shot, path["shot"])
    return _find_part(issue, Scene, Shot, indexes, (body.get("sceneId"), body.get("shotId")))


def find_panel(issue: Issue, path: Mapping[str, str], body: Mapping[str, Any]) -> Panel:
    indexes = parse_index(Panel, path["page"]), parse_index(Panel, path["panel"])
    return _find_part(issue, Page, Panel, indexes, (body.get("pageId"), body.get("panelId")))


def _find_part(
    issue: Issue,
    holder: type[Item],
    model: type[T],
    indexes: tuple[int, int],
    ids: tuple[str | None, str | None],
) -> T:
    """A UUID finds a shot in whichever scene it is now. An old id means something only within its scene."""
    rows: QuerySet[Any] = model.objects.filter(issue=issue.pk)
    part: T | None = rows.filter(pk=as_uuid(ids[1] or "")).first()
    if part and not part.deleted_at:
        return part
    if part and not ids[0]:
        raise gone(part)
    parent = find_item(holder, issue.pk, indexes[0], ids[0])
    if part:
        raise gone(part)
    return find_item(model, parent.pk, indexes[1], ids[1])
