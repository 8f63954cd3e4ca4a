import pytest

from media_jobs.webhooks.subscriptions import create_webhook
from tests.media_jobs.webhooks.receiving import Receiver


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture
def hook(receiver):
    return create_webhook(url=f"{receiver.url}/hook", events=["job.failed", "batch.*"])
