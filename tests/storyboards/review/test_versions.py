"""Making, reading and deleting versions, and what a purge leaves of them."""

import json
from uuid import UUID

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Conflict, Gone, Invalid
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Take
from storyboards.models import Issue, Scene, Series, Shot, Version
from storyboards.records import creation
from storyboards.records.audit import audit
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering import reading
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.verdicts import seen
from storyboards.review.approvals import approve, ask_for_retake
from storyboards.review.versions import content_of, create_version, delete_version, find_version, takes_of
from tests.events import logged
from tests.jobs import run, stored_files
from tests.storyboards.exporters.boards import fill, give_picture

EVERYTHING = Rule(keep=0)


def test_a_version_stays_as_it_was_made_and_copies_no_file(issue):
    first, second = fill(issue, [10, 20])
    files, takes = stored_files(), list(Take.objects.order_by("created_at").values_list("pk", flat=True))
    version = create_version(issue_id=issue.pk, name=" Round\n1 ", actor="mara")
    assert (version.name, version.created_by, stored_files()) == ("Round 1", "mara", files)

    edit(Shot, first.pk, {"description": "Snow.", "duration_frames": 5})
    give_picture(first.start_frame_id, 9)
    move(Shot, second.pk, after=None)
    delete(Scene, first.scene_id)
    [scene] = content_of(version).scenes
    assert [(shot.label, shot.seen, shot.takes["start_frame"].id) for shot in scene.parts] == [
        ("1A", {"description": "Rain.", "pose": "", "duration_frames": 10}, takes[0]),
        ("1B", {"description": "Rain.", "pose": "", "duration_frames": 20}, takes[1]),
    ]
    assert logged("version.") == [("version.created", "mara")]


def test_it_keeps_what_an_approval_covers_for_every_kind_of_record(issue, chase, wide):
    creation.create_shot(scene_id=chase.pk, dialogue=[{"character": "ADA", "line": "Go."}])
    page = creation.create_page(issue_id=issue.pk)
    panel = creation.create_panel(page_id=page.pk, description="A gull.", caption="Dawn.")
    cover = creation.create_cover(Issue, issue.pk, side="front", description="A ferry.")
    takes = {
        give_picture(slot, 1).pk for slot in (chase.still_id, page.proof_id, panel.still_id, cover.final_id)
    }
    version = create_version(issue_id=issue.pk, name="All")

    records = list(content_of(version).records())
    assert [record.title for record in records] == [
        *("Scene 1", "Shot 1A", "Shot 1B", "Page 1", "Panel 1", "Front cover")
    ]
    models = [Scene, Shot, Shot, type(page), type(panel), type(cover)]
    for model, record in zip(models, records, strict=True):
        assert record.seen == seen(reading.find_target(model, record.id))
    assert {take.pk for take in takes_of(version)} == takes


def test_it_holds_nothing_that_a_guest_may_not_see(series, issue, wide, scripted, owner):
    edit(Series, series.pk, {"style": "secret style", "negative_prompt": "secret negative"})
    take = run(request_render(SHOT_FRAME, wide.pk)).take
    assert "secret" in take.prompt.lower()
    stored = json.dumps(
        Version.objects.get(pk=create_version(issue_id=issue.pk, name="A", actor=owner).pk).content
    )
    assert str(take.pk) in stored
    assert [word for word in ("secret", take.file.name, owner.username) if word in stored.lower()] == []


def test_what_the_first_release_stored_still_opens(issue):
    """Never change this document. A field that a later release adds needs a default."""
    shot = {
        "id": str(UUID(int=2)),
        "kind": "shot",
        "label": "1A",
        "seen": {"description": "Rain.", "duration_frames": 48},
        "takes": {"start_frame": {"id": str(UUID(int=3)), "content_type": "image/png", "stale": True}},
        "borrows_description": True,
    }
    scene = {"id": str(UUID(int=1)), "kind": "scene", "label": "1", "parts": [shot], "is_scripted": True}
    stored = {"format": 1, "issue": str(issue.pk), "title": "A", "number": 1, "volume": None, "series": "B"}
    stored |= {"author": "", "logline": "", "frame_rate": "24", "aspect_ratio": "16:9"}
    stored |= {"scenes": [scene], "pages": [], "covers": []}
    content = content_of(Version.objects.create(issue=issue, name="Old", content=stored))
    [scene] = content.scenes
    assert (content.rate, content.take_ids(), scene.is_scripted) == (24, {UUID(int=3)}, True)
    assert (scene.parts[0].seen, scene.parts[0].takes["start_frame"].stale) == (shot["seen"], True)


def test_asking_twice_gives_one_version_and_a_name_is_not_given_to_another(issue, wide):
    first = create_version(issue_id=issue.pk, name="Round 1")
    assert create_version(issue_id=issue.pk, name="round 1") == first
    edit(Shot, wide.pk, {"description": "Changed."})
    with pytest.raises(Conflict, match="already has a version named “Round 1”"):
        create_version(issue_id=issue.pk, name="ROUND 1")
    delete_version(version_id=first.pk)
    assert create_version(issue_id=issue.pk, name="Round 1") != first
    assert [action for action, _ in logged("version.")] == [
        "version.created",
        "version.deleted",
        "version.created",
    ]


@pytest.mark.parametrize("name", ["", " \n", "x" * 101, "a\0b", "\ud800"], ids=range(5))
def test_a_bad_name_is_refused(issue, name):
    with pytest.raises(Invalid, match="name: "):
        create_version(issue_id=issue.pk, name=name)
    assert not Version.objects.exists()


def test_a_version_goes_and_comes_back_with_its_issue(issue):
    version = create_version(issue_id=issue.pk, name="A")
    delete(Issue, issue.pk)
    for action in (lambda: find_version(version.pk), lambda: create_version(issue_id=issue.pk, name="B")):
        with pytest.raises(Gone):
            action()
    restore(Issue, issue.pk)
    assert find_version(version.pk) == version


def test_a_purge_keeps_its_takes_until_the_last_version_that_shows_them_is_deleted(issue, capsys):
    [shot] = fill(issue, [10])
    kept = Take.objects.get()
    versions = [create_version(issue_id=issue.pk, name=name) for name in "AB"]
    for shade in (2, 3):
        give_picture(shot.start_frame_id, shade)
    delete(Shot, shot.pk)

    call_command("purge", "--keep=0")
    assert (
        "Takes: 1. Exports: 0.\nKept for a version, an approval or an open comment: 1."
        in capsys.readouterr().out
    )
    delete_version(version_id=versions[0].pk)
    assert (purge(EVERYTHING).takes, kept.file.name in stored_files(), audit()) == (0, True, [])
    delete_version(version_id=versions[1].pk)
    assert (purge(EVERYTHING).takes, kept.file.name in stored_files(), audit()) == (1, False, [])
    for action in (lambda: content_of(versions[1]), lambda: delete_version(version_id=versions[1].pk)):
        with pytest.raises(Gone):
            action()


def test_a_purge_keeps_a_take_that_was_approved_and_not_one_that_was_sent_back(wide):
    approved = give_picture(wide.start_frame_id, 1)
    approve(take_id=approved.pk)
    ask_for_retake(take_id=give_picture(wide.start_frame_id, 2).pk)
    current = give_picture(wide.start_frame_id, 3)
    report = purge(EVERYTHING)
    assert (report.takes, report.held, set(Take.objects.all())) == (1, 1, {approved, current})
