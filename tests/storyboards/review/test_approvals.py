"""An approval covers the take and text that were seen, and holds back every batch for as long as it does."""

import pytest

from media_jobs.common.errors import Gone
from media_jobs.models import Event
from storyboards.models import Panel, Review, Scene, Series, Shot, Verdict
from storyboards.records.creation import create_page, create_panel
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.rendering.batches import Only, render_batch, retry_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import PAGE_PROOF, SCENE_STILL, SCENE_VIDEO, SHOT_FRAME
from storyboards.rendering.takes import pick_take
from storyboards.review.approvals import Shown, approve, ask_for_retake, give_verdict, seen
from storyboards.services import cancel_batch, cancel_job
from tests.events import assert_the_log_is_whole, logged
from tests.jobs import drain, fresh, run, slot

pytestmark = pytest.mark.usefixtures("scripted")


def render(target, surface=SHOT_FRAME):
    return run(request_render(surface, target.pk)).take


@pytest.fixture
def state(api):
    def read(target, field="start_frame"):
        path = f"/api/v1/{target._meta.verbose_name_plural}/{target.pk}/"
        return api.get(path).json()[field]["review"]

    return read


def test_an_approval_says_who_approved_what(api, wide, state):
    take = render(wide)
    assert state(wide) == "none"
    for _ in range(2):
        assert api.post(f"/api/v1/takes/{take.pk}/approve/", {"revision": 1}).status_code == 200

    frame = api.get(f"/api/v1/shots/{wide.pk}/").json()["start_frame"]
    assert frame["review"] == "approved"
    assert (frame["reviewed"]["reviewer"], frame["reviewed"]["take"]) == ("owner", str(take.pk))
    assert frame["reviewed"]["seen"] == {
        "pose": "",
        "description": "Two figures run.",
        "size": "wide",
        "duration_frames": 96,
    }
    assert logged("take.approved") == [("take.approved", "owner")]
    assert_the_log_is_whole()


@pytest.mark.parametrize(
    "change",
    [
        {"description": "They walk."},
        {"duration_frames": 5},
        {"dialogue": [{"character": "A", "line": "Go."}]},
    ],
)
def test_a_change_outdates_it_until_it_is_undone(wide, state, change):
    approve(take_id=render(wide).pk)
    edit(Shot, wide.pk, change)
    assert state(wide) == "outdated"
    edit(Shot, wide.pk, {name: getattr(wide, name) for name in change})
    assert state(wide) == "approved"


def test_a_blank_shot_is_approved_with_its_scenes_text(chase, wide, state):
    edit(Shot, wide.pk, {"description": ""})
    approve(take_id=render(wide).pk)
    edit(Scene, chase.pk, {"description": "A stroll."})
    assert state(wide) == "outdated"


def test_it_follows_its_shot(issue, wide, close, rooftop, state):
    approve(take_id=render(wide).pk)
    move(Shot, wide.pk, after=None, into=rooftop.pk)
    renumber(issue_id=issue.pk)
    delete(Shot, wide.pk)
    restore(Shot, wide.pk)
    assert (state(wide), state(close)) == ("approved", "none")


def test_another_take_outdates_it(wide, state):
    first = render(wide)
    approve(take_id=first.pk)
    render(wide)
    assert state(wide) == "outdated"
    pick_take(take_id=first.pk)
    assert state(wide) == "approved"


def test_text_that_has_moved_on_is_refused(api, wide):
    take = render(wide)
    edit(Shot, wide.pk, {"description": "They walk."})
    answer = api.post(f"/api/v1/takes/{take.pk}/approve/", {"revision": 1})
    assert (answer.status_code, answer.json()["code"]) == (409, "PIPELINE_EDIT_CONFLICT")
    assert not Review.objects.exists()


def test_a_page_is_approved_with_its_panels(api, issue, state):
    page = create_page(issue_id=issue.pk)
    panel = create_panel(page_id=page.pk, description="A gull lands.")
    path = f"/api/v1/takes/{render(page, PAGE_PROOF).pk}/approve/"
    shown = {"revision": 1, "parts": [{"id": panel.pk, "revision": 1}]}
    assert api.post(path, shown, format="json").status_code == 200
    edit(Panel, panel.pk, {"caption": "Dawn."})
    assert state(page, "proof") == "outdated"
    assert api.post(path, shown, format="json").status_code == 409


