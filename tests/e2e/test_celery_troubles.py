"""Troubles that users of other Celery systems report, tried on real workers with real signals."""

import random
import signal
import time
from functools import partial

import psutil
import pytest
import redis
from rest_framework.test import APIClient

from media_jobs.models import Job, Status
from media_jobs.slots import cancel_job
from pipeline.celery import app
from storyboards.audit import audit
from storyboards.services.batches import Only, render_batch
from storyboards.services.creation import create_issue, create_scene, create_series, create_shot
from tests.e2e.crew import crew, ids, outcomes  # noqa: F401
from tests.jobs import fresh, live_jobs, wait_for
from tests.processes import is_alive, wait_until
from tests.races.threads import together

# ruff: noqa: F811


def post(user, path, body=None, method="post"):
    client = APIClient()
    client.force_authenticate(user)
    return getattr(client, method)(f"/api/v1/{path}", body)


def batch_in_another_series(shots):
    issue = create_issue(series_id=create_series(name="Long Night").pk, title="Everything")
    scene = create_scene(issue_id=issue.pk, slugline="EXT. MOOR - DAY", description="Heather.")
    for _ in range(shots):
        create_shot(scene_id=scene.pk)
    return render_batch(issue_id=issue.pk, only=Only.ALL).job_ids


def program_started_by(scripted):
    return psutil.Process(int(wait_until(lambda: scripted.noted("children"))[0]))


def test_a_job_canceled_while_no_worker_is_up_or_before_a_restart_never_runs(crew, scripted):
    before_any_worker = crew.render()
    cancel_job(job_id=before_any_worker.pk)
    worker = crew.worker()
    running, before_the_restart = crew.hold(), crew.render()
    cancel_job(job_id=before_the_restart.pk)
    worker.kill()

    wanted = crew.render()
    crew.worker().wait_for_log(f"Job {before_the_restart.pk} is not waiting to run")
    wait_for(wanted, Status.COMPLETED)
    assert scripted.started == ids(running, wanted)


def test_a_canceled_renders_child_process_ends_and_the_worker_goes_on(crew, scripted):
    crew.worker()
    job = crew.hold("[child]")
    program = program_started_by(scripted)
    cancel_job(job_id=job.pk)
    wait_for(crew.render(), Status.COMPLETED)
    assert not is_alive(program)


def test_the_visibility_timeout_repeats_neither_a_long_job_nor_those_behind_it(crew, scripted, redis_server):
    crew.sweeper()
    worker = crew.worker(SCRIPTED_IMPORTS="tests.e2e.worker_with_short_visibility")
    jobs = [crew.hold(), crew.render(), crew.render()]
    time.sleep(3)  # Past the timeout, and past the sweeper's patience with a message.
    with redis.Redis(unix_socket_path=str(redis_server.socket)) as broker:
        assert (broker.llen("scripted"), broker.hlen("unacked")) == (2, 0)

    scripted.release()
    wait_for(jobs[-1], Status.COMPLETED)
    assert (scripted.started, worker.log.count("] received")) == (ids(*jobs), 3)


def flush(server):
    server.flush()


def freeze(server):
    server.freeze()
    time.sleep(2)  # Past the sockets' timeout.
    server.thaw()


def crash(server):
    server.kill()
    server.start()


@pytest.mark.parametrize("mishap", [flush, freeze, crash])
def test_a_worker_consumes_by_priority_and_answers_after_redis_fails(crew, scripted, redis_server, mishap):
    crew.worker()
    running = crew.hold()
    mishap(redis_server)
    batch, single = batch_in_another_series(shots=2), crew.render()
    scripted.release()
    wait_until(lambda: not live_jobs())
    assert scripted.started == [*ids(running, single), *map(str, batch)]

    mishap(redis_server)  # This time while it is idle.
    crew.sweeper()
    wait_for(crew.render(), Status.COMPLETED)
    with app.connection_for_write() as connection:
        assert wait_until(app.control.inspect(timeout=2, limit=1, connection=connection).ping)


