from base64 import b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from uuid import uuid4

import pytest

from media_jobs.backends.base import BackendError, BackendUnavailable, Canceled
from media_jobs.backends.openai import OpenAIBackend, OpenAIEditingBackend
from media_jobs.backends.orders import Medium
from tests.generators.openai import OpenAIStandIn, failure
from tests.generators.orders import image_order, meanwhile
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl
from tests.processes import wait_until


@pytest.fixture
def backend(openai_server):
    return OpenAIEditingBackend(url=openai_server.url, key="sk-0123456789", model="painter")


@pytest.fixture
def outcome(openai_server, backend):
    """The error that an answer leads to."""

    def render(answer, control=None, order=None):
        openai_server.answers.append(answer)
        with pytest.raises(BackendError) as caught:
            backend.render(order or image_order(), control or FakeControl())
        return caught.value

    return render


def test_it_sends_only_what_every_server_takes(openai_server, backend):
    result = backend.render(image_order(negative_prompt="lettering"), FakeControl())
    [request] = openai_server.requests
    prompt = "mara waits\n\nAvoid: lettering"
    assert request.json == {"model": "painter", "prompt": prompt, "size": "128x64", "n": 1}
    assert (request.headers["Authorization"], result.model) == ("Bearer sk-0123456789", "painter")


def test_no_model_name_is_built_in(openai_server):
    backend = OpenAIBackend(url=openai_server.url)
    assert backend.refusal(image_order()) == "SHOTLOCK_OPENAI_MODEL is not set"
    assert backend.refusal(image_order(model="other")) is None


def test_a_model_with_fixed_sizes_gets_the_nearest_and_refuses_others(openai_server):
    backend = OpenAIBackend(url=openai_server.url, model="painter", sizes=[(1024, 1024), (1536, 1024)])
    assert backend.default_size(Medium.IMAGE, 16 / 9) == (1536, 1024)
    assert "128x64 is not in SHOTLOCK_OPENAI_SIZES" in backend.refusal(image_order())


def test_a_start_image_goes_to_the_edits_route(openai_server, backend):
    backend.render(image_order(start_from=(slot := uuid4())), FakeControl(pictures={slot: png()}))
    [request] = openai_server.sent("POST", "/v1/images/edits")
    assert request.form["image"].get_payload(decode=True) == png(128, 64)


def test_a_server_without_edits_gets_a_remedy(outcome):
    control = FakeControl(pictures={(slot := uuid4()): png()})
    assert "SHOTLOCK_OPENAI_EDITS=false" in str(outcome(failure(404), control, image_order(start_from=slot)))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (failure(400, code="moderation_blocked"), "content policy"),
        (failure(400, code="content_policy_violation"), "content policy"),
        (failure(400, "Invalid size."), "Invalid size."),
        (failure(401), "SHOTLOCK_OPENAI_KEY"),
        (failure(404), "SHOTLOCK_OPENAI_MODEL"),
        (failure(429, type="insufficient_quota", headers={"Retry-After": "5"}), "out of credit"),
        (failure(429, "Over budget.", type="budget_exceeded", code="429"), "out of credit: Over budget."),
        (failure(429, code="project_spend_limit_exceeded"), "out of credit"),
        ((429, [failure(429, type="insufficient_quota")[1]]), "out of credit"),
        ((429, {"object": "error", "message": "No.", "type": "budget_exceeded"}), "out of credit"),
        ((400, [{"error": {"code": 400, "message": "Bad shape.", "status": "X"}}]), "400: Bad shape."),
        ((400, {"error": [{"message": "Bad shape."}]}), "400: Bad shape."),
        ((400, {"success": False, "errors": [{"message": "Bad shape."}]}), "400: Bad shape."),
        ((400, ["Bad shape."]), "400: Bad shape."),
        ((400, []), "no reason was given"),
        (failure(400, "Invalid size.", param="size"), "Invalid size. List the sizes"),
        *(
            (failure(status, "Final.", headers={"x-should-retry": "false", "Retry-After": "5"}), "Final.")
            for status in (409, 429, 500, 503)
        ),
    ],
)
def test_what_cannot_succeed_is_not_retried(outcome, answer, words):
    error = outcome(answer)
    assert error.permanent
    assert words in str(error)


