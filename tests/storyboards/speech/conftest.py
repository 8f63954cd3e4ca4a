import pytest

from tests.storyboards.speech.helpers import says


@pytest.fixture
def asking(chase):
    return says(chase, ("MARA", "Where is the ferry?"), ("TOM", "Gone."), ("MARA", "Then we swim."))


@pytest.fixture
def answering(asking):
    return says(asking.scene, ("TOM", "You first."))
