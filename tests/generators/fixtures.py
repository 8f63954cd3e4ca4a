"""A pytest plugin. The variables that switch on real servers are in docs/generators.md."""

import os

import pytest

from tests.generators.comfyui import ComfyUIStandIn
from tests.generators.openai import OpenAIStandIn
from tests.generators.tiny_pipeline import build_tiny_pipeline
from tests.generators.tiny_voice import build_tiny_voice


def real(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} names no real server")
    return os.environ[variable]


class RealComfyUI:
    """Its slow prompts take their own time, so there is nothing to hold."""

    def __init__(self):
        self.url = real("SHOTLOCK_TEST_COMFYUI_URL")

    def hold(self):
        pass

    resume = hold


@pytest.fixture
def comfyui():
    with ComfyUIStandIn() as server:
        yield server


@pytest.fixture(params=["stand-in", "real"])
def any_comfyui(request):
    return RealComfyUI() if request.param == "real" else request.getfixturevalue("comfyui")


@pytest.fixture
def openai_server():
    with OpenAIStandIn() as server:
        yield server


@pytest.fixture
def chat_server(openai_server, settings):
    """A stand-in that this process is set up to use."""
    settings.SHOTLOCK_LLM = {"url": openai_server.url, "model": "writer"}
    return openai_server


@pytest.fixture(scope="session")
def tiny_pipeline(tmp_path_factory):
    return build_tiny_pipeline(tmp_path_factory.mktemp("pipeline"))


@pytest.fixture(scope="session")
def tiny_voices(tmp_path_factory):
    """A folder of Piper voices."""
    folder = tmp_path_factory.mktemp("voices")
    build_tiny_voice(folder, "alloy", pitch=300)
    build_tiny_voice(folder, "choir", pitch=200, speakers=("bass", "tenor"))
    build_tiny_voice(folder, "onyx", pitch=500)
    return folder


@pytest.fixture
def speech_server(openai_server, settings):
    """A stand-in that this process speaks with."""
    entry = settings.SHOTLOCK_BACKENDS["openai-speech"] | {
        "OPTIONS": {"url": openai_server.url, "model": "reader"}
    }
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"openai-speech": entry}
    settings.SHOTLOCK_SPEECH_BACKEND = "openai-speech"
    return openai_server