def test_a_shots_length_outdates_its_scenes_video_and_not_its_still(chase, wide, state):
    for surface in (SCENE_STILL, SCENE_VIDEO):
        approve(take_id=render(chase, surface).pk)
    edit(Shot, wide.pk, {"duration_frames": 5})
    assert (state(chase, "still"), state(chase, "video")) == ("approved", "outdated")


def test_a_verdict_on_an_old_version_is_outdated_at_once_and_unseats_no_approval(wide, state):
    take = render(wide)
    then = [Shown(take.pk, text=seen(wide))]
    edit(Shot, wide.pk, {"description": "They walk."})
    give_verdict(verdict=Verdict.APPROVED, on=then, actor="Client")
    assert state(wide) == "outdated"

    approve(take_id=render(wide).pk)
    for verdict in (Verdict.APPROVED, Verdict.RETAKE):
        give_verdict(verdict=verdict, on=then, actor="Client")
        assert state(wide) == "approved"


def test_only_a_version_can_be_reviewed_once_its_shot_is_deleted(wide):
    take = render(wide)
    delete(Shot, wide.pk)
    with pytest.raises(Gone):
        approve(take_id=take.pk)
    assert give_verdict(verdict=Verdict.APPROVED, on=[Shown(take.pk, text=seen(wide))])[0].take_id == take.pk


def test_a_scene_is_approved_whole_or_not_at_all(api, chase, wide, close, rooftop, state):
    path = f"/api/v1/scenes/{chase.pk}/approve/"
    assert api.post(path).status_code == 400
    shown = [{"take": render(shot).pk, "revision": 1} for shot in (wide, close)]
    edit(Shot, close.pk, {"size": "medium"})
    assert api.post(path, {"takes": shown}, format="json").status_code == 409
    foreign = [{"take": render(rooftop, SCENE_STILL).pk}]
    assert api.post(path, {"takes": foreign}, format="json").status_code == 409
    assert not Review.objects.exists()

    assert len(api.post(path).json()["results"]) == 2
    assert (state(wide), state(close)) == ("approved", "approved")


def test_no_batch_replaces_an_approved_take_until_it_is_outdated(api, issue, wide, close):
    approve(take_id=render(wide).pk)
    answer = api.post(f"/api/v1/issues/{issue.pk}/render/", {"only": "all", "replace_chosen": True}).json()
    assert (answer["queued"], answer["kept"], answer["approved_ids"]) == (1, 1, [str(wide.pk)])

    edit(Shot, wide.pk, {"description": "They walk."})
    assert render_batch(issue_id=issue.pk, only=Only.STALE).queued == 1


def test_a_render_under_way_does_not_displace_it(issue, wide, state):
    take = render(wide)
    render_batch(issue_id=issue.pk, only=Only.ALL)
    approve(take_id=take.pk)
    drain()
    assert (state(wide), slot(wide, "start_frame").takes.count()) == ("approved", 2)


def test_a_pick_of_a_take_that_its_approval_has_pinned_outlasts_that_approval(issue, wide):
    take = render(wide)
    render_batch(issue_id=issue.pk, only=Only.ALL)
    approve(take_id=take.pk)
    pick_take(take_id=take.pk)
    edit(Shot, wide.pk, {"description": "They walk."})
    assert render_batch(issue_id=issue.pk, only=Only.NEEDED).kept == {wide.pk}
    drain()
    assert slot(wide, "start_frame").take == take


def test_no_retry_replaces_it(api, issue, wide, close):
    takes = [render(wide), render(close)]
    batch = render_batch(issue_id=issue.pk, only=Only.ALL, within=[wide.pk])
    cancel_batch(batch_id=batch.id)
    job = cancel_job(job_id=request_render(SHOT_FRAME, close.pk).pk)
    for take in takes:
        approve(take_id=take.pk)

    assert retry_batch(batch_id=batch.id).queued == 0
    assert api.post(f"/api/v1/jobs/{job.pk}/retry/").json()["code"] == "JOB_OVERTAKEN"


