import json

import pytest

from media_jobs.backends.base import BackendError, Canceled
from media_jobs.backends.chat import Chat, CutOffAnswer, EmptyAnswer, get_chat
from tests.generators.openai import completion, failure
from tests.generators.orders import meanwhile
from tests.media_jobs.backends.control import FakeControl
from tests.processes import wait_until
from tests.shared import shared_file


def ask(control=None):
    return get_chat().ask(instructions="Rewrite it.", text="Rain.", control=control or FakeControl())


def recorded(server, name):
    calls = json.loads(shared_file(f"generators/chat/{server}.json").read_text())
    return next((call["status"], call["response"]) for call in calls if call["name"] == name)


def test_it_sends_only_what_every_server_takes(chat_server):
    assert ask() == chat_server.REFINED
    messages = [{"role": "system", "content": "Rewrite it."}, {"role": "user", "content": "Rain."}]
    assert chat_server.requests[0].json == {"model": "writer", "messages": messages, "max_tokens": 1024}


@pytest.mark.parametrize("text", ["<think>Hmm.</think>\nRain falls.", "Hmm.</think> Rain falls.\n"])
def test_a_models_thoughts_are_left_out(chat_server, text):
    chat_server.answers.append(completion(text))
    assert ask() == "Rain falls."


THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}


@pytest.mark.parametrize(
    "content",
    [
        "<thought>Hmm.</thought>Rain falls.",
        "<thinking>Hmm.</thinking>Rain falls.",
        "[THINK]Hmm.\nYes.[/THINK]Rain falls.",
        "Hmm.[/THINK]Rain falls.",
        [{"type": "text", "text": "Rain falls."}],
        [THINKING, {"type": "text", "text": "Rain "}, THINKING, {"type": "text", "text": "falls."}],
        [{"type": "reasoning", "text": "Hmm."}, {"type": "text", "text": "<think>So.</think>Rain falls."}],
    ],
)
def test_the_answer_is_found_among_other_servers_tags_and_parts(chat_server, content):
    chat_server.answers.append(completion(content))
    assert ask() == "Rain falls."


@pytest.mark.parametrize("content", ["<thought>Hmm", "[THINK]Hmm", [THINKING], [], [None, {"type": "text"}]])
def test_thoughts_alone_are_no_answer(chat_server, content):
    chat_server.answers.append(completion(content))
    with pytest.raises(EmptyAnswer):
        ask()


@pytest.mark.parametrize(
    "answer", [*map(completion, ["", " \n", None, "<think>Hmm"]), (200, {"choices": []})]
)
def test_an_empty_answer_is_an_error(chat_server, answer):
    chat_server.answers.append(answer)
    with pytest.raises(EmptyAnswer):
        ask()


@pytest.mark.parametrize("server", ["llama-server", "transformers-serve"])
def test_a_recorded_answer_that_was_cut_off_is_an_error(chat_server, server):
    chat_server.answers.append(recorded(server, "length"))
    with pytest.raises(CutOffAnswer, match="SHOTLOCK_LLM_MAX_TOKENS"):
        ask()


@pytest.mark.parametrize(
    ("server", "name", "reason"),
    [
        ("llama-server", "too_long", "exceeds the available context"),
        ("transformers-serve", "wrong_model", "pinned"),
    ],
)
def test_both_recorded_shapes_of_error_give_their_reason(chat_server, server, name, reason):
    chat_server.answers.append(recorded(server, name))
    with pytest.raises(BackendError, match=reason) as caught:
        ask()
    assert caught.value.permanent


def test_a_model_that_rejects_max_tokens_is_asked_with_the_newer_name(chat_server):
    chat_server.answers.append(failure(400, param="max_tokens", code="unsupported_parameter"))
    assert ask() == chat_server.REFINED
    assert chat_server.requests[1].json.keys() == {"model", "messages", "max_completion_tokens"}


def test_a_key_in_the_answer_is_hidden(chat_server, settings):
    settings.SHOTLOCK_LLM = settings.SHOTLOCK_LLM | {"key": "sk-0123456789"}
    chat_server.answers.append(completion("You sent sk-0123456789."))
    assert ask() == "You sent [hidden]."


def test_a_cancel_hangs_up_on_the_server(chat_server):
    chat_server.hold()
    answer = meanwhile(ask, control := FakeControl())
    assert chat_server.asked.wait(30)
    control.cancel()
    assert isinstance(answer.exception(30), Canceled)
    assert wait_until(lambda: chat_server.hang_ups)


def test_the_doctor_knows_that_llama_cpp_ignores_the_models_name(chat_server):
    chat_server.answers.append((200, {"data": [{"id": "smol.gguf", "owned_by": "llamacpp"}]}))
    assert [finding.ok for finding in get_chat().diagnose()] == [True]


def test_there_is_no_default_server():
    assert Chat().refusal() == "SHOTLOCK_LLM_URL is not set"
