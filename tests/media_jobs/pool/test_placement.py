"""Joining the pool, and which server gets a job."""

import pytest
from django.db import connection

from media_jobs.backends.comfyui.backend import SHIPPED
from media_jobs.backends.comfyui.workflow import read_workflow
from media_jobs.common.clock import ago
from media_jobs.common.errors import Invalid
from media_jobs.models import Attempt, Job, Priority, Server, Status
from media_jobs.monitoring.causes import Cause, cause_of
from media_jobs.pool import backlog, joining
from media_jobs.pool.servers import drain_server, resume_server
from media_jobs.scheduling import broker
from media_jobs.scheduling.queues import server_queue
from media_jobs.sweeper.recovery import sweep
from tests.jobs import fresh
from tests.media_jobs.pool.conftest import INK, PAINT, with_comfyui

LOOPBACK = "http://127.0.0.1:8188"


def test_machines_with_the_same_loopback_address_are_different_servers(db, monkeypatch):
    def join_from(host, *args):
        monkeypatch.setattr("socket.gethostname", lambda: host)
        return joining.join(*args)

    first, second = join_from("attic", LOOPBACK), join_from("cellar", LOOPBACK)
    assert (first.name, second.name, join_from("attic", LOOPBACK)) == ("server-1", "server-2", first)
    assert join_from("attic", LOOPBACK, "big") == first
    assert join_from("attic", "http://gpu.example:8188") == join_from("cellar", "http://gpu.example:8188")
    for name, problem in (("big", "Another worker drives another server"), ("two words", "64 letters")):
        with pytest.raises(Invalid, match=problem):
            join_from("cellar", LOOPBACK, name)

    Server.objects.update(seen_at=ago(60))
    assert join_from("cellar", "http://127.0.0.1:9000", "big") == first  # It has moved.


def test_a_job_runs_only_on_a_server_that_has_its_model(machine, ask, settings):
    attic, cellar = machine("attic", INK), machine("cellar", PAINT)
    settings.SHOTLOCK_BACKENDS = with_comfyui(settings, url="")  # The web server knows no address.
    job = ask(PAINT)
    attic.tend()
    cellar.tend()

    assert broker.waiting_jobs(server_queue(cellar.id), Priority.SINGLE) == {job.pk}
    assert attic.run(job).claims == 0
    assert cellar.run(job).status == Status.COMPLETED
    attempt = job.history.get()
    assert (attempt.server.name, attempt.server.model, attempt.gpu_seconds > 0) == ("cellar", PAINT, True)
    assert cellar.run(job).claims == 1


def test_a_job_that_no_server_can_run_says_what_is_missing_and_where(machine, ask):
    attic, cellar = machine("attic", INK), machine("cellar", PAINT)
    cellar.gpu.nodes.remove("KSampler")
    job, hopeless = ask(PAINT), ask("chalk.safetensors")
    attic.tend()
    cellar.tend()
    sweep()
    assert fresh(job).error == (
        f"No ComfyUI server has all that it needs. attic lacks {PAINT}. cellar lacks the node KSampler."
    )

    attic.gpu.models["ckpt_name"].append(PAINT)
    attic.tend()
    assert attic.run(job).status == Status.COMPLETED

    Job.objects.update(queued_at=ago(61))
    sweep()
    assert (fresh(hopeless).status, fresh(hopeless).claims) == (Status.FAILED, 0)
    assert cause_of(fresh(hopeless).error, model="chalk.safetensors") == Cause.UNKNOWN_MODEL


def test_a_server_holds_two_jobs_and_a_single_request_and_a_drained_one_none(machine, ask):
    attic = machine("attic")
    batch = [ask() for _ in range(4)]
    Job.objects.update(priority=Priority.BATCH)
    attic.tend()
    assert attic.given() == batch[:2]
    single = ask()
    attic.run(single)  # Its first message, which only has it placed.
    assert attic.given() == [*batch[:2], single]

    drain_server(server_id=attic.id)
    sweep()
    assert attic.given() == []
    assert fresh(single).error == "No ComfyUI server that can run it is ready. attic is draining."

    resume_server(server_id=attic.id)
    sweep()
    assert (attic.given(), fresh(batch[3]).error) == ([single, batch[0]], "")
    attic.run(single)
    assert attic.gpu.sent("POST", "/prompt")[0].json["front"] is True


def test_a_placement_whose_message_is_lost_gets_another(machine, ask, redis_server):
    attic, job = machine("attic"), ask()
    attic.tend()
    redis_server.flush()
    Job.objects.update(published_at=ago(5))
    sweep()
    assert broker.waiting_jobs(server_queue(attic.id), Priority.SINGLE) == {job.pk}


def test_the_first_releases_jobs_run_once_and_their_prompts_are_adopted(machine, ask):
    attic, cellar = machine("attic"), machine("cellar")
    queued, begun = ask(), ask()
    Job.objects.update(needs="")
    Job.objects.filter(pk=begun.pk).update(claims=1, attempts=1)
    Attempt.objects.create(job=begun, number=1, outcome=Attempt.Outcome.LOST)
    cellar.steward.client.submit(str(begun.pk), shipped_graph())

    attic.tend()
    cellar.tend()
    sweep()
    for job in (queued, begun) * 2:
        attic.run(job)
        cellar.run(job)

    assert {fresh(queued).status, fresh(begun).status} == {Status.COMPLETED}
    assert (attic.gpu.runs, cellar.gpu.runs) == ([str(queued.pk)], [str(begun.pk)])


def test_the_first_worker_after_an_upgrade_waits_for_others_to_find_their_prompts(machine, ask, monkeypatch):
    attic, begun, forgotten = machine("attic"), ask(), ask()
    Job.objects.update(needs="", server=None, claims=1, attempts=1)
    attic.tend()
    sweep()
    assert attic.given() == []

    cellar = machine("cellar")
    cellar.steward.client.submit(str(begun.pk), shipped_graph())
    cellar.tend()
    monkeypatch.setattr("media_jobs.pool.upgrading.SEARCH_SECONDS", 0)
    attic.tend()
    sweep()
    assert (attic.given(), cellar.given()) == ([forgotten], [begun])


def shipped_graph():
    workflow = read_workflow(SHIPPED / "text_to_image.json", needs_start_image=False)
    return workflow.fill({"model": INK, "width": 64, "height": 64}, filename_prefix="shotlock/old")


def test_reading_the_backlog_visits_only_the_front_of_each_lane(machine, ask):
    machine("attic")
    job = ask()
    columns = [f.column for f in Job._meta.concrete_fields if f.column not in {"id", "slot_id"}]
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        cursor.execute("SAVEPOINT copies")
        cursor.execute(
            f"INSERT INTO media_jobs_job (id, slot_id, {', '.join(columns)}) "
            f"SELECT gen_random_uuid(), gen_random_uuid(), {', '.join(columns)} "
            "FROM media_jobs_job, generate_series(1, 3000) WHERE id = %s",
            [job.pk],
        )
        cursor.execute(
            f"EXPLAIN (ANALYZE, FORMAT JSON) {backlog.HEADS}", {"first": 4, "cap": 20, "slots": None}
        )
        plan = cursor.fetchone()[0][0]["Plan"]
        cursor.execute("ROLLBACK TO copies")

    def most_rows(node):
        read = node["Actual Rows"] + node.get("Rows Removed by Filter", 0)
        return max([read, *map(most_rows, node.get("Plans", ()))])

    assert most_rows(plan) == 20
