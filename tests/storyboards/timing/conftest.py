import pytest

from storyboards.models import Shot
from tests.storyboards.shots.conftest import draft  # noqa: F401

SCRIPT = """\
EXT. QUAY - NIGHT

ADA runs along the wet stones of the quay.

ADA
Hold the boat, will you?

ADA
I have come a long way.

A rope hangs from a rusty crane above her.

INT. WHEELHOUSE - NIGHT

The ferryman wipes salt from a cracked compass.

TOM
We leave on the tide.
"""


class Film:
    """The imported `SCRIPT`. Indexing by label gives the shot as it is now."""

    def __getitem__(self, label):
        return Shot.objects.get(label=label)

    def timing(self, label):
        return self[label].duration_frames, self[label].timed_by


@pytest.fixture
def film(draft):  # noqa: F811
    draft(SCRIPT)
    return Film()
