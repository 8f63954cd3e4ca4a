import signal
import subprocess
import sys

import psycopg
import pytest

from pipeline import __version__
from pipeline.embedded import Stack
from tests.processes import ROOT, environment, own_home, run_shotlock


def refusal(result):
    assert result.returncode != 0
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    return result.stderr


def test_help_lists_our_commands_first_and_starts_no_server(tmp_path):
    text = run_shotlock("--help", home=tmp_path).stdout
    assert text.index("  board ") < text.index("  worker ") < text.index("createsuperuser")
    assert not (tmp_path / "servers").exists()


def test_manage_py_is_the_same_command(tmp_path):
    output = subprocess.check_output(
        [sys.executable, ROOT / "manage.py", "--version"], env=environment(own_home(tmp_path)), text=True
    )
    assert output == f"shotlock {__version__}\n"


def test_a_mistyped_option_is_refused_before_a_database_is_made(tmp_path):
    assert "whole number" in refusal(run_shotlock("worker", "--concurrency", "0", home=tmp_path))
    assert not Stack(tmp_path).postgres.data.exists()


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"DATABASE_URL": "postgres://%2Fno-such-folder/shotlock"}, "Can't use the database"),
        ({"DATABASE_URL": "shotlock"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "sqlite://:memory:"}, "must name a PostgreSQL database"),
        ({"REDIS_URL": "my-redis"}, "REDIS_URL must look like"),
        ({"SHOTLOCK_LEASE_SECONDS": "soon"}, "SHOTLOCK_LEASE_SECONDS must be a number"),
        ({"SHOTLOCK_HOME": ROOT / "LICENSE"}, "as SHOTLOCK_HOME"),
    ],
)
def test_bad_configuration_is_named_without_a_traceback(env, cause):
    assert cause in refusal(run_shotlock("token", "ana", env=env))


@pytest.mark.slow
def test_two_first_starts_migrate_once_and_signals_stop_the_servers(tmp_path, start_process):
    first, second = (start_process("worker", home=tmp_path) for _ in range(2))
    first.wait_for_log("Worker ready")
    second.wait_for_log("Worker ready")
    stack = Stack(tmp_path)
    assert first.stop() == 0

    with psycopg.connect(stack.postgres.url) as connection:
        counts = connection.execute("SELECT count(*) FROM django_migrations GROUP BY app, name").fetchall()
    assert set(counts) == {(1,)}

    second.signal_group(signal.SIGINT)
    second.process.wait(60)
    assert not any(server.running for server in stack.servers)
    assert "Traceback" not in first.log + second.log
