"""A whole board is read in a way of its own. It must say of each record what that record's own route does."""

import pytest

from media_jobs.models import Job
from storyboards.models import Issue, Prop, Scene, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME, SHOT_SPEECH, SHOT_VIDEO
from storyboards.rendering.takes import upload_take
from storyboards.review.approvals import approve, ask_for_retake
from tests import jobs
from tests.scripted import png


@pytest.fixture
def busy(scripted, series, issue, chase, rooftop, wide, close):
    """Slots in every state, on a board whose order is not that of its rows."""
    prop = creation.create_canon(Prop, series_id=series.pk, name="Rope")
    speeches = [{"line": "Attends ! \u2028“Là”"}, {"character": "BO", "line": "No.", "manner": "softly"}]
    edit(
        Shot, close.pk, {"continues": wide.pk, "dialogue": speeches, "props": [prop.pk], "characters": ["BO"]}
    )
    for surface, target in (
        (SHOT_FRAME, wide),
        (SHOT_FRAME, close),
        (SHOT_SPEECH, close),
        (SCENE_VIDEO, chase),
    ):
        jobs.run(request_render(surface, target.pk))
    approve(take_id=upload_take(slot_id=wide.start_frame_id, data=png()).pk)
    ask_for_retake(take_id=jobs.slot(close, "start_frame").take_id)
    approve(take_id=upload_take(slot_id=rooftop.still_id, data=png()).pk)
    edit(Scene, rooftop.pk, {"description": "Pigeons."})
    held_up = request_render(SHOT_VIDEO, wide.pk)
    Job.objects.filter(pk=held_up.pk).update(
        error="http://gpu:8188 is down.", warnings=["Slow."], progress=0.5
    )
    move(Scene, rooftop.pk, after=None)
    delete(Shot, creation.create_shot(scene_id=chase.pk, description="Cut.").pk)
    page = creation.create_page(issue_id=issue.pk)
    upload_take(slot_id=creation.create_panel(page_id=page.pk, description="Fog.").still_id, data=png())
    for side in ("back", "front"):
        upload_take(slot_id=creation.create_cover(Issue, issue.pk, side=side).proof_id, data=png())


@pytest.mark.parametrize("role", ["viewer", "editor"])
def test_a_board_is_its_records_in_order(api_as, role, issue, busy, chase, rooftop):
    api, boards = api_as(role), {}
    for kind in ("scenes", "pages", "covers"):
        boards[kind] = rows = api.get(f"/api/v1/issues/{issue.pk}/{kind}/").json()["results"]
        assert rows == [api.get(f"/api/v1/{kind}/{row['id']}/").json() for row in rows]

    first, second = boards["scenes"]
    assert (first["id"], second["id"]) == (str(rooftop.pk), str(chase.pk))
    assert [cover["side"] for cover in boards["covers"]] == ["front", "back"]
    slots = [first["still"], *(shot["start_frame"] for shot in second["shots"])]
    states = [(slot["review"], slot["stale"]) for slot in slots]
    assert states == [("outdated", True), ("approved", False), ("retake", True)]
    assert ("gpu:8188" in second["shots"][0]["video"]["job"]["error"]) == (role == "editor")


def test_the_bin_shows_a_deleted_scene_with_its_take(api, issue, busy, chase):
    take = jobs.slot(chase, "video").take_id
    delete(Scene, chase.pk)

    [scene] = api.get(f"/api/v1/issues/{issue.pk}/scenes/?deleted=true").json()["results"]

    assert (scene["id"], scene["video"]["take"]["id"], scene["shots"]) == (str(chase.pk), str(take), [])
