import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from pipeline.settings import generators


@pytest.fixture
def backends_with(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"SHOTLOCK_{name}", value)
        return runpy.run_path(generators.__file__)["SHOTLOCK_BACKENDS"]

    return read


@pytest.mark.parametrize(("text", "sizes"), [("Any", []), ("512x512, 1280X720", [(512, 512), (1280, 720)])])
def test_sizes_are_read_as_people_type_them(backends_with, text, sizes):
    assert backends_with(OPENAI_SIZES=text)["openai"]["OPTIONS"]["sizes"] == sizes


def test_a_guidance_of_zero_is_not_the_same_as_none(backends_with):
    assert backends_with()["diffusers"]["OPTIONS"]["guidance"] is None
    assert backends_with(DIFFUSERS_GUIDANCE="0")["diffusers"]["OPTIONS"]["guidance"] == 0


def test_without_edits_the_openai_back_end_takes_no_start_image(backends_with):
    assert backends_with(OPENAI_EDITS="no")["openai"]["BACKEND"].endswith(".OpenAIBackend")


@pytest.mark.parametrize("name", ["OPENAI_SIZES", "DIFFUSERS_DTYPE", "DIFFUSERS_STEPS", "COMFYUI_MEGAPIXELS"])
def test_a_bad_value_names_its_variable(backends_with, name):
    with pytest.raises(ImproperlyConfigured, match=f"SHOTLOCK_{name} must be"):
        backends_with(**{name: "big"})
