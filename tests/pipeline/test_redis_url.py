"""REDIS_URL as a process reads it that wasn't started by `shotlock`, such as a WSGI server."""

import runpy
import ssl

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from pipeline import doctor
from pipeline.settings import queue


@pytest.fixture
def broker(monkeypatch):
    def read(url):
        monkeypatch.setenv("REDIS_URL", url)
        return runpy.run_path(queue.__file__)["CELERY_BROKER_URL"]

    return read


def test_a_valkey_address_is_a_redis_one(broker):
    found = Connection(broker("valkey://ana:p%40ss@cache:6380/2")).info()
    parts = [found[name] for name in ("transport", "userid", "password", "hostname", "port", "virtual_host")]
    assert parts == ["redis", "ana", "p@ss", "cache", 6380, "2"]


@pytest.mark.parametrize("scheme", ["unix", "valkey+socket", "redis+socket"])
def test_a_socket_address_reaches_the_server_and_its_database(broker, stack, scheme):
    with Connection(broker(f"{scheme}://{stack.redis.socket}?db=3")) as connection:
        assert connection.default_channel.client.client_info()["db"] == 3


def test_a_valkeys_address_checks_the_certificate(broker):
    assert Connection(broker("valkeys://cache/0")).ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}


@pytest.mark.parametrize(
    "url", ["amqp://:swordfish@cache", "redis:swordfish", "rediss://:swordfish@cache?ssl_cert_reqs=yes"]
)
def test_an_address_that_cannot_work_is_refused_without_its_password(broker, url):
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL") as caught:
        broker(url)
    assert "swordfish" not in str(caught.value)


@pytest.mark.parametrize(
    ("url", "warned"),
    [
        ("rediss://:swordfish@cache/0", True),
        ("rediss://cache/0?ssl_cert_reqs=none", True),
        ("rediss://cache/0?ssl_cert_reqs=required", False),
        ("rediss://cache/0?ssl_ca_certs=/ca.pem", False),
        ("valkeys://cache/0", False),
        ("redis://cache/0", False),
    ],
)
def test_tls_without_a_check_is_warned_of_at_start_and_by_the_doctor(
    db, broker, settings, monkeypatch, caplog, url, warned
):
    settings.CELERY_BROKER_URL = broker(url)
    monkeypatch.setattr(doctor, "_broker", lambda: doctor.Finding(False, "Not asked."))
    apps.get_app_config("pipeline").ready()
    said = " ".join(f"{finding.message} {finding.remedy}" for _, finding in doctor.examine())
    assert ["ssl_cert_reqs=required" in text for text in (caplog.text, said)] == [warned, warned]
    assert "swordfish" not in caplog.text + said
