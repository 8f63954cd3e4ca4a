"""Troubles that users of other Celery systems report, tried on real workers with real signals."""

import random
import signal
import time
from functools import partial

import psutil
import pytest
import redis
from django.db.models.functions import Now
from rest_framework.test import APIClient

from media_jobs.models import Job, Status
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.fairness import TURN
from media_jobs.sweeper.recovery import sweep
from pipeline.celery import app
from storyboards.records.audit import audit
from storyboards.records.creation import create_issue, create_scene, create_series, create_shot
from storyboards.rendering.batches import Only, render_batch
from tests.e2e.crew import crew, ids  # noqa: F401
from tests.jobs import fresh, live_jobs, outcomes, wait_for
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


def program_started_by(scripted, number=0):
    wait_until(lambda: len(scripted.noted("children")) > number)
    return psutil.Process(int(scripted.noted("children")[number]))


@pytest.mark.slow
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
    worker = crew.worker()
    for number, prompt in enumerate(["[child] [hold]", "[child] [wait]"]):
        job = crew.render(prompt)
        program = program_started_by(scripted, number)
        cancel_job(job_id=job.pk)
        wait_for(crew.render(), Status.COMPLETED)
        assert not is_alive(program)
    assert "crashed" not in worker.log


@pytest.mark.slow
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
    time.sleep(1)  # Past the sockets' timeout.
    server.thaw()


def crash(server):
    server.kill()
    server.start()


@pytest.mark.slow
def test_a_worker_goes_on_consuming_after_redis_fails_while_it_is_idle_or_busy(crew, scripted, redis_server):
    crew.sweeper()
    worker = crew.worker()
    for mishap in (flush, freeze, crash):
        mishap(redis_server)
        running = crew.hold()
        mishap(redis_server)
        waiting = crew.render()
        cancel_job(job_id=running.pk)
        wait_for(waiting, Status.COMPLETED)
    assert (len(scripted.started), worker.process.poll()) == (6, None)
    with app.connection_for_write() as connection:
        assert wait_until(app.control.inspect(timeout=2, limit=1, connection=connection).ping)


def test_a_worker_outlives_a_redis_that_dies_between_a_message_and_its_acknowledgement(
    crew, scripted, redis_server
):
    crew.sweeper()
    worker = crew.worker("--concurrency", "2")  # With a process to spare, it goes on asking for messages.
    pool = worker.descendants()
    for process in pool:
        process.suspend()  # A message is acknowledged when one of these accepts it.
    job = crew.render()
    worker.wait_for_log("] received")
    redis_server.kill()
    try:
        worker.wait_for_log("Cannot connect")
    finally:
        redis_server.start()
    for process in pool:
        process.resume()

    later = crew.render()
    for each in (job, later):
        wait_for(each, Status.COMPLETED)
    assert (sorted(scripted.started), worker.process.poll()) == (sorted(ids(job, later)), None)


@pytest.mark.slow
def test_requests_wait_out_one_timeout_at_most_while_the_broker_is_down_and_their_jobs_run_later(
    crew, owner, issue, wide, close, redis_server, caplog
):
    """Most of them want one shot's lock, under which each would wait for the timeouts of all before it."""
    crew.sweeper()
    for mishap in (redis_server.kill, redis_server.freeze):
        canceled, deleted = crew.render(), crew.render()
        mishap()
        caplog.clear()
        answers = together(
            *[partial(post, owner, f"shots/{wide.pk}/render/")] * 12,
            partial(post, owner, f"issues/{issue.pk}/render/", {"only": "all", "within": [close.pk]}),
            partial(post, owner, f"jobs/{canceled.pk}/cancel/"),
            partial(post, owner, f"shots/{deleted.slot.target_key}/", method="delete"),
        )
        assert [answer.status_code for answer in answers] == [202] * 13 + [200, 204]
        timeouts = caplog.text.count("Timeout")
        redis_server.thaw()
        redis_server.start()
    assert timeouts == 1
    assert 2 * app.conf.broker_transport_options["socket_timeout"] < 2  # To connect, and to send.

    accepted = live_jobs()
    crew.worker()
    assert [wait_for(job, Status.COMPLETED).attempts for job in accepted] == [1, 1]


