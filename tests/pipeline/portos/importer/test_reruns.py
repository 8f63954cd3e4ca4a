"""Running again, after edits on either side, and after being cut off."""

import psycopg
import pytest
from django.db import connection

from media_jobs.common.errors import Conflict
from media_jobs.models import Job, Slot, Status, Take
from pipeline.portos.importer import run as importer
from storyboards.models import Issue, Scene, Season, Series, Shot
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from tests.jobs import drain, live_jobs
from tests.pipeline.portos.importer.installs import notes, png, run, scene, shot, snapshot


@pytest.fixture
def job(install):
    """In flight, for the one shot of an issue that also has a finished still."""
    job = install.job("storyboards:scene0:shot0")
    install.issue(
        scene("Quay", shot("A rope.", startFrameJobId=job)), scene("Roof", imageJobId=install.image())
    )
    return job


def cut_off(install, monkeypatch, step):
    def stop(*args, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(step, stop)
        with pytest.raises(KeyboardInterrupt):
            install.run()


@pytest.fixture
def cut_off_before_jobs(install, job, monkeypatch):
    cut_off(install, monkeypatch, "pipeline.portos.importer.queue.Queue.bring")
    assert live_jobs() == []
    return Shot.objects.get()


def test_a_dry_run_writes_nothing_and_reports_what_the_real_one_does(install, job, settings):
    before = snapshot()
    rehearsal = install.run(dry_run=True)
    assert snapshot() == before
    assert not settings.MEDIA_ROOT.exists()
    assert rehearsal.as_json() == install.run().as_json() | {"dry_run": True}


def test_the_source_is_not_written_to(install, job):
    def listing():
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in install.path.rglob("*")}

    install.write()
    before = listing()
    run(install.path)
    assert listing() == before


def test_another_run_undoes_no_edit_move_delete_or_purge(install, job):
    install.run()
    quay, roof = Scene.objects.all()
    edit(Series, Series.objects.get().pk, {"name": "Day Ferry"})
    edit(Scene, roof.pk, {"description": "Tiles."})
    move(Scene, roof.pk, after=None)
    delete(Scene, quay.pk)
    Slot.objects.update(take=None)
    Take.objects.all().delete()
    before = snapshot()
    assert install.run().notes == []
    assert snapshot() == before


def test_an_issue_that_changed_in_the_source_is_reported_and_left_alone(install, job):
    install.run()
    before = snapshot()
    newer = install.job("storyboards:scene0:shot0")
    install.issues[0]["stages"]["storyboards"]["scenes"].insert(
        0, scene("New", shot("", startFrameJobId=newer))
    )
    report = install.run()
    assert snapshot() == before
    assert [(note.outcome, note.record) for note in report.notes] == [
        ("changed", "iss-1"),
        ("skipped", newer),
    ]


def test_new_seasons_and_issues_of_a_series_that_changed_still_arrive(install):
    install.run()
    install.series[0] |= {"name": "Renamed", "seasons": [{"id": "sea-1", "number": 1}]}
    install.issue(seasonId="sea-1")
    assert notes(install.run(), "changed")[0].startswith("ser-1")
    assert Issue.objects.get().season == Season.objects.get()
    assert Series.objects.get().name == "Night Ferry"


def test_a_new_issue_of_a_series_that_was_deleted_here_arrives_deleted(install):
    install.run()
    delete(Series, Series.objects.get().pk)
    install.issue(scene("Quay"))
    install.run()
    assert Scene.objects.get().deleted_at
    assert audit() == []


@pytest.mark.parametrize(
    "step",
    [
        "pipeline.portos.importer.arrivals.plans.save",
        "pipeline.portos.importer.history.storing",
        "pipeline.portos.importer.history.ImportedFile.objects.create",
        "pipeline.portos.importer.queue.Queue.bring",
        "media_jobs.scheduling.enqueue.broker.publish",
    ],
)
def test_a_run_that_is_cut_off_is_completed_by_the_next(install, job, monkeypatch, settings, step):
    cut_off(install, monkeypatch, step)
    assert audit() == []
    install.run()
    drain()
    assert [model.objects.count() for model in (Issue, Scene, Shot, Job, Take)] == [1, 2, 1, 2, 2]
    assert len(list(settings.MEDIA_ROOT.rglob("*.png"))) == 2
    assert str(Shot.objects.get().start_frame.take.job_id) == job


def test_a_job_that_arrives_after_a_delete_is_canceled(install, job, cut_off_before_jobs):
    delete(Shot, cut_off_before_jobs.pk)
    install.run()
    assert Job.objects.get(pk=job).status == Status.CANCELED
    assert audit() == []


def test_a_job_that_arrives_after_a_new_request_gives_way_to_it(install, job, cut_off_before_jobs):
    newer = request_render(SHOT_FRAME, cut_off_before_jobs.pk)
    install.run()
    assert live_jobs() == [newer]
    assert Job.objects.get(pk=job).error == "Superseded by a newer request."


def test_a_job_that_arrives_after_an_upload_does_not_displace_it(install, job, cut_off_before_jobs):
    drawing = upload_take(slot_id=cut_off_before_jobs.start_frame_id, data=png("red"))
    install.run()
    drain()
    slot = Shot.objects.get().start_frame
    assert (slot.take, slot.takes.count()) == (drawing, 2)


def test_a_job_that_portos_finished_meanwhile_is_left_to_finish_here(install, job):
    install.run()
    install.jobs[0]["status"] = "completed"
    install.image(job)
    install.run()
    assert [str(live.pk) for live in live_jobs()] == [job]
    assert audit() == []


def test_two_imports_never_run_at_once(install, stack):
    with psycopg.connect(stack.postgres.url_of(connection.settings_dict["NAME"])) as other:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [importer._LOCK])
        with pytest.raises(Conflict, match="Another import"):
            install.run()
