"""Failures come from the real back ends, so that a reworded message can't lose its cause unnoticed."""

import errno

import pytest
from django.core.files.storage import default_storage

from media_jobs.backends.base import BackendError
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.openai import OpenAIBackend
from media_jobs.common.database import Trouble
from media_jobs.monitoring.causes import Cause
from media_jobs.monitoring.explanations import explain
from media_jobs.scheduling.outages import record_storage_outage
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests import jobs
from tests.generators.openai import failure
from tests.generators.orders import image_order
from tests.media_jobs.backends.control import FakeControl


def error_of(backend, **order):
    with pytest.raises(BackendError) as caught:
        backend.render(image_order(**order), FakeControl())
    return str(caught.value)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (failure(401), "key_refused"),
        (failure(429, code="insufficient_quota"), "no_credit"),
        (failure(400, code="moderation_blocked"), "content_refused"),
        (failure(429), "busy"),
        (failure(502), "unreachable"),
        (failure(500, "Can't reach the GPU"), "generator_fault"),
        (failure(500, "CUDA out of memory"), "out_of_memory"),
        (failure(404, "The model 'paintr' does not exist."), "unknown_model"),
        (failure(400, "Invalid value: 'paintr'. Supported values are: 'painter'."), "unknown_model"),
        (failure(404, "Not Found"), "setup"),
        (failure(400, "The model takes no such quality."), "request_refused"),
        ((302, b""), "setup"),
        ((200, b"<html>"), "bad_result"),
        ((200, {"data": []}), "bad_result"),
        (None, "no_answer"),
    ],
)
def test_what_an_openai_style_server_answers(openai_server, answer, cause):
    openai_server.answers.append(answer)
    error = error_of(OpenAIBackend(url=openai_server.url), model="paintr")

    told = explain(error, options={"model": "paintr"})

    assert told["cause"] == cause
    assert told["advice"]
    assert not any(mark in told["summary"] + told["advice"] for mark in ("://", "SHOTLOCK", "40", "50"))


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({}, "unknown_model"),
        ({"/prompt": (500, b"")}, "generator_fault"),
        ({"/prompt": (403, b"")}, "key_refused"),
        ({"/prompt": (400, {"error": "Bad graph"})}, "request_refused"),
        ({"/queue": (404, b"")}, "unreachable"),
    ],
)
def test_what_comfyui_answers(comfyui, overrides, cause):
    comfyui.overrides = overrides
    assert explain(error_of(ComfyUIBackend(url=comfyui.url), model="paintr"))["cause"] == cause


def test_a_server_that_is_off(openai_server):
    backend = OpenAIBackend(url=openai_server.url, model="painter")
    openai_server.stop()
    error = error_of(backend)

    assert explain(error)["advice"] == "Ask an admin to start it."
    assert explain(error, status="queued", kind="refinement") == {
        "cause": "unreachable",
        "summary": "The language model can't be reached.",
        "advice": "Tell an admin if this lasts.",
    }


#: As the first release stored them.
STORED = {
    "The generator did not come back. http://gpu:8188 answered 503.": "unreachable",
    "http://gpu/v1 gave no answer within 600 seconds.": "no_answer",
    "ComfyUI failed at node 3 (KSampler): Allocation on device": "out_of_memory",
    "ComfyUI failed at node 3 (KSampler): mat1 and mat2 shapes differ": "generator_fault",
    "ComfyUI has forgotten the prompt. It was restarted, or its queue cleared.": "interrupted",
    "ComfyUI reported success, but did not send a_00001_.png (status 404).": "bad_result",
    "Can't load acme/sdxl on cuda: acme/sdxl is not a local folder": "unknown_model",
    "On this worker, SHOTLOCK_OPENAI_URL is not set.": "setup",
    "The model's answer was cut off, so nothing was changed. Raise SHOTLOCK_LLM_MAX_TOKENS": "cut_off",
    "A reference picture that it needs has been deleted.": "reference",
    "The image that it starts from was not rendered: http://gpu/v1 answered 500: No.": "start_image",
    "The file could not be stored: No space left on device.": "storage",
    "The database was not answering.": "database",
    "Its worker stopped answering. It may have been killed, or run out of memory.": "worker_lost",
    "It was stopped after running for 3600 seconds.": "timeout",
    "An unexpected KeyError stopped it. The worker's log has the details.": "internal",
}


def test_a_wait_for_storage_or_the_database_has_that_cause(scripted, wide, monkeypatch):
    def refuse(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(default_storage, "save", refuse)
    record_storage_outage("Full.", 1)
    job = jobs.run(request_render(SHOT_FRAME, wide.pk))

    assert (job.status, explain(job.error)["cause"]) == ("queued", "storage")
    held = {explain(f"A finished result is waiting to be stored. {why}")["cause"] for why in Trouble}
    assert held == {"database"}


def test_stored_errors_keep_their_causes():
    assert {error: explain(error)["cause"] for error in STORED} == STORED


@pytest.mark.parametrize(
    "error",
    [
        "POST https://farm.example/jobs failed",
        "There is no take 3f2b8c1e-0000-4000-8000-000000000000.",
        "The farm said 418.",
        "ENOENT: /srv/models/sdxl",
        "Set FARM_TOKEN.",
        "word " * 100_000,
    ],
    ids=range(6),
)
def test_an_unknown_message_is_not_repeated_if_it_is_technical(error):
    assert explain(error)["summary"] == "Something went wrong."


def test_an_unknown_message_that_is_plain_speaks_for_itself():
    assert explain("The farm is closed.") == {
        "cause": Cause.OTHER,
        "summary": "The farm is closed.",
        "advice": "",
    }
    assert explain("") is None


def test_the_api_the_feed_and_the_log_give_it_beside_the_error(api, settings, openai_server, wide):
    options = {"url": openai_server.url, "model": "painter"}
    settings.SHOTLOCK_BACKENDS = {
        "openai": {"BACKEND": f"{OpenAIBackend.__module__}.OpenAIBackend", "OPTIONS": options}
    }
    settings.SHOTLOCK_IMAGE_BACKEND = "openai"
    openai_server.answers.append(failure(404, "The model 'paintr' does not exist."))
    job = jobs.run(request_render(SHOT_FRAME, wide.pk, RenderOptions(model="paintr")))

    [slot] = api.get(f"/api/v1/issues/{wide.issue_id}/changes/").json()["slots"]
    for shown in (slot["job"], api.get(f"/api/v1/jobs/{job.pk}/").json()):
        assert shown["error"].startswith(f"{openai_server.url} answered 404")
        assert shown["explanation"]["summary"] == "The model “paintr” can't be found."
        assert shown["options"] == {"model": "paintr"}
    event = api.get(f"/api/v1/issues/{wide.issue_id}/events/").json()["results"][0]
    assert (event["after"]["error"], event["explanation"]["cause"]) == (job.error, "unknown_model")
