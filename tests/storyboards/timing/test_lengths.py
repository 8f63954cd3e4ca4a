"""Many lengths are set at once, and each shot knows where its own came from."""

from importlib import import_module

import pytest
from django.apps import apps

from media_jobs.models import Event
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.models import Shot
from storyboards.records.creation import create_issue, create_scene, create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.timing.lengths import Length, set_lengths
from tests.storyboards.sound.scoring import add_track
from tests.storyboards.timing.conftest import SCRIPT

LONGER = SCRIPT.replace("We leave on the tide.", "We leave on the tide, and not one minute later than that.")


@pytest.fixture
def send(api, issue):
    return lambda *shots: api.post(
        f"/api/v1/issues/{issue.pk}/shots/lengths/", {"shots": shots}, format="json"
    )


def time(shot, frames, timed_by):
    set_lengths(issue_id=shot.issue_id, lengths=[Length(shot.pk, frames, timed_by)])


def test_lengths_are_set_with_their_events_and_can_be_put_back(send, wide, close):
    rolled = [{"id": wide.pk, "duration_frames": 90}, {"id": close.pk, "duration_frames": 102}]
    answer = send(*rolled).json()
    assert answer["shots"][0] == {
        "id": str(wide.pk),
        "duration_frames": 90,
        "timed_by": "person",
        "revision": 2,
    }
    event = Event.objects.get(action="shot.edited", target_key=close.pk)
    assert event.before == {"duration_frames": 96, "timed_by": "estimate"}
    assert event.after == {"duration_frames": 102, "timed_by": "person"}

    assert send(*(each | {"from_frames": 96, "revision": 1} for each in rolled)).json() == answer
    send(*({"id": shot.pk, "duration_frames": 96, "timed_by": "estimate"} for shot in (wide, close)))
    assert set(Shot.objects.values_list("duration_frames", "timed_by", "revision")) == {(96, "estimate", 3)}


def test_a_colleagues_length_refuses_them_all_and_their_text_does_not(send, wide, close):
    both = [{"id": shot.pk, "duration_frames": 50, "from_frames": 96} for shot in (wide, close)]
    edit(Shot, close.pk, {"duration_frames": 70})
    refusal = send(*both).json()
    assert (refusal["code"], refusal["context"]["id"]) == ("PIPELINE_EDIT_CONFLICT", str(close.pk))
    assert list(Shot.objects.values_list("duration_frames", flat=True)) == [96, 70]

    edit(Shot, wide.pk, {"description": "A colleague's."})
    assert send(both[0] | {"revision": 1}).status_code == 409
    assert send(both[0]).status_code == 200
    assert Shot.objects.values_list("duration_frames", "description")[0] == (50, "A colleague's.")


def test_bad_requests_change_nothing(send, series, wide, close):
    other = create_scene(issue_id=create_issue(series_id=series.pk, title="Other").pk)
    foreign = create_shot(scene_id=other.pk)
    delete(Shot, close.pk)
    good = {"id": wide.pk, "duration_frames": 50}
    for bad, status in [
        (good, 400),
        ({"id": foreign.pk, "duration_frames": 50}, 404),
        ({"id": close.pk, "duration_frames": 50}, 409),
        *(({"id": close.pk, "duration_frames": frames}, 400) for frames in (0, 86_401, 1.5, None)),
        ({"id": close.pk, "duration_frames": 50, "timed_by": "luck"}, 400),
    ]:
        assert send(good, bad).status_code == status, bad
    assert send().status_code == 400
    assert not Shot.objects.exclude(duration_frames=96).exists()


def test_the_queries_do_not_grow_with_the_shots(issue, chase, django_assert_max_num_queries):
    shots = [create_shot(scene_id=chase.pk) for _ in range(12)]
    with django_assert_max_num_queries(8):
        set_lengths(issue_id=issue.pk, lengths=[Length(shot.pk, 30) for shot in shots])


def test_a_length_is_a_persons_once_someone_gives_it(film):
    scene = film["1A"].scene_id
    assert set(Shot.objects.values_list("timed_by", flat=True)) == {"estimate"}
    assert create_shot(scene_id=scene).timed_by == "estimate"
    assert create_shot(scene_id=scene, duration_frames=96).timed_by == "person"
    shot = film["1A"]
    assert (
        edit(Shot, shot.pk, {"lens": "35mm", "duration_frames": shot.duration_frames}).timed_by == "estimate"
    )
    assert edit(Shot, shot.pk, {"duration_frames": 7}).timed_by == film["1A"].timed_by == "person"


@pytest.mark.parametrize("timed_by", ["estimate", "dialogue", "person"])
def test_splits_copies_and_merges_pass_the_source_on(wide, close, timed_by):
    time(close, 60, timed_by)
    half = split_shot(shot_id=close.pk, frame=20)
    copy = duplicate_shot(shot_id=close.pk)
    assert {shot.timed_by for shot in Shot.objects.filter(pk__in=[close.pk, half.pk, copy.pk])} == {timed_by}

    assert merge_shot(shot_id=wide.pk).timed_by == timed_by
    assert restore_shot(shot_id=close.pk).timed_by == timed_by
    assert Shot.objects.get(pk=wide.pk).timed_by == "estimate"


@pytest.mark.parametrize("timed_by", ["dialogue", "person"])
def test_a_draft_renews_only_an_estimate(film, draft, timed_by):
    shot = Shot.objects.get(dialogue__0__character="TOM")
    time(shot, shot.duration_frames, timed_by)
    assert not draft(LONGER).conflicts
    assert film.timing(shot.label) == (shot.duration_frames, timed_by)

    draft(SCRIPT)
    time(shot, shot.duration_frames, "estimate")
    draft(LONGER)
    assert film[shot.label].duration_frames > shot.duration_frames


@pytest.mark.parametrize(("timed_by", "is_omitted"), [("dialogue", True), ("person", False)])
def test_a_fitted_length_does_not_keep_a_shot_that_the_writer_cuts(film, draft, timed_by, is_omitted):
    shot = Shot.objects.get(description__startswith="A rope")
    time(shot, 7, timed_by)
    report = draft(SCRIPT.replace("A rope hangs from a rusty crane above her.\n", ""))
    assert (film[shot.label].omitted, bool(report.conflicts)) == (is_omitted, not is_omitted)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_pinned_track_keeps_a_shot_that_the_writer_cuts(film, draft, is_deleted):
    shot = Shot.objects.get(description__startswith="A rope")
    track = add_track(shot.issue, shot=shot.pk)
    if is_deleted:
        delete(type(track), track.pk)
    report = draft(SCRIPT.replace("A rope hangs from a rusty crane above her.\n", ""))
    assert (film[shot.label].omitted, bool(report.conflicts)) == (is_deleted, not is_deleted)


def test_an_upgrade_tells_estimates_from_peoples_lengths(film):
    first, second, third, *_ = Shot.objects.order_by("scene__position", "position")
    split_shot(shot_id=first.pk, frame=10)
    edit(Shot, split_shot(shot_id=second.pk, frame=10).pk, {"duration_frames": 500})
    Shot.objects.filter(pk=second.pk).update(timed_by="person")  # Nothing says which half was changed.
    edit(Shot, third.pk, {"duration_frames": 7})
    create_shot(scene_id=first.scene_id)
    create_shot(scene_id=first.scene_id, duration_frames=30)
    expected = dict(Shot.objects.values_list("pk", "timed_by"))

    Shot.objects.update(timed_by="person")
    import_module("storyboards.migrations.0021_timed_by").find_estimates(apps, None)
    assert dict(Shot.objects.values_list("pk", "timed_by")) == expected
