import runpy

import pytest

from pipeline.embedded.errors import ServerError
from pipeline.settings import storage
from storyboards.rendering.takes import upload_take
from tests.operations.seaweed import Bucket, Seaweed
from tests.scripted import png


@pytest.fixture(scope="session")
def seaweed(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("no_proxy", "127.0.0.1")
        try:
            server = Seaweed(tmp_path_factory.mktemp("seaweed"))
        except ServerError as error:
            pytest.skip(f"The S3 tests need SeaweedFS. {error}")
        try:
            server.wait_until_ready()
            yield server
        finally:
            server.close()


@pytest.fixture
def use_storage(settings, monkeypatch):
    """`use_storage(variables)` gives this process the storage that a new one with those would have."""

    def use(variables):
        with monkeypatch.context() as patch:
            for name, value in {"AWS_EC2_METADATA_DISABLED": "true", **variables}.items():
                patch.setenv(name, value)
            settings.STORAGES = runpy.run_path(storage.__file__)["STORAGES"]

    return use


@pytest.fixture
def bucket(seaweed, use_storage):
    """Files go to SeaweedFS. Start a command with `env=bucket.env` for the same."""
    bucket = Bucket(seaweed)
    use_storage(bucket.env)
    return bucket


@pytest.fixture
def upload():
    """`upload(shot, "a name")` makes a picture that holds the name the shot's current take."""
    return lambda shot, name="": upload_take(slot_id=shot.start_frame_id, data=png(name))
