"""Turning a comic script into an issue's pages, panels and covers."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict
from media_jobs.events.actors import Actor, attributed
from storyboards.importers.comic_script import ComicScript, ScriptPage, ScriptPanel
from storyboards.importers.screenplay import Notice
from storyboards.models import Cover, Issue, Page, Panel, Side
from storyboards.records.creation import create_panel, ensure_cover
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.history import importing
from storyboards.records.lookups import find, lock_comic, save_new
from storyboards.records.ordering import move
from storyboards.revisions.canon import add_names
from storyboards.revisions.typography import same


@attributed
@transaction.atomic
def import_comic(
    *, issue_id: UUID, script: ComicScript, replace: bool = False, actor: Actor = None
) -> list[Page]:
    """Add the script's pages. A cover keeps a description that no script gave it.

    With `replace`, existing pages are deleted, and can be restored with their takes.
    """
    issue = lock_comic(issue_id)
    existing = list(issue.pages.filter(deleted_at=None).values_list("pk", flat=True))
    if existing and not replace:
        raise Conflict("The issue already has pages.", code="PIPELINE_COMIC_PAGES_NOT_EMPTY")
    for page_id in reversed(existing):
        delete(Page, page_id)

    pages = [
        Page(issue=issue, position=index, **_page_fields(page)) for index, page in enumerate(script.pages)
    ]
    panels = [
        Panel(issue=issue, page=page, position=index, **_panel_fields(panel))
        for page, written in zip(pages, script.pages, strict=True)
        for index, panel in enumerate(written.panels)
    ]
    add_names(
        series_id=issue.series_id,
        characters=(speech["character"] for panel in panels for speech in panel.dialogue),
        sluglines=(page.scene_heading for page in pages),
    )
    with importing(issue_id, "comic"):
        save_new(pages, series_id=issue.series_id, issue_id=issue.pk)
        save_new(panels, series_id=issue.series_id, issue_id=issue.pk)
        for side, description in _covers(script).items():
            _write_cover(ensure_cover(Issue, issue_id, side=side), description)
    return pages


def kept_covers(*, issue_id: UUID, script: ComicScript) -> list[Notice]:
    """After an import, a warning for each cover that has kept its own description against the script's."""
    written = _covers(script)
    return [
        Notice(
            0,
            f"The {cover.side} cover keeps its description, which may have been written by hand. "
            f"The script's is: {written[cover.side]}",
        )
        for cover in Cover.objects.live().filter(issue=issue_id, side__in=written)
        if not same(cover.description, written[cover.side])
    ]


@attributed
@transaction.atomic
def rewrite_page(*, page_id: UUID, written: ScriptPage, actor: Actor = None) -> Page:
    """Replace one page's text. It keeps its takes, and so do its panels, matched by content or place."""
    lock_comic(find(Page, page_id).issue_id)
    page = edit(Page, page_id, _page_fields(written))
    drafts = [_panel_fields(panel) for panel in written.panels]
    unmatched = list(page.live_panels)
    matches = [_take_same(unmatched, draft["description"]) for draft in drafts]
    # A panel whose text is new takes over the one that stood in its place, if that one's text is gone.
    leftovers = {panel.index: panel for panel in unmatched}
    matches = [match or leftovers.pop(index, None) for index, match in enumerate(matches)]
    for panel in leftovers.values():
        delete(Panel, panel.pk)
    previous = None
    for match, draft in zip(matches, drafts, strict=True):
        if match:
            edit(Panel, match.pk, draft)
            previous = move(Panel, match.pk, after=previous).pk
        else:
            previous = create_panel(page_id=page_id, after=previous, **draft).pk
    return find(Page, page_id)


def _covers(script: ComicScript) -> dict[str, str]:
    return {side: text for side, text in ((Side.FRONT, script.cover), (Side.BACK, script.back_cover)) if text}


def _write_cover(cover: Cover, description: str) -> None:
    """`lock_comic` holds the cover, so nobody is editing it."""
    if not same(cover.description, description):
        if cover.description.strip() and not same(cover.description, cover.scripted_description):
            return
        edit(Cover, cover.pk, {"description": description})
    Cover.objects.filter(pk=cover.pk).update(scripted_description=description)


def _take_same(panels: list[Panel], description: str) -> Panel | None:
    same = next((panel for panel in panels if panel.description == description), None)
    if same:
        panels.remove(same)
    return same


def _page_fields(page: ScriptPage) -> dict[str, Any]:
    return {"raw_text": page.raw_text, "scene_number": page.scene_number, "scene_heading": page.scene_heading}


def _panel_fields(panel: ScriptPanel) -> dict[str, Any]:
    return {**asdict(panel), "dialogue": [asdict(speech) for speech in panel.dialogue]}
