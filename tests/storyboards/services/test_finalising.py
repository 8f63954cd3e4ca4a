"""A team boards cheaply, picks takes, and then finalises them."""

import pytest

from media_jobs.execution.claims import claim
from media_jobs.models import Job, Preset
from storyboards.models import Series, Shot
from storyboards.records.editing import edit
from storyboards.rendering.batches import Only, finalise, render_batch, retry_batch
from storyboards.rendering.takes import pick_take, upload_take
from storyboards.review.approvals import approve, ask_for_retake
from storyboards.services import cancel_batch
from tests.jobs import drain, slot, stale


def frame(shot):
    return slot(shot, "start_frame")


@pytest.fixture(autouse=True)
def boarded(series, issue, wide, close, scripted):
    edit(Shot, close.pk, {"continues": wide.pk})
    preset = Preset.objects.create(name="Final", backend="scripted", model="large")
    edit(Series, series.pk, {"final_preset": preset.pk})
    render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()


def test_a_final_replaces_the_pick_that_it_starts_from(api, issue, wide, close):
    rough = pick_take(take_id=frame(wide).take_id)
    path = f"/api/v1/issues/{issue.pk}/finalise/"
    assert api.post(path, {"dry_run": True}).json()["queued"] == 1
    assert [api.post(path).json()["queued"] for _ in range(2)] == [1, 0]
    drain()

    final = frame(wide)
    assert (final.take.final, final.take.start_take, final.job.preset.name) == (True, rough.pk, "Final")
    assert (final.chosen, frame(close).take.final, stale(issue)) == (True, False, set())
    assert api.post(path).json()["queued"] == 0


def test_all_takes_every_picture_but_those_sent_back(issue, wide, close):
    ask_for_retake(take_id=frame(close).take_id)
    assert finalise(issue_id=issue.pk, only=Only.ALL).queued == 1
    upload_take(slot_id=close.start_frame_id, data=frame(close).take.file.read())
    assert finalise(issue_id=issue.pk, only=Only.ALL).queued == 1
    drain()
    assert (frame(wide).take.final, frame(close).take.final, stale(issue)) == (True, True, set())


def test_a_running_final_is_not_restarted(issue, wide):
    pick_take(take_id=frame(wide).take_id)
    [job_id] = finalise(issue_id=issue.pk).job_ids
    claim(job_id, wide.start_frame_id)
    assert finalise(issue_id=issue.pk).under_way == [job_id]


def test_an_approved_take_needs_confirming(api, issue, wide):
    approve(take_id=frame(wide).take_id)
    path = f"/api/v1/issues/{issue.pk}/finalise/"
    asked = api.post(path, {"only": "all", "within": [wide.pk]}, format="json").json()
    assert (asked["queued"], asked["approved_ids"]) == (0, [str(wide.pk)])
    assert api.post(path, {"replace_chosen": True}).json()["queued"] == 1
    drain()
    assert api.get(f"/api/v1/shots/{wide.pk}/").json()["start_frame"]["review"] == "outdated"


def test_a_retry_finalises_again_unless_there_is_an_approval(issue, wide, close):
    batch = finalise(issue_id=issue.pk, only=Only.ALL)
    cancel_batch(batch_id=batch.id)
    approve(take_id=frame(close).take_id)
    [job] = Job.objects.filter(pk__in=retry_batch(batch_id=batch.id).job_ids)
    assert (job.final, job.slot_id) == (True, wide.start_frame_id)


def test_it_needs_a_final_preset(api, series, issue):
    edit(Series, series.pk, {"final_preset": None})
    answer = api.post(f"/api/v1/issues/{issue.pk}/finalise/")
    assert (answer.status_code, answer.json()["code"]) == (400, "PIPELINE_FINAL_PRESET_MISSING")
