"""A transaction that goes on after its message has left, against a real worker."""

import pytest
from celery import current_app
from celery.result import AsyncResult
from django.db import transaction

from media_jobs.models import Job, Status
from media_jobs.scheduling import broker
from storyboards.records.creation import create_issue
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME, SURFACES
from tests.jobs import live_jobs, slot, wait_for
from tests.processes import wait_until
from tests.races import naive
from tests.races.naive import also_against
from tests.races.targets import neighbours
from tests.races.threads import someone_waits_for_a_lock


class Rejected(Exception):
    pass


def after_the_publish(monkeypatch, action):
    """Returns the ids of the jobs that were published."""
    publish, published = broker.publish, []

    def publish_then_act(jobs):
        publish(jobs)
        published.extend(str(job.pk) for job in jobs)
        action()
        return True

    monkeypatch.setattr(broker, "publish", publish_then_act)
    return published


def reject():
    raise Rejected


def has_looked_at(worker, job_id):
    return f"Job {job_id} is not waiting to run" in worker.log or f"at job {job_id}" in worker.log


@also_against(naive.no_revoke)
def test_a_rollback_revokes_the_task_and_the_worker_discards_it(
    monkeypatch, start_worker, scripted, issue, chase
):
    worker = start_worker(env=scripted.env)
    blocker = request_render(SCENE_STILL, chase.pk, RenderOptions(prompt="[hold]"))
    wait_for(blocker, Status.RUNNING)  # A busy worker hears of a revocation before it takes the message.
    targets = [
        (surface, neighbours(surface, create_issue(series_id=issue.series_id, title="Another"))[0])
        for surface in SURFACES.values()
    ]

    published = after_the_publish(monkeypatch, reject)
    for surface, target in targets:
        with pytest.raises(Rejected):
            request_render(surface, target.pk)
    with current_app.connection_for_write() as connection:  # It is answered after the revocations before it.
        assert current_app.control.ping(timeout=30, limit=1, connection=connection)
    scripted.release()

    for job_id in published:
        discarded = f"Discarding revoked task: media_jobs.render[{job_id}]"
        wait_until(lambda: discarded in worker.log or has_looked_at(worker, job_id))  # noqa: B023
        assert discarded in worker.log
    assert (list(Job.objects.all()), scripted.started) == ([blocker], [str(blocker.pk)])


@also_against(naive.no_claim)
def test_with_the_revocation_lost_a_rolled_back_job_still_never_renders(
    monkeypatch, start_worker, scripted, wide, flaw
):
    worker = start_worker(env=scripted.env | flaw)
    naive.no_revoke(monkeypatch)

    def reject_once_the_worker_has_the_message():
        wait_until(lambda: someone_waits_for_a_lock() or scripted.started)
        reject()

    published = after_the_publish(monkeypatch, reject_once_the_worker_has_the_message)
    with pytest.raises(Rejected):
        request_render(SHOT_FRAME, wide.pk)

    wait_until(lambda: has_looked_at(worker, published[0]))
    assert (scripted.started, Job.objects.count()) == ([], 0)


@also_against(naive.no_gate)
def test_a_worker_that_is_faster_than_the_commit_waits_for_it(
    monkeypatch, start_worker, scripted, wide, flaw
):
    worker = start_worker(env=scripted.env | flaw)
    published = after_the_publish(
        monkeypatch,
        lambda: wait_until(lambda: someone_waits_for_a_lock() or has_looked_at(worker, published[0])),
    )
    job = request_render(SHOT_FRAME, wide.pk)

    wait_until(lambda: has_looked_at(worker, job.pk))
    assert "not waiting to run" not in worker.log
    wait_for(job, Status.COMPLETED)


def test_a_rollback_leaves_the_job_that_it_would_have_superseded(monkeypatch, transactional_db, wide):
    first = request_render(SHOT_FRAME, wide.pk)
    after_the_publish(monkeypatch, reject)
    with pytest.raises(Rejected):
        request_render(SHOT_FRAME, wide.pk)
    assert live_jobs() == [first] == [slot(wide, "start_frame").job]


def test_a_batch_that_raises_revokes_each_task(monkeypatch, transactional_db, issue, wide, close):
    revoked = []
    monkeypatch.setattr(AsyncResult, "revoke", lambda result: revoked.append(result.id))
    published = after_the_publish(monkeypatch, reject)
    with pytest.raises(Rejected):
        render_batch(issue_id=issue.pk, only=Only.ALL)
    assert (revoked, len(revoked), live_jobs()) == (published, 2, [])


def test_the_original_error_comes_through_though_the_broker_died_before_the_revoke(
    monkeypatch, transactional_db, redis_server, wide
):
    after_the_publish(monkeypatch, lambda: (redis_server.stop(), reject()))
    with pytest.raises(Rejected):
        request_render(SHOT_FRAME, wide.pk)
    assert live_jobs() == []

    redis_server.start()
    wait_until(lambda: not broker._revoking.locked())


def test_an_enqueue_refuses_to_run_inside_another_transaction(transactional_db, wide):
    with pytest.raises(RuntimeError, match="durable"), transaction.atomic():
        request_render(SHOT_FRAME, wide.pk)
