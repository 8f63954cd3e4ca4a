import subprocess
import sys

import pytest

from media_jobs.models import Server
from media_jobs.scheduling.queues import all_queues, server_queue
from pipeline.celery import app
from pipeline.processes.readiness import split_queues
from tests.processes import environment, is_alive, wait_until


def queues_served(workers=1):
    with app.connection_for_write() as connection:
        ask = app.control.inspect(timeout=2, limit=workers, connection=connection).active_queues
        replies = wait_until(lambda: (found := ask() or {}) and len(found) == workers and found)
    return {queue["name"] for queues in replies.values() for queue in queues}


def test_an_unknown_queue_is_refused(shotlock):
    result = shotlock("worker", "--queue", "skech")
    assert result.returncode == 1
    assert "no queue named 'skech'" in result.stderr


def test_a_worker_that_is_asked_only_for_queues_that_it_cannot_serve_refuses_to_start(shotlock):
    result = shotlock("worker", "--queue=openai", "--queue=comfyui", env={"SHOTLOCK_COMFYUI_URL": "gpu:8188"})
    assert (result.returncode, "ready" in result.stderr) == (1, False)
    assert (
        "For openai, SHOTLOCK_OPENAI_URL is not set. For comfyui, SHOTLOCK_COMFYUI_URL must" in result.stderr
    )


def test_a_back_end_that_lacks_its_libraries_or_cannot_be_loaded_is_left(settings, monkeypatch):
    monkeypatch.setattr("media_jobs.backends.diffusers.find_spec", lambda name: name != "torch")
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {
        "diffusers": settings.SHOTLOCK_BACKENDS["diffusers"] | {"OPTIONS": {"models": ["some/model"]}},
        "plugin": {"BACKEND": "absent.Backend"},
    }
    served, left = split_queues(["diffusers", "plugin", "sketch"])
    assert (served, left["diffusers"]) == (["sketch"], "this machine lacks torch")
    assert "No module named 'absent'" in left["plugin"]


@pytest.mark.slow
def test_a_worker_serves_every_queue_that_is_set_up_and_outlasts_its_broker(
    start_worker, redis_server, comfyui
):
    worker = start_worker(env={"SHOTLOCK_COMFYUI_URL": comfyui.url})
    worker.wait_for_log("Worker ready", count=2)  # The ComfyUI server gets a worker of its own.
    own = server_queue(Server.objects.get().pk)
    set_up = {*all_queues(), "webhooks", own} - {"openai", "openai-speech", "diffusers", "refinements"}
    assert queues_served(2) == set_up
    assert "Leaving the openai queue to other workers: SHOTLOCK_OPENAI_URL is not set." in worker.log
    redis_server.restart()
    worker.wait_for_log("Connected to", count=4)
    assert "DeprecationWarning" not in worker.log
    assert queues_served(2) == set_up


def test_a_worker_serves_only_the_named_queues_and_takes_its_pool_along_when_killed(start_worker):
    worker = start_worker("--queue", "sketch", "--queue", "exports", "--concurrency", "2")
    assert queues_served() == {"sketch", "exports"}
    pool = worker.descendants()
    assert len(pool) == 2
    worker.process.kill()
    wait_until(lambda: not any(map(is_alive, pool)))


@pytest.mark.slow
def test_a_worker_exits_with_the_status_that_celery_gives(transactional_db):
    program = (
        "import sys, celery.signals, pipeline.cli;"
        "celery.signals.worker_ready.connect(lambda **details: sys.exit(7), weak=False);"
        "pipeline.cli.main()"
    )
    result = subprocess.run([sys.executable, "-c", program, "worker"], env=environment(), timeout=60)
    assert result.returncode == 7
