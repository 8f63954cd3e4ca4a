"""What a prompt on a server costs, and what counts towards its timeout."""

from decimal import Decimal

import pytest

from media_jobs.backends.base import Canceled
from media_jobs.execution import claims
from media_jobs.execution.heartbeat import Run
from media_jobs.models import Charge, Status
from media_jobs.pool import driving
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.recovery import sweep
from tests.generators.comfyui_workflows import Onlooker
from tests.jobs import fresh
from tests.media_jobs.pool.test_placement import shipped_graph
from tests.media_jobs.spending.helpers import ledger, money, price


class Killed(BaseException):
    pass


@pytest.fixture
def attic(machine):
    return machine("attic")


@pytest.fixture
def job(attic, ask):
    price("comfyui", price="1")
    job = ask()
    attic.tend()
    return job


def occupy(machine):
    machine.gpu.hold()
    Onlooker(machine.gpu.url).submit(shipped_graph())


def lose_worker(machine, job, meanwhile, monkeypatch):
    """It dies with its prompt on the server, and settles nothing."""

    def die():
        raise Killed

    meanwhile(die)
    with monkeypatch.context() as patch:
        patch.setattr("media_jobs.spending.metering.Meter._settle", lambda meter: None)
        patch.setattr("media_jobs.execution.runner.connection", type("Open", (), {"close": lambda: None}))
        with pytest.raises(Killed):
            machine.run(job)
    meanwhile(lambda: None)


def test_the_hour_is_the_gpus_and_not_the_wait(attic, ask):
    price("comfyui", price_per_gpu_hour="3600", ceiling="50")
    job = ask()
    attic.tend()
    attic.run(job)
    charge = Charge.objects.get()
    assert (charge.attempt.server.name, charge.seconds) == ("attic", charge.attempt.gpu_seconds)
    assert charge.cost == Decimal(f"{charge.seconds:.3f}") > 0


@pytest.mark.parametrize(("waits", "row"), [(True, (0, "nothing")), (False, (1, "billed"))])
def test_a_canceled_prompt_costs_only_if_it_had_started(attic, job, meanwhile, waits, row):
    def cancel():
        cancel_job(job_id=job.pk)
        raise Canceled

    occupy(attic) if waits else attic.gpu.hold()
    meanwhile(cancel)
    attic.run(job)
    assert (ledger(), attic.gpu.pending, len(attic.gpu.running)) == ([row], [], waits)


def test_a_dead_workers_waiting_prompt_is_withdrawn_and_refunded(attic, job, meanwhile, monkeypatch):
    occupy(attic)
    lose_worker(attic, job, meanwhile, monkeypatch)
    assert ledger() == [(1, "unknown")]
    cancel_job(job_id=job.pk)
    attic.tend()
    assert (ledger(), money(), attic.gpu.pending) == ([(0, "nothing")], (0, 0), [])


def test_an_adopted_prompt_is_run_and_paid_for_once(attic, job, machine, meanwhile, monkeypatch):
    lose_worker(attic, job, meanwhile, monkeypatch)
    cellar = machine("cellar")
    sweep()
    assert cellar.run(job).claims == 1
    assert attic.run(job).status == Status.COMPLETED
    assert (len(attic.gpu.runs), ledger()) == (1, [(0, "adopted"), (1, "billed")])


def test_a_rejected_workflow_costs_nothing(attic, job):
    attic.gpu.overrides["/prompt"] = 400, {"error": {"message": "No."}}
    assert (attic.run(job).status, ledger()) == (Status.FAILED, [(0, "nothing")])


def test_the_timeout_runs_only_once_the_prompt_does(attic, job, settings, monkeypatch):
    monkeypatch.setattr(driving, "current", attic.steward.driven)
    run = Run(claims.claim(job.pk, job.slot_id))
    settings.SHOTLOCK_TIMEOUT_SECONDS = 0
    run.watch.preparing()
    run._beat()
    assert fresh(job).status == Status.RUNNING
    run.watch.started("ink")
    run._beat()
    assert fresh(job).status == Status.FAILED
