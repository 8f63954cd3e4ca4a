import pytest

from tests.release.pins import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: f"release {folder.name}")
def release(request):
    """The folder of one release's pins."""
    return request.param