@pytest.mark.parametrize("mishap", ["freeze", "kill"])
def test_requests_are_answered_while_the_broker_is_down_and_their_jobs_run_later(
    crew, owner, issue, wide, close, redis_server, mishap
):
    """Forty at once, most of them for one shot's lock. One timeout each would take half a minute."""
    canceled, deleted = crew.render(), crew.render()
    requests = [
        *[partial(post, owner, f"shots/{wide.pk}/render/")] * 37,
        partial(post, owner, f"issues/{issue.pk}/render/", {"only": "all", "within": [close.pk]}),
        partial(post, owner, f"jobs/{canceled.pk}/cancel/"),
        partial(post, owner, f"shots/{deleted.slot.target_key}/", method="delete"),
    ]

    def seconds_for_all():
        start = time.monotonic()
        assert [answer.status_code for answer in together(*requests)] == [202] * 38 + [200, 204]
        return time.monotonic() - start

    start = time.monotonic()
    together(*requests[:37])
    healthy = time.monotonic() - start
    getattr(redis_server, mishap)()
    assert seconds_for_all() < 2 + 2 * healthy

    redis_server.thaw()
    redis_server.start()
    accepted = live_jobs()
    crew.sweeper()
    crew.worker()
    assert [wait_for(job, Status.COMPLETED).attempts for job in accepted] == [1, 1]


def test_a_job_whose_process_is_killed_for_memory_runs_again(crew, scripted):
    crew.sweeper()
    worker = crew.worker(SHOTLOCK_LEASE_SECONDS=3)
    job = crew.hold()
    worker.descendants()[0].kill()
    scripted.release()
    assert outcomes(wait_for(job, Status.COMPLETED)) == ["lost", "completed"]


def test_a_job_that_always_kills_its_process_fails_and_the_worker_goes_on(crew, scripted):
    crew.sweeper()
    worker = crew.worker(SHOTLOCK_LEASE_SECONDS=1)
    job = wait_for(crew.render("[die]"), Status.FAILED)
    assert (outcomes(job), "run out of memory" in job.error) == (["lost"] * 3, True)
    wait_for(crew.render(), Status.COMPLETED)
    assert worker.process.poll() is None


def test_concurrent_reorders_do_not_deadlock_with_each_other_or_with_landings(crew, owner, issue, chase):
    scenes = [chase, *(create_scene(issue_id=issue.pk, description="Rain.") for _ in range(3))]
    shots = [create_shot(scene_id=scene.pk) for scene in scenes for _ in range(3)]
    worker = crew.worker("--concurrency", "2")

    def shuffle(seed):
        chance, statuses = random.Random(seed), []
        for _ in range(8):
            for kind, items in (("scenes", scenes), ("shots", shots)):
                moved, after = chance.sample(items, 2)
                statuses.append(post(owner, f"{kind}/{moved.pk}/move/", {"after": after.pk}).status_code)
            statuses.append(post(owner, f"shots/{moved.pk}/render/").status_code)
        return statuses

    assert together(*(partial(shuffle, seed) for seed in range(6))) == [[200, 200, 202] * 8] * 6
    wait_until(lambda: not live_jobs())
    assert (audit(), "deadlock" in worker.log) == ([], False)


def test_sigterm_lets_a_worker_finish_its_job_and_take_no_other(crew, scripted):
    worker = crew.worker()
    running, waiting = crew.hold(), crew.render()
    worker.process.terminate()
    worker.wait_for_log("Warm shutdown")
    scripted.release()
    assert worker.process.wait(60) == 0
    assert (fresh(running).status, fresh(waiting).status) == (Status.COMPLETED, Status.QUEUED)


@pytest.mark.parametrize("whole_group", [False, True])
def test_sigterm_hands_back_a_job_that_cannot_finish(crew, scripted, redis_server, whole_group):
    """Either its time of grace is over, or its own process is signalled too. The broker is not needed."""
    worker = crew.worker(*([] if whole_group else ["--grace", "1"]))
    job = crew.hold("[child]")
    program = program_started_by(scripted)
    redis_server.kill()
    worker.signal_group(signal.SIGTERM) if whole_group else worker.process.terminate()
    worker.process.wait(60)
    assert (fresh(job).status, fresh(job).attempts, outcomes(job)) == (Status.QUEUED, 0, ["released"])
    assert not is_alive(program)


def test_a_single_render_waits_for_one_job_of_another_series_batch_at_most(crew, scripted):
    crew.worker()
    running = crew.hold()
    batch, single = batch_in_another_series(shots=30), crew.render()
    scripted.release()
    wait_for(Job.objects.get(pk=batch[0]), Status.COMPLETED)
    assert scripted.started[:3] == [*ids(running, single), str(batch[0])]
