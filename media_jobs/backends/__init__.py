"""Generators, named in `settings.SHOTLOCK_BACKENDS` and imported on first use."""

from functools import cache
from typing import Any

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.utils.module_loading import import_string

from media_jobs.backends.base import Backend
from media_jobs.common.errors import Invalid


@cache
def get_backend(name: str) -> Backend:
    """This process's one instance of the back end, so that a model is loaded only once."""
    try:
        entry = settings.SHOTLOCK_BACKENDS[name]
    except KeyError:
        known = ", ".join(settings.SHOTLOCK_BACKENDS)
        raise Invalid(f"There is no back end called {name!r}. Choose from: {known}.") from None
    backend: Backend = import_string(entry["BACKEND"])(**entry.get("OPTIONS", {}))
    return backend


@receiver(setting_changed)
def _forget_backends(*, setting: str, **kwargs: Any) -> None:
    if setting == "SHOTLOCK_BACKENDS":
        get_backend.cache_clear()
