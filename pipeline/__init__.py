"""The Django project: settings, URLs, the Celery app and the `shotlock` command."""

from media_jobs.moved import keep_old_paths

__version__ = "0.1.0"

keep_old_paths()
