"""A series as one document, with its seasons."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from pipeline.portos.routes.lookup import public_id
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import lifetime
from pipeline.portos.routes.shapes.items import cover_shapes
from pipeline.portos.routes.shapes.slots import file_name, timestamp
from pipeline.portos.routes.shapes.versions import entity_tag
from storyboards.models import Cover, Season, Series, Side
from storyboards.rendering.reading import targets

_SERIES: Document = {
    **dict.fromkeys(("premise", "factReference", "stylePromptOverride"), ""),
    **dict.fromkeys(("universeId", "writersRoomWorkId", "authorId", "origin", "arc", "styleGuide")),
    **dict.fromkeys(("exportSettings", "primaryManuscriptType")),
    **{key: {} for key in ("locked", "editorialCheckConfig", "severityWeights", "blockingSeverities")},
    "characterArcs": [],
    "factCritical": False,
    "stylePromptOverrideMode": "prepend",
    "targetFormat": "comic+tv",
    "issueCountTarget": 0,
    "llm": {"provider": None, "model": None},
}
_SEASON = {"episodeCountTarget": 0, "themes": [], "endingHook": "", "status": "draft", "locked": False}


@dataclass(frozen=True)
class WholeSeries:
    series: Series
    seasons: list[Season]
    #: Those of its seasons, and the fronts of its issues.
    covers: list[Cover]

    def covers_of(self, season: Season) -> list[Cover]:
        return [cover for cover in self.covers if cover.season_id == season.pk]

    @property
    def tag(self) -> str:
        parts = (part for season in self.seasons for part in (season, *self.covers_of(season)))
        return entity_tag([self.series, *parts])


def read_series(series_id: UUID) -> WholeSeries:
    return read_all_series(Series.objects.filter(pk=series_id))[0]


def read_all_series(rows: QuerySet[Series]) -> list[WholeSeries]:
    found, seasons, covers = list(rows), defaultdict(list), defaultdict(list)
    for season in Season.objects.live().filter(series__in=found):
        seasons[season.series_id].append(season)
    for cover in targets(Cover).filter(Q(issue=None) | Q(side=Side.FRONT), series__in=found, deleted_at=None):
        covers[cover.series_id].append(cover)
    return [WholeSeries(series, seasons[series.pk], covers[series.pk]) for series in found]


def series_shape(whole: WholeSeries) -> Document:
    series = whole.series
    return {
        **_SERIES,
        **series.extra,
        "id": public_id(series),
        "name": series.name,
        "logline": series.logline,
        "author": series.author,
        "styleNotes": series.style,
        "titleLogo": series.masthead,
        "seasons": [season_shape(season, whole.covers_of(season)) for season in whole.seasons],
        "coverImage": _cover_image(whole.covers),
        **lifetime(series),
    }


def read_season_shape(season_id: UUID) -> Document:
    covers = targets(Cover).filter(season=season_id, deleted_at=None)
    return season_shape(Season.objects.get(pk=season_id), list(covers))


def season_shape(season: Season, covers: list[Cover]) -> Document:
    return {
        **_SEASON,
        **season.extra,
        "id": public_id(season),
        "number": season.number,
        "title": season.title,
        "logline": season.logline,
        "synopsis": season.synopsis,
        **cover_shapes(covers),
        "createdAt": timestamp(season.created_at),
        "updatedAt": timestamp(season.updated_at),
    }


def _cover_image(covers: list[Cover]) -> str | None:
    """The first season's rendered front, or else the first issue's."""
    fronts = [cover for cover in covers if cover.side == Side.FRONT]
    fronts.sort(key=lambda cover: (cover.season_id is None, cover.book.number))
    return next(filter(None, (file_name(cover.final.take or cover.proof.take) for cover in fronts)), None)
