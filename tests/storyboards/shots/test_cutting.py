"""Splitting, merging and duplicating, with the takes, jobs, comments, versions and timelines of a shot."""

import opentimelineio as otio
import pytest

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Event, Take
from storyboards.conforming.timelines import import_timeline
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.importers.timeline import read_timeline
from storyboards.models import Character, Comment, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_canon, create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import current_values, edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.review.approvals import approve
from storyboards.review.comments import add_comment
from tests.guests import guest_of, share
from tests.jobs import fresh, run, slot, stale, stored_files
from tests.storyboards.exporters.boards import export, give_picture

pytestmark = pytest.mark.usefixtures("scripted")

LINES = [{"character": name, "line": "Ten chars."} for name in ("ADA", "BEN", "CY", "DOT")]


@pytest.fixture
def talk(wide, close):
    values = {"dialogue": LINES, "duration_frames": 100, "fade_in_frames": 5, "transition": "dissolve"}
    return edit(Shot, wide.pk, {**values, "lens": "35mm", "notes": "Rain rig.", "characters": ["ADA"]})


@pytest.fixture
def post(api):
    return lambda shot, route, **body: api.post(f"/api/v1/shots/{shot.pk}/{route}/", body, format="json")


def render(shot):
    return run(request_render(SHOT_FRAME, shot.pk)).take


def order():
    return list(Shot.objects.live().values_list("label", flat=True))


@pytest.mark.parametrize(
    ("at", "lines", "frames"), [({"line": 3}, 3, 75), ({"line": 0}, 0, 20), ({"frame": 30}, 1, 30)]
)
def test_a_split_shares_out_the_dialogue_the_time_and_the_ends(issue, talk, post, at, lines, frames):
    take = render(talk)
    answer = post(talk, "split", **at)
    first, second = fresh(talk), answer.json()
    assert (answer.status_code, order()) == (201, ["1A", "1C", "1B"])
    assert (first.dialogue, first.duration_frames) == (LINES[:lines], frames)
    assert (second["dialogue"], second["duration_frames"]) == (LINES[lines:], 100 - frames)
    assert (first.fade_in_frames, first.transition) == (5, "")
    assert (second["fade_in_frames"], second["transition"], second["lens"]) == (None, "dissolve", "35mm")
    assert (second["start_frame"]["take"]["copy_of"], stale(issue)) == (str(take.pk), set())


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"line": 1, "frame": 1}, 400),
        ({"line": 4}, 400),
        ({"line": -1}, 400),
        ({"frame": 100}, 400),
        ({"frame": 0}, 400),
        ({"line": 1, "revision": 1}, 409),
    ],
)
def test_a_refused_split_leaves_no_shot_and_no_file(talk, post, body, status):
    render(talk)
    assert post(talk, "split", **body).status_code == status
    assert (order(), len(stored_files()), fresh(talk).revision) == (["1A", "1B"], 1, talk.revision)


def test_a_full_scene_refuses_a_split(monkeypatch, talk, post):
    monkeypatch.setattr(Shot, "limit", 2)
    assert (post(talk, "split", line=1).status_code, fresh(talk).dialogue) == (400, LINES)


def test_a_duplicate_has_its_own_file_its_links_and_no_comments(issue, owner, talk, post):
    ada = create_canon(Character, series_id=issue.series_id, name="Ada", description="Tall.")
    talk = edit(Shot, talk.pk, {"characters": ["Ada"]})
    drawing = give_picture(talk.start_frame_id, 3)
    add_comment(Shot, talk.pk, by=owner, text="Closer.")
    copy = Shot.objects.get(pk=post(talk, "duplicate").json()["id"])
    assert current_values(copy) == current_values(talk) | {"label": "1C"}
    assert (copy.character_ids, copy.start_frame.chosen, stale(issue)) == ({"Ada": str(ada.pk)}, True, set())
    assert not copy.start_frame.comments.exists()

    data = drawing.file.read()
    Comment.objects.all().delete()
    give_picture(talk.start_frame_id, 4)
    assert purge(Rule(keep=1)).takes == 1
    assert (copy.start_frame.take.file.read(), audit()) == (data, [])


