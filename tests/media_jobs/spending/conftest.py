import pytest

from tests.media_jobs.spending.helpers import openai_backend


@pytest.fixture(autouse=True)
def _no_back_off(settings):
    settings.SHOTLOCK_BACKOFF_SECONDS = 0


@pytest.fixture
def paid(openai_server, settings):
    """An OpenAI-style server, as the default back end."""
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | openai_backend(openai_server.url)
    settings.SHOTLOCK_IMAGE_BACKEND = "openai"
    return openai_server
