"""Whatever an approval races, it covers what the reviewer saw and nothing else."""

import pytest
from django.db import transaction

from media_jobs.common.errors import Gone
from storyboards.models import Review, Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import EditConflict, edit
from storyboards.rendering import planning
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.reading import find_target
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take
from storyboards.rendering.verdicts import standings
from storyboards.review import approvals
from storyboards.review.approvals import approve
from tests.jobs import run, slot
from tests.races.threads import elsewhere, start, until_blocked_or_done

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("scripted")]


@pytest.fixture
def take(wide, scripted):
    return run(request_render(SHOT_FRAME, wide.pk)).take


def state(shot):
    return standings([find_target(Shot, shot.pk, deleted_too=True)])[shot.start_frame_id].state


def approve_around(monkeypatch, take, rival):
    """The rival starts once the approval has read all that it needs, and before it writes."""
    save, rivals = approvals._save, []

    def save_late(reviews):
        rivals.append(until_blocked_or_done(start(rival)))
        save(reviews)

    monkeypatch.setattr(approvals, "_save", save_late)
    approve(take_id=take.pk, revision=1)
    rivals[0].result(30)


@pytest.mark.parametrize(
    ("rival", "refusal"),
    [
        (lambda shot: edit(Shot, shot.pk, {"description": "They walk."}), EditConflict),
        (lambda shot: delete(Shot, shot.pk), Gone),
    ],
    ids=["edit", "delete"],
)
def test_an_approval_that_comes_second_is_refused(wide, take, rival, refusal):
    with transaction.atomic():
        rival(wide)
        approval = until_blocked_or_done(start(lambda: approve(take_id=take.pk, revision=1)))
    with pytest.raises(refusal):
        approval.result(30)
    assert not Review.objects.exists()


def test_an_edit_that_comes_second_outdates_it(monkeypatch, wide, take):
    approve_around(monkeypatch, take, lambda: edit(Shot, wide.pk, {"description": "They walk."}))
    assert (state(wide), Review.objects.get().seen["description"]) == ("outdated", "Two figures run.")


def test_a_landing_that_comes_second_does_not_displace_it(monkeypatch, wide, take):
    job = request_render(SHOT_FRAME, wide.pk)
    approve_around(monkeypatch, take, lambda: run(job))
    assert (state(wide), slot(wide, "start_frame").takes.count()) == ("approved", 2)


def test_a_landing_that_comes_first_is_not_approved(monkeypatch, wide, take):
    job, lock_targets = request_render(SHOT_FRAME, wide.pk), approvals._lock_targets

    def lock_late(slots):
        elsewhere(lambda: run(job))
        return lock_targets(slots)

    monkeypatch.setattr(approvals, "_lock_targets", lock_late)
    assert approve(take_id=take.pk, revision=1).take_id == take.pk
    assert (state(wide), slot(wide, "start_frame").take.job_id) == ("outdated", job.pk)


def test_a_pick_is_not_approved_whichever_comes_first(monkeypatch, wide, take):
    unseen, later = (run(request_render(SHOT_FRAME, wide.pk)).take for _ in range(2))
    with transaction.atomic():
        pick_take(take_id=take.pk)
        approval = until_blocked_or_done(start(lambda: approve(take_id=later.pk, revision=1)))
    approval.result(30)
    assert (state(wide), slot(wide, "start_frame").take_id) == ("outdated", take.pk)

    approve_around(monkeypatch, take, lambda: pick_take(take_id=unseen.pk))
    assert (state(wide), slot(wide, "start_frame").take_id) == ("outdated", unseen.pk)


def test_a_batch_that_was_planned_before_it_leaves_it_alone(monkeypatch, issue, wide, take):
    plan = planning.Planner.plan

    def plan_then_approve(*args, **kwargs):
        planned = plan(*args, **kwargs)
        if not Review.objects.exists():
            elsewhere(lambda: approve(take_id=take.pk))
        return planned

    monkeypatch.setattr(planning.Planner, "plan", plan_then_approve)
    batch = render_batch(issue_id=issue.pk, only=Only.ALL)
    assert (batch.queued, batch.approved) == (0, {wide.pk})
