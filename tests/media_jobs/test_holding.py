"""A finished result that can't land is held, and nothing else is paid for meanwhile."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from media_jobs.backends import get_backend
from media_jobs.common.clock import ago
from media_jobs.execution import rendering, takes
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.runner import run_job
from media_jobs.models import Job, LooseFile, Outage, Status, Take
from media_jobs.monitoring.workers import roll_call
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.recovery import sweep
from pipeline import doctor
from storyboards.exporters.exports import request_export
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Issue, Shot
from storyboards.refining import refinement
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, outcomes, run, stored_files
from tests.processes import wait_until
from tests.scripted import prompt_in

NO_ROOM = "The file could not be stored: No space left on device."


@pytest.fixture(autouse=True)
def _quick(transactional_db, scripted, settings):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 0.02


class Disk:
    """While it is `full`, a write leaves its first bytes and fails."""

    def __init__(self, monkeypatch):
        self.full, self._save = True, default_storage.save
        monkeypatch.setattr(default_storage, "save", self.save)

    def save(self, name, content):
        if not self.full:
            return self._save(name, content)
        self._save(name, ContentFile(content.read(10)))
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
def hold(disk):
    """Runs a job on another thread until it is held. Gives the future of its end."""

    def work(job):
        try:
            return run(job)
        finally:
            connection.close()

    def start(job):
        future = pool.submit(work, job)
        wait_until(lambda: future.done() or fresh(job).held_since)
        assert not future.done(), f"It was not held: {future.result().error}"
        return future

    with ThreadPoolExecutor() as pool:
        yield start
        disk.full = False


def render(shot):
    return request_render(SHOT_FRAME, shot.pk)


def database_raises(condition):
    connection.cursor().execute(f"DO $$ BEGIN RAISE {condition}; END $$")


def test_a_render_is_held_past_its_timeout_says_why_and_lands_whole(
    settings, monkeypatch, api, scripted, disk, hold, wide
):
    monkeypatch.setattr(roll_call, "workers", list)
    job = render(wide)
    end = hold(job)
    settings.SHOTLOCK_TIMEOUT_SECONDS = 0
    for _ in range(2):
        lease = fresh(job).lease_expires_at
        wait_until(lambda lease=lease: fresh(job).lease_expires_at != lease)

    shown, overview = api.get(f"/api/v1/jobs/{job.pk}/").json(), api.get("/api/v1/queue/").json()
    [queue] = [queue for queue in overview["queues"] if queue["name"] == "scripted"]
    assert (shown["status"], overview["storage"], queue["held"]) == ("running", NO_ROOM, 1)
    assert shown["error"] == queue["outage"] == f"A finished result is waiting to be stored. {NO_ROOM}"
    [finding] = doctor._stalled_queues()
    assert f":{os.getpid()} has been held up" in finding.message
    assert finding.message.endswith(NO_ROOM)

    disk.full = False
    job = end.result(30)
    assert (outcomes(job), job.error, job.held_since, len(scripted.started)) == (["completed"], "", None, 1)
    assert prompt_in(job.take.file.read()) == job.prompt
    assert (stored_files(), LooseFile.objects.count(), Outage.objects.count()) == ([job.take.file.name], 0, 0)


def test_a_job_that_meets_no_trouble_pays_for_none_of_this(settings, wide):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 3600
    job = render(wide)
    with CaptureQueriesContext(connection) as queries:
        run_job(job.pk, job.slot_id, rendering.render)
    claim, list_the_file, landing = "BEGIN SELECT WITH COMMIT", "INSERT", "BEGIN WITH WITH COMMIT"
    assert " ".join(query["sql"].split()[0] for query in queries) == f"{claim} {list_the_file} {landing}"


def test_an_export_is_held_too(disk, hold, issue, wide):
    end = hold(request_export(Issue, issue.pk, ExportOptions(Format.CSV)))
    disk.full = False
    job = end.result(30)
    assert outcomes(job) == ["completed"]
    assert job.take.file.read().decode("utf-8-sig").startswith("Scene,")


def test_a_cancel_ends_the_hold_and_still_nothing_is_paid_for_until_there_is_room(
    settings, scripted, disk, hold, wide, close
):
    first, second = render(wide), render(close)
    end = hold(first)
    cancel_job(job_id=first.pk)
    assert end.result(30).status == Status.CANCELED

    for _ in range(settings.SHOTLOCK_MAX_ATTEMPTS + 1):
        Outage.objects.update(retry_at=Now())
        second = run(second)
    assert (second.status, second.attempts, len(scripted.started)) == (Status.QUEUED, 0, 1)
    assert second.error == f"Jobs wait until storage works again. {NO_ROOM}"

    long_ago = ago(settings.SHOTLOCK_OUTAGE_SECONDS + 1)
    Outage.objects.update(since=long_ago)
    Job.objects.update(queued_at=long_ago)
    assert "fail_jobs_after_long_outage" not in sweep()

    disk.full = False
    Outage.objects.update(retry_at=Now())
    assert (run(second).status, Outage.objects.count()) == (Status.COMPLETED, 0)
    assert stored_files() == [Take.objects.get().file.name]


def test_a_refinement_needs_no_storage_and_is_held_while_the_database_is_full(
    settings, monkeypatch, openai_server, disk, wide
):
    settings.SHOTLOCK_LLM = {"url": openai_server.url, "model": "writer"}
    settings.SHOTLOCK_LEASE_SECONDS = 0  # No multiple of it is long enough.
    Outage.objects.create(queue="(storage)", reason=NO_ROOM, unstored_bytes=1)
    land, refusals = refinement.land, ["disk_full", "read_only_sql_transaction", "deadlock_detected"]
    monkeypatch.setattr(
        refinement, "land", lambda *args: database_raises(refusals.pop()) if refusals else land(*args)
    )
    job = run(refinement.request_refinement(Shot, wide.pk))
    assert (outcomes(job), len(openai_server.requests)) == (["completed"], 1)
    assert fresh(wide).description == openai_server.REFINED


def test_a_file_that_was_swept_during_the_wait_is_stored_again(monkeypatch, scripted, wide):
    land = takes.land

    def wait_too_long(*args, **recipe):
        monkeypatch.setattr(takes, "land", land)
        LooseFile.objects.update(expires_at=Now())
        assert sweep()["remove_loose_files"] == 1
        database_raises("admin_shutdown")

    monkeypatch.setattr(takes, "land", wait_too_long)
    job = run(render(wide))
    assert (outcomes(job), len(scripted.started)) == (["completed"], 1)
    assert stored_files() == [job.take.file.name]


def test_an_error_that_no_wait_would_mend_is_not_held(monkeypatch, wide):
    monkeypatch.setattr(takes, "land", lambda *args, **recipe: database_raises("program_limit_exceeded"))
    assert outcomes(run(render(wide))) == ["failed"]


@pytest.mark.parametrize("noticed_by", ["the heartbeat", "the landing"])
def test_a_worker_past_its_lease_takes_back_a_job_that_nobody_has_started(
    settings, scripted, wide, noticed_by
):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 0.2 if noticed_by == "the heartbeat" else 3600
    job = render(wide)

    def lose_the_lease(control):
        wait_until(
            lambda: Job.objects.update(lease_expires_at=ago(1)) and sweep().get("requeue_expired_leases")
        )
        while noticed_by == "the heartbeat" and fresh(job).status != Status.RUNNING:
            control.sleep(0.02)

    get_backend("scripted").meanwhile = lose_the_lease
    assert (outcomes(run(job)), fresh(job).attempts, Take.objects.count()) == (["completed"], 1, 1)


@pytest.mark.parametrize(("room", "outcome"), [(True, "completed"), (False, "released")])
def test_a_shutdown_tries_once_more_and_otherwise_hands_the_job_back(
    monkeypatch, caplog, disk, wide, room, outcome
):
    def sigterm(run, seconds):
        disk.full = not room
        sys.exit()

    monkeypatch.setattr(Run, "sleep", sigterm)
    job = render(wide)
    with pytest.raises(SystemExit):
        run(job)
    assert (outcomes(job), fresh(job).attempts, fresh(job).held_since) == ([outcome], room, None)
    assert ("is lost" in caplog.text, len(stored_files())) == (not room, room)
