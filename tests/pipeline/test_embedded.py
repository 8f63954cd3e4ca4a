"""The embedded servers, through real processes that share them."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager

import psycopg
import pytest

from pipeline.embedded import Stack, binaries, shared_servers
from pipeline.embedded.account import Account
from pipeline.embedded.errors import ServerError
from tests.processes import environment, own_home

HOLDER = """
import sys
from pipeline.embedded import shared_servers

with shared_servers() as start:
    start()
    print("ready", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="module")
def used_home(tmp_path_factory):
    """A home whose database holds one note."""
    with Stack(tmp_path_factory.mktemp("used") / "home", durable=False) as stack:
        query(stack, "CREATE TABLE notes AS SELECT 'kept' AS note")
    return stack.home


@pytest.fixture
def stack_copy(used_home, tmp_path):
    stack = Stack(shutil.copytree(used_home, tmp_path / "home"))
    yield stack
    stack.close()


def query(stack, sql):
    with psycopg.connect(stack.postgres.url) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def command(home, **env):
    """A process that uses the home's servers until the block ends."""
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER],
        env=environment(own_home(home) | env),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline() == b"ready\n"
        yield process


def running(stack):
    return [server.name for server in stack.servers if server.running]


def test_a_long_home_with_spaces_works_under_a_closed_folder_in_any_locale(tmp_path):
    closed = tmp_path / "closed"
    closed.mkdir(mode=0o700)
    home = closed / ("Zoë's long folder " * 8) / "my home"
    with command(home, LC_ALL="xx_XX.latin1", PGPORT="1", PGDATA="/nowhere"):
        assert query(Stack(home), "SHOW server_encoding") == [("UTF8",)]
    assert stat.S_IMODE(closed.stat().st_mode) == stat.S_IMODE(home.stat().st_mode) == 0o700


@pytest.mark.slow
def test_commands_share_the_servers_and_the_last_one_out_stops_them(stack_copy):
    with command(stack_copy.home) as first:
        pids = [server.pid for server in stack_copy.servers]
        folders = [server.socket_folder for server in stack_copy.servers]
        with command(stack_copy.home):
            first.communicate()
            assert [server.pid for server in stack_copy.servers] == pids
    assert running(stack_copy) == []
    assert not any(folder.exists() for folder in folders)


def test_only_their_owner_can_reach_the_servers(stack_copy):
    stack_copy.start()
    assert {stat.S_IMODE(server.socket_folder.stat().st_mode) for server in stack_copy.servers} == {0o700}
    assert query(stack_copy, "SHOW listen_addresses") == [("",)]


def test_a_start_after_everything_was_killed_keeps_what_was_committed(stack_copy):
    with command(stack_copy.home) as process:
        query(stack_copy, "INSERT INTO notes VALUES ('just before')")
        process.kill()
    for server in stack_copy.servers:
        os.kill(server.pid, signal.SIGKILL)
    with command(stack_copy.home):
        assert query(stack_copy, "SELECT note FROM notes") == [("kept",), ("just before",)]


def test_a_restart_keeps_the_log_that_says_why_the_server_ended(stack_copy):
    stack_copy.start()
    with pytest.raises(psycopg.errors.RaiseException):
        query(stack_copy, "DO $$ BEGIN RAISE 'last words'; END $$")
    stack_copy.postgres.restart()
    log = stack_copy.postgres.log
    assert "last words" in log.with_name(f"{log.name}.1").read_text()
    assert "last words" not in log.read_text()


def test_servers_left_by_a_killed_command_are_adopted_even_without_their_sockets(stack_copy):
    with command(stack_copy.home) as process:
        process.kill()
    postgres = stack_copy.postgres.pid
    shutil.rmtree(stack_copy.redis.socket_folder)
    with command(stack_copy.home):
        assert stack_copy.postgres.pid == postgres
        assert stack_copy.redis.answers()
    assert running(stack_copy) == []


def test_a_copy_of_a_running_home_gets_servers_of_its_own(stack_copy, tmp_path):
    stack_copy.start()
    with Stack(shutil.copytree(stack_copy.home, tmp_path / "copy")) as second:
        assert query(second, "DELETE FROM notes RETURNING note") == [("kept",)]
    assert query(stack_copy, "SELECT note FROM notes") == [("kept",)]


@pytest.mark.parametrize(("given", "started"), [("DATABASE_URL", "redis"), ("REDIS_URL", "postgres")])
def test_only_the_server_without_a_url_is_started(stack_copy, stack, given, started):
    with command(stack_copy.home, **{given: stack.environment()[given]}):
        assert running(stack_copy) == [started]


def test_with_both_urls_set_the_home_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOTLOCK_HOME", str(tmp_path))
    with shared_servers() as start:
        start()
    assert list(tmp_path.iterdir()) == []


def test_a_frozen_server_can_still_be_stopped(stack_copy):
    stack_copy.redis.start()
    stack_copy.redis.freeze()
    stack_copy.redis.stop()
    assert not stack_copy.redis.running


def test_data_from_another_major_version_names_the_version_to_install(stack_copy, monkeypatch):
    monkeypatch.setenv("SHOTLOCK_SERVERS", "installed")
    (stack_copy.postgres.data / "PG_VERSION").write_text("99\n")
    with pytest.raises(ServerError, match="apt install postgresql-99"):
        stack_copy.postgres.start()


def test_a_server_that_fails_to_start_is_quoted(stack_copy):
    (stack_copy.postgres.data / "postgresql.conf").write_text("no_such_setting = 1\n")
    with pytest.raises(ServerError, match="no_such_setting"):
        stack_copy.postgres.start()


def test_with_no_programs_and_no_download_the_packages_are_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SHOTLOCK_SERVERS", "conda-forge")
    monkeypatch.setenv("SHOTLOCK_SERVERS_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(ServerError, match="apt install postgresql"):
        binaries.postgres_folder(Account.current(), None)
    with pytest.raises(ServerError, match="apt install redis-server"):
        binaries.redis_program()
