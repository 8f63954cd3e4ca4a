import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from pipeline.settings import production
from tests.processes import run_shotlock

PUBLIC_URL = "https://boards.example.com"
PROXIED = {"Host": "boards.example.com", "X-Forwarded-Proto": "https"}


@pytest.fixture
def publish_at(settings, monkeypatch):
    def apply(url):
        monkeypatch.setenv("SHOTLOCK_PUBLIC_URL", url)
        for name, value in runpy.run_path(production.__file__).items():
            if name.isupper():
                setattr(settings, name, value)

    return apply


@pytest.mark.slow
def test_a_public_url_is_all_that_the_deployment_check_needs():
    result = run_shotlock(
        "check", "--deploy", "--fail-level=WARNING", env={"SHOTLOCK_PUBLIC_URL": PUBLIC_URL}
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (0 silenced)" in result.stdout


def test_only_https_to_the_public_name_is_served(publish_at, client, db):
    publish_at("HTTPS://Boards.Example.com:443/")
    page = client.get("/sign-in/", headers=PROXIED)
    assert (page.status_code, page.cookies["csrftoken"]["secure"]) == (200, True)
    assert page["Strict-Transport-Security"].startswith("max-age=2592000")
    assert client.get("/sign-in/", headers={"Host": "boards.example.com"}).url == f"{PUBLIC_URL}/sign-in/"
    assert client.get("/sign-in/", headers=PROXIED | {"Host": "other.example.com"}).status_code == 400


@pytest.mark.parametrize(("url", "address"), [(PUBLIC_URL, "198.51.100.7"), ("", "127.0.0.1")])
def test_only_a_proxy_is_believed_about_the_clients_address(publish_at, client, db, url, address):
    publish_at(url)
    response = client.get("/sign-in/", headers={"X-Forwarded-For": "203.0.113.9, 198.51.100.7"})
    assert response.wsgi_request.META["REMOTE_ADDR"] == address


@pytest.mark.parametrize("url", ["boards.example.com", "http://boards.example.com", f"{PUBLIC_URL}/boards"])
def test_a_public_url_that_cannot_work_is_refused(publish_at, url):
    with pytest.raises(ImproperlyConfigured, match="must look like https://HOST"):
        publish_at(url)


def test_a_probe_needs_no_name_or_https_and_follows_the_database(publish_at, client, db):
    def refuse(*query):
        raise OperationalError

    publish_at(PUBLIC_URL)
    assert client.get("/healthz", headers={"Host": "192.0.2.1:8000"}).json() == {"status": "ok"}
    with connection.execute_wrapper(refuse):
        assert client.get("/healthz").status_code == 503
