"""Many shots change together or not at all."""

import pytest

from storyboards import limits
from storyboards.models import Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_issue, create_scene, create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh


@pytest.fixture
def ids(chase, rooftop):
    shots = [create_shot(scene_id=scene.pk, description="Rain.") for scene in (chase, rooftop) for _ in "ABC"]
    return {shot.label: shot.pk for shot in shots}


@pytest.fixture
def send(api, issue):
    return lambda route, **body: api.post(f"/api/v1/issues/{issue.pk}/shots/{route}/", body, format="json")


def layout():
    scenes = Scene.objects.filter(issue__number=1)
    return " | ".join(" ".join(shot.label for shot in scene.live_shots) for scene in scenes)


def test_an_edit_changes_only_the_named_fields_of_all_or_none(ids, send):
    edits = [{"id": ids[label], "revision": 1, "lens": "85mm"} for label in ("1A", "2B")]
    edit(Shot, ids["2B"], {"description": "A colleague's."})
    refused = send("edit", shots=edits).json()
    assert (refused["code"], refused["context"]["id"]) == ("PIPELINE_EDIT_CONFLICT", str(ids["2B"]))
    assert not Shot.objects.exclude(lens="").exists()

    del edits[1]["revision"]
    shots = send("edit", shots=edits).json()["shots"]
    assert [(shot["lens"], shot["description"]) for shot in shots] == [
        ("85mm", "Rain."),
        ("85mm", "A colleague's."),
    ]


def test_a_move_gathers_them_and_several_moves_put_them_back(ids, send, chase):
    send("move", moves=[{"shots": [ids["1A"], ids["1B"], ids["2C"]], "after": ids["2A"]}])
    assert layout() == "1C | 2A 1A 1B 2C 2B"
    back = [{"shots": [ids["1A"]], "scene": chase.pk}]
    back += [{"shots": [ids[label]], "after": ids[after]} for label, after in (("1B", "1A"), ("2C", "2B"))]
    assert send("move", moves=back).status_code == 200
    assert (layout(), audit()) == ("1A 1B 1C | 2A 2B 2C", [])


def test_a_delete_cancels_their_jobs_and_one_restore_puts_all_back(scripted, ids, send):
    job = request_render(SHOT_FRAME, ids["1B"])
    chosen = [ids[label] for label in ("1B", "2C", "1A", "2A")]
    assert send("delete", shots=chosen, revisions=[1, 1, 1, 2]).status_code == 409
    assert (layout(), fresh(job).status) == ("1A 1B 1C | 2A 2B 2C", "queued")
    send("delete", shots=chosen)
    assert (layout(), fresh(job).status) == ("1C | 2B", "canceled")
    send("restore", shots=chosen)
    assert (layout(), audit()) == ("1A 1B 1C | 2A 2B 2C", [])


def test_one_bad_shot_refuses_the_whole_request(series, ids, send, rooftop):
    other = create_scene(issue_id=create_issue(series_id=series.pk, title="Other").pk)
    stranger, first = create_shot(scene_id=other.pk).pk, ids["1A"]
    delete(Shot, ids["2C"])
    too_many = [first] * (limits.SHOTS_PER_SELECTION + 1)
    answers = [
        *(send("delete", shots=shots) for shots in ([first, stranger], [first, ids["2C"]], too_many, [])),
        send("edit", shots=[{"id": first, "lens": "9mm"}, {"id": ids["1B"], "continues": ids["2A"]}]),
        send("move", moves=[{"shots": [first], "scene": other.pk}]),
        send("move", moves=[{"shots": [first], "after": ids["2C"]}]),
        send("move", moves=[{"shots": [first], "after": ids["1B"], "scene": rooftop.pk}]),
        send("move", moves=[{"shots": [first], "after": first}]),
        send("move", moves=[{"shots": [first]}]),
    ]
    assert [answer.status_code for answer in answers] == [404, 409, 400, 400, 400, 404, 409, 400, 400, 400]
    assert (layout(), Shot.objects.get(pk=first).lens) == ("1A 1B 1C | 2A 2B", "")
