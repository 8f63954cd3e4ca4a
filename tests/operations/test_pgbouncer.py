"""Behind a real PgBouncer, where a session is a client's for one transaction only."""

import time
from contextlib import ExitStack
from unittest import mock
from uuid import uuid4

import psycopg
import pytest
from django.db import OperationalError, connection, transaction
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor

from media_jobs.common.database import Trouble, fetch, trouble_of
from media_jobs.common.errors import Conflict
from media_jobs.filestore.purging import PURGE_LOCK, no_purging
from media_jobs.models import Take
from pipeline import schema
from pipeline.backups.saving import back_up
from pipeline.portos.importer import run as importer
from pipeline.web.lock_waits import limit_each_transaction, limit_lock_waits, waiting_for_locks
from storyboards.models import Scene
from storyboards.records.audit import audit
from tests.e2e.studio import serving
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.media_jobs.webhooks.receiving import Receiver
from tests.operations.pgbouncer import OWN_PORT, PROGRAM, pgbouncer
from tests.pipeline.portos.importer.installs import Install, scene
from tests.processes import ROOT, own_home, run_shotlock, wait_until
from tests.scripted import png

pytestmark = pytest.mark.skipif(not PROGRAM, reason="pgbouncer is not installed.")

SESSIONS = 4
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture
def direct(stack_env):
    with psycopg.connect(stack_env["DATABASE_URL"], autocommit=True) as direct:
        yield direct


@pytest.fixture
def pooled(stack, transactional_db):
    """Puts this process behind a pool whose sessions take turns."""
    with pgbouncer(stack.postgres, connection.settings_dict["NAME"], default_pool_size=SESSIONS) as url:
        with ExitStack() as clients:
            for _ in range(SESSIONS):
                clients.enter_context(psycopg.connect(url)).execute("SELECT")
        connection.close()
        with mock.patch.dict(connection.settings_dict, PORT=OWN_PORT):
            yield
        connection.close()


@pytest.fixture
def as_a_web_process(pooled, settings):
    settings.SHOTLOCK_LOCK_TIMEOUT_SECONDS = 0.05
    connection_created.connect(limit_lock_waits)
    connection.close()
    yield
    connection_created.disconnect(limit_lock_waits)


def in_a_request(work):
    return limit_each_transaction(lambda request: work())(None)


@transaction.atomic
def lock_timeout():
    return fetch("SHOW lock_timeout", [])[0][0]


def lock_timeouts():
    return {lock_timeout() for _ in range(SESSIONS)}


def test_every_transaction_of_a_request_has_the_limit_and_no_worker_inherits_it(as_a_web_process):
    assert in_a_request(lock_timeouts) == {"50ms"}
    assert lock_timeouts() == {"0"}
    assert in_a_request(waiting_for_locks()(lock_timeouts)) == {"0"}
    assert in_a_request(lock_timeouts) == {"50ms"}


def test_a_write_outside_a_transaction_has_the_limit_too(chase, as_a_web_process, direct):
    def write():
        return Scene.objects.filter(pk=chase.pk).update(description="Calm.")

    direct.execute("SET idle_in_transaction_session_timeout = '5s'")  # Without the limit, the test ends.
    with direct.transaction():
        direct.execute("SELECT FROM storyboards_scene FOR UPDATE")
        with pytest.raises(OperationalError) as refusal:
            in_a_request(write)
    assert trouble_of(refusal.value) is Trouble.LOCKED
    assert in_a_request(write) == 1


def test_the_lock_on_migrating_is_held_meanwhile_and_no_longer(pooled, direct, monkeypatch):
    held = []
    monkeypatch.setattr(MigrationExecutor, "migration_plan", lambda *args: ["one is due"])
    monkeypatch.setattr(schema, "call_command", lambda *args, **options: held.extend(direct.execute(LOCKS)))
    schema.apply_migrations()
    assert [*held, *direct.execute(LOCKS)] == [(1,), (0,)]


def test_a_long_lock_outlasts_the_limit_on_stalling_and_holds_back_no_vacuum(direct, monkeypatch):
    options = "-c idle_in_transaction_session_timeout=200"
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "options", options)
    with no_purging():
        time.sleep(0.4)
        assert direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [PURGE_LOCK]).fetchone() == (False,)
        holders = "SELECT backend_xmin FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE locktype = %s"
        assert direct.execute(holders, ["advisory"]).fetchall() == [(None,)]


def test_a_backup_leaves_no_lock_behind(wide, upload, pooled, direct, tmp_path):
    upload(wide)
    assert back_up(tmp_path / "studio.tar").files == 1
    assert direct.execute(LOCKS).fetchone() == (0,)


def test_an_audit_reads_every_take(wide, close, upload, pooled, monkeypatch):
    monkeypatch.setattr("media_jobs.monitoring.audit.CHUNK", 2)
    takes = [upload(shot, name) for shot in (wide, close) for name in "abc"]
    for take in Take.objects.all():
        take.file.storage.delete(take.file.name)
    assert sorted(found.id for found in audit()) == sorted(str(take.pk) for take in takes)


