"""PortOS's routes name a target by its index. Here the list changes between their read and their write."""

from dataclasses import dataclass
from threading import Barrier

import pytest
from rest_framework.test import APIClient

from media_jobs.models import Job
from media_jobs.scheduling import broker, enqueue
from pipeline.portos.routes.writes import issues as issue_writes
from storyboards.models import Cover, Issue, Page, Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_scene
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.surfaces import COVER_PROOF, PAGE_PROOF, SCENE_VIDEO, SHOT_FRAME, Surface
from tests.jobs import drain, fresh, live_jobs, slot
from tests.pipeline.portos.routes.script import Script, ids, ok, page, refused, scene
from tests.races import naive
from tests.races.targets import after_the_read, neighbours
from tests.races.threads import start, together, until_blocked_or_done

pytestmark = pytest.mark.django_db(transaction=True)


@dataclass(frozen=True)
class Route:
    """Renders the first of `neighbours`."""

    surface: Surface
    path: str
    owner: str
    index: str = ""


LISTED = [
    Route(SCENE_VIDEO, "scenes/0/video", "storyboards:scene0", "sceneIndex"),
    Route(SHOT_FRAME, "scenes/0/shots/0/render", "storyboards:scene0:shot0", "shotIndex"),
    Route(PAGE_PROOF, "pages/0/render", "comicPages:page0", "pageIndex"),
]
ALL = [*LISTED, Route(COVER_PROOF, "cover/render", "comicPages:cover")]


def over(routes):
    return pytest.mark.parametrize("route", routes, ids=[route.surface.role for route in routes])


@pytest.fixture
def new_script(owner, issue, scripted):
    """Each has a client of its own, for a thread of its own."""

    def make():
        client = APIClient()
        client.force_authenticate(owner)
        return Script(client, issue.pk)

    return make


@pytest.fixture
def script(new_script):
    return new_script()


@over(LISTED)
@naive.also_against(naive.lookup_by_position)
def test_a_reorder_that_keeps_the_index_in_range_never_moves_the_job(route, script, issue, monkeypatch):
    alpha, bravo = neighbours(route.surface, issue)
    after_the_read(monkeypatch, lambda: move(type(bravo), bravo.pk, after=None))
    answer = ok(script.post(route.path))
    drain()
    assert slot(bravo, route.surface.field).job is None
    assert str(slot(alpha, route.surface.field).take.job_id) == answer["jobId"]
    assert ("Alpha" in answer["prompt"], answer[route.index]) == (True, 1)


@over(ALL)
def test_a_delete_after_the_read_is_a_conflict_and_leaves_no_job(route, script, issue, monkeypatch):
    alpha, _ = neighbours(route.surface, issue)
    after_the_read(monkeypatch, lambda: delete(type(alpha), alpha.pk))
    assert refused(script.post(route.path)) == (409, f"PIPELINE_{alpha.code}_STALE_TARGET")
    assert script.jobs(owner=f"pipeline:{issue.pk}:{route.owner}") == script.jobs() == []


@over(ALL)
def test_a_write_that_fails_after_the_publish_leaves_no_job_and_revokes_it(route, script, issue, monkeypatch):
    neighbours(route.surface, issue)
    owner, submit, revoked = f"pipeline:{issue.pk}:{route.owner}", enqueue.Submission.submit, []

    def submit_then_fail(self, jobs):
        submit(self, jobs)
        raise enqueue.QueueFull("Rejected at the last moment.")

    with monkeypatch.context() as patch:
        patch.setattr(enqueue.Submission, "submit", submit_then_fail)
        patch.setattr(broker, "revoke", revoked.extend)
        assert script.post(route.path).status_code == 429
    assert (script.jobs(owner=owner), len(revoked)) == ([], 1)
    accepted = script.queue(route.path)
    assert ids(script.jobs(owner=owner)) == [accepted]


@over(LISTED)
def test_a_job_under_an_old_owner_string_still_lands_after_a_reorder(route, script, issue):
    alpha, bravo = neighbours(route.surface, issue)
    job_id, owner = script.queue(route.path), f"pipeline:iss-old:{route.owner}"
    Issue.objects.update(alias="iss-old")
    Job.objects.update(owner=owner)
    move(type(bravo), bravo.pk, after=None)
    drain()
    assert str(slot(alpha, route.surface.field).take.job_id) == job_id
    assert [job["status"] for job in script.jobs(owner=owner)] == ["completed"]


def test_an_array_saved_after_the_read_neither_moves_nor_erases_the_job(script, new_script, monkeypatch):
    alpha, bravo = script.save_scenes([scene("Alpha"), scene("Bravo")])
    after_the_read(monkeypatch, lambda: new_script().save_scenes([bravo, alpha]))
    job_id = script.queue("scenes/0/video")
    assert [entry["sceneVideoJobId"] for entry in script.save_scenes([bravo, alpha])] == [None, job_id]


