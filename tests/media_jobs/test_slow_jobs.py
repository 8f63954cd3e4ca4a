"""What the API and the feed say of a job that is slow, silent or waiting for another try."""

from datetime import datetime, timedelta

import pytest
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.execution import claims, heartbeat
from media_jobs.models import Job, Outage
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, run
from tests.processes import wait_until

pytestmark = pytest.mark.usefixtures("scripted")


def render(shot, prompt=""):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(prompt=prompt))


@pytest.fixture
def told(api):
    """`told(job, field)`, on which the job's own route and the feed must agree."""

    def read(job, field):
        slots = api.get(f"/api/v1/issues/{job.issue_key}/changes/").json()["slots"]
        [in_feed] = [slot["job"][field] for slot in slots if slot["id"] == str(job.slot_id)]
        value = api.get(f"/api/v1/jobs/{job.pk}/").json()[field]
        assert (in_feed or None) == value
        return datetime.fromisoformat(value) if value and field != "last_error" else value

    return read


def test_a_silence_is_news_when_it_begins_and_ends_and_at_no_heartbeat_between(
    transactional_db, settings, monkeypatch, told, wide
):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 0.01
    job = render(wide)

    def after_a_heartbeat():
        for _ in range(2):
            lease = fresh(job).lease_expires_at
            wait_until(lambda lease=lease: fresh(job).lease_expires_at > lease)
        return fresh(job)

    with heartbeat.Run(claims.claim(job.pk, job.slot_id)) as attempt:
        started = after_a_heartbeat()
        assert told(job, "silent_since") is None

        monkeypatch.setattr(heartbeat, "SILENT_SECONDS", 0)
        silent = after_a_heartbeat()
        assert abs(told(job, "silent_since") - started.started_at) < timedelta(seconds=2)
        assert started.changed_in < silent.changed_in == after_a_heartbeat().changed_in

        monkeypatch.undo()
        attempt.progress(0.1)
        assert after_a_heartbeat().changed_in > silent.changed_in
        assert told(job, "silent_since") is None


def test_the_last_error_stays_in_view_during_the_next_try(told, wide):
    job, seen = run(render(wide, "[flaky]")), []
    pause = told(job, "next_try_at") - job.history.get().finished_at
    assert round(pause.total_seconds()) == 5

    Job.objects.update(run_after=Now())
    get_backend("scripted").meanwhile = lambda _: seen.extend(
        [told(job, "last_error"), told(job, "next_try_at")]
    )
    assert (run(job).status, seen) == ("completed", ["The generator hiccuped.", None])
    assert told(job, "last_error") is None


def test_the_next_try_follows_the_pause_of_the_queue(scripted, told, wide, close):
    scripted.set_down(True)
    first = run(render(wide))
    assert told(first, "next_try_at") == Outage.objects.get().retry_at

    Outage.objects.update(retry_at=Now())
    second = run(render(close))
    assert told(first, "next_try_at") == told(second, "next_try_at") == Outage.objects.get().retry_at
