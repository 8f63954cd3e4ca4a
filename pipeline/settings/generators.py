"""The back ends. Each has a Celery queue of its own name."""

from typing import Any

from pipeline import environment as env

SHOTLOCK_IMAGE_BACKEND = env.text("SHOTLOCK_IMAGE_BACKEND", "sketch")
SHOTLOCK_VIDEO_BACKEND = env.text("SHOTLOCK_VIDEO_BACKEND", "animatic")

SHOTLOCK_BACKENDS: dict[str, dict[str, Any]] = {
    "sketch": {"BACKEND": "media_jobs.backends.sketch.SketchBackend"},
    "animatic": {"BACKEND": "media_jobs.backends.animatic.AnimaticBackend"},
}
