"""The Django project: settings, URLs, the Celery app and the `shotlock` command."""

__version__ = "0.1.0"