def test_retakes_are_rendered_as_a_batch(issue, wide, close, state):
    render(close)
    ask_for_retake(take_id=pick_take(take_id=render(wide).pk).pk)
    assert state(wide) == "retake"
    assert [render_batch(issue_id=issue.pk, only=Only.RETAKE).queued for _ in range(2)] == [1, 0]
    drain()
    assert state(wide) == "none"


def test_a_withdrawal_keeps_the_record(api, wide, state):
    approve(take_id=render(wide).pk)
    path = f"/api/v1/slots/{wide.start_frame_id}/reviews/"
    assert [api.delete(path).status_code for _ in range(2)] == [204, 204]
    assert state(wide) == "none"
    assert [review["verdict"] for review in api.get(path).json()["results"]] == ["withdrawn", "approved"]
    assert Event.objects.filter(action="take.review_withdrawn").count() == 1


@pytest.mark.django_db(transaction=True)
def test_the_feed_tells_of_a_verdict_and_of_its_outdating(api, issue, wide):
    take, cursor = render(wide), ""

    def news():
        nonlocal cursor
        answer = api.get(f"/api/v1/issues/{issue.pk}/changes/", {"since": cursor}).json()
        cursor = answer["cursor"]
        return [(review["state"], review["by"]) for review in answer["reviews"].values()]

    assert news() == []
    approve(take_id=take.pk, actor="Ann")
    assert news() == [("approved", "Ann")]
    edit(Shot, wide.pk, {"duration_frames": fresh(wide).duration_frames + 1})
    assert news() == [("outdated", "Ann")]


def test_a_blank_shots_scene_is_among_what_was_seen(api, chase, wide):
    edit(Shot, wide.pk, {"description": ""})
    path = f"/api/v1/takes/{render(wide).pk}/approve/"
    shown = {"revision": fresh(wide).revision, "parts": [{"id": chase.pk, "revision": chase.revision}]}
    assert api.post(path, shown, format="json").status_code == 200
    edit(Scene, chase.pk, {"description": "Words that the reviewer never read."})
    assert api.post(path, shown, format="json").status_code == 409


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda panels: move(Panel, panels[1].pk, after=None),
        lambda panels: [delete(Panel, panel.pk) for panel in panels],
    ],
    ids=["reordered", "emptied"],
)
def test_a_page_whose_panels_have_moved_or_gone_is_refused(api, issue, meanwhile):
    page = create_page(issue_id=issue.pk)
    panels = [create_panel(page_id=page.pk, description=text) for text in ("A gull lands.", "It leaves.")]
    path = f"/api/v1/takes/{render(page, PAGE_PROOF).pk}/approve/"
    meanwhile(panels)
    shown = {"parts": [{"id": panel.pk, "revision": 1} for panel in panels]}
    assert api.post(path, shown, format="json").status_code == 409


def test_an_outdated_approval_says_what_has_changed(api, issue):
    page = create_page(issue_id=issue.pk)
    panel = create_panel(page_id=page.pk, description="A gull lands.")
    first = render(page, PAGE_PROOF)
    approve(take_id=first.pk)

    def changes():
        [review] = api.get(f"/api/v1/slots/{page.proof_id}/reviews/").json()["results"]
        return [(change["name"], change["before"], change["after"]) for change in review["outdated_by"]]

    assert changes() == []
    edit(Panel, panel.pk, {"caption": "Dawn."})
    assert changes() == [("Caption of panel 1", None, "Dawn.")]
    create_panel(page_id=page.pk, description="It leaves.")
    second = render(page, PAGE_PROOF)
    assert changes() == [("Take", str(first.pk), str(second.pk)), ("Number of panels", 1, 2)]


def test_admin_counts_approved_takes_apart(admin_client, issue, chase, wide):
    approve(take_id=render(wide).pk)
    edit(Series, issue.series_id, {"style": "Charcoal"})
    action = {"action": "render_needed", "_selected_action": issue.pk}
    page = admin_client.post("/admin/storyboards/issue/", action, follow=True)
    assert "0 queued, 1 approved and kept." in page.text
