"""Refinement as a batch."""

import pytest

from media_jobs.models import Batch, Job, Priority, Status
from storyboards.models import Shot
from storyboards.records.creation import create_scene, create_shot
from storyboards.records.editing import edit
from tests.generators.openai import failure
from tests.jobs import drain, fresh
from tests.media_jobs.spending.helpers import amounts, budget, ledger, money, price


@pytest.fixture
def refine(api, issue, close, chat_server):
    return lambda **body: api.post(f"/api/v1/issues/{issue.pk}/refine/", body, format="json")


def test_each_shot_is_rewritten_once_with_its_neighbours_as_context(refine, issue, wide, close, chat_server):
    edit(Shot, close.pk, {"notes": "Secret", "characters": ["Ann"]})
    blank = create_shot(scene_id=create_scene(issue_id=issue.pk).pk)
    answer = refine(instruction="Make it dawn.").json()
    assert (answer["queued"], [each["id"] for each in answer["skipped"]]) == (2, [str(blank.pk)])
    assert set(Job.objects.values_list("priority", flat=True)) == {Priority.BATCH}
    first, second = (Job.objects.get(slot=shot.refinement_id).prompt for shot in (wide, close))
    assert (
        "scene, for context only: A chase along the quay.\nThe shot after, for context only: A hand" in first
    )
    assert "The shot before, for context only: Two figures run." in second
    assert "Secret" not in first + second
    assert refine(instruction="Make it dawn.").json()["queued"] == 0

    edit(Shot, wide.pk, {"description": "My own words."})
    drain()
    assert [fresh(shot).description for shot in (wide, close)] == ["My own words.", chat_server.REFINED]
    assert fresh(close).characters == ["Ann"]
    again = refine(instruction="Make it dawn.", dry_run=True).json()
    assert (again["queued"], again["kept_ids"]) == (1, [str(close.pk)])


def test_a_batch_is_held_to_the_budget_and_each_call_has_a_row(refine, series, wide):
    price("refinements", price="1")
    budget(series, "1.5")
    assert refine(dry_run=True).json()["cost"] == "2.00"
    assert (refine().status_code, Job.objects.count(), Batch.objects.count()) == (402, 0, 0)

    assert refine(within=[wide.pk]).status_code == 202
    assert money(series) == amounts("0", "1")
    drain()
    assert (money(series), len(ledger())) == (amounts("1", "0"), 1)


def test_a_batch_is_retried_and_canceled_like_any_other(refine, api, chat_server):
    chat_server.answers.append(failure(400))
    path = f"/api/v1/batches/{refine().json()['batch']}/"
    drain()
    state = api.post(f"{path}retry/").json()
    assert (state["total"], state["completed"], state["queued"]) == (2, 1, 1)
    assert api.post(f"{path}cancel/").json()["canceled"] == 1
    assert not Job.objects.filter(status=Status.QUEUED)
