"""Keys and logins reach the server, and nothing else."""

import logging
import traceback
from base64 import b64encode

import pytest

from media_jobs.backends.base import BackendError
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.openai import OpenAIBackend
from tests.generators.openai import failure
from tests.generators.orders import image_order
from tests.media_jobs.backends.control import FakeControl

KEY = "sk-swordfish/0123456789"


def all_that_is_shown(backend, caplog):
    with caplog.at_level(logging.DEBUG), pytest.raises(BackendError) as caught:
        backend.render(image_order(), FakeControl())
    return "".join(traceback.format_exception(caught.value)) + caplog.text + repr(backend.diagnose())


@pytest.mark.parametrize(
    "answer",
    [
        failure(400, f"Bad header: Bearer {KEY}"),
        failure(400, "." * 585 + KEY),
        failure(401, "Incorrect key: sk-swordfish****6789"),
        (500, f"key={KEY.replace('/', '%2F')}".encode()),
        (422, {"detail": [{"input": KEY}]}),
    ],
)
def test_a_key_that_the_server_echoes_is_hidden(openai_server, caplog, answer):
    openai_server.answers += [answer, answer]
    assert "swordfish" not in all_that_is_shown(
        OpenAIBackend(url=openai_server.url, key=KEY, model="m"), caplog
    )


def test_a_login_in_the_address_is_sent_as_a_header_and_never_shown(comfyui, caplog):
    comfyui.overrides["/prompt"] = 400, {"error": {"message": "Who is studio:sword@fish?"}}
    backend = ComfyUIBackend(url=comfyui.url.replace("//", "//studio:sword%40fish@") + "/")
    shown = all_that_is_shown(backend, caplog)
    comfyui.stop()
    shown += all_that_is_shown(backend, caplog)

    token = b64encode(b"studio:sword@fish").decode()
    assert {request.headers["Authorization"] for request in comfyui.requests} == {f"Basic {token}"}
    assert comfyui.sent("GET", "/ws")
    assert "sword" not in shown
    assert token not in shown


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("gpu.example:8188", ""),
        ("ftp://gpu.example", ""),
        ("http://gpu.example?token=swordfish", ""),
        ("http://me:sword/fish@gpu.example", ""),
        ("http://me:123/swordfish@gpu.example", ""),
        ("http://me:swordfish@gpu.example", "another"),
        ("http://gpu.example", "swordfish\nHost: x"),
    ],
)
def test_a_malformed_setting_is_named_but_not_repeated(url, key):
    problem = Endpoint(url=url, key=key, prefix="SHOTLOCK_X").problem
    assert "SHOTLOCK_X_" in problem
    assert "sword" not in problem


def test_an_address_that_only_begins_like_the_servers_is_not_its_own():
    endpoint = Endpoint(url="https://gpu.example/v1", key="", prefix="SHOTLOCK_X")
    links = [
        "https://gpu.example/a",
        "https://gpu.example.test/",
        "https://gpu.example@b.test/",
        "http://gpu.example/",
    ]
    assert [endpoint.owns(link) for link in links] == [True, False, False, False]


def test_a_plain_word_used_as_a_key_is_left_in_a_story():
    assert Endpoint(url="http://gpu.example", key="none", prefix="X").conceal("none remain") == "none remain"
