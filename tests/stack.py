"""A pytest plugin that gives each run a home, a PostgreSQL and a Redis of its own.

The servers start when a test first needs them. A developer's own settings never reach a test.
"""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import psycopg
import pytest

from benchmarks.processes import drop_own_settings
from pipeline.embedded import Stack
from tests.processes import Background, own_home, run_shotlock

STACK = pytest.StashKey[Stack]()


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    """Runs before pytest-django loads the settings."""
    drop_own_settings()
    stack = early_config.stash[STACK] = Stack(Path(tempfile.mkdtemp(prefix="shotlock-test-")), durable=False)
    early_config.add_cleanup(lambda: shutil.rmtree(stack.home))
    early_config.add_cleanup(stack.close)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the clean-up runs then too.
    signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # A background job, and all it starts, ignores it.
    # Most tests run in one transaction, which a slow machine must not see cut off.
    os.environ.update(stack.environment(), SHOTLOCK_STALL_SECONDS="600")
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    if fixturedef.argname == "django_db_setup":
        stack = request.config.stash[STACK]
        stack.start()
        _stop_autovacuum(stack)
    return (yield)


def _stop_autovacuum(stack):
    """It can't see a test's uncommitted rows, and plans made for empty tables can be thirty times as slow."""
    with psycopg.connect(stack.postgres.url, autocommit=True) as connection:
        connection.execute("ALTER SYSTEM SET autovacuum = off")
        connection.execute("SELECT pg_reload_conf()")


@pytest.fixture(scope="session")
def stack(pytestconfig):
    """The run's `pipeline.embedded.Stack`."""
    return pytestconfig.stash[STACK]


@pytest.fixture
def redis_server(stack):
    """The broker, to `stop`, `kill`, `start`, `restart`, `freeze`, `thaw` or `flush`. It is mended after."""
    stack.redis.start()
    yield stack.redis
    stack.redis.thaw()
    stack.redis.start()


@pytest.fixture
def stack_env(stack, transactional_db):
    """The variables that put another process on this test's database, broker and media folder."""
    from django.db import connection

    return stack.environment() | {"DATABASE_URL": stack.postgres.url_of(connection.settings_dict["NAME"])}


@pytest.fixture
def shotlock(stack_env):
    """`shotlock("audit", "--json")` runs a command on the test database, and gives its CompletedProcess."""
    return lambda *args, env=None, **options: run_shotlock(*args, env=stack_env | (env or {}), **options)


@pytest.fixture
def start_process(tmp_path_factory):
    """Starts a `Background` command, which is killed after the test. With `home` it is on its own there."""
    started, homes = [], set()

    def start(*args, home=None, env=None):
        if home:
            homes.add(home)
        env = (own_home(home) if home else {}) | (env or {})
        started.append(Background(args, env, tmp_path_factory.mktemp("process") / "log"))
        return started[-1]

    yield start
    for command in started:
        command.kill()
        print(f"--- {' '.join(command.process.args[3:])}\n{command.log}")  # Shown if the test failed.
    for home in homes:
        Stack(home).close()


@pytest.fixture
def start_shotlock(stack_env, start_process):
    """Starts a `Background` command on the test database."""
    return lambda *args, env=None: start_process(*args, env=stack_env | (env or {}))


@pytest.fixture
def start_worker(start_shotlock):
    """`start_worker("--concurrency", "2")` gives a real worker, a `Background`, once it is consuming."""

    def start(*args, env=None):
        worker = start_shotlock("worker", *args, env={"SHOTLOCK_LOG_LEVEL": "INFO"} | (env or {}))
        worker.wait_for_log("Worker ready")
        return worker

    return start
