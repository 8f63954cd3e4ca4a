"""What a model is told."""

import pytest

from storyboards import services
from storyboards.models import Character, Issue, Place, Series, Shot
from storyboards.prompts.wording import looks
from storyboards.prompts.wording.action import undirected
from storyboards.prompts.wording.setting import in_plain_words
from storyboards.prompts.wording.tokens import estimate
from storyboards.records.creation import create_canon, create_shot
from storyboards.records.editing import edit
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME, SHOT_VIDEO
from tests.jobs import run, stale


@pytest.fixture
def shot(series, chase):
    edit(Series, series.pk, {"style": "Ink wash", "negative_prompt": "text"})
    for model, name, description in [
        (Character, "BRICK", "A burly man, in a Hawaiian shirt and cargo shorts"),
        (Character, "STEEL", "A lean, bald man with a moustache"),
        (Place, "Quay", "Wet cobbles"),
    ]:
        create_canon(model, series_id=series.pk, name=name, description=description)
    camera = {"size": "two-shot", "angle": "low", "lens": "35mm", "movement": "push-in", "notes": "Secret"}
    return create_shot(scene_id=chase.pk, description="Brick and Steel talk.", pose="Seated.", **camera)


def prompt(shot, **options):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(**options)).prompt


def test_style_and_framing_come_first_and_people_go_by_their_looks(shot):
    assert prompt(shot) == (
        "Ink wash. Two-shot, low angle, 35mm lens. A burly man, in a Hawaiian shirt and cargo shorts. "
        "A lean, bald man with a moustache. The burly man and the lean man talk. Seated. "
        "Quay, outdoors, at night. Wet cobbles."
    )


def test_only_a_shots_video_has_its_movement(shot, scripted):
    assert "35mm lens. Camera: Push in. A burly man" in request_render(SHOT_VIDEO, shot.pk).prompt


def test_a_close_up_has_no_shorts_unless_it_is_of_them(shot):
    edit(Shot, shot.pk, {"size": "close", "description": "CLOSE ON: BRICK BRADDOCK (60s) frowns."})
    assert "lens. A burly man, in a Hawaiian shirt. The man frowns." in prompt(shot)
    edit(Shot, shot.pk, {"description": "Brick's knees shake."})
    assert "cargo shorts" in prompt(shot)


@pytest.mark.parametrize(
    ("look", "costume", "shown"),
    [
        ("A boy in red and white shorts and a cap", "", "A boy in a cap"),
        ("Thirty, cropped hair, wearing boots, a scarf", "", "Thirty, cropped hair, wearing a scarf"),
        ("A tall woman with a braid, in a red coat", "A gown", "A tall woman with a braid, wearing a gown"),
        ("", "yellow oilskins and boots", "A person, wearing yellow oilskins"),
    ],
)
def test_what_a_close_up_keeps_of_a_look(look, costume, shown):
    assert "".join(looks.visible(look, costume, legs=False)) == shown


@pytest.mark.parametrize(
    ("slugline", "words"),
    [
        ("EXT. BRICK'S PATIO - DAY", "patio, outdoors, daytime"),
        ("12 INT. HOUSE - HALL - NIGHT (1973)", "house, hall, indoors, at night, 1973"),
        ("INT./EXT. NIGHT BUS - CONTINUOUS", "night bus"),
        ("INT. CUISINE - NUIT", "cuisine, indoors, at night"),
        ("OPENING TITLES", ""),
        ("", ""),
    ],
)
def test_a_heading_in_plain_words(slugline, words):
    assert in_plain_words(slugline) == words


