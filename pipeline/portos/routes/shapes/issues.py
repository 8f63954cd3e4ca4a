"""An issue as one document, with all of its stages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from pipeline.portos.routes.lookup import public_id
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.items import cover_shapes, page_shape, scene_shape
from pipeline.portos.routes.shapes.slots import timestamp
from pipeline.portos.routes.shapes.versions import entity_tag
from storyboards.models import Cover, Issue, Page, Record, Scene
from storyboards.rendering.reading import targets, with_parts
from storyboards.rendering.surfaces import surfaces_of

STORYBOARDS, COMIC_PAGES = "storyboards", "comicPages"

_ISSUE = {
    "status": "draft",
    "lengthProfile": "standard",
    **dict.fromkeys(("arcPosition", "arcRole", "pageTarget", "minutesTarget", "origin")),
}
_STAGE: Document = {
    "status": "empty",
    **dict.fromkeys(("input", "output", "errorMessage"), ""),
    **dict.fromkeys(("lastRunId", "updatedAt")),
    "locked": False,
    "runHistory": [],
}
_TEXT = _STAGE | dict.fromkeys(("canonExtraction", "descGaps", "draftGate"))
_VISUAL = {
    **_STAGE,
    "pages": [],
    "scenes": [],
    **dict.fromkeys(("cdProjectId", "videoPath", "aspectRatio", "quality", "modelId", "genConfig")),
    **dict.fromkeys(("cover", "backCover")),
}
_STAGES: dict[str, Document] = {
    **dict.fromkeys(("idea", "prose", "comicScript", "teleplay"), _TEXT),
    **dict.fromkeys((COMIC_PAGES, STORYBOARDS, "episodeVideo"), _VISUAL),
    "audio": {**_STAGE, "lines": [], "music": None, "audioMode": "per-clip", "cues": []},
}


@dataclass(frozen=True)
class WholeIssue:
    issue: Issue
    scenes: list[Scene]
    pages: list[Page]
    covers: list[Cover]

    @property
    def tag(self) -> str:
        return entity_tag(
            [self.issue, *with_parts([*self.scenes, *self.pages]), *self.covers], self.issue.stages
        )


def read_issue(issue_id: UUID) -> WholeIssue:
    """Even if it has just been deleted: a write that went through must not be answered with an error."""
    return read_issues(Issue.objects.filter(pk=issue_id))[0]


def read_issues(rows: QuerySet[Issue]) -> list[WholeIssue]:
    """In the same few queries, however many there are."""
    issues = list(rows.select_related("series", "season").defer("series__extra", "season__extra"))
    scenes, pages, covers = (_by_issue(model, issues) for model in (Scene, Page, Cover))
    return [WholeIssue(issue, scenes[issue.pk], pages[issue.pk], covers[issue.pk]) for issue in issues]


def _by_issue(model: type[Any], issues: list[Issue]) -> defaultdict[UUID, list[Any]]:
    grouped = defaultdict(list)
    rows: QuerySet[Any] = targets(model).filter(issue__in=issues, deleted_at=None)
    for row in rows:
        grouped[row.issue_id].append(row)
    return grouped


def issue_shape(whole: WholeIssue) -> Document:
    issue = whole.issue
    season = issue.season
    return {
        **_ISSUE,
        **issue.extra,
        "id": public_id(issue),
        "seriesId": public_id(issue.series),
        "seasonId": public_id(season) if season and not season.deleted_at else None,
        "number": issue.number,
        "title": issue.title,
        "stages": _stages(whole),
        **lifetime(issue),
    }


def lifetime(record: Record) -> Document:
    return {
        "createdAt": timestamp(record.created_at),
        "updatedAt": timestamp(record.updated_at),
        "deleted": record.deleted_at is not None,
        "deletedAt": record.deleted_at and timestamp(record.deleted_at),
    }


def stored_stage(issue: Issue, name: str) -> Document:
    stage = issue.stages.get(name)
    return _STAGES.get(name, {}) | (stage if isinstance(stage, dict) else {})


def _stages(whole: WholeIssue) -> Document:
    issue = whole.issue
    stages: Document = issue.stages | {name: stored_stage(issue, name) for name in _STAGES}
    stages[STORYBOARDS] |= {
        **_activity(stages[STORYBOARDS], whole.scenes),
        "locked": issue.storyboard_locked,
        "scenes": [scene_shape(scene, issue.rate) for scene in whole.scenes],
    }
    stages[COMIC_PAGES] |= {
        **_activity(stages[COMIC_PAGES], whole.pages),
        "locked": issue.comic_locked,
        "pages": [page_shape(page) for page in whole.pages],
        **cover_shapes(whole.covers),
    }
    return stages


def _activity(stage: Document, items: Iterable[Record]) -> Document:
    """A render never writes to its issue, so a stage is `edited` if its rows are newer than it is."""
    written = stage["updatedAt"] if isinstance(stage["updatedAt"], str) else ""
    latest = max(_moments(items, created=not written and stage["status"] == "empty"), default=None)
    if latest and timestamp(latest) > written:
        return {"status": "edited", "updatedAt": timestamp(latest)}
    return {}


def _moments(items: Iterable[Record], *, created: bool) -> Iterator[datetime]:
    for item in with_parts(items):
        if created or item.revision > 1:
            yield item.updated_at
        for surface in surfaces_of(type(item)):
            if job := surface.slot(item).job:
                yield job.queued_at
