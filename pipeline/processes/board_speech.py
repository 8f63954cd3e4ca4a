"""The board command's animatic: the dialogue spoken, the shots fitted to it, and the MP4."""

from collections.abc import Iterator
from pathlib import Path
from uuid import UUID

from django.conf import settings

from media_jobs.backends import get_backend
from media_jobs.common.errors import Invalid
from media_jobs.models import Status
from storyboards.exporters.contact_sheet import MANIFEST
from storyboards.models import Shot
from storyboards.rendering import reading

ANIMATIC = "animatic.mp4"


def check_can_speak(folder: Path) -> None:
    """Before anything is imported or rendered."""
    name = settings.SHOTLOCK_SPEECH_BACKEND
    if problem := get_backend(name).setup_problem():
        raise Invalid(f"--speak needs the {name} back end, but {problem}. See docs/speech.md.")
    if (folder / ANIMATIC).exists() and not (folder / MANIFEST).exists():
        raise Invalid(
            f"{folder / ANIMATIC} is not part of a Shotlock board. Move it, or choose another folder."
        )


def speech_workers(asked: int) -> int:
    """Piper uses every core as it is, and each process would load every voice."""
    return 1 if settings.SHOTLOCK_SPEECH_BACKEND == "piper" else asked


def failed_readings(issue_id: UUID) -> Iterator[str]:
    failed = reading.targets(Shot).filter(
        deleted_at=None, speech__job__status=Status.FAILED, speech__pinned=False
    )
    for shot in reading.in_issue(reading.find_issue(issue_id), failed):
        assert shot.speech.job is not None
        yield f"{shot}: The reading failed. {shot.speech.job.error}"
