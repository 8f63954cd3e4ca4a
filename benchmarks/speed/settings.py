"""Shotlock's default settings, with the baselines and some back ends that use no processor."""

from pipeline.settings import *  # noqa: F403
from pipeline.settings import INSTALLED_APPS, SHOTLOCK_BACKENDS, SHOTLOCK_HOME

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.speed.bare"]
ROOT_URLCONF = "benchmarks.speed.bare.urls"

SHOTLOCK_IMAGE_BACKEND = "instant"
SHOTLOCK_BACKENDS = SHOTLOCK_BACKENDS | {
    name: {
        "BACKEND": "benchmarks.speed.backends.Idle",
        "OPTIONS": {"seconds": seconds, "size": size, "log": str(SHOTLOCK_HOME / f"{name}.log")},
    }
    for name, seconds, size in [("instant", 0, (8, 8)), ("five", 5, (1024, 576)), ("endless", 600, (8, 8))]
}
