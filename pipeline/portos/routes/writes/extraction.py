"""Making scenes or pages from the script in one of an issue's text stages."""

import re
from dataclasses import asdict
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict, Invalid
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import COMIC_PAGES, STORYBOARDS, stored_stage
from pipeline.portos.routes.shapes.items import speech_shape
from pipeline.portos.routes.writes.extras import merge_extra
from pipeline.portos.routes.writes.issues import write_stage
from pipeline.portos.routes.writes.outlines import Entry, apply_outline
from storyboards.importers import read_comic, read_screenplay
from storyboards.importers.screenplay import Screenplay, ScriptScene
from storyboards.models import Issue, Page, Scene
from storyboards.records.lookups import find, lock_comic, lock_storyboard
from storyboards.rendering.drafting import check_unlocked
from storyboards.revisions.canon import add_names
from storyboards.revisions.comics import import_comic, kept_covers
from storyboards.revisions.scripts import import_script

_READY = {"status": "ready", "errorMessage": ""}
_LIST_HEADING = re.compile(r"(?:#+ *|\*\*)scenes\b.*|scenes:?", re.IGNORECASE)
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+[.)])? *scene +\d+ *[-–—:] *(.+)", re.IGNORECASE)


def extract_pages(issue_id: UUID, *, force: bool) -> Document:
    issue = find(Issue, issue_id)
    check_unlocked(Page, issue)
    if not (text := _output(issue, "comicScript")):
        raise Invalid(
            "The comicScript stage has no output to read.", code="PIPELINE_NO_SOURCE_FOR_PAGE_EXTRACT"
        )
    script = read_comic(text)
    with transaction.atomic():
        check_unlocked(Page, lock_comic(issue_id))
        import_comic(issue_id=issue_id, script=script, replace=force)
        write_stage(issue_id, COMIC_PAGES, _READY)
    return {
        "pageCount": len(script.pages),
        "panelCount": sum(len(page.panels) for page in script.pages),
        "warnings": [
            asdict(notice) for notice in (*script.warnings, *kept_covers(issue_id=issue_id, script=script))
        ],
    }


def extract_scenes(issue_id: UUID, *, source: str, force: bool) -> Document:
    """From the `source` stage's screenplay, or else from the list of scenes in the idea."""
    issue = find(Issue, issue_id)
    _check_replaceable(issue, force)
    text = _output(issue, source)
    screenplay = (
        read_screenplay(text.encode()) if text else Screenplay("", _listed_scenes(_output(issue, "idea")))
    )
    if not screenplay.scenes:
        message = f"The {source} stage has no output to read, and the idea has no list of scenes."
        raise Invalid(message, code="PIPELINE_NO_SOURCE_FOR_SCENE_EXTRACT")
    with transaction.atomic():
        issue = lock_storyboard(issue_id)
        _check_replaceable(issue, force)
        apply_outline(issue, Scene, [])
        _add_script(issue, screenplay) if text else _add_list(issue, screenplay)
        made = issue.scenes.filter(deleted_at=None).values_list("pk", flat=True)
        for number, (scene_id, scene) in enumerate(zip(made, screenplay.scenes, strict=True), start=1):
            merge_extra(Scene, scene_id, _extracted(number, scene))
        write_stage(issue_id, STORYBOARDS, _READY)
    return {
        **dict.fromkeys(("runId", "providerId", "model")),
        "sceneCount": len(screenplay.scenes),
        "sourceKind": source if text else "beat-sheet",
        "usedCanonicalList": not text,
        "warnings": [asdict(notice) for notice in screenplay.warnings],
    }


def _output(issue: Issue, stage: str) -> str:
    output = stored_stage(issue, stage)["output"]
    return output if isinstance(output, str) and output.strip() else ""


def _check_replaceable(issue: Issue, force: bool) -> None:
    check_unlocked(Scene, issue)
    if not force and issue.scenes.filter(deleted_at=None).exists():
        message = "The issue already has scenes. Send force to replace them."
        raise Conflict(message, code="PIPELINE_STORYBOARDS_NOT_EMPTY")


def _add_script(issue: Issue, screenplay: Screenplay) -> None:
    """As a draft, so that the next one can be merged. None of it may match the scenes that it replaces."""
    import_script(
        issue_id=issue.pk, screenplay=screenplay, matches=dict.fromkeys(range(len(screenplay.scenes)))
    )


def _add_list(issue: Issue, listed: Screenplay) -> None:
    fields = [{"slugline": scene.slugline, "description": scene.description} for scene in listed.scenes]
    apply_outline(issue, Scene, [Entry(fields=values) for values in fields])
    add_names(series_id=issue.series_id, characters=(), sluglines=(scene.slugline for scene in listed.scenes))


def _listed_scenes(idea: str) -> tuple[ScriptScene, ...]:
    """The items shaped "Scene 1 — SLUGLINE: summary" under a Scenes heading."""
    scenes, listing = [], False
    for line in map(str.strip, idea.splitlines()):
        if listing and (item := _LIST_ITEM.fullmatch(line.replace("**", "").lstrip("# "))):
            slugline, _, summary = f"{item[1]} ".partition(": ")
            scenes.append(ScriptScene(None, slugline.strip(), summary.strip(), (), ()))
        elif _LIST_HEADING.fullmatch(line):
            listing = True
        elif line.startswith("#"):
            listing = False
    return tuple(scenes)


def _extracted(number: int, scene: ScriptScene) -> Document:
    """The keys that PortOS's scripts expect of an extracted scene."""
    return {
        "heading": f"Scene {number} — {scene.slugline}",
        "summary": scene.description,
        "action": "",
        "dialogue": [speech_shape(asdict(speech)) for shot in scene.shots for speech in shot.dialogue],
        "visualPrompt": "",
        "sourceSegmentIds": [],
    }
