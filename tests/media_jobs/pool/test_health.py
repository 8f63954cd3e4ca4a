"""A server that breaks is set aside, and the others go on."""

import json

import pytest

from media_jobs.common.clock import ago
from media_jobs.models import Attempt, Event, Job, Outage, Priority, Server, Status
from media_jobs.pool.servers import remove_server
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.recovery import lanes, sweep
from media_jobs.sweeper.republishing import publish_due_jobs
from tests.jobs import fresh


def work(*machines):
    """Until no server is given anything more."""
    for _ in range(30):
        sweep([publish_due_jobs, *lanes()["pool"]])
        if not (given := [(machine, job) for machine in machines for job in machine.given()]):
            return
        for machine, job in given:
            machine.run(job)
    pytest.fail("Jobs go round and round.")


def announcements():
    events = Event.objects.filter(action__in=("server.down", "server.up")).order_by("pk")
    return [(event.action, event.after["name"]) for event in events]


@pytest.fixture
def batch(machine, ask, settings):
    attic, cellar = machine("attic"), machine("cellar")
    jobs = [ask() for _ in range(6)]
    Job.objects.update(priority=Priority.BATCH)
    attic.tend()
    cellar.tend()
    return attic, cellar, jobs


def test_one_servers_503_throttles_no_other_and_shows_no_address(batch, settings, api):
    attic, cellar, jobs = batch
    settings.SHOTLOCK_BACKOFF_SECONDS, attic.gpu.status = 60, 503
    work(attic, cellar)

    assert {(job.status, job.attempts) for job in map(fresh, jobs)} == {(Status.COMPLETED, 1)}
    assert (attic.row.state, attic.row.reason) == ("down", "attic answered 503.")
    assert (announcements(), Outage.objects.count()) == ([("server.down", "attic")], 0)
    shown = [api.get(f"/api/v1/{path}/").json() for path in ("servers", *(f"jobs/{job.pk}" for job in jobs))]
    said = json.dumps([shown, list(Event.objects.values_list("after"))])
    assert "attic answered 503." in said
    assert "127.0.0.1" not in said


def test_a_server_that_fails_every_job_is_set_aside_until_it_passes_a_trial(batch, ask, settings):
    attic, cellar, jobs = batch
    attic.gpu.failure = "CUDA error"
    for _ in range(3):
        sweep()
        attic.run(attic.given()[0])
    assert (attic.row.fault, cellar.row.state) == (Server.Fault.FAILING, "ready")
    Server.objects.filter(pk=attic.id).update(retry_at=ago(-60))
    work(attic, cellar)
    assert {fresh(job).status for job in jobs} == {Status.COMPLETED}

    attic.gpu.failure = None
    Server.objects.filter(pk=attic.id).update(retry_at=ago(1))
    Job.objects.filter(pk__in=[ask().pk for _ in range(3)]).update(priority=Priority.BATCH)
    work(attic, cellar)
    assert announcements() == [("server.down", "attic"), ("server.up", "attic")]


def test_jobs_that_fail_everywhere_fail_and_take_no_server_along(batch):
    attic, cellar, jobs = batch
    for spare in jobs[3:]:
        cancel_job(job_id=spare.pk)
    attic.gpu.failure = cellar.gpu.failure = "The workflow is broken"
    work(attic, cellar)
    assert {fresh(job).status for job in jobs[:3]} == {Status.FAILED}
    assert (attic.row.state, cellar.row.state) == ("ready", "ready")


def test_a_prompt_waits_for_its_server_for_the_stated_time_and_then_runs_elsewhere(
    machine, ask, meanwhile, monkeypatch
):
    attic, job = machine("attic"), ask()
    attic.tend()
    cellar = machine("cellar")
    attic.gpu.hold()
    with monkeypatch.context() as patch:
        patch.setattr("media_jobs.backends.comfyui.run.SILENCE_SECONDS", 0)
        meanwhile(lambda: setattr(attic.gpu, "status", 502))
        attic.run(job)
    attic.tend()
    attic.tend()
    cellar.tend()
    sweep()
    assert (attic.row.fault, attic.given(), cellar.given()) == (Server.Fault.UNREACHABLE, [job], [])

    Server.objects.filter(pk=attic.id).update(down_since=ago(61))
    sweep()
    sweep()
    assert cellar.run(job).status == Status.COMPLETED

    attic.gpu.status = None
    attic.tend()
    assert (attic.row.state, attic.gpu.rendered, attic.gpu.running) == ("ready", [], [])
    assert not Attempt.objects.filter(server=attic.id, prompt_open=True).exists()


def test_a_server_whose_gpu_is_stuck_gives_up_its_prompt(machine, ask, meanwhile, settings):
    attic, job = machine("attic"), ask()
    attic.tend()
    cellar = machine("cellar")
    settings.SHOTLOCK_SERVER_STUCK_SECONDS = settings.SHOTLOCK_SERVER_GONE_SECONDS = 0.001
    attic.gpu.hold()
    meanwhile(attic.tend)

    assert (attic.run(job).status, attic.row.fault) == (Status.QUEUED, Server.Fault.STUCK)
    sweep()
    sweep()
    assert cellar.given() == [job]


def test_a_server_whose_worker_is_gone_is_announced_once_and_can_come_back_from_removal(machine, settings):
    attic = machine("attic")
    settings.SHOTLOCK_LEASE_SECONDS = 0
    sweep()
    sweep()
    assert (attic.row.reason, announcements()) == ("No worker drives attic.", [("server.down", "attic")])

    remove_server(server_id=attic.id)
    attic.tend()
    assert (attic.row.name, attic.row.state) == ("attic", "ready")
