"""An uploaded or picked take stays current until someone asks to replace it."""

import pytest
from django.core.management import call_command

from media_jobs.models import Slot
from media_jobs.scheduling.slots import cancel_job
from storyboards.models import Scene, Shot
from storyboards.records.creation import create_shot
from storyboards.records.editing import edit
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take, upload_take
from storyboards.revisions.artists_work import with_chosen_takes
from tests.jobs import drain, live_jobs, run, slot
from tests.scripted import png

pytestmark = pytest.mark.usefixtures("scripted")


def render(shot, prompt=""):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(prompt=prompt))


def upload(shot):
    return upload_take(slot_id=shot.start_frame_id, data=png("by hand"))


def pick(shot):
    return pick_take(take_id=run(render(shot)).take.pk)


def shown(*shots):
    return [slot(shot, "start_frame").take for shot in shots]


def reword(scene):
    edit(Scene, scene.pk, {"slugline": "EXT. QUAY - NIGHT - P.O.V."})


@pytest.fixture
def batch(api, issue):
    def counts(**body):
        answer = api.post(f"/api/v1/issues/{issue.pk}/render/", body).json()
        drain()
        return answer["queued"], answer.get("kept")

    return counts


@pytest.mark.parametrize(
    "body", [{"only": "missing"}, {"only": "stale"}, {}, {"only": "all", "replace_chosen": False}]
)
def test_a_batch_keeps_chosen_takes_until_it_is_told_to_replace_them(batch, chase, wide, close, body):
    chosen = [upload(wide), pick(close)]
    reword(chase)
    assert (batch(**body), shown(wide, close)) == ((0, 2), chosen)

    assert batch(**body | {"replace_chosen": True}) == (2, 0)
    assert not set(shown(wide, close)) & set(chosen)
    edit(Scene, chase.pk, {"slugline": "EXT. PIER - DAY"})
    assert batch() == (2, 0)


def test_a_chosen_take_that_is_not_stale_is_replaced_only_by_all(batch, wide):
    drawing = upload(wide)
    assert (batch(), batch(replace_chosen=True), shown(wide)) == ((0, 0), (0, 0), [drawing])
    assert batch(only="all") == (1, 0)
    assert shown(wide) != [drawing]


def test_a_form_that_leaves_out_replace_chosen_means_the_default(api, issue, wide):
    upload(wide)
    assert api.post(f"/api/v1/issues/{issue.pk}/render/", {"only": "all"}, "multipart").json()["queued"] == 1


@pytest.mark.parametrize("choose", [upload, pick])
@pytest.mark.parametrize("end", [run, lambda job: cancel_job(job_id=job.pk)], ids=["failed", "canceled"])
def test_a_choice_outlasts_a_request_that_never_landed(batch, chase, wide, choose, end):
    chosen = choose(wide)
    end(render(wide, "[refuse]"))
    reword(chase)
    assert (batch(), shown(wide)) == ((0, 1), [chosen])


def test_a_second_batch_does_not_revive_a_job_that_an_upload_overruled(api, batch, issue, chase, wide):
    api.post(f"/api/v1/issues/{issue.pk}/render/")
    drawing = upload(wide)
    reword(chase)
    assert (batch(), shown(wide)) == ((0, 1), [drawing])


def test_replacing_does_not_rely_on_a_job_that_an_upload_overruled(batch, wide):
    render(wide)
    drawing = upload(wide)
    assert batch(only="all") == (1, 0)
    assert shown(wide) != [drawing]


def test_admins_batch_keeps_a_drawing(admin_client, issue, chase, wide):
    upload(wide)
    reword(chase)
    action = {"action": "render_needed", "_selected_action": issue.pk}
    page = admin_client.post("/admin/storyboards/issue/", action, follow=True)
    assert live_jobs() == []
    assert "1 chosen and kept" in page.text


LATER = {
    "an upload": upload,
    "a pick": pick,
    "a render": lambda shot: run(render(shot)),
    "a render under way": render,
    "an upload and a failure": lambda shot: (upload(shot), run(render(shot, "[refuse]"))),
}


@pytest.mark.parametrize("route", ["/api/v1/jobs/{}/retry/", "/api/media-jobs/{}/retry"])
@pytest.mark.parametrize("later", LATER.values(), ids=LATER)
def test_retrying_an_old_failure_displaces_nothing_later(api, wide, later, route):
    failure = run(render(wide, "[refuse]"))
    later(wide)
    before = live_jobs()
    response = api.post(route.format(failure.pk))
    assert (response.status_code, response.json().get("code"), live_jobs()) == (409, "JOB_OVERTAKEN", before)


def test_a_failed_request_to_replace_a_drawing_can_be_retried(api, wide):
    upload(wide)
    edit(Shot, wide.pk, {"description": "[refuse]"})
    failure = run(render(wide))
    edit(Shot, wide.pk, {"description": "A rope."})
    again = api.post(f"/api/v1/jobs/{failure.pk}/retry/").json()
    drain()
    frame = api.get(f"/api/v1/shots/{wide.pk}/").json()["start_frame"]
    assert (frame["take"]["job"], frame["chosen"]) == (again["id"], False)


def test_a_failure_leaves_the_queue_page_once_someone_uploads(api, wide):
    run(render(wide, "[refuse]"))
    assert len(api.get("/api/v1/queue/jobs/").json()["failed"]) == 1
    upload(wide)
    assert api.get("/api/v1/queue/jobs/").json()["failed"] == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_an_upgrade_finds_earlier_choices(chase):
    drawn, pinned, picked, rendered, replaced, empty = (create_shot(scene_id=chase.pk) for _ in range(6))
    upload(drawn)
    pick(pinned)
    first = run(render(picked)).take
    run(render(picked))
    pick_take(take_id=first.pk)
    upload(replaced)
    for shot in (rendered, rendered, replaced):
        run(render(shot))
    for shot in (drawn, picked, empty):
        run(render(shot, "[refuse]"))

    call_command("migrate", "media_jobs", "0008", verbosity=0)
    call_command("migrate", verbosity=0)
    found = Slot.objects.filter(chosen=True).values_list("target_key", flat=True)
    assert set(found) == {drawn.pk, pinned.pk, picked.pk}


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_batch_that_was_queued_before_an_upgrade_covers_no_drawing(api, issue, chase, wide, close):
    drawing, _ = upload(wide), upload(close)
    reword(chase)
    api.post(f"/api/v1/issues/{issue.pk}/render/", {"replace_chosen": True})  # As every batch did then.
    single = render(close)

    call_command("migrate", "media_jobs", "0008", verbosity=0)
    call_command("migrate", verbosity=0)
    drain()
    kept, replaced = shown(wide, close)
    assert (kept, replaced.job_id) == (drawing, single.pk)


def test_a_draft_still_sees_a_pick_after_a_request_that_failed(issue, wide, close):
    pick(wide)
    run(render(wide, "[refuse]"))
    run(render(close))
    assert with_chosen_takes(issue.pk) == {wide.pk}
