"""The migration that turns word matches into links. tests/release pins whole fingerprints."""

from storyboards.models import Character, Scene, Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.scenes import scene_video, shot_frame
from storyboards.records.creation import create_scene, create_shot
from storyboards.records.editing import edit
from storyboards.rendering.reading import find_target
from tests.jobs import fresh
from tests.release.upgrade import as_upgraded


def looks_in(brief, model, record):
    target = find_target(model, record.pk)
    return [each.description for each in brief(target, Bible(target.issue.series)).facts.cast]


def test_a_word_match_becomes_a_link_that_can_be_removed(series, chase):
    shot = create_shot(scene_id=chase.pk, description="A grey box that will open.")
    Shot.objects.update(script={"description": shot.description, "characters": []})
    for name, look in (("GREY", "A thin man"), ("WILL", "")):
        Character.objects.create(series=series, name=name, description=look)
    as_upgraded()

    assert fresh(shot).characters == fresh(shot).script["characters"] == ["GREY"]
    assert looks_in(shot_frame, Shot, shot) == ["A thin man"]
    edit(Shot, shot.pk, {"characters": []})
    assert looks_in(shot_frame, Shot, shot) == []


def test_a_shared_alias_stays_and_keeps_meaning_the_same_character(series, chase):
    shot = create_shot(scene_id=chase.pk, description="She waits.", characters=["Doc"])
    ann, _ = (
        Character.objects.create(series=series, name=name, description=look, aliases=["Doc"])
        for name, look in (("Ann", ""), ("Bea", "A short woman"))
    )
    as_upgraded()

    edit(Character, ann.pk, {"description": "A tall woman"})
    assert looks_in(shot_frame, Shot, shot) == ["A short woman"]
    assert list(Character.objects.values_list("aliases", flat=True)) == [["Doc"], ["Doc"]]


def test_a_blank_shot_of_a_blank_scene_gains_nobody(series, issue):
    scene = create_scene(issue_id=issue.pk)
    create_shot(scene_id=scene.pk, description="Ann waits.", characters=["A guard"])
    create_shot(scene_id=scene.pk)
    Character.objects.create(series=series, name="Ann", description="A tall woman")
    as_upgraded()

    brief = scene_video(find_target(Scene, scene.pk), Bible(series))
    assert [cut.staging.characters for cut in brief.layout.cuts] == [("A guard", "Ann"), ()]
    assert [each.name for each in brief.facts.cast] == ["Ann", "A guard"]
