import json
import socket
from urllib.parse import urlsplit

import httpx
import pytest

from storyboards.accounts.users import issue_token
from storyboards.models import Series
from tests.pipeline.test_serve import origin_of

MB = 2**20
FORM = "multipart/form-data; boundary=x"


def announce(client, path, size, content_type="application/json", **headers):
    """Django's test client fails the test if the server reads the body, which isn't there."""
    return client.generic("POST", path, b"{", content_type, headers=headers, CONTENT_LENGTH=str(size))


@pytest.fixture
def token(owner):
    return f"Token {issue_token(username=owner.username)}"


@pytest.mark.parametrize(
    ("route", "content_type", "limit"),
    [
        ("v1/series/", "application/json", 2.5),
        ("v1/series/", FORM, 2.5),
        ("v1/issues/{0.issue_id}/script/", FORM, 500),
        ("v1/issues/{0.issue_id}/script-kind/", FORM, 10),
        ("v1/issues/{0.issue_id}/timeline/", FORM, 64),
        ("v1/slots/{0.video_id}/takes/", FORM, 500),
        ("pipeline/series", "application/json", 55),
    ],
)
def test_a_body_past_its_routes_limit_is_refused_unread(client, token, chase, route, content_type, limit):
    size = int((limit + 1.1) * MB)
    response = announce(client, f"/api/{route.format(chase)}", size, content_type, Authorization=token)
    assert response.status_code == 413
    assert response.json() == {
        "error": f"The request is larger than the limit of {limit} MB.",
        "code": "REQUEST_TOO_LARGE",
        "context": {"limit": limit * MB},
    }


def test_a_body_at_the_limit_is_taken(client, token):
    body = json.dumps({"name": "Padded"}).ljust(int(2.5 * MB))
    response = client.post("/api/v1/series/", body, "application/json", headers={"Authorization": token})
    assert response.status_code == 201


def test_a_stranger_can_send_no_more_than_a_sign_in_form(client, chase):
    upload = f"/api/v1/slots/{chase.video_id}/takes/"
    assert announce(client, upload, MB, FORM).status_code == 401
    assert announce(client, upload, MB, FORM, Authorization="Token mistyped").status_code == 401
    response = announce(client, "/sign-in/", MB, FORM)
    assert (response.status_code, response.text) == (413, "The request is larger than the limit of 64 KB.")


def test_a_real_server_takes_chunks_and_answers_before_an_oversized_body_ends(start_shotlock, token):
    env = {"SHOTLOCK_WEB_PROCESSES": "1"}
    origin = origin_of(start_shotlock("serve", "--port", "0", "--workers", "0", env=env))
    headers = {"Authorization": token, "Content-Type": "application/json"}
    with httpx.Client(base_url=origin, headers=headers, timeout=60, trust_env=False) as web:
        assert web.post("/api/v1/series/", content=iter([b'{"name": ', b'"In chunks"}'])).status_code == 201

    def status_of_unfinished(framing, body):
        lines = [
            "POST /api/v1/series/ HTTP/1.1",
            "Host: localhost",
            *map(": ".join, headers.items()),
            framing,
        ]
        with socket.create_connection(("127.0.0.1", urlsplit(origin).port), timeout=60) as line:
            line.sendall("\r\n".join([*lines, "", ""]).encode() + body)
            with line.makefile("rb") as answer:
                return int(answer.readline().split()[1])

    chunk = b"10000\r\n" + b" " * 0x10000 + b"\r\n"
    assert status_of_unfinished(f"Content-Length: {10**12}", b"") == 413
    assert status_of_unfinished("Transfer-Encoding: chunked", chunk * 43) == 413
    assert status_of_unfinished("Transfer-Encoding: chunked", b"not a size\r\n") == 400
    assert [series.name for series in Series.objects.all()] == ["In chunks"]
