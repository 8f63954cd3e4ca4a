"""A PATCH of a whole `scenes` or `pages` array."""

import random
from copy import deepcopy
from uuid import UUID

import pytest

from storyboards import limits
from storyboards.models import Issue, Page, Panel, Scene, Shot
from storyboards.records.creation import create_shot
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from tests.jobs import drain, live_jobs
from tests.pipeline.portos.routes.script import ids, ok, page, refused, scene


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Issue, Scene, Shot, Page, Panel)]


def without_ids(entries):
    return [
        {key: without_ids(value) if key == "shots" else value for key, value in entry.items() if key != "id"}
        for entry in entries
    ]


def test_an_unchanged_round_trip_changes_nothing(script, issue, chase, wide, pages):
    edit(Issue, issue.pk, {"frame_rate": "23.976"})
    edit(Shot, wide.pk, {"duration_frames": 37, "size": "insert", "description": "x" * 5000})
    create_shot(scene_id=chase.pk, duration_frames=5000, continues=wide, dialogue=[{"line": "Hi"}])
    speech = {"character": "ANN (2)", "line": "Hi", "manner": "off (far)"}
    edit(Panel, pages[0]["panels"][0]["id"], {"dialogue": [speech], "size": "wide"})
    script.queue("cover/render")
    before, document = stored(), script.issue()
    board, comic = document["stages"]["storyboards"], document["stages"]["comicPages"]
    document["stages"] = {
        "storyboards": {key: board[key] for key in ("scenes", "status", "locked")},
        "comicPages": {key: comic[key] for key in ("pages", "cover", "backCover", "status")},
    }
    assert [shot["durationSeconds"] for shot in board["scenes"][0]["shots"]] == [2, 30]
    ok(script.api.patch(script.url, document))
    assert stored() == before


def test_only_the_row_that_differs_is_edited(script, scenes):
    scenes[0]["shots"][1] |= {"durationSeconds": 7, "shotType": "pov", "screenDirection": "left"}
    script.save_scenes(scenes)
    (shot,) = Shot.objects.filter(revision__gt=1)
    assert (shot.description, shot.duration_frames, shot.size, shot.direction) == ("A2", 168, "pov", "left")
    assert not Scene.objects.filter(revision__gt=1).exists()


def test_old_ids_are_answered_with_uuids(script, scenes):
    saved = script.save_scenes([{"id": "scene-02"}, {"id": "scene-01", "shots": [{"id": "shot-02"}]}])
    assert ids(saved) == ids(scenes)[::-1]
    assert [[shot["description"] for shot in entry["shots"]] for entry in saved] == [["B1"], ["A2"]]


def test_an_entry_without_an_id_takes_that_of_a_row_with_the_same_content(script, scenes):
    saved = script.save_scenes([scene("New"), *without_ids(scenes)[::-1]])
    assert saved[1:] == scenes[::-1]
    assert saved[0]["id"] not in ids(scenes)


def test_an_id_claims_its_row_before_any_content_does(script, scenes):
    copy, original = script.save_scenes([scene("Alpha"), {**scenes[0], "description": "Rewritten"}])
    assert original["id"] == scenes[0]["id"] != copy["id"]


def test_twins_without_ids_are_told_apart_by_their_job_ids(script):
    script.save_scenes([scene("Twin"), scene("Twin")])
    script.queue("scenes/1/video")
    twins = script.scenes()
    assert ids(script.save_scenes(without_ids(twins)[::-1])) == ids(twins)[::-1]


def test_a_copied_scene_gets_new_ids_no_renders_and_continuity_of_its_own(script, scenes):
    scenes[0]["shots"][1]["continuityFromShotId"] = "shot-01"
    script.save_scenes(scenes)
    script.render("scenes/0/shots/0/render")
    alpha = script.scenes()[0]
    original, copy = script.save_scenes([alpha, deepcopy(alpha)])
    assert original == alpha
    assert copy["shots"][0]["startFrameJobId"] is None
    assert copy["shots"][1]["continuityFromShotId"] == copy["shots"][0]["id"] != alpha["shots"][0]["id"]


