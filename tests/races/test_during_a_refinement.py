"""The chat server holds the model call open, and meanwhile another connection changes something."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from media_jobs.common.errors import Conflict, Gone
from media_jobs.models import Job, Slot, Status
from pipeline.web.errors import status_of
from storyboards.models import Issue, Panel, Refinement, Scene
from storyboards.records.audit import audit
from storyboards.records.creation import create_page, create_panel
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.refining.refinement import refine_now, request_refinement
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import PAGE_PROOF, SCENE_VIDEO
from tests.generators.orders import meanwhile
from tests.jobs import fresh, run, slot
from tests.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def during(chat_server):
    """`with during(function, ...) as outcome:` runs its body while the function waits for the model."""

    def on_its_own_connection(function, *args):
        try:
            return function(*args)
        finally:
            connection.close()

    @contextmanager
    def window(function, *args):
        chat_server.hold()
        outcome = meanwhile(on_its_own_connection, function, *args)
        try:
            assert chat_server.asked.wait(60)
            yield outcome
        finally:
            chat_server.resume()
            outcome.exception(60)
        assert audit() == []

    return window


@pytest.fixture
def deaf_worker(settings):
    """No heartbeat brings the news of a cancel, so only the landing can stop the write."""
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 600


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.usefixtures("deaf_worker")
def test_no_lock_is_held(during, chase):
    with during(run, request_refinement(Scene, chase.pk)), transaction.atomic():
        for model in (Issue, Scene, Slot, Job):
            assert list(model.objects.select_for_update(nowait=True))


def test_renders_asked_for_on_this_scene_and_another_keep_their_job_ids(during, chat_server, chase, rooftop):
    with during(run, request_refinement(Scene, chase.pk)):
        videos = [request_render(SCENE_VIDEO, scene.pk) for scene in (chase, rooftop)]
    assert [slot(scene, "video").job for scene in (chase, rooftop)] == videos
    assert {fresh(video).status for video in videos} == {Status.QUEUED}
    assert fresh(chase).description == chat_server.REFINED


def test_a_reorder_does_not_retarget_it(during, chat_server, chase, rooftop):
    with during(run, request_refinement(Scene, chase.pk)):
        move(Scene, rooftop.pk, after=None)
    in_order = list(Scene.objects.values_list("pk", "description"))
    assert in_order == [(rooftop.pk, rooftop.description), (chase.pk, chat_server.REFINED)]


def test_a_persons_edit_stays_and_the_models_text_becomes_a_suggestion(during, chat_server, chase):
    with during(run, request_refinement(Scene, chase.pk)) as job:
        edit(Scene, chase.pk, {"description": "My own words."})
    refinement = job.result().refinement
    assert (refinement.state, refinement.text) == (Refinement.State.SUGGESTED, chat_server.REFINED)
    assert fresh(chase).description == "My own words."


def test_an_edit_that_has_yet_to_commit_when_the_answer_comes_also_stays(during, chat_server, chase):
    with during(run, request_refinement(Scene, chase.pk)) as job, transaction.atomic():
        edit(Scene, chase.pk, {"description": "My own words."})
        chat_server.resume()
        wait_until(someone_waits_for_a_lock)
    assert job.result().refinement.state == Refinement.State.SUGGESTED
    assert fresh(chase).description == "My own words."


@pytest.mark.usefixtures("deaf_worker")
@pytest.mark.parametrize("undone", [False, True])
def test_a_delete_cancels_the_job_and_nothing_is_written(during, chase, rooftop, undone):
    with during(run, request_refinement(Scene, chase.pk)) as job:
        delete(Scene, chase.pk)
        if undone:
            restore(Scene, chase.pk)
    assert (job.result().status, Refinement.objects.count()) == (Status.CANCELED, 0)
    assert [fresh(scene).description for scene in (chase, rooftop)] == [
        chase.description,
        rooftop.description,
    ]


def test_a_delete_hangs_up_on_the_model_and_a_waiting_caller_gets_409(during, chat_server, chase):
    with during(refine_now, Scene, chase.pk) as outcome:
        delete(Scene, chase.pk)
        wait_until(lambda: chat_server.hang_ups)
    error = outcome.exception()
    assert (type(error), error.code, status_of(error)) == (Gone, "PIPELINE_SCENE_STALE_TARGET", 409)
    assert (Job.objects.get().status, fresh(chase).description) == (Status.CANCELED, chase.description)


@pytest.mark.usefixtures("deaf_worker")
def test_a_newer_request_supersedes_a_waiting_callers(during, chase):
    with during(refine_now, Scene, chase.pk) as outcome:
        newer = request_refinement(Scene, chase.pk)
    assert type(outcome.exception()) is Conflict
    assert (fresh(newer).status, fresh(chase).description) == (Status.QUEUED, chase.description)


def test_a_page_render_survives_the_refinement_of_its_panel(during, chat_server, issue, scripted):
    page = create_page(issue_id=issue.pk)
    panel = create_panel(page_id=page.pk, description="A gull lands.")
    with during(run, request_refinement(Panel, panel.pk)):
        proof = run(request_render(PAGE_PROOF, page.pk))
    assert (slot(page, "proof").job, slot(page, "proof").take.job) == (proof, proof)
    assert fresh(panel).description == chat_server.REFINED