def test_a_presets_budget_shortens_the_prompt_and_stales_nothing(issue, shot, scripted):
    edit(Shot, shot.pk, {"description": f"Brick and Steel talk. {'The gulls wheel overhead. ' * 30}"})
    whole = run(request_render(SHOT_FRAME, shot.pk))
    preset = services.create_preset(name="CLIP", backend="scripted", token_budget=50)
    edit(Series, issue.series_id, {"rough_preset": preset.pk})
    short = request_render(SHOT_FRAME, shot.pk)
    assert (short.fingerprint, stale(issue)) == (whole.fingerprint, set())
    assert 35 < estimate(short.prompt) <= 48 < estimate(whole.prompt)
    assert all(words in short.prompt for words in ("Ink wash. Two-shot", "bald man", "talk."))

    edit(Shot, shot.pk, {"description": "word " * 10_000})
    assert estimate(prompt(shot, token_budget=20)) <= 18
    assert prompt(shot, prompt="word " * 100) == "word " * 100


def test_a_series_template_orders_the_prompt_and_is_only_text(api, issue, shot, scripted):
    def patch(template):
        return api.patch(f"/api/v1/series/{issue.series_id}/", {"prompt_template": template}, format="json")

    run(request_render(SHOT_FRAME, shot.pk))
    for bad in ("{action.__class__}", "{{ action }}", "{action} {% now %}", "{style}", "{action}{action}"):
        assert patch(bad).status_code == 400
    edit(Shot, shot.pk, {"description": "A sign: {style} %s \\1", "pose": ""})
    assert patch("mystyle, {action}, Pose: {pose}. in the manner of {style}").status_code == 200
    assert prompt(shot) == "mystyle, A sign: {style} %s \\1, in the manner of Ink wash."


def test_the_prompt_can_be_read_before_it_is_rendered(api_as, issue, shot):
    viewer, path = api_as("viewer"), f"/api/v1/shots/{shot.pk}/prompt/"
    sent = prompt(shot)
    edit(Issue, issue.pk, {"storyboard_locked": True})
    answer = viewer.get(path).json()
    assert (answer["prompt"], answer["negative_prompt"], answer["token_budget"]) == (sent, "text", None)
    assert viewer.get(f"{path}?surface=proof").status_code == 400
    assert "A chase" in viewer.get(f"/api/v1/scenes/{shot.scene_id}/prompt/?surface=video").json()["prompt"]


@pytest.mark.parametrize(
    ("description", "shown"),
    [
        ("Brick and Steel talk.", "The man speaks."),
        ("Brick talks to Steel.", "The man speaks."),
        ("Steel talks to Brick.", "The man listens."),
        ("Rain falls. Steel and Brick talk.", "The man speaks."),
    ],
)
def test_a_two_shot_that_becomes_a_single_has_one_person(shot, description, shown):
    pose = "Steel with a rope; Brick and Steel seated."
    edit(Shot, shot.pk, {"description": description, "characters": ["BRICK"], "pose": pose})
    assert f"shorts. {shown} The man seated. Quay" in prompt(shot)


@pytest.mark.parametrize(
    ("description", "shown"),
    [
        ("LOW ANGLE on the stove. SFX: A kettle whistles.", "The stove."),
        ("The door gives. SOUND: A creak. She waits.", "The door gives. She waits."),
        ("Rain. We push in on the tower.", "Rain. The tower."),
        ("PAN LEFT across the lens. The camera pulls back to reveal a city.", "The lens. A city."),
        ("A boat. We pull back. CLOSE ON a rope. ADA'S POV - the quay.", "A boat. A rope. The quay."),
        ("A truck PULLS OUT. Push in the drawer.", "A truck PULLS OUT. Push in the drawer."),
        ("雨。船。", "雨。船。"),
    ],
)
def test_directions_and_sound_cues_are_not_part_of_the_picture(description, shown):
    assert undirected(description, angled=True) == shown


def test_an_angle_stays_where_the_shot_has_none():
    assert undirected("OVERHEAD SHOT of the quay.") == "OVERHEAD SHOT of the quay."


def test_a_possessive_in_capitals_is_lowered_with_its_name(shot):
    edit(Shot, shot.pk, {"description": "A gull lands on BRICK'S hat."})
    assert "on the man's hat." in prompt(shot)
