"""Picking, uploading and repeating takes, and renders that start from another's."""

from pathlib import Path

import pytest

from media_jobs.common.errors import Gone, Invalid
from media_jobs.models import Priority, Status
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.recovery import sweep
from storyboards.models import Shot
from storyboards.records.creation import create_page, create_panel
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import PAGE_FINAL, PAGE_PROOF, SCENE_VIDEO, SHOT_FRAME
from storyboards.rendering.takes import pick_take, repeat_take, upload_take
from tests.jobs import drain, fresh, run, slot, stale
from tests.scripted import mp4, png, prompt_in

pytestmark = pytest.mark.usefixtures("scripted")


def render(shot, prompt=""):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(prompt=prompt))


def picture(target, field="start_frame"):
    with slot(target, field).take.file.open() as file:
        return prompt_in(file.read())


def test_a_failed_rerender_leaves_the_current_take(wide):
    run(render(wide, "First"))
    assert run(render(wide, "[refuse]")).status == Status.FAILED
    assert picture(wide) == "First"


@pytest.mark.parametrize("choice", ["pick", "upload"])
def test_a_render_asked_for_before_a_choice_is_kept_but_does_not_displace_it(wide, choice):
    first = run(render(wide, "Chosen")).take
    late = render(wide, "Late")
    if choice == "pick":
        pick_take(take_id=first.pk)
    else:
        upload_take(slot_id=wide.start_frame_id, data=png("Chosen"))

    assert run(late).take.slot_id == wide.start_frame_id
    assert picture(wide) == "Chosen"
    run(render(wide, "Asked for after"))
    assert picture(wide) == "Asked for after"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<svg/>", "not a whole PNG"), (png(size=(900, 900))[:300], "not a whole")],
)
def test_an_upload_that_is_no_image_is_refused(wide, data, cause):
    with pytest.raises(Invalid, match=cause):
        upload_take(slot_id=wide.start_frame_id, data=data)


def test_a_video_slot_takes_only_a_whole_video(chase):
    for data in (png(), mp4()[:40], mp4()[:-60]):
        with pytest.raises(Invalid, match="video"):
            upload_take(slot_id=chase.video_id, data=data)
    assert upload_take(slot_id=chase.video_id, data=mp4()).content_type == "video/mp4"


def test_a_deleted_shots_takes_cannot_be_changed(wide):
    take = run(render(wide)).take
    delete(Shot, wide.pk)
    with pytest.raises(Gone):
        pick_take(take_id=take.pk)
    with pytest.raises(Gone):
        upload_take(slot_id=wide.start_frame_id, data=png())


def test_a_take_is_reproduced_to_the_byte_and_rerolled_with_only_its_seed_changed(issue, wide):
    first = run(request_render(SHOT_FRAME, wide.pk, RenderOptions(backend="sketch", width=128))).take
    edit(Shot, wide.pk, {"description": "Something else entirely."})
    same = run(repeat_take(take_id=first.pk)).take
    other = run(repeat_take(take_id=first.pk, reroll=True)).take

    first_file, same_file, other_file = (Path(take.file.path).read_bytes() for take in (first, same, other))
    assert first_file == same_file != other_file
    assert (other.prompt, other.width, other.model) == (first.prompt, 128, first.model)
    assert stale(issue) == {wide.start_frame_id}


@pytest.fixture
def sequel(wide, close):
    return edit(Shot, close.pk, {"continues": wide.pk})


def test_a_shot_waits_for_its_source_and_follows_a_rerender(scripted, wide, sequel):
    render(wide, "Old")
    job = run(render(sequel, "Next"))
    assert (job.status, job.attempts, job.waiting_on, scripted.started) == (
        "queued",
        0,
        wide.start_frame_id,
        [],
    )

    newer = render(wide, "New")
    assert "publish_due_jobs" not in sweep()
    run(newer)
    assert sweep()["publish_due_jobs"] == 1
    run(job)
    assert picture(sequel) == "Next FROM New"


def test_a_new_source_frame_makes_the_next_shot_stale(issue, wide, sequel):
    render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()
    first = slot(wide, "start_frame").take
    run(render(wide))
    assert stale(issue) == {sequel.start_frame_id}
    pick_take(take_id=first.pk)
    assert stale(issue) == set()


def test_a_reproduction_starts_from_the_same_image_as_its_take(wide, sequel):
    run(render(wide, "Old"))
    take = run(render(sequel, "Next")).take
    run(render(wide, "New"))
    run(repeat_take(take_id=take.pk))
    assert picture(sequel) == "Next FROM Old"


@pytest.mark.parametrize(
    ("fate", "reason"),
    [
        (lambda job, shot: run(job), "was not rendered: The generator refuses"),
        (lambda job, shot: cancel_job(job_id=job.pk), "was not rendered: Canceled"),
        (lambda job, shot: delete(Shot, shot.pk), "has been deleted"),
    ],
)
def test_a_waiting_shot_fails_with_the_reason_if_no_image_will_come(wide, sequel, fate, reason):
    source = render(wide, "[refuse]")
    job = run(render(sequel))
    fate(source, wide)
    assert sweep()["publish_due_jobs"] == 1
    assert run(job).status == Status.FAILED
    assert reason in fresh(job).error


def test_two_jobs_that_wait_for_each_other_both_end(wide, sequel):
    second = render(sequel)
    move(Shot, sequel.pk, after=None)
    edit(Shot, sequel.pk, {"continues": None})
    edit(Shot, wide.pk, {"continues": sequel.pk})
    first = render(wide)
    drain()
    assert sweep()["fail_circular_waits"] == 1
    drain()
    assert {fresh(first).status, fresh(second).status} == {Status.FAILED}


def test_a_video_starts_from_the_first_frame_and_takes_it_to_the_front_of_the_queue(
    issue, chase, wide, close
):
    assert "start_from" not in request_render(SCENE_VIDEO, chase.pk).payload
    render_batch(issue_id=issue.pk, only=Only.ALL)

    assert run(request_render(SCENE_VIDEO, chase.pk)).waiting_on == wide.start_frame_id
    priorities = [slot(shot, "start_frame").job.priority for shot in (wide, close)]
    assert priorities == [Priority.SINGLE, Priority.BATCH]


def test_a_final_starts_from_its_proof_if_there_is_one(issue):
    page = create_page(issue_id=issue.pk)
    create_panel(page_id=page.pk, description="A gull.")
    from_proof = RenderOptions(prompt="Final", from_proof=True)
    with pytest.raises(Invalid) as refusal:
        request_render(PAGE_FINAL, page.pk, from_proof)
    assert refusal.value.code == "PIPELINE_COMIC_PROOF_MISSING"

    request_render(PAGE_PROOF, page.pk, RenderOptions(prompt="Proof"))
    request_render(PAGE_FINAL, page.pk, from_proof)
    drain()
    assert (picture(page, "proof"), picture(page, "final")) == ("Proof", "Final FROM Proof")
