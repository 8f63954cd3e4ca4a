"""Settings for a real worker or server that uses the scripted back end."""

import os

from pipeline.settings import *  # noqa: F403
from pipeline.settings import SHOTLOCK_BACKENDS
from tests.scripted import Script

SHOTLOCK_BACKENDS = SHOTLOCK_BACKENDS | Script(os.environ["SCRIPTED_FOLDER"]).settings
SHOTLOCK_IMAGE_BACKEND = SHOTLOCK_VIDEO_BACKEND = SHOTLOCK_SPEECH_BACKEND = "scripted"
CELERY_IMPORTS = os.environ.get("SCRIPTED_IMPORTS", "").split()
