"""Exports and timeline imports, while people edit."""

import pytest
from django.db import connection

from media_jobs.common.errors import Gone
from media_jobs.models import LooseFile, Slot, Status, Take
from media_jobs.scheduling.slots import cancel_job
from storyboards.conforming import timelines
from storyboards.exporters import exports, formats
from storyboards.exporters.options import ExportOptions, Format
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, live_jobs, run, wait_for
from tests.processes import wait_until
from tests.races.threads import elsewhere, start, until_blocked_or_done
from tests.storyboards.exporters.boards import export, fill, rows_of

pytestmark = pytest.mark.django_db(transaction=True)

CSV = ExportOptions(Format.CSV)


def test_an_export_shows_one_moment_whatever_is_committed_between_its_queries(issue, tmp_path):
    first, second = fill(issue, [1], [2])
    meddled = []

    def meddle(execute, sql, *arguments):
        if 'FROM "storyboards_shot"' in sql and not meddled:
            meddled.append(elsewhere(lambda: move(Shot, first.pk, after=second.pk)))
        return execute(sql, *arguments)

    with connection.execute_wrapper(meddle):
        export(issue, tmp_path / "shots.csv")
    assert meddled
    assert [row["Shot"] for row in rows_of(tmp_path / "shots.csv")] == ["1A", "2A"]


def test_no_transaction_is_open_while_files_are_written(issue, wide, tmp_path, monkeypatch):
    write, seen = formats.write, []
    monkeypatch.setattr(formats, "write", lambda *a: (seen.append(connection.in_atomic_block), write(*a)))
    export(issue, tmp_path / "shots.csv")
    run(exports.request_export(Issue, issue.pk, CSV))
    assert seen == [False, False]


def test_a_delete_that_meets_a_request_leaves_no_job_and_no_open_slot(issue, wide, monkeypatch):
    enqueue, deletes = exports._enqueue, []

    def delete_before_the_slot(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "media_jobs_slot"'):
            deletes.append(until_blocked_or_done(start(lambda: delete(Issue, issue.pk))))
        return execute(sql, *arguments)

    monkeypatch.setattr(exports, "_enqueue", lambda *a: (deletes[0].result(30), enqueue(*a)))
    with connection.execute_wrapper(delete_before_the_slot), pytest.raises(Gone):
        exports.request_export(Issue, issue.pk, CSV)
    assert live_jobs() == []
    assert Slot.objects.get(role="export").closed_at


def test_a_shot_added_during_a_timeline_import_waits_for_it(issue, tmp_path, monkeypatch):
    first, second = fill(issue, [5, 6])
    export(issue, tmp_path / "cut.otio")
    move(Shot, second.pk, after=None)
    plan, added = timelines.Plan, []

    def plan_then_add(*arguments):
        add = start(lambda: create_shot(scene_id=first.scene_id, description="New.", after=None))
        added.append(until_blocked_or_done(add))
        return plan(*arguments)

    monkeypatch.setattr(timelines, "Plan", plan_then_add)
    timelines.import_timeline(issue_id=issue.pk, timeline=read_timeline((tmp_path / "cut.otio").read_bytes()))
    new = added[0].result(30)
    assert list(first.scene.shots.all()) == [new, first, second]
    assert audit() == []


@pytest.mark.slow
def test_a_real_worker_stops_a_canceled_export_and_serves_the_next_ahead_of_renders(issue, start_worker):
    shots = fill(issue, [86_400] * 12)
    edit(Shot, shots[0].pk, {"description": "A render that no worker will take."})
    render = request_render(SHOT_FRAME, shots[0].pk)
    long = exports.request_export(Issue, issue.pk, ExportOptions(Format.MP4))
    short = exports.request_export(Issue, issue.pk, CSV)
    start_worker("--queue", "exports")
    wait_until(lambda: fresh(long).progress > 0)
    cancel_job(job_id=long.pk)
    assert wait_for(short, Status.COMPLETED).take.file.read().count(b"\r\n") == 13
    assert (fresh(long).status, fresh(render).status) == (Status.CANCELED, Status.QUEUED)
    assert not Take.objects.filter(job=long).exists()
    assert not LooseFile.objects.exists()
