"""Settings for the run's processes: Shotlock's own, with tell-tale back ends and storage that can fail."""

from pipeline.settings import *  # noqa: F403
from pipeline.settings import INSTALLED_APPS, MIDDLEWARE, SHOTLOCK_BACKENDS, SHOTLOCK_HOME, STORAGES

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.faults.guards.Sabotage"]
MIDDLEWARE = ["benchmarks.faults.equipment.number_the_statements", *MIDDLEWARE]
SHOTLOCK_BACKENDS = SHOTLOCK_BACKENDS | {
    name: SHOTLOCK_BACKENDS.get(name, {}) | {"BACKEND": f"benchmarks.faults.equipment.{backend}"}
    for name, backend in {"witness": "Witness", "comfyui": "Pooled", "openai": "Paid"}.items()
}
SHOTLOCK_IMAGE_BACKEND = SHOTLOCK_SPEECH_BACKEND = "witness"
STORAGES = STORAGES | {"default": {"BACKEND": "benchmarks.faults.equipment.BreakableStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {process} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "file": {"class": "logging.FileHandler", "filename": SHOTLOCK_HOME / "log", "formatter": "plain"}
    },
    "root": {"handlers": ["file"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
