"""Turning a screenplay into an issue's scenes and shots."""

from dataclasses import asdict, dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.errors import Conflict
from storyboards import labels, limits
from storyboards.importers.screenplay import Notice, Screenplay, ScriptScene, ScriptShot
from storyboards.models import Issue, Scene, Shot
from storyboards.services.canon import add_names
from storyboards.services.creation import create_issue, create_series
from storyboards.services.records import lock, save_new


@dataclass(frozen=True)
class ImportReport:
    """Counts of scenes."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    omitted: int = 0
    warnings: tuple[Notice, ...] = ()


@transaction.atomic
def import_as_new_series(*, screenplay: Screenplay, title: str, owner: User | None = None) -> Issue:
    """Make a series of one issue. `title` is used if the screenplay has none."""
    title = screenplay.title or title
    series = create_series(name=title, author=screenplay.author, owner=owner)
    issue = create_issue(series_id=series.pk, title=title)
    import_script(issue_id=issue.pk, screenplay=screenplay)
    return issue


@transaction.atomic
def import_script(*, issue_id: UUID, screenplay: Screenplay, dry_run: bool = False) -> ImportReport:
    issue = lock(Issue, issue_id)
    if issue.scenes.filter(deleted_at=None).exists():
        raise Conflict("The issue already has scenes.", code="PIPELINE_STORYBOARDS_NOT_EMPTY")
    if not dry_run:
        _add_scenes(issue, screenplay)
        add_names(
            series_id=issue.series_id,
            characters=(name for scene in screenplay.scenes for name in scene.characters),
            sluglines=(scene.slugline for scene in screenplay.scenes),
        )
    return ImportReport(added=len(screenplay.scenes), warnings=screenplay.warnings)


def _add_scenes(issue: Issue, screenplay: Screenplay) -> None:
    scenes, shots = [], []
    for position, (written, label) in enumerate(
        zip(screenplay.scenes, _scene_labels(screenplay), strict=True)
    ):
        fields = _scene_fields(written)
        script = {**fields, "number": written.number}
        scene = Scene(issue=issue, position=position, label=label, script=script, **fields)
        scenes.append(scene)
        for index, (beat, name) in enumerate(zip(written.shots, labels.shot_labels(label), strict=False)):
            fields = _shot_fields(beat, issue)
            shots.append(Shot(issue=issue, scene=scene, position=index, label=name, script=fields, **fields))
    save_new(scenes, series_id=issue.series_id, issue_id=issue.pk)
    save_new(shots, series_id=issue.series_id, issue_id=issue.pk)


def _scene_labels(screenplay: Screenplay) -> list[str]:
    """The writer's numbers. Scenes without one are counted on, or lettered where that number is taken."""
    taken = {scene.number for scene in screenplay.scenes if scene.number}
    result, count = [], 0
    for scene in screenplay.scenes:
        label = scene.number or str(count + 1)
        if not scene.number and label in taken:
            label = labels.new_scene_label(before=label, taken=taken)
        if label.isdecimal():
            count = int(label)
        taken.add(label)
        result.append(label)
    return result


def _scene_fields(scene: ScriptScene) -> dict[str, Any]:
    return {
        "slugline": scene.slugline,
        "description": scene.description,
        "characters": list(scene.characters),
    }


def _shot_fields(shot: ScriptShot, issue: Issue) -> dict[str, Any]:
    return {
        "description": shot.description,
        "size": shot.size,
        "characters": list(shot.characters),
        "dialogue": [asdict(speech) for speech in shot.dialogue],
        "duration_frames": min(issue.frames(shot.seconds), limits.SHOT_FRAMES),
    }