def test_an_import_from_portos_runs_alone_and_leaves_no_lock_behind(pooled, direct, scripted, tmp_path):
    install = Install(tmp_path / "data")
    install.issue(scene("Roof", imageJobId=install.image()))
    with direct.transaction():
        direct.execute("SELECT pg_advisory_xact_lock(%s)", [importer._LOCK])
        with pytest.raises(Conflict, match="Another import"):
            install.run()
    install.run()
    assert (Take.objects.count(), direct.execute(LOCKS).fetchone()) == (1, (0,))


@pytest.fixture
def forgetful(stack, direct):
    """The URL of a new database, behind a pool that wipes a session after every transaction."""
    name = f"pooled_{uuid4().hex}"
    direct.execute(f"CREATE DATABASE {name}")
    with pgbouncer(stack.postgres, name, server_reset_query_always=1) as url:
        yield url
    direct.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.slow
def test_a_studio_works_with_no_direct_connection(forgetful, direct, start_process, tmp_path):
    env = {"DATABASE_URL": forgetful, "SHOTLOCK_LOCK_TIMEOUT_SECONDS": 1, "SHOTLOCK_WEB_PROCESSES": 1}
    env |= {"SHOTLOCK_IMAGE_BACKEND": "comfyui"}
    script = (ROOT / "examples/lantern.fountain").read_bytes()
    with ExitStack() as running:
        receiver = running.enter_context(Receiver())
        gpus = [running.enter_context(SimulatedComfyUI(render_seconds=0.2, load_seconds=0)) for _ in "ab"]
        workers = [start_process("worker", "--comfyui", gpu.url, home=tmp_path, env=env) for gpu in gpus]
        studio = running.enter_context(serving(tmp_path, env, ["--workers", "1"]))  # All three migrate.
        admin = studio.admin
        wait_until(lambda: [row["state"] for row in admin.get("servers/")["results"]] == ["ready"] * 2, 120)

        admin.post("webhooks/", url=receiver.url, events=["batch.finished"])
        series = admin.post("series/", name="Lantern")["id"]
        issue = f"issues/{admin.post('issues/', series=series, title='Pilot')['id']}"
        admin.upload(f"{issue}/script/", "lantern.fountain", script)
        admin.patch("prices/comfyui/", price="1")
        admin.patch(f"series/{series}/", monthly_budget="1")
        assert admin.http.post(f"{issue}/render/", json={}).status_code == 402
        admin.patch(f"series/{series}/", monthly_budget="100")
        queued = admin.post(f"{issue}/render/")["queued"]
        wait_until(lambda: receiver.types == ["batch.finished"], 120)
        assert sum(len(gpu.runs) for gpu in gpus) == queued
        assert all(gpu.runs for gpu in gpus)
        assert float(admin.get(f"series/{series}/spend/")["spent"]) == queued
        assert len(admin.http.get("spend/ledger/").text.splitlines()) == queued + 1

        shot = admin.get(f"{issue}/scenes/")["results"][0]["shots"][0]
        admin.upload(f"slots/{shot['start_frame']['id']}/takes/", "drawn.png", png("drawn"))
        cursor = admin.get(f"{issue}/changes/")["cursor"]
        admin.patch(f"series/{series}/", style="Charcoal.")
        assert list(admin.get(f"{issue}/changes/?since={cursor}")["stale"].values()) == [True] * queued
        admin.post(f"shots/{shot['id']}/comments/", text="Darker.")
        assert admin.get(f"{issue}/events/")["results"][0]["action"].startswith("comment.")
        version = admin.post(f"{issue}/versions/", name="First")["id"]
        admin.upload(f"{issue}/script/", "lantern.fountain", script + b"\n\nINT. SHED - DAY\n\nA rope.\n")
        export = admin.post(f"{issue}/exports/", format="pdf", version=version)["id"]
        wait_until(lambda: admin.get(f"exports/{export}/")["status"] == "completed", 120, pause=0.5)
        assert admin.http.get(f"exports/{export}/file/").content.startswith(b"%PDF")

        with psycopg.connect(forgetful) as other:
            other.execute("SELECT FROM storyboards_shot FOR UPDATE")
            refusal = admin.http.patch(f"shots/{shot['id']}/", json={"description": "Calm."})
        assert (refusal.status_code, refusal.json()["code"]) == (503, "DATABASE_BUSY")

        for command in (["backup", tmp_path / "studio.tar"], ["purge", "--keep", 1], ["audit"]):
            done = run_shotlock(*command, env=own_home(tmp_path) | env)
            assert done.returncode == 0, done.stdout + done.stderr
        for process in (*workers, studio.server):
            assert "Traceback" not in process.log
        for worker in workers:
            worker.stop()
    assert direct.execute(LOCKS).fetchone() == (0,)


@pytest.mark.slow
def test_a_backup_of_the_first_release_is_restored(forgetful, tmp_path):
    for command in (["restore", ROOT / "tests/release/1/backup.tar.gz"], ["audit"]):
        done = run_shotlock(*command, home=tmp_path, env={"DATABASE_URL": forgetful})
        assert done.returncode == 0, done.stdout + done.stderr
