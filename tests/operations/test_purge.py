import io
import json
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from media_jobs.common.errors import Invalid, NotFound
from media_jobs.execution import claims
from media_jobs.filestore import purging, thumbnails
from media_jobs.filestore.files import remove_loose_files
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Job, Status, Take
from media_jobs.sweeper.recovery import sweep
from storyboards.exporters.exports import request_export
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Issue, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_series
from storyboards.records.deletion import delete
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import pick_take, repeat_take
from tests import jobs
from tests.races import threads

race = pytest.mark.django_db(transaction=True)

EVERYTHING = Rule(keep=0)


def aged(take, days):
    Take.objects.filter(pk=take.pk).update(created_at=timezone.now() - timedelta(days=days, hours=1))
    return take


def assert_only(*takes):
    assert set(Take.objects.all()) == set(takes)
    assert jobs.stored_files() == sorted(take.file.name for take in takes)
    assert audit() == []


@pytest.fixture
def takes(wide, upload):
    """By age in days. The oldest is the current one."""
    takes = {days: aged(upload(wide), days) for days in (90, 60, 40, 20, 0)}
    pick_take(take_id=takes[90].pk)
    return takes


@pytest.fixture
def derived(scripted, wide, close, upload):
    """A take of `close`, and the take of `wide` that it started from, which is no longer current."""
    source = upload(wide)
    job = jobs.run(request_render(SHOT_FRAME, close.pk, RenderOptions(start_from=wide.start_frame_id)))
    upload(wide)
    return job.take, source


def pause_before_deleting(monkeypatch, action):
    """Starts the action once a purge has chosen its takes. Gives a list that will hold the future."""
    unused, futures = purging._unused, []

    def choose_then_wait(candidates):
        chosen = unused(candidates)
        futures.append(threads.until_blocked_or_done(threads.start(action)))
        return chosen

    monkeypatch.setattr(purging, "_unused", choose_then_wait)
    return futures


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        (Rule(days=30), [90, 20, 0]),
        (Rule(keep=3), [90, 40, 20, 0]),
        (Rule(days=10, keep=3), [90, 40, 20, 0]),
        (Rule(days=50, keep=1), [90, 40, 20, 0]),
        (Rule(days=0), [90]),
        (Rule(export_days=0), [90, 60, 40, 20, 0]),
    ],
)
def test_a_take_goes_only_if_the_whole_rule_says_so(takes, close, upload, rule, left):
    only_take = aged(upload(close), 500)
    assert purge(rule).takes == 5 - len(left)
    assert_only(only_take, *(takes[days] for days in left))


def test_nothing_goes_unasked(takes, series, owner):
    with pytest.raises(Invalid, match="Say what to purge"):
        call_command("purge")
    with pytest.raises(NotFound, match="no series"):
        call_command("purge", "--keep=0", f"--series={takes[0].pk}")
    call_command("purge", "--keep=0", f"--series={create_series(name='Other', owner=owner).pk}")
    call_command(
        "purge", "--keep=0", f"--series={series.pk}", "--dry-run", "--json", stdout=(out := io.StringIO())
    )
    sweep()
    size = 4 * takes[0].file.size
    assert json.loads(out.getvalue()) == {
        "takes": 4,
        "exports": 0,
        "bytes": size,
        "in_use": 0,
        "dry_run": True,
    }
    assert_only(*takes.values())


def test_a_deleted_shot_keeps_its_current_take_for_an_undo(takes, wide):
    delete(Shot, wide.pk)
    purge(EVERYTHING)
    assert_only(takes[90])


def test_an_export_goes_by_its_own_age_and_its_job_stays(api, issue, wide, upload):
    frame = aged(upload(wide), 9)
    old, new = (jobs.run(request_export(Issue, issue.pk, ExportOptions(Format.CSV))) for _ in range(2))
    aged(old.take, 9)
    assert purge(EVERYTHING).exports == 0
    assert purge(Rule(export_days=7)).exports == 1
    assert_only(frame, new.take)
    assert api.get(f"/api/v1/exports/{old.pk}/").json()["url"] is None
    assert "purged" in api.get(f"/api/v1/exports/{old.pk}/file/").json()["error"]


def test_a_take_that_a_queued_job_names_stays_until_the_job_ends(derived):
    take, source = derived
    job = repeat_take(take_id=take.pk)
    assert (purge(EVERYTHING).in_use, jobs.run(job).status) == (1, Status.COMPLETED)
    purge(EVERYTHING)
    assert not Take.objects.filter(pk=source.pk).exists()


@pytest.mark.parametrize("reader", ["render", "export"])
def test_a_take_that_was_current_when_a_running_job_started_stays(scripted, wide, close, upload, reader):
    source = upload(wide)
    if reader == "render":
        job = request_render(SHOT_FRAME, close.pk, RenderOptions(start_from=wide.start_frame_id))
    else:
        job = request_export(Issue, wide.issue_id, ExportOptions(Format.PDF))
    assert claims.claim(job.pk, job.slot_id)
    newer = upload(wide)
    assert purge(EVERYTHING).in_use == 1
    assert_only(source, newer)


@race
def test_a_pick_that_comes_first_saves_its_take(takes):
    with transaction.atomic():
        pick_take(take_id=takes[40].pk)
        purged = threads.until_blocked_or_done(threads.start(lambda: purge(EVERYTHING)))
    assert purged.result(30).takes == 4
    assert_only(takes[40])


@race
def test_a_pick_that_comes_second_is_refused(takes, monkeypatch):
    picks = pause_before_deleting(monkeypatch, lambda: pick_take(take_id=takes[40].pk))
    purge(EVERYTHING)
    assert isinstance(picks[0].exception(30), NotFound)
    assert_only(takes[90])


@race
def test_a_request_that_comes_first_saves_its_start_image(derived, monkeypatch):
    take, _ = derived
    purges = []

    def purge_before_the_commit(jobs):
        purges.append(threads.until_blocked_or_done(threads.start(lambda: purge(EVERYTHING))))
        return True

    monkeypatch.setattr("media_jobs.scheduling.broker.publish", purge_before_the_commit)
    job = repeat_take(take_id=take.pk)
    assert (purges[0].result(30).takes, jobs.run(job).status) == (0, Status.COMPLETED)


@race
def test_a_request_that_comes_second_is_refused_and_queues_nothing(derived, monkeypatch):
    take, _ = derived
    requests = pause_before_deleting(monkeypatch, lambda: repeat_take(take_id=take.pk))
    assert purge(EVERYTHING).takes == 1
    assert "has been purged" in str(requests[0].exception(30))
    assert Job.objects.count() == 1


def test_a_thumbnail_made_during_a_purge_is_not_left_behind(takes, monkeypatch):
    shrink = thumbnails.thumbnail_of
    monkeypatch.setattr(thumbnails, "thumbnail_of", lambda picture: purge(EVERYTHING) and shrink(picture))
    thumbnails.thumbnail(takes[0])
    assert_only(takes[90])


def test_files_that_storage_will_not_give_up_are_left_to_the_sweeper(takes, monkeypatch):
    def refuse(name):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "delete", refuse)
        assert purge(EVERYTHING).takes == 4
    assert remove_loose_files() == 4
    assert_only(takes[90])
