"""Settings for the run's processes: Shotlock's own, with a tell-tale back end and storage that can fail."""

from pipeline.settings import *  # noqa: F403
from pipeline.settings import INSTALLED_APPS, SHOTLOCK_BACKENDS, SHOTLOCK_HOME, STORAGES

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.faults.guards.Sabotage"]
SHOTLOCK_BACKENDS = SHOTLOCK_BACKENDS | {"witness": {"BACKEND": "benchmarks.faults.equipment.Witness"}}
SHOTLOCK_IMAGE_BACKEND = "witness"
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
