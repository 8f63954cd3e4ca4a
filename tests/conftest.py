"""Fixtures for most tests. Those for servers and real workers are in `tests.stack`."""

import shutil
from contextlib import suppress

import pytest
import redis
from rest_framework.test import APIClient

from storyboards.accounts.members import set_role
from storyboards.models import Role
from storyboards.records.creation import create_issue, create_scene, create_series, create_shot
from tests.scripted import Script


@pytest.fixture(autouse=True)
def _clean_slate(request, settings):
    """No test sees another's messages or files."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.WHITENOISE_AUTOREFRESH = True  # Or every new client would first list all the static files.
    uses_servers = "django_db_setup" in request.fixturenames or request.node.get_closest_marker("django_db")
    stack = request.getfixturevalue("stack") if uses_servers else None
    media = settings.MEDIA_ROOT
    yield
    if stack:
        with suppress(redis.RedisError):
            stack.redis.flush()
        shutil.rmtree(media, ignore_errors=True)


@pytest.fixture
def scripted(settings, tmp_path_factory):
    """Makes `tests.scripted` the default back end. Start a worker with `env=scripted.env` to use it too."""
    script = Script(tmp_path_factory.mktemp("scripted"))
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | script.settings
    settings.SHOTLOCK_IMAGE_BACKEND = settings.SHOTLOCK_VIDEO_BACKEND = "scripted"
    settings.SHOTLOCK_SPEECH_BACKEND = "scripted"
    return script


@pytest.fixture
def owner(db, django_user_model):
    return django_user_model.objects.create_user("owner")


@pytest.fixture
def series(owner):
    return create_series(name="Night Ferry", owner=owner)


@pytest.fixture
def issue(series):
    return create_issue(series_id=series.pk, title="The Crossing")


@pytest.fixture
def chase(issue):
    """The first scene."""
    return create_scene(
        issue_id=issue.pk, slugline="EXT. QUAY - NIGHT", description="A chase along the quay."
    )


@pytest.fixture
def rooftop(chase):
    """The second scene."""
    return create_scene(
        issue_id=chase.issue_id, slugline="EXT. ROOF - DAWN", description="Gulls on the roof."
    )


@pytest.fixture
def wide(chase):
    """The first shot of `chase`."""
    return create_shot(scene_id=chase.pk, description="Two figures run.", size="wide")


@pytest.fixture
def close(wide):
    """The second shot of `chase`."""
    return create_shot(scene_id=wide.scene_id, description="A hand grabs a rope.", size="close")


@pytest.fixture
def api(owner):
    """A client signed in as the owner of `series`."""
    client = APIClient()
    client.force_authenticate(owner)
    return client


@pytest.fixture
def api_as(series, django_user_model):
    """`api_as("viewer")` gives a client with that role in `series`, and `api_as(None)` an outsider's."""

    def client_with(role):
        user = django_user_model.objects.create_user(f"another-{role}")
        if role:
            set_role(series_id=series.pk, user=user, role=Role(role))
        client = APIClient()
        client.force_authenticate(user)
        return client

    return client_with
