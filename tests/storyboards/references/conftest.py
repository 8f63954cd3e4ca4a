import pytest

from media_jobs.backends import get_backend
from media_jobs.backends.base import Capacity
from storyboards.models import Character, Shot
from storyboards.services import create_canon, edit


@pytest.fixture(autouse=True)
def backend(scripted, monkeypatch):
    """It takes three references, and LoRAs."""
    backend = get_backend("scripted")
    monkeypatch.setattr(backend, "capacity", lambda order: Capacity(references=3, loras=True))
    return backend


@pytest.fixture
def ada(series, wide):
    """She is in `wide`, and not in `close`."""
    character = create_canon(Character, series_id=series.pk, name="ADA", description="A tall pilot.")
    edit(Shot, wide.pk, {"characters": ["ADA"]})
    return character
