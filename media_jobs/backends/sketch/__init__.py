"""The built-in image back end: blocking thumbnails, drawn with no model."""

from media_jobs.backends.sketch.backend import SketchBackend, size_refusal, sketch

__all__ = ["SketchBackend", "size_refusal", "sketch"]
