"""What others do between an enqueue's read and its write, or during the render, on every surface."""

import threading
import uuid
from functools import partial

import pytest

from media_jobs.backends import get_backend
from media_jobs.models import Job, Status, Take
from storyboards.models import Issue, Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import COVER_FINAL, COVER_PROOF, SCENE_VIDEO, SHOT_FRAME, SURFACES
from tests.jobs import drain, fresh, live_jobs, run, slot, stored_files
from tests.races import naive
from tests.races.naive import also_against
from tests.races.targets import after_the_read, every_surface, neighbours, post_render, surfaces_of_lists
from tests.races.threads import elsewhere, together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("scripted")]


def enqueue_at_once(monkeypatch, *requests):
    """Every request reads before any writes."""
    after_the_read(monkeypatch, threading.Barrier(len(requests), timeout=30).wait, once=False)
    return together(*(partial(request_render, surface, target.pk) for surface, target in requests))


@also_against(naive.whole_list_write_back)
@every_surface
def test_concurrent_enqueues_for_neighbours_both_keep_their_jobs(monkeypatch, issue, surface):
    targets = neighbours(surface, issue)
    jobs = enqueue_at_once(monkeypatch, *((surface, target) for target in targets))
    assert [slot(target, surface.field).job for target in targets] == jobs


@also_against(naive.whole_list_write_back)
def test_a_video_beside_a_shot_of_its_scene_keeps_both_jobs(monkeypatch, chase, wide):
    jobs = enqueue_at_once(monkeypatch, (SCENE_VIDEO, chase), (SHOT_FRAME, wide))
    assert [slot(chase, "video").job, slot(wide, "start_frame").job] == jobs


def test_concurrent_enqueues_for_one_slot_leave_one_live_job(monkeypatch, wide):
    jobs = enqueue_at_once(monkeypatch, *[(SHOT_FRAME, wide)] * 4)
    assert live_jobs() == [slot(wide, "start_frame").job]
    assert sorted(fresh(job).status for job in jobs) == ["canceled"] * 3 + ["queued"]


def test_concurrent_repeats_of_an_idempotency_key_make_one_job(monkeypatch, wide):
    after_the_read(monkeypatch, threading.Barrier(3, timeout=30).wait, once=False)
    jobs = together(*[partial(request_render, SHOT_FRAME, wide.pk, idempotency_key="once")] * 3)
    assert jobs == [Job.objects.get()] * 3


@also_against(naive.lookup_by_position)
@surfaces_of_lists()
def test_a_reorder_before_the_write_leaves_job_and_take_on_the_target(monkeypatch, issue, surface):
    asked, other = neighbours(surface, issue)
    after_the_read(monkeypatch, lambda: move(surface.model, other.pk, after=None))
    job = run(request_render(surface, asked.pk))

    assert (slot(other, surface.field).job, slot(other, surface.field).take) == (None, None)
    assert slot(asked, surface.field).job == slot(asked, surface.field).take.job == job
    assert "Alpha" in job.prompt


@also_against(naive.landing_by_position)
# Their owner strings hold no index to go wrong by.
@surfaces_of_lists(but=("scene.still", "shot.video", "shot.speech", "panel.still"))
def test_a_reorder_during_the_render_leaves_the_take_on_the_target(issue, surface):
    asked, other = neighbours(surface, issue)
    job = request_render(surface, asked.pk)
    get_backend("scripted").meanwhile = lambda _: elsewhere(lambda: move(surface.model, other.pk, after=None))
    run(job)

    assert slot(other, surface.field).take is None
    assert (fresh(asked).position, slot(asked, surface.field).take.job) == (1, job)


def test_a_shot_moved_to_another_scene_during_its_render_keeps_it(wide, rooftop):
    job = request_render(SHOT_FRAME, wide.pk)
    get_backend("scripted").meanwhile = lambda _: elsewhere(
        lambda: move(Shot, wide.pk, after=None, into=rooftop.pk)
    )
    run(job)
    assert slot(rooftop.shots.get(), "start_frame").take.job == job


def assert_a_delete_in_the_window_is_409(monkeypatch, api, issue, surface):
    asked, _ = neighbours(surface, issue)
    after_the_read(monkeypatch, lambda: delete(surface.model, asked.pk))
    response = post_render(api, surface, asked.pk)

    assert response.status_code == 409
    assert response.json()["code"] == f"PIPELINE_{surface.model.code}_STALE_TARGET"
    assert api.get("/api/v1/jobs/").json()["results"] == []


@also_against(naive.lookup_by_position)
@surfaces_of_lists()
def test_a_delete_before_the_write_is_409_and_queues_nothing(monkeypatch, api, issue, surface):
    assert_a_delete_in_the_window_is_409(monkeypatch, api, issue, surface)


@pytest.mark.parametrize("surface", [COVER_PROOF, COVER_FINAL], ids=["proof", "final"])
def test_deleting_a_cover_before_the_write_is_409_too(monkeypatch, api, issue, surface):
    assert_a_delete_in_the_window_is_409(monkeypatch, api, issue, surface)


@pytest.mark.parametrize("holder", [Scene, Issue])
def test_deleting_what_a_shot_is_in_before_the_write_is_409(monkeypatch, api, wide, holder):
    after_the_read(monkeypatch, lambda: delete(holder, wide.scene_id if holder is Scene else wide.issue_id))
    assert post_render(api, SHOT_FRAME, wide.pk).json()["code"] == "PIPELINE_SHOT_STALE_TARGET"
    assert live_jobs() == []


def test_an_unknown_id_is_404_and_queues_nothing(api):
    for surface in SURFACES.values():
        response = post_render(api, surface, uuid.uuid4())
        assert (response.status_code, response.json()["code"]) == (
            404,
            f"PIPELINE_{surface.model.code}_NOT_FOUND",
        )
    assert live_jobs() == []


@every_surface
def test_a_delete_during_the_render_lands_nothing(issue, surface):
    asked, _ = neighbours(surface, issue)
    job = request_render(surface, asked.pk)
    get_backend("scripted").meanwhile = lambda _: elsewhere(lambda: delete(surface.model, asked.pk))

    assert run(job).status == Status.CANCELED
    assert (Take.objects.count(), stored_files()) == (0, [])


def test_an_edit_before_the_write_is_what_gets_rendered(monkeypatch, wide):
    after_the_read(monkeypatch, lambda: edit(Shot, wide.pk, {"description": "They stop."}))
    assert "They stop." in request_render(SHOT_FRAME, wide.pk).prompt


def before_the_batch_locks(monkeypatch, action):
    check_room = batches.check_room
    monkeypatch.setattr(batches, "check_room", lambda *args: (action(), check_room(*args)))


def test_two_batches_at_once_queue_each_shot_once(monkeypatch, issue, wide, close):
    before_the_batch_locks(monkeypatch, threading.Barrier(2, timeout=30).wait)
    results = together(*[partial(render_batch, issue_id=issue.pk, only=Only.ALL)] * 2)
    assert sum(batch.queued for batch in results) == Job.objects.count() == 2


def test_a_batch_skips_what_was_deleted_or_rendered_since_it_looked(monkeypatch, issue, wide, close):
    def meanwhile():
        delete(Shot, wide.pk)
        request_render(SHOT_FRAME, close.pk)
        drain()

    before_the_batch_locks(monkeypatch, lambda: elsewhere(meanwhile))
    assert render_batch(issue_id=issue.pk, only=Only.MISSING).queued == 0
    assert audit() == []
