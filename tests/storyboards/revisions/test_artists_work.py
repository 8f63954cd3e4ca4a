"""A draft takes no artist's work off the board without saying so."""

import json

import pytest

from storyboards.models import Scene, Shot
from storyboards.records.creation import create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take, upload_take
from tests.jobs import fresh, run, slot
from tests.scripted import png
from tests.storyboards.services.test_scripts import CABIN, FIRST, QUAY, shots

pytestmark = pytest.mark.usefixtures("scripted")


@pytest.fixture
def fog(send):
    return Shot.objects.get(label="2B")


def render(shot):
    return run(request_render(SHOT_FRAME, shot.pk)).take


def draw(shot):
    return upload_take(slot_id=shot.start_frame_id, data=png("by hand"))


def pick(shot):
    first, _ = render(shot), render(shot)
    pick_take(take_id=first.pk)


WORK = {
    "upload": draw,
    "upload under a later render": lambda shot: (draw(shot), render(shot)),
    "picked take": pick,
    "text": lambda shot: edit(Shot, shot.pk, {"description": "Mine."}),
    "size": lambda shot: edit(Shot, shot.pk, {"size": "pov"}),
    "length": lambda shot: edit(Shot, shot.pk, {"duration_frames": 7}),
    "cast": lambda shot: edit(Shot, shot.pk, {"characters": ["GULL"]}),
    "direction": lambda shot: edit(Shot, shot.pk, {"direction": "left"}),
    "continuity": lambda shot: edit(Shot, shot.pk, {"continues": shots(shot.scene)[0].pk}),
}


@pytest.mark.parametrize("work", WORK)
def test_a_cut_shot_with_an_artists_work_stays_and_is_not_counted_as_omitted(send, fog, work):
    WORK[work](fog)
    report = send(FIRST.replace(fog.description, "")).json()
    assert (fresh(fog).deleted_at, fresh(fog).conflicts) == (None, {"omitted": True})
    assert report["scenes"]["changed"][0]["shots"]["omitted"] == 0


def test_a_cut_shot_that_was_only_rendered_and_renumbered_is_omitted(send, fog):
    render(fog)
    edit(Shot, fog.pk, {"label": "7X"})
    report = send(FIRST.replace(fog.description, "")).json()
    assert (fresh(fog).omitted, report["conflicts"]) == (True, [])
    assert report["scenes"]["changed"][0]["shots"]["omitted"] == 1


def test_a_scene_that_loses_only_a_drawn_speech_counts_as_changed(send):
    draw(Shot.objects.get(label="1C"))
    report = send(FIRST.replace("MARA\nWait! I've got a ticket!", "")).json()
    assert (report["changed"], len(report["conflicts"])) == (1, 1)


def test_a_scene_matched_by_hand_keeps_the_drawings_of_its_reworded_beats(send, fog):
    before = shots(fog.scene)
    drawings = [draw(shot) for shot in before]
    deck = "INT. BOATHOUSE - DAY\n\nSomeone winds up hemp.\n\nMist eats every lantern ashore.\n\n"
    send(QUAY + deck + CABIN, matches=json.dumps({1: str(fog.scene_id)}))
    assert shots(fog.scene) == before
    assert [slot(shot, "start_frame").take for shot in before] == drawings
    assert fresh(fog).description == "Mist eats every lantern ashore."


def test_a_drawing_does_not_follow_its_beat_into_a_deleted_scene(send, fog):
    draw(fog)
    delete(Scene, Scene.objects.get(label="3").pk)
    send(FIRST.replace(fog.description, "") + fog.description)
    assert fog in shots(fog.scene)


def test_an_omitted_scene_names_the_work_that_it_holds(send, fog):
    draw(fog)
    create_shot(scene_id=fog.scene_id, description="A gull.")
    upload_take(slot_id=fog.scene.still_id, data=png("key art"))
    render(shots(Scene.objects.get(label="3"))[0])
    deck, cabin = send(QUAY, dry_run=True).json()["scenes"]["omitted"]
    assert [(work["kind"], work["label"]) for work in deck["work"]] == [
        *(("scene", "2"), ("shot", "2B"), ("shot", "2C"))
    ]
    assert cabin["work"] == []


def test_omitting_a_shot_does_not_take_a_later_edit_with_it(api, send, fog):
    seen = edit(Shot, fog.pk, {"description": "Mine."}).revision
    send(FIRST.replace(fog.description, ""))
    latest = edit(Shot, fog.pk, {"description": "A colleague's."}).revision

    def omit(revision):
        body = {"field": "omitted", "keep": "script", "revision": revision}
        return api.post(f"/api/v1/shots/{fog.pk}/resolve/", body, format="json")

    assert (omit(seen).status_code, omit(seen).json()["code"]) == (409, "PIPELINE_EDIT_CONFLICT")
    assert (fresh(fog).deleted_at, fresh(fog).conflicts) == (None, {"omitted": True})
    assert omit(latest).json()["omitted"] is True
