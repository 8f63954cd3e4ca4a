"""Existing images and videos."""

import json
import os

import pytest
from django.core.management import call_command

from media_jobs.models import Job, LooseFile, Take
from pipeline.portos.files import take_named, takes_named
from storyboards.models import Page, Scene, Series, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.audit import audit
from storyboards.records.deletion import restore
from storyboards.records.editing import edit
from storyboards.rendering.reading import find_target, series_of, stale_slots
from tests.jobs import drain
from tests.pipeline.portos.importer.installs import new_id, notes, png, scene, shot


def is_stale(model):
    target = find_target(model, model.objects.get().pk)
    return bool(stale_slots([target], Bible(series_of(target))))


def test_a_file_whose_job_has_expired_gets_a_completed_job_with_that_id(install):
    job = install.image()
    (install.path / "images" / f"{job}.metadata.json").write_text(json.dumps({"seed": 9}))
    install.issue(scene("Quay", imageJobId=job, prompt="Ink. A quay."))
    report = install.run()
    take = Scene.objects.get().still.take
    assert (str(take.job_id), take.job.status, take.job.owner) == (
        job,
        "completed",
        "pipeline:iss-1:storyboards",
    )
    assert (take.prompt, take.seed, take.width, take.height) == ("Ink. A quay.", 9, 8, 6)
    assert report.notes == []
    assert not LooseFile.objects.exists()


def test_a_take_goes_stale_when_its_target_is_edited(install):
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=install.image())))
    install.run()
    assert not is_stale(Shot)
    edit(Shot, Shot.objects.get().pk, {"description": "A chain."})
    assert is_stale(Shot)


def test_the_takes_of_a_deleted_series_are_current_once_it_is_restored(install):
    install.series[0] |= {"deleted": True, "characters": [{"name": "Ada", "description": "Tall."}]}
    install.issue(scene("", shot("Ada runs."), imageJobId=install.image()))
    install.run()
    restore(Series, Series.objects.get().pk)
    assert Scene.objects.get().still.take
    assert not is_stale(Scene)


def test_the_previous_image_stays_current_until_a_re_render_lands(install):
    before, job = install.image(), install.job("storyboards:scene0:shot0")
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job, startFrameFilename=f"{before}.png")))
    install.run()
    assert str(Shot.objects.get().start_frame.take.job_id) == before
    drain()
    assert str(Shot.objects.get().start_frame.take.job_id) == job
    assert Take.objects.count() == 2


def test_an_older_pages_own_image_is_kept_behind_its_proof(install):
    legacy, proof = install.image(), install.image()
    page = {"imageJobId": legacy, "filename": f"{legacy}.png", "proofImage": {"jobId": proof}}
    install.issue(comic={"pages": [page]})
    install.run()
    slot = Page.objects.get().proof
    assert (str(slot.take.job_id), slot.takes.count()) == (proof, 2)


def test_a_superseded_render_is_kept_as_an_earlier_take(install):
    place = "storyboards:scene0:shot0:sidscene-01:tidshot-01"
    earlier, later = (install.image(install.job(place, status="completed")) for _ in range(2))
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=later)))
    install.run()
    slot = Shot.objects.get().start_frame
    assert str(slot.take.job_id) == later
    assert str(slot.takes.exclude(pk=slot.take_id).get().job_id) == earlier


def test_a_file_with_a_name_of_its_own_can_be_found_by_it(install):
    job = new_id()
    install.image("touched up")
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job, startFrameFilename="touched up.png")))
    install.run()
    assert takes_named("touched up.png").first() == Shot.objects.get().start_frame.take
    assert str(takes_named("touched up.png").first().job_id) == job
    with pytest.deprecated_call(match="Use takes_named"):
        assert take_named("touched up.png") == Shot.objects.get().start_frame.take
    assert takes_named("other\0.png").first() is None


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_file_with_a_name_of_its_own_is_a_chosen_take_also_after_an_upgrade(install):
    job = install.image()
    install.image("touched up")
    shots = [
        shot("A rope.", startFrameFilename="touched up.png"),
        *[shot("A gull.", startFrameJobId=job)] * 2,
    ]
    install.issue(scene("Quay", *shots))
    install.run()
    chosen = Shot.objects.order_by("position").values_list("start_frame__chosen", flat=True)
    assert list(chosen.all()) == [True, False, False]

    call_command("migrate", "media_jobs", "0008", verbosity=0)
    call_command("migrate", verbosity=0)
    assert list(chosen.all()) == [True, False, False]


def test_a_job_id_that_is_no_uuid_still_brings_its_file(install):
    install.issue(scene("Quay", imageJobId=install.image("job 7")))
    install.run()
    assert takes_named("job 7.png").first().slot == Scene.objects.get().still


@pytest.mark.parametrize("has_row", [True, False])
def test_each_copy_of_a_scene_gets_the_image(install, has_row):
    job = install.image(install.job("storyboards", status="completed") if has_row else None)
    install.issue(scene("One", imageJobId=job), scene("Two", imageJobId=job))
    rehearsal, report = install.run(dry_run=True), install.run()
    assert all(each.still.take for each in Scene.objects.all())
    assert str(takes_named(f"{job}.png").first().job_id) == job
    assert rehearsal.added == report.added
    assert audit() == []


def test_a_missing_file_is_reported_and_brought_by_a_later_run(install):
    job = new_id()
    install.issue(scene("Quay", imageJobId=job))
    assert f"images/{job}.png is missing" in notes(install.run(), "skipped")[0]
    assert not Job.objects.exists()
    install.image(job)
    install.run()
    assert str(Scene.objects.get().still.take.job_id) == job


@pytest.mark.parametrize("name", ["../outside.png", "ABSOLUTE", "..\\outside.png", "link.png", ".."])
def test_a_name_that_points_outside_the_folder_is_not_read(install, name):
    outside = install.path / "outside.png"
    outside.write_bytes(png("red"))
    (install.path / "images" / "link.png").symlink_to(outside)
    install.issue(scene("Quay", shot("", startFrameFilename=str(outside) if name == "ABSOLUTE" else name)))
    assert "points outside images/" in notes(install.run(), "skipped")[0]
    assert not Take.objects.exists()


def test_what_is_no_image_is_reported_and_stops_nothing(install):
    (install.path / "images" / "cut.png").write_bytes(png("red")[:40])
    os.mkfifo(install.path / "images" / "pipe.png")
    names = ["cut.png", "pipe.png", "x" * 300 + ".png", f"{install.image()}.png"]
    install.issue(scene("Quay", *(shot("", startFrameFilename=name) for name in names)))
    report = install.run()
    assert (len(notes(report, "skipped")), report.failures, Take.objects.count()) == (3, 0, 1)


def test_files_that_nothing_refers_to_are_reported(install):
    install.image("wallpaper")
    assert "images/wallpaper.png" in notes(install.run(), "skipped")[0]
