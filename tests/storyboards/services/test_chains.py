"""Shots that continue one another are each paid for once."""

import random
from itertools import pairwise

import pytest

from media_jobs.common.errors import Invalid
from media_jobs.execution import claims
from media_jobs.models import Job, Status
from media_jobs.scheduling.slots import cancel_job
from storyboards.models import Scene, Shot
from storyboards.records.creation import create_shot
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from tests.jobs import drain, fresh, live_jobs, slot, stale
from tests.scripted import png


@pytest.fixture
def chain(chase, scripted):
    shots = [create_shot(scene_id=chase.pk, description=f"Shot {number}.") for number in range(8)]
    for source, shot in pairwise(shots):
        edit(Shot, shot.pk, {"continues": source.pk})
    return shots


@pytest.fixture
def paid(issue, scripted):
    """Runs a batch to its end, and gives the number of renders."""

    def batch(only=Only.NEEDED):
        before = len(scripted.started)
        render_batch(issue_id=issue.pk, only=only)
        drain()
        return len(scripted.started) - before

    return batch


def reword(*shots, text="Again."):
    for shot in shots:
        edit(Shot, shot.pk, {"description": text})


def job_of(shot):
    return slot(shot, "start_frame").job


@pytest.mark.parametrize("only", [Only.NEEDED, Only.STALE])
def test_a_chain_with_four_edits_takes_one_batch(issue, chain, paid, only):
    paid()
    reword(*chain[::2])
    assert (paid(only), stale(issue), paid(only)) == (8, set(), 0)


def test_a_chain_stops_at_a_drawing_and_at_what_cannot_be_rendered(chase, chain, paid):
    upload_take(slot_id=chain[3].start_frame_id, data=png())
    paid()
    edit(Scene, chase.pk, {"description": ""})
    reword(chain[0], chain[3])
    reword(chain[5], text="")
    assert (paid(), paid()) == (3, 0)


def test_a_batch_follows_a_render_that_is_under_way(issue, chain, paid):
    paid()
    request_render(SHOT_FRAME, chain[5].pk)
    assert render_batch(issue_id=issue.pk, only=Only.NEEDED, run_key="a board").queued == 0
    assert (paid(), stale(issue)) == (3, set())


def test_a_running_job_whose_source_is_to_change_starts_again(issue, chain, paid):
    paid()
    running = request_render(SHOT_FRAME, chain[7].pk)
    claims.claim(running.pk, running.slot_id)
    reword(chain[6])
    assert (paid(), fresh(running).status, stale(issue)) == (2, Status.CANCELED, set())


def test_repeating_a_batch_leaves_its_chain_alone(issue, chain, paid):
    paid()
    reword(chain[0])
    assert [render_batch(issue_id=issue.pk, only=Only.NEEDED).queued for _ in range(2)] == [8, 0]


def test_a_shot_is_queued_after_its_source_wherever_it_has_moved(monkeypatch, issue, chain):
    monkeypatch.setattr(batches, "CHUNK", 1)
    move(Shot, chain[5].pk, after=None)
    queued = render_batch(issue_id=issue.pk, only=Only.NEEDED).job_ids
    assert queued == [job_of(shot).pk for shot in chain]


@pytest.mark.parametrize("has_takes", [False, True])
def test_a_failure_stops_its_chain_and_is_told_once(chain, paid, has_takes):
    if has_takes:
        paid()
    reword(chain[0], text="[refuse]")
    assert paid() == 1
    cause = "The image that it starts from was not rendered: The generator refuses this prompt."
    assert {job_of(shot).error for shot in chain[1:]} == {cause}


@pytest.mark.parametrize("canceled", [0, 3])
def test_canceling_one_render_stops_what_would_start_from_its_stale_frame(
    issue, chain, paid, scripted, canceled
):
    paid()
    reword(chain[0])
    render_batch(issue_id=issue.pk, only=Only.NEEDED)
    cancel_job(job_id=job_of(chain[canceled]).pk)
    drain()
    assert (paid(), len(scripted.started), stale(issue)) == (8 - canceled, 16, set())


def test_a_chain_goes_on_from_a_sound_frame_whose_render_is_canceled(issue, chain, paid):
    paid()
    render_batch(issue_id=issue.pk, only=Only.ALL)
    cancel_job(job_id=job_of(chain[0]).pk)
    drain()
    assert ({job_of(shot).status for shot in chain[1:]}, paid()) == ({Status.COMPLETED}, 0)


def test_a_chain_with_no_first_image_says_so_once(issue, chain):
    render_batch(issue_id=issue.pk, only=Only.ALL, within=[shot.pk for shot in chain[1:]])
    drain()
    assert [job_of(shot).error.count("that it starts from") for shot in chain[1:]] == [1] * 7


@pytest.mark.parametrize("last", [1, 7])
def test_a_cycle_by_a_move_and_an_edit_is_refused(chain, last):
    move(Shot, chain[last].pk, after=None)
    with pytest.raises(Invalid, match="starts from this one"):
        edit(Shot, chain[0].pk, {"continues": chain[last].pk})


def test_a_batch_frees_jobs_that_wait_for_each_other(issue, chain, paid):
    Shot.objects.filter(pk=chain[0].pk).update(continues=chain[7])
    for shot in chain:
        request_render(SHOT_FRAME, shot.pk)
    assert (paid(), stale(issue), live_jobs()) == (8, set(), [])


@pytest.mark.parametrize("seed", range(6))
def test_any_stored_links_settle_in_one_batch(issue, chain, paid, seed):
    """Every shot continues one, so there is a cycle at least."""
    chance = random.Random(seed)
    if seed % 2:
        paid()
    for shot in chain:
        Shot.objects.filter(pk=shot.pk).update(continues=chance.choice(chain))
    for text in ("One.", "Two."):
        assert paid() <= 8
        assert (stale(issue), paid(), live_jobs()) == (set(), 0, [])
        assert not Job.objects.filter(status=Status.FAILED).exists()
        request_render(SHOT_FRAME, chance.choice([s for s in chain if fresh(s).continues_id != s.pk]).pk)
        drain()
        reword(*chance.sample(chain, 2), text=text)
