"""Adding and patching a series and its seasons."""

from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.common.errors import Conflict, Invalid
from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import named
from pipeline.portos.routes.parsing import Document, checked, differences, refusal
from pipeline.portos.routes.shapes.items import COVER_KEYS
from pipeline.portos.routes.shapes.series import WholeSeries, read_season_shape, read_series, series_shape
from pipeline.portos.routes.shapes.versions import check_tag
from pipeline.portos.routes.writes.covers import patch_covers
from pipeline.portos.routes.writes.extras import merge_extra
from storyboards.models import Cover, Issue, Season, Series
from storyboards.records.creation import create_season, create_series
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.lookups import gone, lock, lock_ids

_SERIES_FIELDS = {
    **{name: name for name in ("name", "logline", "author")},
    "styleNotes": "style",
    "titleLogo": "masthead",
}
_SEASON_FIELDS = {name: name for name in ("number", "title", "logline", "synopsis")}


@transaction.atomic
def add_series(owner: User, body: Document) -> WholeSeries:
    values = checked(body, bodies.SeriesBody)
    if not values.get("name", "").strip():
        raise refusal("name", "A series needs a name.")
    _need_a_universe(values.get("universeId"))
    seasons = values.pop("seasons", [])
    series = create_series(owner=owner, **_take(values, _SERIES_FIELDS))
    merge_extra(Series, series.pk, values)
    _merge_seasons(series.pk, seasons)
    return read_series(series.pk)


@transaction.atomic
def patch_series(series_id: UUID, body: Document, *, if_match: str | None) -> WholeSeries:
    if not body.keys() & bodies.SeriesBody.__annotations__.keys():
        raise refusal("", "A patch must name at least one field.")
    _lock_with_seasons(series_id, deleting="seasons" in body)
    whole = read_series(series_id)
    check_tag(if_match, whole.tag)
    changes = checked(differences(body, series_shape(whole)), bodies.SeriesBody)
    if "universeId" in changes:
        _need_a_universe(changes["universeId"])
    if "seasons" in changes:
        _merge_seasons(series_id, changes.pop("seasons"))
    edit(Series, series_id, _take(changes, _SERIES_FIELDS))
    merge_extra(Series, series_id, changes)
    return read_series(series_id)


@transaction.atomic
def add_season(series_id: UUID, body: Document) -> UUID:
    values = checked(body, bodies.SeasonBody)
    season = create_season(series_id=series_id, **_take(values, _SEASON_FIELDS))
    _write_season(season.pk, values, shown={})
    return season.pk


@transaction.atomic
def patch_season(season_id: UUID, body: Document) -> None:
    season = lock(Season, season_id)
    shown = read_season_shape(season_id)
    changes = checked(differences(body, shown), bodies.SeasonBody)
    if changes.get("locked") is not False and changes.keys() - {"locked", "status"}:
        _need_unlocked(season)
    _write_season(season_id, changes, shown)


@transaction.atomic
def remove_season(season: Season, *, heir: str | None) -> int:
    """Hand its issues to another season, or to none. Returns how many there were."""
    _lock_with_seasons(season.series_id, deleting=True)
    _need_unlocked(lock(Season, season.pk))
    others = Season.objects.live().filter(series=season.series_id).exclude(pk=season.pk)
    successor = named(others, heir or "").first()
    if heir is not None and successor is None:
        message = "reassignTo must be another season of this series, or null."
        raise Invalid(message, code="PIPELINE_SEASON_REASSIGN_TARGET_INVALID")
    return _remove(season.pk, successor)


def _lock_with_seasons(series_id: UUID, *, deleting: bool) -> None:
    lock(Series, series_id)
    seasons = lock_ids(Season.objects.filter(series=series_id))
    if deleting:  # A season's issues are handed on.
        lock_ids(Issue.objects.filter(season__in=seasons))
    lock_ids(Cover.objects.filter(season__in=seasons))


def _merge_seasons(series_id: UUID, array: list[Document]) -> None:
    """By id, or else by number and title. Those that are absent are deleted."""
    rows = Season.objects.filter(series=series_id)
    absent = {season.pk: season for season in rows.filter(deleted_at=None)}
    by_id = [named(rows, str(sent.get("id") or "")).first() for sent in array]
    if deleted := next((season for season in by_id if season and season.deleted_at), None):
        raise gone(deleted)
    claimed = [season and absent.pop(season.pk, None) for season in by_id]
    for sent, season in zip(array, claimed, strict=True):
        twins = (
            row
            for row in absent.values()
            if [row.number, row.title] == [sent.get("number"), sent.get("title", "")]
        )
        if season := season or next(twins, None):
            absent.pop(season.pk, None)
            patch_season(season.pk, sent)
        else:
            add_season(series_id, sent)
    for season in absent.values():
        _need_unlocked(season)
        _remove(season.pk, None)


def _write_season(season_id: UUID, changes: Document, shown: Document) -> None:
    season = edit(Season, season_id, _take(changes, _SEASON_FIELDS))
    if not (season.title.strip() or season.number):
        raise Invalid("A season needs a title, or a number above 0.", code="PIPELINE_SEASON_VALIDATION")
    patch_covers(Season, season_id, changes, shown)
    merge_extra(Season, season_id, {key: changes[key] for key in changes if key not in COVER_KEYS.values()})


def _remove(season_id: UUID, successor: Season | None) -> int:
    issues = lock_ids(Issue.objects.live().filter(season=season_id))
    for issue_id in issues:
        edit(Issue, issue_id, {"season": successor})
    delete(Season, season_id)
    return len(issues)


def _take(values: Document, fields: dict[str, str]) -> dict[str, Any]:
    """Remove the keys that have a field, and return them under its name."""
    return {field: values.pop(key) for key, field in fields.items() if key in values}


def _need_a_universe(universe_id: str | None) -> None:
    if not universe_id:
        message = (
            "A series needs a universeId. Any text will do: characters and places belong to the series here."
        )
        raise Invalid(message, code="PIPELINE_SERIES_VALIDATION")


def _need_unlocked(season: Season) -> None:
    if season.extra.get("locked") is True:
        raise Conflict("The season is locked. Unlock it first.", code="PIPELINE_SEASON_LOCKED")
