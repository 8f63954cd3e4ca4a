import re
import shutil
import signal
import socket
from types import SimpleNamespace

import httpx
import pytest
from django.db import OperationalError

from pipeline.embedded import Stack
from pipeline.processes import supervisor
from pipeline.processes.address import host_names
from pipeline.web import errors
from tests.processes import is_alive, wait_until


def origin_of(server):
    server.wait_for_log("Press Ctrl-C")
    return re.search(r"http://[\d.]+:\d+", server.log)[0]


def health(origin):
    try:
        return httpx.get(f"{origin}/healthz", timeout=60, trust_env=False).status_code
    except httpx.TransportError:
        return None


def running(server, word):
    return [each for each in server.descendants() if is_alive(each) and word in each.cmdline()]


@pytest.mark.slow
def test_serve_restarts_what_dies_and_ctrl_c_stops_it_all(tmp_path, start_process):
    server = start_process("serve", "--port", "0", "--workers", "1", home=tmp_path)
    origin = origin_of(server)
    assert health(origin) == 200
    assert re.search(rf"works once.*\n +{origin}/\S+", server.log)
    assert running(server, "--queue=exports")

    stack = Stack(tmp_path)
    [sweeper] = running(server, "sweeper")
    sweeper.kill()
    stack.postgres.kill()
    server.wait_for_log("The sweeper stopped")
    server.wait_for_log("postgres server had stopped")
    wait_until(lambda: running(server, "sweeper") and health(origin) == 200)

    family = server.descendants()
    server.signal_group(signal.SIGINT)
    assert server.process.wait(60) == 0
    wait_until(lambda: not any(map(is_alive, family)))
    assert not any(each.running for each in stack.servers)


@pytest.mark.slow
def test_without_workers_it_serves_the_given_host_and_leaves_no_orphan(start_shotlock):
    env = {"SHOTLOCK_ALLOWED_HOSTS": "boards.example"}
    server = start_shotlock("serve", "--host", "127.0.0.1", "--port", "0", "--workers", "0", env=env)
    assert health(origin_of(server)) == 200
    assert not running(server, "worker")

    family = server.descendants()
    server.process.kill()
    wait_until(lambda: not any(map(is_alive, family)))


def test_a_port_in_use_is_a_clear_error(shotlock):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = shotlock("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert "is in use. Choose another with --port" in result.stderr


@pytest.mark.parametrize(("host", "name"), [("0.0.0.0", socket.gethostname()), ("::1", "[::1]")])
def test_the_host_is_allowed_as_browsers_spell_it(host, name):
    assert name in host_names(host)


def test_a_database_that_cannot_start_for_a_full_disk_is_named_and_tried_until_it_does(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(supervisor, "REVIVE_SECONDS", 0)
    with Stack(tmp_path, durable=False) as stack, supervisor.Supervisor([], grace=0, patient=True) as serving:
        for name, value in stack.environment().items():
            monkeypatch.setenv(name, value)
        stack.postgres.kill()
        with monkeypatch.context() as full:
            full.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
            full.setattr(type(stack.postgres), "_launch", lambda server: server._spawn(["false"]))
            serving.tend()
            serving.tend()
            assert caplog.text.count(f"didn't start.\nThe disk that holds {stack.folder} is full") == 1
            assert "disk is full" in errors.handle(OperationalError(), {}).data["error"]
        serving.tend()
        assert stack.postgres.answers()
        assert "has room again" in caplog.text