def test_an_absent_row_is_deleted_softly_and_its_job_canceled(script, scenes):
    frame = script.render("scenes/0/shots/0/render")
    script.queue("scenes/0/video")
    script.save_scenes(scenes[1:])
    assert live_jobs() == []
    restore(Scene, scenes[0]["id"])
    assert script.scenes()[0]["shots"][0]["startFrameFilename"] == f"{frame}.png"


@pytest.mark.parametrize("old_id", [None, "scene-02"])
def test_a_deleted_scene_in_a_stale_array_is_refused_and_lands_on_no_other(script, scenes, old_id):
    script.save_scenes(scenes[:1])
    script.save_scenes([scenes[0], scene("Bravo", "B1")])
    before = stored()
    stale = [{**scenes[0], "slugline": "Edited"}, {**scenes[1], "id": old_id or scenes[1]["id"]}]
    assert refused(script.patch("storyboards", scenes=stale)) == (409, "PIPELINE_SCENE_STALE_TARGET")
    assert stored() == before


def test_a_shot_moves_to_another_scene_with_its_job(script, scenes):
    job = script.queue("scenes/0/shots/0/render")
    scenes[1]["shots"].insert(0, scenes[0]["shots"][0])
    script.save_scenes(scenes[1:])
    drain()
    assert script.scenes()[0]["shots"][0]["startFrameFilename"] == f"{job}.png"
    left = restore(Scene, scenes[0]["id"]).live_shots
    assert [(shot.description, shot.position) for shot in left] == [("A2", 0)]


def test_an_old_id_that_two_shots_of_a_scene_had_is_refused(script, scenes):
    move(Shot, scenes[1]["shots"][0]["id"], after=None, into=scenes[0]["id"])
    array = [{"id": "scene-01", "shots": [{"id": "shot-01"}]}]
    assert script.patch("storyboards", scenes=array).status_code == 409
    assert script.post("scenes/0/shots/0/render", shotId="shot-01").status_code == 409


def test_unknown_keys_are_kept_and_make_no_take_stale(script, scenes):
    script.save_scenes([{**scenes[0], "mood": {"tense": True}, "sketchKey": "k"}])
    (saved,) = script.save_scenes([{"id": "scene-01", "sketchKey": None}])
    assert (saved["mood"], saved["sketchKey"]) == ({"tense": True}, None)
    assert Scene.objects.get(pk=saved["id"]).revision == 1


def test_a_job_id_that_a_client_sends_is_ignored(script, scenes):
    job = script.queue("scenes/0/video")
    saved = script.save_scenes(
        [{**scenes[0], "sceneVideoJobId": None}, {**scenes[1], "sceneVideoJobId": job}]
    )
    assert [entry["sceneVideoJobId"] for entry in saved] == [job, None]


def test_new_scenes_and_shots_get_labels_of_their_own(script, scenes):
    script.save_scenes([scenes[0], scene("x", "x1"), scene("y"), scenes[1], scene("z")])
    assert [row.label for row in Scene.objects.all()] == ["1", "A2", "B2", "2", "3"]
    assert Shot.objects.get(description="x1").label == "A2A"


def test_a_bracket_after_a_speaker_is_the_manner(script):
    dialogue = [{"character": "BRAM (SHOUTING)", "line": "Post!"}]
    (saved,) = script.save_pages([{"panels": [{"description": "A road.", "dialogue": dialogue}]}])
    assert saved["panels"][0]["dialogue"] == dialogue
    assert Panel.objects.get().dialogue == [{"character": "BRAM", "line": "Post!", "manner": "SHOUTING"}]