@pytest.mark.slow
def test_two_clients_that_edit_different_scenes_lose_no_write(script, new_script):
    both = ids(script.save_scenes([scene("Alpha"), scene("Bravo")]))

    def write(mine):
        client = new_script()
        for turn in range(8):
            client.save_scenes([{"id": key} | ({f"note{turn}": 1} if key == mine else {}) for key in both])
            client.queue("scenes/0/video", sceneId=mine)

    together(*(lambda key=key: write(key) for key in both))
    assert [len(row.extra) for row in Scene.objects.all()] == [8, 8]
    assert (len(live_jobs()), audit()) == (2, [])


def no_lock(monkeypatch):
    monkeypatch.setattr(issue_writes, "lock_contents", lambda issue_id: None)


@naive.also_against(no_lock)
@pytest.mark.parametrize("colleague", ["adds", "edits"])
def test_nothing_slips_in_between_the_check_of_if_match_and_the_write(colleague, script, issue, monkeypatch):
    (alpha,) = script.save_scenes([scene("Alpha")])
    check_tag, theirs = issue_writes.check_tag, []
    action = {
        "adds": lambda: create_scene(issue_id=issue.pk, description="Theirs"),
        "edits": lambda: edit(Scene, alpha["id"], {"description": "Theirs"}),
    }[colleague]

    def check_then_wait(*args):
        check_tag(*args)
        theirs.append(until_blocked_or_done(start(action)))

    monkeypatch.setattr(issue_writes, "check_tag", check_then_wait)
    ok(script.patch("storyboards", scenes=[alpha | {"description": "Mine"}], if_match=script.tag()))
    row = fresh(theirs[0].result(30))
    assert (row.description, row.deleted_at) == ("Theirs", None)


def test_arrays_renders_and_cancels_at_once_never_deadlock(script, new_script):
    scenes = script.save_scenes([scene(name, name) for name in "AB"])
    pages = script.save_pages([page(name) for name in "AB"])
    barrier = Barrier(3)

    def repeat(action):
        client = new_script()
        for turn in range(5):
            barrier.wait(60)
            action(client, -1 if turn % 2 else 1)

    def save(client, step):
        stages = {"comicPages": {"pages": pages[::step]}, "storyboards": {"scenes": scenes[::step]}}
        ok(client.api.patch(client.url, {"stages": stages}))

    actions = (
        save,
        lambda client, _: [client.queue(route.path) for route in ALL],
        lambda client, _: ok(client.api.post("/api/media-jobs/cancel-queued")),
    )
    together(*(lambda action=action: repeat(action) for action in actions))
    assert [model.objects.live().count() for model in (Scene, Shot, Page, Cover)] == [2, 2, 2, 1]
    assert audit() == []


@pytest.fixture
def refining(new_script, chat_server):
    """Makes a synchronous refinement, and does something else while the model thinks."""

    def refine(route, meanwhile):
        chat_server.hold()
        waiting = start(lambda: new_script().post(f"{route}/refine-prompt"))
        try:
            assert chat_server.asked.wait(60)
            meanwhile()
        finally:
            chat_server.resume()
        return waiting.result(60)

    return refine


def test_a_refinement_whose_scene_is_replaced_answers_409_and_writes_nothing(script, refining):
    script.save_scenes([scene("Alpha", id="scene-01")])
    answer = refining("scenes/0", lambda: script.save_scenes([scene("Newcomer")]))
    assert refused(answer) == (409, "PIPELINE_SCENE_STALE_TARGET")
    assert {row.description for row in Scene.objects.all()} == {"Alpha", "Newcomer"}
    assert Job.objects.get().status == "canceled"


def test_a_refinement_follows_its_scene_through_a_reorder(script, refining, chat_server):
    scenes = script.save_scenes([scene("Alpha"), scene("Bravo")])
    answer = ok(refining("scenes/0", lambda: script.save_scenes(scenes[::-1])))
    assert [entry["description"] for entry in answer["stage"]["scenes"]] == ["Bravo", chat_server.REFINED]


def test_an_edit_during_a_refinement_stays_and_the_answer_holds_the_suggestion(script, refining, chat_server):
    (alpha,) = script.save_scenes([scene("Alpha")])
    answer = refining("scenes/0", lambda: script.save_scenes([alpha | {"description": "Mine"}]))
    assert refused(answer) == (409, "PIPELINE_EDIT_CONFLICT")
    assert answer.json()["context"]["suggestion"] == chat_server.REFINED
    assert script.scenes()[0]["description"] == "Mine"


def test_a_page_render_survives_the_refinement_of_its_panel(script, refining, chat_server):
    script.save_pages([page("Alpha")])
    answer = ok(refining("pages/0/panels/0", lambda: script.queue("pages/0/render")))
    assert answer["panel"]["description"] == chat_server.REFINED
    assert [answer["page"]["proofImage"]["jobId"]] == [str(job.pk) for job in live_jobs()]
