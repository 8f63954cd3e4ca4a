"""A batch brings back an earlier take that matches the text, and pays for nothing."""

import pytest

from media_jobs.models import Job
from storyboards.models import Shot
from storyboards.records.editing import edit
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take
from storyboards.review.approvals import approve, ask_for_retake
from tests.events import assert_the_log_is_whole
from tests.jobs import drain, fresh, live_jobs, run, slot, stale

pytestmark = pytest.mark.usefixtures("scripted")


def render(shot):
    return run(request_render(SHOT_FRAME, shot.pk)).take


def frame(shot):
    return slot(shot, "start_frame")


def edit_render_and_undo(shot):
    edit(Shot, shot.pk, {"description": "They walk."})
    render_batch(issue_id=shot.issue_id, only=Only.STALE, replace_chosen=True)
    drain()
    edit(Shot, shot.pk, {"description": shot.description})


def test_an_undone_edit_costs_no_render(api, issue, wide):
    first = render(wide)
    edit_render_and_undo(wide)
    path = f"/api/v1/issues/{issue.pk}/render/"

    foreseen = api.post(path, {"only": "stale", "dry_run": True}).json()
    assert (foreseen["queued"], foreseen["reused"], frame(wide).take == first) == (0, 1, False)
    answer = api.post(path, {"only": "stale"}).json()
    assert (answer["queued"], answer["reused"], Job.objects.count()) == (0, 1, 2)
    assert (frame(wide).take, frame(wide).chosen, stale(issue)) == (first, False, set())
    assert api.post(path, {"only": "stale"}).json()["reused"] == 0
    assert_the_log_is_whole()


@pytest.mark.parametrize(
    "asked", [{"only": Only.ALL}, {"only": Only.STALE, "options": RenderOptions(seed=1)}]
)
def test_a_batch_that_asks_for_more_renders(issue, wide, asked):
    render(wide)
    edit_render_and_undo(wide)
    batch = render_batch(issue_id=issue.pk, **asked)
    assert (batch.queued, batch.reused) == (1, 0)


def test_the_take_that_was_picked_comes_back_chosen(issue, wide):
    picked = render(wide)
    render(wide)
    pick_take(take_id=picked.pk)
    edit_render_and_undo(wide)
    render_batch(issue_id=issue.pk, only=Only.NEEDED)
    assert (frame(wide).take, frame(wide).chosen) == (picked, True)


def test_an_approved_take_comes_back_before_a_later_one(issue, wide):
    approved = approve(take_id=render(wide).pk).take
    render(wide)
    edit_render_and_undo(wide)
    render_batch(issue_id=issue.pk, only=Only.STALE)
    assert frame(wide).take == approved


def test_a_take_that_was_sent_back_stays_away(issue, wide):
    ask_for_retake(take_id=render(wide).pk)
    edit_render_and_undo(wide)
    batch = render_batch(issue_id=issue.pk, only=Only.STALE)
    assert (batch.queued, batch.reused) == (1, 0)


def test_a_render_of_the_undone_text_is_canceled(issue, wide):
    first = render(wide)
    edit_render_and_undo(wide)
    edit(Shot, wide.pk, {"description": "They crawl."})
    job = request_render(SHOT_FRAME, wide.pk)
    edit(Shot, wide.pk, {"description": wide.description})
    render_batch(issue_id=issue.pk, only=Only.STALE)
    assert (frame(wide).take, fresh(job).status, live_jobs()) == (first, "canceled", [])


def test_a_chain_comes_back_together(issue, wide, close):
    edit(Shot, close.pk, {"continues": wide.pk})
    takes = [render(wide), render(close)]
    edit_render_and_undo(wide)
    batch = render_batch(issue_id=issue.pk, only=Only.STALE)
    assert (batch.queued, batch.reused, stale(issue)) == (0, 2, set())
    assert [frame(wide).take, frame(close).take] == takes


def test_what_starts_from_a_reused_take_is_rendered_from_it(issue, wide, close):
    first = render(wide)
    edit(Shot, close.pk, {"continues": wide.pk})
    edit_render_and_undo(wide)
    render(close)
    batch = render_batch(issue_id=issue.pk, only=Only.STALE)
    drain()
    assert (batch.queued, batch.reused, stale(issue)) == (1, 1, set())
    assert frame(close).take.sources == {str(wide.start_frame_id): str(first.pk)}


def test_nothing_comes_back_whose_source_is_about_to_change(issue, wide, close):
    edit(Shot, close.pk, {"continues": wide.pk})
    render(wide), render(close)
    edit_render_and_undo(close)
    edit(Shot, wide.pk, {"description": "They crawl."})
    batch = render_batch(issue_id=issue.pk, only=Only.STALE)
    drain()
    assert (batch.queued, batch.reused, stale(issue)) == (2, 0, set())
