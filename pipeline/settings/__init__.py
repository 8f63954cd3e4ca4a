"""Settings, all taken from the environment. docs/configuration.md lists the variables.

Dotted paths stay as they were released, since sessions and other people's settings hold them.
`media_jobs.moved` says where each module is.
"""

from pipeline.settings.core import *  # noqa: F403
from pipeline.settings.generators import *  # noqa: F403
from pipeline.settings.queue import *  # noqa: F403
from pipeline.settings.storage import *  # noqa: F403
from pipeline.settings.web import *  # noqa: F403

# isort: split
from pipeline.settings.production import *  # noqa: F403
