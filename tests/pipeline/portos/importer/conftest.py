import pytest

from tests.pipeline.portos.importer.installs import Install


@pytest.fixture
def install(db, scripted, tmp_path):
    return Install(tmp_path / "data")