def test_a_merge_keeps_takes_and_comments_and_its_undo_puts_all_back(api, owner, talk, close, post):
    close = edit(Shot, close.pk, {"dialogue": LINES[:1], "characters": ["BEN"], "notes": "Stunt."})
    follower = create_shot(scene_id=close.scene_id, description="Splash.", continues=close.pk)
    own, rendered, drawing = render(talk), render(close), give_picture(close.start_frame_id, 2)
    comment = add_comment(Shot, close.pk, by=owner, text="Wetter.")
    before = [current_values(fresh(shot)) for shot in (talk, close, follower)]
    waiting = request_render(SHOT_FRAME, close.pk)

    merged = post(talk, "merge", next=close.pk).json()
    assert merged["description"] == "Two figures run. A hand grabs a rope."
    assert (merged["dialogue"], merged["duration_frames"]) == ([*LINES, LINES[0]], 196)
    assert (merged["characters"], merged["notes"], merged["transition"]) == (
        ["ADA", "BEN"],
        "Rain rig.\nStunt.",
        "",
    )
    assert (merged["start_frame"]["take"]["id"], merged["start_frame"]["chosen"]) == (str(drawing.pk), True)
    assert set(talk.start_frame.takes.all()) == {own, rendered, drawing}
    [listed] = api.get(f"/api/v1/shots/{talk.pk}/comments/").json()["results"]
    assert (listed["id"], listed["take"]) == (str(comment.pk), str(drawing.pk))
    assert (fresh(waiting).status, fresh(follower).continues_id, audit()) == ("canceled", talk.pk, [])
    assert post(talk, "merge", next=close.pk).status_code == 409
    assert {"shot.merged", "take.moved"} <= set(Event.objects.values_list("action", flat=True))

    add_comment(Shot, talk.pk, by=owner, text="Agreed.", parent_id=comment.pk)
    assert post(close, "restore").status_code == 200
    assert [current_values(fresh(shot)) for shot in (talk, close, follower)] == before
    assert (slot(talk, "start_frame").take, slot(close, "start_frame").take) == (own, drawing)
    assert set(close.start_frame.takes.all()) == {rendered, drawing}
    assert (close.start_frame.comments.count(), order(), audit()) == (2, ["1A", "1B", "1C"], [])


def test_the_first_shots_frame_stays_unless_the_others_was_chosen_or_approved(talk, close):
    own, other = render(talk), render(close)
    merge_shot(shot_id=talk.pk)
    assert slot(talk, "start_frame").take == own
    restore_shot(shot_id=close.pk)
    approve(take_id=other.pk)
    merge_shot(shot_id=talk.pk)
    assert slot(talk, "start_frame").take == other


@pytest.mark.parametrize("edits", range(4))
def test_a_take_that_changed_shots_is_not_approved_with_the_other_shots_revision(api, wide, close, edits):
    def approving(seen):
        return api.post(f"/api/v1/takes/{take.pk}/approve/", {"revision": seen.revision}).status_code

    take = render(close)
    for number in range(edits):
        close = edit(Shot, close.pk, {"lens": f"{number}mm"})
    merged = merge_shot(shot_id=wide.pk)
    assert approving(close) == 409
    restored = restore_shot(shot_id=close.pk)
    assert (approving(merged), approving(restored)) == (409, 200)


def test_merging_the_halves_undoes_a_split_and_renews_its_approval(api, talk):
    approve(take_id=render(talk).pk)
    half = split_shot(shot_id=talk.pk, line=2)

    def review():
        return api.get(f"/api/v1/shots/{talk.pk}/").json()["start_frame"]["review"]

    assert review() == "outdated"
    merge_shot(shot_id=talk.pk)
    assert (current_values(fresh(talk)), review()) == (current_values(talk), "approved")
    assert talk.start_frame.takes.count() == 1
    assert restore_shot(shot_id=half.pk).start_frame.take.copy_of == slot(talk, "start_frame").take_id


