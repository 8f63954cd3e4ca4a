import pytest

from tests.guests import guest_of, share
from tests.storyboards.exporters.boards import give_picture


@pytest.fixture
def takes(wide, close):
    return [give_picture(shot.start_frame_id, number) for number, shot in enumerate((wide, close), 1)]


@pytest.fixture
def version(issue, takes):
    return share(issue)


@pytest.fixture
def sam(version):
    return guest_of(version)
