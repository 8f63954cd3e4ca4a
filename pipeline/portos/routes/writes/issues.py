"""Adding and patching an issue, with its stages."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import find_season
from pipeline.portos.routes.parsing import Document, checked, differences, refusal
from pipeline.portos.routes.shapes.issues import COMIC_PAGES, STORYBOARDS, WholeIssue, issue_shape, read_issue
from pipeline.portos.routes.shapes.slots import timestamp
from pipeline.portos.routes.shapes.versions import check_tag
from pipeline.portos.routes.writes.arrays import merge_array
from pipeline.portos.routes.writes.covers import patch_covers
from pipeline.portos.routes.writes.extras import merge_extra, merge_stages
from storyboards.models import Issue, Page, Scene
from storyboards.records.creation import create_issue
from storyboards.records.editing import edit
from storyboards.records.lookups import lock, lock_contents

#: The keys of a stage that are kept in rows or fields.
_NOT_STORED = {STORYBOARDS: {"scenes", "locked"}, COMIC_PAGES: {"pages", "cover", "backCover", "locked"}}
_LOCKS = {STORYBOARDS: "storyboard_locked", COMIC_PAGES: "comic_locked"}


@transaction.atomic
def add_issue(series_id: UUID, body: Document) -> UUID:
    extra = checked(body, bodies.NewIssueBody)
    issue = create_issue(series_id=series_id, title=extra.pop("title", "").strip())
    merge_extra(Issue, issue.pk, extra)
    return issue.pk


@transaction.atomic
def patch_issue(issue_id: UUID, body: Document, *, if_match: str | None) -> WholeIssue:
    """All of it is written, or none. The answer is read under the same locks, so its tag is this write's."""
    if not body.keys() & bodies.IssueBody.__annotations__.keys():
        raise refusal("", "A patch must name at least one field.")
    named = checked(body.get("stages", {}), bodies.IssueBody.__annotations__["stages"], at="stages")
    stages = {name: _checked_stage(name, stage) for name, stage in named.items()}
    if if_match is not None or stages.keys() & _NOT_STORED.keys():
        lock_contents(issue_id)
    else:
        lock(Issue, issue_id)
    whole = read_issue(issue_id)
    check_tag(if_match, whole.tag)
    shown = issue_shape(whole)

    extra = checked(differences({key: body[key] for key in body if key != "stages"}, shown), bodies.IssueBody)
    fields = {name: extra.pop(name) for name in ("title", "number") if name in extra}
    if "seasonId" in extra:
        season_id = extra.pop("seasonId")
        fields["season"] = find_season(whole.issue.series_id, season_id).pk if season_id else None
    fields |= {
        field: stages[name]["locked"] for name, field in _LOCKS.items() if "locked" in stages.get(name, ())
    }
    edit(Issue, issue_id, fields)
    merge_extra(Issue, issue_id, extra)
    for name, stage in stages.items():
        current = shown["stages"].get(name)
        _patch_stage(whole, name, stage, current if isinstance(current, dict) else {})
    return read_issue(issue_id)


def write_stage(issue_id: UUID, name: str, values: Document) -> None:
    """Call this last. The time is the database's, since it is compared with those of the stage's rows."""
    now = Issue.objects.annotate(now=Now()).values_list("now", flat=True).get(pk=issue_id)
    merge_stages(issue_id=issue_id, changes={name: {**values, "updatedAt": timestamp(now)}})


def _checked_stage(name: str, stage: Any) -> Document:
    known: Document = checked(stage, bodies.StageBody, at=f"stages.{name}")
    if unknown := sorted(stage.keys() - known.keys()):
        raise refusal(f"stages.{name}", f"These keys can't be written: {', '.join(unknown[:10])}.")
    return known


def _patch_stage(whole: WholeIssue, name: str, sent: Document, shown: Document) -> None:
    values = {key: sent[key] for key in sent if key not in _NOT_STORED.get(name, ())}
    if isinstance(values.get("genConfig"), dict) and isinstance(shown.get("genConfig"), dict):
        values["genConfig"] = shown["genConfig"] | values["genConfig"]
    if values.get("status", "error") not in ("error", "generating"):
        values.setdefault("errorMessage", "")
    if _merge_rows(whole, name, sent, shown):
        write_stage(whole.issue.pk, name, {"status": "edited", **values})
    elif differences(values, shown):
        # The status that was shown may be derived, and the new time would otherwise undo it.
        write_stage(whole.issue.pk, name, {"status": shown.get("status", "empty"), **values})


def _merge_rows(whole: WholeIssue, name: str, sent: Document, shown: Document) -> bool:
    issue, at = whole.issue, f"stages.{name}"
    if name == STORYBOARDS and "scenes" in sent:
        return merge_array(
            issue, Scene, sent["scenes"], rows=whole.scenes, shown=shown["scenes"], at=f"{at}.scenes"
        )
    if name == COMIC_PAGES:
        patch_covers(Issue, issue.pk, sent, shown)
        if "pages" in sent:
            return merge_array(
                issue, Page, sent["pages"], rows=whole.pages, shown=shown["pages"], at=f"{at}.pages"
            )
    return False