def test_what_cannot_be_merged_or_unmerged_is_refused_with_its_cause(api, talk, close, post):
    assert post(close, "merge").json()["code"] == "PIPELINE_NO_NEXT_SHOT"
    Shot.objects.filter(pk=close.pk).update(conflicts={"description": "Theirs."})
    assert post(talk, "merge").json()["code"] == "PIPELINE_CONFLICT_OPEN"
    Shot.objects.update(conflicts={})
    edit(Shot, close.pk, {"duration_frames": 86_400})
    assert (post(talk, "merge").status_code, order()) == (400, ["1A", "1B"])
    edit(Shot, close.pk, {"duration_frames": 9})

    post(talk, "merge")
    many = api.post(f"/api/v1/issues/{talk.issue_id}/shots/restore/", {"shots": [close.pk]}, format="json")
    assert many.json()["code"] == "PIPELINE_SHOT_MERGED"
    edit(Shot, talk.pk, {"description": "A colleague's."})
    assert post(close, "restore").json()["code"] == "PIPELINE_MERGE_OVERTAKEN"
    delete(Shot, talk.pk)
    assert post(close, "restore").status_code == 409


def test_a_guest_goes_on_reviewing_a_shot_that_was_merged_since(issue, talk, close):
    take = give_picture(close.start_frame_id, 2)
    sam = guest_of(share(issue))
    sam.comment(close, "Before.")
    sam.review("retake", take)
    merge_shot(shot_id=talk.pk)
    assert sam.state(take) == "retake"
    assert (sam.comment(close, "After.").status_code, sam.review("approved", take).status_code < 300) == (
        201,
        True,
    )
    told = sam.get("feedback/").json()["comments"]
    assert [(each["text"], each["target"]) for each in told] == [
        (t, str(close.pk)) for t in ("Before.", "After.")
    ]
    assert (sam.state(take), talk.start_frame.comments.count()) == ("approved", 2)
    assert sam.get(f"takes/{take.pk}/thumbnail/").status_code == 200


def test_a_timeline_from_before_a_split_and_a_merge_leaves_them_alone(issue, talk, close, tmp_path):
    create_shot(scene_id=close.scene_id, description="Splash.", transition="fade-out")
    export(issue, tmp_path / "cut.otio")
    split_shot(shot_id=talk.pk, line=2)
    merge_shot(shot_id=close.pk)
    report = import_timeline(issue_id=issue.pk, timeline=read_timeline((tmp_path / "cut.otio").read_bytes()))
    assert (report.retimed, report.transitions, report.moved_shots, report.unknown) == ([], [], [], [])


def test_a_shot_whose_file_is_missing_is_duplicated_without_a_picture(wide):
    take = render(wide)
    take.file.storage.delete(take.file.name)
    assert (duplicate_shot(shot_id=wide.pk).start_frame.take, Take.objects.count()) == (None, 1)


def test_a_clip_from_before_a_split_moves_both_halves(issue, talk, close, tmp_path):
    last = create_shot(scene_id=close.scene_id, description="Splash.")
    export(issue, tmp_path / "cut.otio")
    half = split_shot(shot_id=talk.pk, line=2)
    edited = otio.adapters.read_from_file(str(tmp_path / "cut.otio"))
    track = edited.video_tracks()[0]
    track[:] = [track.find_clips()[index].clone() for index in (1, 2, 0)]

    timeline = read_timeline(otio.adapters.write_to_string(edited).encode())
    assert import_timeline(issue_id=issue.pk, timeline=timeline).absent == []
    assert list(Shot.objects.filter(scene=close.scene_id).order_by("position")) == [close, last, talk, half]