def test_a_stale_continuity_to_a_deleted_shot_is_no_change(script, scenes):
    scenes[0]["shots"][1]["continuityFromShotId"] = "shot-01"
    scenes = script.save_scenes(scenes)
    delete(Shot, UUID(scenes[0]["shots"].pop(0)["id"]))
    before = stored()
    script.save_scenes(scenes)
    assert stored() == before


@pytest.mark.parametrize(
    "entry",
    [
        None,
        {"description": 7},
        {"shots": "none"},
        {"shots": [None]},
        {"shots": [{"durationSeconds": 31}]},
        {"shots": [{"shotType": "dutch"}]},
        {"shots": [{"continuityFromShotId": "shot-09"}]},
        {"shots": [{"continuityFromShotId": "b"}, {"id": "b"}]},
        {"shots": [{}] * (limits.SHOTS_PER_SCENE + 1)},
        {"slugline": "x" * (limits.LINE_LENGTH + 1)},
        {"note": "a\0b"},
    ],
)
def test_one_bad_entry_leaves_the_whole_patch_unwritten(script, scenes, entry):
    script.queue("scenes/1/video")
    before = stored()
    stages = {"prose": {"output": "New"}, "storyboards": {"scenes": [scene("New"), entry]}}
    response = script.api.patch(script.url, {"title": "New", "stages": stages})
    assert refused(response) == (400, "VALIDATION_ERROR")
    assert response.json()["context"]["details"][0].keys() == {"path", "message"}
    assert (stored(), len(live_jobs())) == (before, 1)


def test_any_shuffle_comes_back_as_it_was_sent(script):
    dice = random.Random(3)
    scenes = script.save_scenes([scene(f"S{n}", f"{n}a", f"{n}b") for n in range(4)])
    for turn in range(8):
        shots = [shot for entry in scenes for shot in entry["shots"]] + [{"description": f"new {turn}"}] * 2
        scenes = dice.sample([*scenes, scene(f"N{turn}")], 4)
        for entry in scenes:
            entry["shots"] = []
        for shot in dice.sample(shots, len(shots) - 1):
            dice.choice(scenes)["shots"].append(shot)
        saved = script.save_scenes(scenes)
        for sent, got in zip(scenes, saved, strict=True):
            assert (got["id"], got["slugline"]) == (sent.get("id", got["id"]), sent["slugline"])
            for shot, kept in zip(sent["shots"], got["shots"], strict=True):
                assert kept == kept | shot
        scenes = saved


def test_if_match_refuses_an_array_that_would_undo_a_colleagues_work(script, scenes):
    tag = script.tag()
    create_shot(scene_id=scenes[1]["id"], description="A colleague's")
    assert refused(script.patch("storyboards", scenes=scenes, if_match=tag)) == (
        412,
        "PIPELINE_EDIT_CONFLICT",
    )
    assert len(script.scenes()[1]["shots"]) == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda script, scenes: edit(Shot, scenes[0]["shots"][0]["id"], {"description": "New"}),
        lambda script, scenes: script.save_scenes(scenes[::-1]),
        lambda script, scenes: script.save_scenes([scenes[0], {**scenes[1], "mood": "calm"}]),
        lambda script, scenes: move(Shot, scenes[1]["shots"][0]["id"], after=None, into=scenes[0]["id"]),
        lambda script, scenes: script.save_pages([page("One")]),
        lambda script, scenes: script.patch("comicPages", cover={"script": "New"}),
        lambda script, scenes: script.patch("prose", output="New"),
    ],
)
def test_an_edit_changes_the_tag(script, scenes, change):
    tag = script.tag()
    change(script, scenes)
    assert script.tag() != tag


def test_a_render_leaves_the_tag_alone(script, scenes, pages):
    tag = script.tag()
    for route in ("scenes/0/video", "scenes/0/shots/0/render", "pages/0/render", "cover/render"):
        assert script.post(route)["ETag"] == tag
    drain()
    answer = script.patch("storyboards", scenes=scenes[::-1], if_match=f'"other", W/{tag}')
    assert (answer.status_code, answer["ETag"]) == (200, script.tag())
