import sys
from uuid import uuid4

import pytest

from media_jobs.backends.base import BackendError, Canceled
from media_jobs.backends.diffusers import DiffusersBackend
from tests.generators.orders import image_order
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl


@pytest.fixture(scope="module")
def backend(tiny_pipeline):
    return DiffusersBackend(models=[tiny_pipeline], device="cpu", steps=4)


def picture(backend, control=None, **changes):
    return backend.render(image_order(**changes), control or FakeControl()).data


def test_the_seed_and_the_prompt_decide_the_picture(backend):
    assert picture(backend) == picture(backend)
    assert len({picture(backend), picture(backend, seed=8), picture(backend, prompt="other words")}) == 3


def test_each_step_is_reported(backend):
    picture(backend, control := FakeControl())
    assert control.fractions == [0.25, 0.5, 0.75, 1]


def test_a_cancel_stops_at_the_next_step_and_spoils_no_later_render(backend):
    before = picture(backend)
    with pytest.raises(Canceled):
        picture(backend, control := FakeControl(on_progress=FakeControl.cancel), steps=50)
    assert control.fractions == [0.02]
    assert picture(backend) == before


def test_the_model_is_loaded_once(backend, monkeypatch):
    picture(backend)
    monkeypatch.setattr("diffusers.AutoPipelineForText2Image.from_pretrained", None)
    assert picture(backend, FakeControl(pictures={(slot := uuid4()): png()}), start_from=slot)


@pytest.mark.parametrize("strength", [0, 0.5])
def test_the_start_image_shapes_the_picture(backend, strength):
    slot = uuid4()
    controls = [FakeControl(pictures={slot: png(color=color)}) for color in ("black", "white")]
    assert len({picture(backend, control, start_from=slot, strength=strength) for control in controls}) == 2


def test_starting_from_an_image_keeps_the_models_precision(tiny_pipeline):
    backend = DiffusersBackend(models=[tiny_pipeline], device="cpu", dtype="bfloat16", steps=2)
    before = picture(backend)
    picture(backend, FakeControl(pictures={(slot := uuid4()): png()}), start_from=slot)
    assert picture(backend) == before


def test_a_prompt_past_the_models_limit_gets_a_warning(backend):
    picture(backend, short := FakeControl(), prompt="a " * 75)
    picture(backend, long := FakeControl(), prompt="a " * 76)
    assert (short.warnings, long.warnings) == (
        [],
        ["The model read only the first 77 of the prompt's 78 tokens."],
    )


@pytest.mark.usefixtures("tiny_pipeline")
def test_a_folder_without_a_pipeline_is_not_retried(tmp_path):
    backend = DiffusersBackend(models=[str(tmp_path)])
    with pytest.raises(BackendError, match="Can't load") as caught:
        picture(backend)
    assert caught.value.permanent
    assert "model_index.json" in backend.diagnose()[-1].message


def test_a_worker_without_the_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(BackendError, match=r"can't import torch.*\[diffusers\]"):
        picture(DiffusersBackend(models=["studio/model"]))


def test_a_request_can_name_only_a_model_that_the_operator_listed():
    backend = DiffusersBackend(models=["studio/one", "studio/two"])
    assert backend.refusal(image_order(model="studio/two")) is None
    assert "not among the models" in backend.refusal(image_order(model="someone/else"))


def test_sides_must_be_multiples_of_eight():
    assert "multiples of 8" in DiffusersBackend(models=["studio/one"]).refusal(image_order(width=100))
