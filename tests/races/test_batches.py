"""What meets a batch while its jobs are being queued."""

from functools import partial

import pytest

from media_jobs.models import Job
from media_jobs.scheduling import broker
from storyboards.models import Issue
from storyboards.records.audit import audit
from storyboards.records.creation import create_shot
from storyboards.records.editing import edit
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take, upload_take
from storyboards.services.jobs import cancel_issue_jobs
from tests.jobs import drain, live_jobs, run, slot
from tests.races.test_enqueue import before_the_batch_locks
from tests.races.threads import elsewhere, start, until_blocked_or_done
from tests.scripted import png

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("scripted")]


@pytest.fixture
def shots(monkeypatch, chase):
    """Four chunks of them."""
    monkeypatch.setattr(batches, "CHUNK", 2)
    return [create_shot(scene_id=chase.pk) for _ in range(8)]


def in_the_second_chunk(monkeypatch, action):
    """The action starts while that chunk is uncommitted, and is over before the third begins."""
    publish, enqueuing, published, started = broker.publish, batches.enqueuing, [], []

    def publish_and_start(jobs):
        published.append(jobs)
        if len(published) == 2:
            started.append(until_blocked_or_done(start(action)))
        return publish(jobs)

    def wait_and_enqueue(**options):
        for future in started:
            future.result(30)
        return enqueuing(**options)

    monkeypatch.setattr(broker, "publish", publish_and_start)
    monkeypatch.setattr(batches, "enqueuing", wait_and_enqueue)


def reasons(batch):
    return [error.code for error in batch.skipped.values()]


@pytest.mark.parametrize("what", ["issue", "batch"])
def test_a_cancel_takes_the_chunk_in_flight_and_stops_the_rest(monkeypatch, api, issue, shots, what):
    def cancel():
        path = f"issues/{issue.pk}" if what == "issue" else f"batches/{Job.objects.first().batch_id}"
        assert api.post(f"/api/v1/{path}/cancel/").status_code == 200

    in_the_second_chunk(monkeypatch, cancel)
    batch = render_batch(issue_id=issue.pk, only=Only.ALL)
    assert (live_jobs(), batch.queued, reasons(batch)) == ([], 4, ["PIPELINE_BATCH_CANCELED"] * 4)
    assert audit() == []


def test_no_job_is_queued_after_a_lock_has_answered(monkeypatch, issue, shots):
    seen = []

    def lock():
        edit(Issue, issue.pk, {"storyboard_locked": True})
        seen.append(Job.objects.count())

    in_the_second_chunk(monkeypatch, lock)
    batch = render_batch(issue_id=issue.pk, only=Only.ALL)
    assert (seen, Job.objects.count(), reasons(batch)) == ([4], 4, ["PIPELINE_STAGE_LOCKED"] * 4)


def test_portos_cancel_of_all_that_is_queued_stops_the_rest(monkeypatch, api, issue, shots):
    in_the_second_chunk(monkeypatch, partial(api.post, "/api/media-jobs/cancel-queued"))
    render_batch(issue_id=issue.pk, only=Only.ALL)
    assert live_jobs() == []


def test_a_cancel_stops_a_batch_that_is_still_planning_but_not_the_next(monkeypatch, issue, shots):
    with monkeypatch.context() as patch:
        before_the_batch_locks(patch, partial(elsewhere, partial(cancel_issue_jobs, issue_id=issue.pk)))
        assert render_batch(issue_id=issue.pk, only=Only.ALL).queued == 0
    assert render_batch(issue_id=issue.pk, only=Only.ALL).queued == 8


def test_a_choice_made_since_the_batch_looked_stands(monkeypatch, issue, wide, close):
    chosen = [run(request_render(SHOT_FRAME, wide.pk)).take]

    def choose():
        pick_take(take_id=chosen[0].pk)
        chosen.append(upload_take(slot_id=close.start_frame_id, data=png()))

    before_the_batch_locks(monkeypatch, partial(elsewhere, choose))
    batch = render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()
    assert [slot(shot, "start_frame").take for shot in (wide, close)] == chosen
    assert batch.kept == {wide.pk, close.pk}
