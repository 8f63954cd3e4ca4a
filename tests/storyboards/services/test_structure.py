"""Creating, moving, deleting, restoring and labelling."""

import random

import pytest

from media_jobs.common.errors import Conflict, Gone, Invalid
from storyboards.models import Character, Cover, Issue, Scene, Series, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_canon, create_cover, create_issue, create_scene, create_shot
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME
from tests.jobs import fresh, live_jobs, run, slot


def labels(rows):
    return [row.label for row in rows.filter(deleted_at=None)]


def test_new_scenes_and_shots_get_labels_that_no_other_has(issue, chase, rooftop, wide, close):
    create_scene(issue_id=issue.pk, after=chase.pk)
    create_scene(issue_id=issue.pk, after=chase.pk)
    create_scene(issue_id=issue.pk, after=None)
    delete(Scene, create_scene(issue_id=issue.pk).pk)
    create_scene(issue_id=issue.pk)
    move(Shot, close.pk, after=None, into=rooftop.pk)
    create_shot(scene_id=chase.pk, after=None)

    assert labels(issue.scenes) == ["A1", "1", "B2", "A2", "2", "4"]
    assert labels(chase.shots) == ["1C", "1A"]


def test_a_move_keeps_label_and_revision_until_a_renumbering(issue, chase, rooftop, wide, close):
    moved = move(Scene, rooftop.pk, after=None)
    assert (moved.position, moved.label, moved.revision, labels(issue.scenes)) == (0, "2", 1, ["2", "1"])

    assert renumber(issue_id=issue.pk) == 4
    assert (labels(issue.scenes), labels(chase.shots)) == (["1", "2"], ["2A", "2B"])


def test_a_shot_follows_its_new_neighbour_into_another_scene(chase, rooftop, wide, close):
    neighbour = create_shot(scene_id=rooftop.pk)
    move(Shot, wide.pk, after=neighbour.pk)
    assert (list(chase.shots.all()), list(rooftop.shots.all())) == ([close], [neighbour, wide])
    assert audit() == []


def test_a_move_out_of_the_issue_or_next_to_the_deleted_is_refused(series, chase, rooftop, wide, close):
    abroad = create_scene(issue_id=create_issue(series_id=series.pk, title="Another").pk)
    delete(Shot, close.pk)
    with pytest.raises(Invalid, match="within its issue"):
        move(Shot, wide.pk, after=None, into=abroad.pk)
    with pytest.raises(Invalid, match="within its issue"):
        move(Scene, chase.pk, after=abroad.pk)
    with pytest.raises(Invalid, match="follow itself"):
        move(Scene, chase.pk, after=chase.pk)
    with pytest.raises(Gone):
        move(Shot, wide.pk, after=close.pk)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_random_changes_agree_with_a_plain_list(issue, seed):
    rng, order = random.Random(seed), []
    for _ in range(40):
        scene_id = rng.choice(order) if len(order) > 2 else None
        action = rng.choice(["add", "move", "delete", "undo"]) if scene_id else "add"
        if action in ("move", "delete"):
            order.remove(scene_id)
        after = rng.choice([None, *order])
        if action in ("add", "move"):
            placed = (
                move(Scene, scene_id, after=after)
                if action == "move"
                else create_scene(issue_id=issue.pk, after=after)
            )
            order.insert(order.index(after) + 1 if after else 0, placed.pk)
        else:
            delete(Scene, scene_id)
            if action == "undo":
                restore(Scene, scene_id)
        assert list(issue.scenes.filter(deleted_at=None).values_list("pk", "position")) == list(
            zip(order, range(99), strict=False)
        )


def test_a_restored_scene_goes_after_the_nearest_neighbour_that_is_left(issue, chase, rooftop):
    third, last = create_scene(issue_id=issue.pk), create_scene(issue_id=issue.pk)
    delete(Scene, third.pk)
    delete(Scene, rooftop.pk)
    restore(Scene, third.pk)
    assert list(issue.scenes.filter(deleted_at=None)) == [chase, third, last]


@pytest.mark.parametrize("model", [Scene, Issue, Series])
def test_a_delete_cancels_every_job_below_it_and_a_restore_brings_back_the_takes(
    scripted, series, issue, chase, wide, close, model
):
    take = run(request_render(SHOT_FRAME, wide.pk)).take
    jobs = [request_render(SHOT_FRAME, wide.pk), request_render(SCENE_VIDEO, chase.pk)]
    delete(Shot, close.pk)
    record = {Scene: chase, Issue: issue, Series: series}[model]

    delete(model, record.pk)
    assert {(fresh(job).status, fresh(job).error) for job in jobs} == {
        ("canceled", f"The {model._meta.verbose_name} was deleted.")
    }
    assert audit() == []
    with pytest.raises(Gone):
        restore(Shot, wide.pk)

    restore(model, record.pk)
    assert (slot(wide, "start_frame").take, live_jobs()) == (take, [])
    assert labels(chase.shots) == ["1A"]  # The one that was deleted by itself stays deleted.
    assert audit() == []


def test_a_list_refuses_to_grow_past_its_limit(monkeypatch, chase, rooftop, wide, close):
    monkeypatch.setattr(Shot, "limit", 2)
    visitor = create_shot(scene_id=rooftop.pk)
    with pytest.raises(Invalid, match="at most 2 shots"):
        create_shot(scene_id=chase.pk)
    with pytest.raises(Invalid, match="at most 2 shots"):
        move(Shot, visitor.pk, after=wide.pk)
    delete(Shot, close.pk)
    move(Shot, visitor.pk, after=wide.pk)
    with pytest.raises(Invalid, match="at most 2 shots"):
        restore(Shot, close.pk)


def test_a_second_character_of_a_name_or_cover_of_a_side_is_a_conflict(series, issue):
    create_canon(Character, series_id=series.pk, name="Ann")
    with pytest.raises(Conflict, match="already has a character"):
        create_canon(Character, series_id=series.pk, name="ANN")

    first = create_cover(Issue, issue.pk, side="front")
    delete(Cover, first.pk)
    create_cover(Issue, issue.pk, side="front")
    with pytest.raises(Conflict, match="already has that cover"):
        restore(Cover, first.pk)


def test_a_shot_continues_only_an_earlier_one(wide, close):
    assert edit(Shot, close.pk, {"continues": wide.pk}).continues == wide
    with pytest.raises(Invalid, match="earlier shot"):
        edit(Shot, wide.pk, {"continues": close.pk})


@pytest.mark.parametrize(
    "changes", [{"position": 3}, {"description": "x" * 100_001}, {"dialogue": {}}, {"characters": ["\ud800"]}]
)
def test_the_service_itself_refuses_bad_values(wide, changes):
    with pytest.raises(Invalid, match=next(iter(changes))):
        edit(Shot, wide.pk, changes)


@pytest.mark.parametrize(("text", "frames"), [("23.976", 24000), ("30000/1001", 30000), ("25", 25025)])
def test_frame_rates_are_rational(issue, text, frames):
    assert edit(Issue, issue.pk, {"frame_rate": text}).frames(1001) == frames


@pytest.mark.parametrize("text", ["0", "24/0", "fast", "1e9", "-24"])
def test_a_senseless_frame_rate_is_refused(issue, text):
    with pytest.raises(Invalid, match="frame rate"):
        edit(Issue, issue.pk, {"frame_rate": text})
