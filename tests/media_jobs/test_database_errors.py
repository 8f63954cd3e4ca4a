"""Each of the database's troubles is called by its own name, wherever it is met."""

import time

import pytest
from django.db import OperationalError, connection, transaction
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.common.clock import ago
from media_jobs.execution import claims
from media_jobs.execution.runner import persistently
from media_jobs.models import Job, Status
from media_jobs.scheduling import broker
from media_jobs.sweeper.leases import LeaseWatch
from media_jobs.sweeper.recovery import sweep
from pipeline import cli
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, run

pytestmark = pytest.mark.usefixtures("scripted")


def raising(condition):
    @transaction.atomic
    def query(*args):
        connection.cursor().execute(f"DO $$ BEGIN RAISE {condition}; END $$")

    return query


@pytest.mark.parametrize(
    ("condition", "status", "code", "words"),
    [
        ("deadlock_detected", 503, "DATABASE_BUSY", "another change at the same moment"),
        ("lock_not_available", 503, "DATABASE_BUSY", "held what this one needs"),
        ("query_canceled", 503, "DATABASE_UNAVAILABLE", "longer than the database allows"),
        ("disk_full", 503, "DATABASE_UNAVAILABLE", "disk is full"),
        ("read_only_sql_transaction", 503, "DATABASE_UNAVAILABLE", "takes no writes"),
        ("admin_shutdown", 503, "DATABASE_UNAVAILABLE", "not answering"),
        ("program_limit_exceeded", 500, "INTERNAL_ERROR", "log has the details"),
    ],
)
def test_the_api_names_the_cause(monkeypatch, api, wide, condition, status, code, words):
    monkeypatch.setattr(broker, "publish", raising(condition))
    api.raise_request_exception = False
    answer = api.post(f"/api/v1/shots/{wide.pk}/render/")
    assert (answer.status_code, answer.json()["code"], Job.objects.count()) == (status, code, 0)
    assert words in answer.json()["error"]


def test_a_page_names_the_cause(monkeypatch, client, owner):
    client.force_login(owner)
    client.raise_request_exception = False
    monkeypatch.setattr("django.contrib.auth.get_user", raising("disk_full"))
    answer = client.get("/queue/")
    assert (answer.status_code, answer.text) == (
        503,
        "The database's disk is full. Try again once there is room.",
    )


def test_a_deadlock_is_no_outage_and_no_crash_to_a_worker_the_sweeper_or_a_command(
    transactional_db, caplog, wide
):
    deadlock = raising("deadlock_detected")
    tries = [lambda: "done", deadlock]
    assert persistently(lambda: tries.pop()()) == "done"
    assert sweep([deadlock, lambda: 1]) == {"<lambda>": 1}
    get_backend("scripted").meanwhile = deadlock
    assert "(a deadlock)" in run(request_render(SHOT_FRAME, wide.pk)).error
    assert caplog.text.count("(a deadlock)") == 3
    assert not any(words in caplog.text for words in ("not answering", "crashed", "sweeper failed"))
    with pytest.raises(OperationalError) as raised:
        deadlock()
    assert "(a deadlock)" in cli._cause(raised.value)


def test_a_full_disk_is_an_outage_that_costs_no_attempt(transactional_db, wide):
    get_backend("scripted").meanwhile = raising("disk_full")
    job = run(request_render(SHOT_FRAME, wide.pk))
    assert (job.status, job.attempts, job.error) == (Status.QUEUED, 0, "The database's disk is full.")


def test_a_lease_that_ran_out_unwatched_gets_time_to_be_renewed(monkeypatch, wide, close):
    alive, dead = (request_render(SHOT_FRAME, shot.pk) for shot in (wide, close))
    claim, _ = (claims.claim(job.pk, job.slot_id) for job in (alive, dead))
    Job.objects.update(lease_expires_at=ago(70))
    watch, start = LeaseWatch(), time.monotonic()

    def requeued_after(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: start + seconds)
        return watch.requeue_expired_leases()

    assert (requeued_after(0), requeued_after(4)) == (0, 0)
    claims.renew(claim, progress=1)
    assert (requeued_after(6), fresh(alive).status, fresh(dead).status) == (1, Status.RUNNING, Status.QUEUED)

    Job.objects.filter(pk=alive.pk).update(lease_expires_at=Now())
    assert (requeued_after(10), requeued_after(11.5)) == (0, 1)