@pytest.mark.parametrize(
    "answer",
    [
        *map(failure, [408, 409, 500, 504]),
        failure(400, headers={"x-should-retry": "true"}),
        None,
        (200, b"<html>"),
        (200, b'{"data": [', {"Content-Length": 999}),
        (200, {"data": []}),
        (200, {"data": [{"b64_json": "a"}]}),
    ],
)
def test_a_passing_fault_costs_an_attempt_and_one_call(openai_server, outcome, answer):
    error = outcome(answer)
    assert not error.permanent
    assert not isinstance(error, BackendUnavailable)
    assert len(openai_server.requests) == 1


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "7", "retry-after-ms": "1500"}, 1.5),
        ({"Retry-After": "Mon, 01 Jan 2001 00:00:00 GMT"}, 0),
        ({"Retry-After": "nan"}, None),
        ({"Retry-After": "-3"}, None),
        ({}, None),
    ],
)
def test_a_rate_limit_pauses_the_queue_for_as_long_as_asked(outcome, headers, seconds):
    assert outcome(failure(429, headers=headers)).retry_after == seconds


def test_retry_after_may_be_a_date(outcome):
    date = format_datetime(datetime.now(UTC) + timedelta(minutes=10), usegmt=True)
    assert 500 < outcome(failure(503, headers={"Retry-After": date})).retry_after <= 600


def test_a_server_that_fails_every_job_is_taken_to_be_down_until_one_succeeds(backend, outcome):
    kinds = [type(outcome(failure(500))) for _ in range(4)]
    assert kinds == [BackendError, BackendError, BackendUnavailable, BackendUnavailable]
    backend.render(image_order(), FakeControl())
    assert type(outcome(failure(500))) is BackendError


def test_one_job_that_always_fails_is_not_taken_for_an_outage(outcome):
    control = FakeControl()
    assert {type(outcome(failure(500), control)) for _ in range(4)} == {BackendError}


def test_a_server_that_is_down_costs_no_attempt(openai_server, outcome):
    openai_server.stop()
    assert isinstance(outcome(None), BackendUnavailable)


def test_a_cancel_hangs_up_on_the_server(openai_server, backend):
    openai_server.hold()
    render = meanwhile(backend.render, image_order(), control := FakeControl())
    assert openai_server.asked.wait(30)
    control.cancel()
    assert isinstance(render.exception(30), Canceled)
    assert wait_until(lambda: openai_server.hang_ups)


def test_a_server_that_never_answers_is_given_up_on(openai_server):
    openai_server.hold()
    with pytest.raises(BackendError, match="no answer within 1 seconds"):
        OpenAIBackend(url=openai_server.url, model="painter", timeout=1).render(image_order(), FakeControl())


@pytest.mark.parametrize("size", [1001, 1_000_000])
def test_an_image_over_the_limit_is_refused(outcome, settings, size):
    settings.SHOTLOCK_MAX_FILE_BYTES = 1000
    error = outcome((200, {"data": [{"b64_json": b64encode(bytes(size)).decode()}]}))
    assert "SHOTLOCK_MAX_FILE_MB" in str(error)


def test_a_link_to_the_server_itself_is_fetched(openai_server, backend):
    link = f"http://127.0.0.1:{openai_server.port}/made/1.png"
    openai_server.answers += [(200, {"data": [{"url": link}]}), (200, png())]
    assert backend.render(image_order(), FakeControl()).data == png()


def test_a_link_or_a_redirect_to_another_server_is_not_followed(outcome):
    with OpenAIStandIn() as other:
        assert "b64_json" in str(outcome((200, {"data": [{"url": f"{other.url}/1.png"}]})))
        assert "redirects" in str(outcome((307, b"", {"Location": f"{other.url}/images/generations"})))
        assert not other.requests


def test_the_doctor_lists_the_models_that_the_server_has(openai_server):
    [finding] = OpenAIBackend(url=openai_server.url, model="absent").diagnose()
    assert not finding.ok
    assert "It lists: painter, writer:latest" in finding.message
