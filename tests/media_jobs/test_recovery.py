"""The sweeper, against a real Redis."""

import io
import json
from unittest import mock

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.execution import claims
from media_jobs.filestore.files import StorageFailed, storing
from media_jobs.models import Job, LooseFile, Priority, Slot, Status
from media_jobs.scheduling import broker
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper import republishing
from media_jobs.sweeper.recovery import sweep
from storyboards.models import Scene
from storyboards.records.creation import create_shot
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, run, stored_files, wait_for

pytestmark = pytest.mark.usefixtures("scripted")


@pytest.fixture
def backlog(issue, chase):
    for _ in range(6):
        create_shot(scene_id=chase.pk)
    return set(render_batch(issue_id=issue.pk, only=Only.ALL).job_ids)


def sweep_later():
    Job.objects.exclude(published_at=None).update(published_at=ago(60))
    return sweep()


def test_a_long_backlog_gets_no_duplicates(monkeypatch, backlog):
    monkeypatch.setattr(republishing, "HEAD", 1)
    assert sweep_later() == {}


def test_dead_messages_at_the_head_have_the_queue_read_only_once(monkeypatch, redis_server, backlog):
    monkeypatch.setattr(republishing, "HEAD", 2)
    for job_id in broker.messages_in("scripted", Priority.BATCH)[:4]:
        cancel_job(job_id=job_id)
    sweep_later()

    with mock.patch.object(broker, "_job_id", wraps=broker._job_id) as parsed:
        assert sweep_later() == {}
    assert parsed.call_count == 2

    redis_server.flush()
    assert sweep_later()["find_lost_messages"] == 2


def test_lost_messages_are_sent_again_though_newer_ones_fill_the_queue(redis_server, issue, chase, backlog):
    redis_server.flush()
    Job.objects.update(published_at=ago(60))
    create_shot(scene_id=chase.pk)
    newer = set(render_batch(issue_id=issue.pk, only=Only.ALL).job_ids)

    assert sweep() == {"find_lost_messages": 6, "publish_due_jobs": 6}
    assert broker.waiting_jobs("scripted", Priority.BATCH) == backlog | newer
    assert sweep_later() == {}


def test_a_job_asked_for_while_the_broker_is_down_is_published_later(redis_server, wide):
    redis_server.stop()
    job = request_render(SHOT_FRAME, wide.pk)
    assert (fresh(job).status, sweep_later()) == (Status.QUEUED, {})

    redis_server.start()
    sweep_later()
    assert broker.waiting_jobs("scripted", Priority.SINGLE) == {job.pk}


def test_the_first_job_after_a_restart_of_the_broker_is_published_at_once(redis_server, wide, close):
    request_render(SHOT_FRAME, wide.pk)
    redis_server.restart()
    assert request_render(SHOT_FRAME, close.pk).pk in broker.waiting_jobs("scripted", Priority.SINGLE)


def test_a_real_worker_takes_a_single_request_before_an_earlier_batch(
    start_worker, scripted, backlog, rooftop
):
    single = request_render(SHOT_FRAME, create_shot(scene_id=rooftop.pk).pk)
    start_worker(env=scripted.env)
    wait_for(single, Status.COMPLETED)
    assert scripted.started[0] == str(single.pk)


def test_a_committed_job_whose_id_was_revoked_still_runs(start_worker, scripted, wide, monkeypatch):
    worker = start_worker(env=scripted.env)
    publish = broker.publish

    def revoke_first(jobs):
        broker.revoke([job.pk for job in jobs])
        worker.wait_for_log("flagged as revoked")
        return publish(jobs)

    monkeypatch.setattr(broker, "publish", revoke_first)
    job = request_render(SHOT_FRAME, wide.pk)
    worker.wait_for_log("Discarding revoked task")
    monkeypatch.undo()
    sweep_later()
    assert wait_for(job, Status.COMPLETED).attempts == 1


def test_a_job_that_keeps_losing_its_worker_fails_in_the_end(scripted, wide):
    job = request_render(SHOT_FRAME, wide.pk)
    for _ in range(3):
        assert claims.claim(job.pk, job.slot_id)
        assert "requeue_expired_leases" not in sweep()
        Job.objects.update(lease_expires_at=ago(1))
        sweep()
    assert (fresh(job).status, scripted.noted("stopped")) == (Status.FAILED, [str(job.pk)])
    assert "run out of memory" in fresh(job).error


def test_the_generator_of_a_canceled_job_is_stopped_though_its_worker_is_dead(scripted, wide, close):
    started, waiting = request_render(SHOT_FRAME, wide.pk), request_render(SHOT_FRAME, close.pk)
    claims.claim(started.pk, started.slot_id)
    cancel_job(job_id=started.pk)
    cancel_job(job_id=waiting.pk)

    assert (sweep(), sweep()) == ({"stop_abandoned_generators": 1}, {})
    assert (scripted.noted("stopped"), started.history.get().outcome) == ([str(started.pk)], "canceled")


def test_only_files_whose_writer_died_are_swept(wide):
    landed = run(request_render(SHOT_FRAME, wide.pk)).take.file.name
    unknown = default_storage.save("takes/aa/of-another-database.png", ContentFile(b"."))
    with storing(io.BytesIO(b"."), "png") as file:
        assert sweep() == {}
        LooseFile.objects.update(expires_at=Now())
        assert sweep() == {"remove_loose_files": 1}
        with pytest.raises(StorageFailed):
            file.keep()
    assert stored_files() == sorted([landed, unknown])


@pytest.mark.parametrize("change", [{"status": "running"}, {"status": "completed"}, {"slot": None}])
def test_the_schema_refuses_an_impossible_job(wide, change):
    request_render(SHOT_FRAME, wide.pk)
    with pytest.raises(IntegrityError), transaction.atomic():
        Job.objects.update(**change)


def test_the_schema_refuses_a_second_live_job(wide):
    job = request_render(SHOT_FRAME, wide.pk)
    with pytest.raises(IntegrityError, match="one_live_job"), transaction.atomic():
        Job.objects.create(slot=job.slot, series_key=job.series_key)


@pytest.mark.slow
def test_audit_names_each_kind_of_damage_and_exits_1(shotlock, chase, rooftop, wide, close):
    take = run(request_render(SHOT_FRAME, wide.pk)).take
    request_render(SHOT_FRAME, close.pk)
    assert json.loads(shotlock("audit", "--json").stdout) == {"violations": []}

    default_storage.delete(take.file.name)
    Slot.objects.filter(pk=close.start_frame_id).update(take=take, closed_at=Now())
    Scene.objects.filter(pk=rooftop.pk).update(position=5)
    result = shotlock("audit", "--json")
    assert result.returncode == 1
    assert sorted(found["invariant"] for found in json.loads(result.stdout)["violations"]) == [1, 3, 4, 4, 6]