@pytest.mark.slow
def test_a_job_killed_for_memory_runs_again_and_one_that_always_is_fails_while_the_worker_goes_on(
    crew, scripted
):
    def end_the_lease_after_death(number):
        worker.wait_for_log("exited with 'signal 9", count=number)
        Job.objects.filter(status=Status.RUNNING).update(lease_expires_at=Now())

    crew.sweeper()
    worker = crew.worker("--concurrency", "4")  # So that the last render needs a process to be replaced.
    unlucky = crew.hold()
    (process,) = [p for p in worker.descendants() if unlucky.history.get().worker.endswith(f":{p.pid}")]
    process.kill()
    end_the_lease_after_death(1)
    scripted.release()
    assert outcomes(wait_for(unlucky, Status.COMPLETED)) == ["lost", "completed"]

    greedy = crew.render("[die]")
    for number in (2, 3, 4):
        end_the_lease_after_death(number)
    assert "run out of memory" in wait_for(greedy, Status.FAILED).error
    wait_for(crew.render(), Status.COMPLETED)
    assert (outcomes(greedy), worker.process.poll()) == (["lost"] * 3, None)


@pytest.mark.slow
def test_concurrent_reorders_do_not_deadlock_with_each_other_or_with_landings(crew, owner, issue, chase):
    scenes = [chase, *(create_scene(issue_id=issue.pk, description="Rain.") for _ in range(3))]
    shots = [create_shot(scene_id=scene.pk) for scene in scenes for _ in range(3)]
    worker = crew.worker("--concurrency", "2")

    def shuffle(seed):
        chance, statuses = random.Random(seed), []
        for _ in range(4):
            for kind, items in (("scenes", scenes), ("shots", shots)):
                moved, after = chance.sample(items, 2)
                statuses.append(post(owner, f"{kind}/{moved.pk}/move/", {"after": after.pk}).status_code)
            statuses.append(post(owner, f"shots/{moved.pk}/render/").status_code)
        return statuses

    assert together(*(partial(shuffle, seed) for seed in range(6))) == [[200, 200, 202] * 4] * 6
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
@pytest.mark.slow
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


@pytest.mark.parametrize(("grace", "outcome"), [([], "completed"), (["--grace", "1"], "released")])
@pytest.mark.slow
def test_sigterm_waits_for_a_held_result_to_land_but_not_past_its_grace(crew, settings, grace, outcome):
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    (in_the_way := settings.MEDIA_ROOT / "takes").touch()
    worker, job = crew.worker(*grace), crew.render()
    worker.wait_for_log("Holding the result")
    worker.process.terminate()
    if not grace:
        worker.wait_for_log("Could not store", count=worker.log.count("Could not store") + 3)
        in_the_way.unlink()
    worker.process.wait(60)
    assert (outcomes(job), "is lost" in worker.log) == ([outcome], bool(grace))


@pytest.mark.slow
def test_a_big_batch_starves_neither_a_single_render_nor_a_small_batch_of_another_series(crew, scripted):
    crew.worker()
    running = crew.hold()
    big, small = batch_in_another_series(shots=40), batch_in_another_series(shots=TURN)
    single = crew.render()
    sweep()
    scripted.release()
    wait_until(lambda: not live_jobs())

    assert scripted.started[:2] == ids(running, single)
    assert set(map(str, small)) < set(scripted.started[: 2 + 2 * TURN])
    assert sorted(scripted.started[2:]) == sorted(map(str, big + small))


def test_a_series_at_its_cap_gets_429_and_another_series_does_not(settings, scripted, api, wide, close):
    settings.SHOTLOCK_MAX_QUEUED_JOBS = 1
    accepted, refused = (api.post(f"/api/v1/shots/{shot.pk}/render/") for shot in (wide, close))
    assert (accepted.status_code, refused.status_code) == (202, 429)
    assert (refused.data["code"], refused.data["context"]) == ("PIPELINE_QUEUE_FULL", {"limit": 1})
    assert len(batch_in_another_series(shots=1)) == 1
