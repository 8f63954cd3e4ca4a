"""Adding records, one at a time. `fields` are those that the model lists as editable."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards import labels
from storyboards.models import (
    DEFAULT_SECONDS,
    Canon,
    Character,
    Cover,
    Issue,
    Item,
    Member,
    Page,
    Panel,
    Role,
    Scene,
    Season,
    Series,
    Shot,
    Side,
    TimedBy,
)
from storyboards.records import history, renaming
from storyboards.records.lookups import find, lock, save_new
from storyboards.records.ordering import (
    LAST,
    After,
    arrange,
    check_room,
    index_after,
    lock_issue_of,
    lock_lists,
)
from storyboards.records.validation import assign, duplicates_refused

C = TypeVar("C", bound=Canon)


@attributed
@transaction.atomic
def create_series(*, name: str, owner: User | None = None, actor: Actor = None, **fields: Any) -> Series:
    """With no owner, only admins see it."""
    series = Series()
    assign(series, {"name": name, **fields})
    save_new([series], series_id=series.pk, issue_id=None)
    if owner:
        add_first_owner(series, owner)
    return series


def add_first_owner(series: Series, owner: User) -> None:
    """For a series that this transaction has made."""
    member = Member.objects.create(series=series, user=owner, role=Role.OWNER)
    history.note_role(member, was=None, now=member.role)


@attributed
@transaction.atomic
def create_season(*, series_id: UUID, actor: Actor = None, **fields: Any) -> Season:
    season = Season(series=lock(Series, series_id))
    assign(season, {"number": _next_number(season.series.seasons.all()), **fields})
    save_new([season], series_id=series_id, issue_id=None)
    return season


@attributed
@transaction.atomic
def create_issue(*, series_id: UUID, title: str, actor: Actor = None, **fields: Any) -> Issue:
    issue = Issue(series=lock(Series, series_id))
    assign(issue, {"title": title, "number": _next_number(issue.series.issues.all()), **fields})
    save_new([issue], series_id=series_id, issue_id=issue.pk)
    return issue


@attributed
@duplicates_refused()
@transaction.atomic
def create_canon(model: type[C], *, series_id: UUID, name: str, actor: Actor = None, **fields: Any) -> C:
    """Add a character, a place or a prop."""
    entry = model(series=lock(Series, series_id))
    assign(entry, {"name": name, **fields})
    with renaming.admitting(entry) if isinstance(entry, Character) else nullcontext():
        save_new([entry], series_id=series_id, issue_id=None)
    return entry


@attributed
@transaction.atomic
def create_scene(*, issue_id: UUID, after: After = LAST, actor: Actor = None, **fields: Any) -> Scene:
    scene = Scene(issue=lock(Issue, issue_id))
    _make_room(scene, after)
    if not fields.get("label"):
        # Deleted scenes count, so that restoring one never doubles a label.
        others = dict(scene.issue.scenes.values_list("label", "position"))
        following = next((label for label, at in others.items() if at and at - 1 == scene.position), None)
        fields["label"] = labels.new_scene_label(before=following, taken=others)
    _save(scene, fields)
    return scene


@attributed
@transaction.atomic
def create_shot(*, scene_id: UUID, after: After = LAST, actor: Actor = None, **fields: Any) -> Shot:
    scene = lock_issue_of(Scene, scene_id)
    shot = Shot(scene=scene, issue=find(Issue, scene.issue_id))
    _make_room(shot, after)
    if not fields.get("label"):
        fields["label"] = _free_label(scene)
    if "duration_frames" not in fields:
        shot.duration_frames, shot.timed_by = shot.issue.frames(DEFAULT_SECONDS), TimedBy.ESTIMATE
    _save(shot, fields)
    return shot


def add_shot_after(other: Shot, columns: Mapping[str, Any]) -> Shot:
    """For a copy, whose values need no checking. The caller holds the issue's lock."""
    shot = Shot(
        scene=other.scene, issue=find(Issue, other.issue_id), label=_free_label(other.scene), **columns
    )
    _make_room(shot, other.pk)
    save_new([shot], series_id=shot.issue.series_id, issue_id=shot.issue_id)
    return shot


def _free_label(scene: Scene) -> str:
    similar = Shot.objects.filter(issue=scene.issue_id, label__startswith=labels.shot_label_stem(scene.label))
    return next(labels.shot_labels(scene.label, taken=set(similar.values_list("label", flat=True))))


@attributed
@transaction.atomic
def create_page(*, issue_id: UUID, after: After = LAST, actor: Actor = None, **fields: Any) -> Page:
    page = Page(issue=lock(Issue, issue_id))
    _make_room(page, after)
    _save(page, fields)
    return page


@attributed
@transaction.atomic
def create_panel(*, page_id: UUID, after: After = LAST, actor: Actor = None, **fields: Any) -> Panel:
    page = lock_issue_of(Page, page_id)
    panel = Panel(page=page, issue=find(Issue, page.issue_id))
    _make_room(panel, after)
    _save(panel, fields)
    return panel


@attributed
@duplicates_refused()
@transaction.atomic
def create_cover(
    model: type[Issue | Season], book_id: UUID, *, side: str, actor: Actor = None, **fields: Any
) -> Cover:
    """Give an issue or a season its front or back cover."""
    if side not in Side.values:
        raise Invalid("side: a cover is the front or the back.")
    book = lock(model, book_id)
    cover = Cover(series_id=book.series_id, side=side, **{str(model._meta.model_name): book})
    assign(cover, fields)
    save_new([cover], series_id=book.series_id, issue_id=cover.issue_id)
    return cover


@attributed
@transaction.atomic
def ensure_cover(model: type[Issue | Season], book_id: UUID, *, side: str, actor: Actor = None) -> Cover:
    """The cover, which is created blank if there is none yet."""
    cover: Cover | None = lock(model, book_id).covers.filter(side=side, deleted_at=None).first()
    return cover or create_cover(model, book_id, side=side)


def _next_number(rows: QuerySet[Any]) -> int:
    highest: int = rows.filter(deleted_at=None).aggregate(highest=Max("number", default=0))["highest"]
    return highest + 1


def _make_room(item: Item, after: After) -> None:
    """Give a new item its position, and shift those behind it."""
    model = type(item)
    if after is LAST:  # Nothing shifts, so there is nothing to lock.
        item.position = model.objects.live().filter(**{model.parent_field: item.parent_id}).count()
        check_room(model, item.position + 1)
        return
    positions = lock_lists(model, item.parent_id)[item.parent_id]
    order = list(positions)
    check_room(model, len(order) + 1)
    item.position = index_after(model, order, after)
    order.insert(item.position, item.pk)
    arrange(model, order, was=positions)


def _save(item: Item, fields: Mapping[str, Any]) -> None:
    assign(item, fields)
    save_new([item], series_id=item.issue.series_id, issue_id=item.issue_id)
