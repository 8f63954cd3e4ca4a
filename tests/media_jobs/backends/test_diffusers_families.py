"""Each family of models gets what was asked for, or the render says that it didn't."""

import inspect
import json
from functools import cache
from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image

from media_jobs.backends.base import BackendError
from media_jobs.backends.diffusers import DiffusersBackend
from tests.generators.orders import image_order
from tests.generators.server import png
from tests.generators.tiny_families import build_family
from tests.media_jobs.backends.control import FakeControl

SLOT = uuid4()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return cache(lambda family: build_family(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="module")
def draw(model):
    """The picture and the warnings."""
    backend = cache(lambda family: DiffusersBackend(models=[model(family)], device="cpu", steps=2))

    def render(family, start=None, **changes):
        control = FakeControl(pictures={SLOT: png(color=start)} if start else {})
        order = image_order(start_from=SLOT if start else None, **changes)
        return backend(family).render(order, control).data, control.warnings

    return render


def write_index(folder, family):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model_index.json").write_text(json.dumps({"_class_name": f"{family}Pipeline"}))


def test_flux_2_renders_and_its_tokens_are_counted(draw):
    assert draw("Flux2", prompt="a" * 512)[1] == []
    assert draw("Flux2", prompt="a" * 513)[1] == [
        "The model read only the first 512 of the prompt's 513 tokens."
    ]


@pytest.mark.parametrize("start", [None, "red"])
def test_qwen_image_is_guided_by_default_and_as_asked(draw, start):
    default, four, one, eight = (draw("QwenImage", start, guidance=scale)[0] for scale in (None, 4, 1, 8))
    assert default == four
    assert len({one, four, eight}) == 3


@pytest.mark.parametrize(
    ("family", "guidance", "heeded"),
    [
        ("Flux", None, False),
        ("Flux", 7, False),
        ("Flux2", None, False),
        ("QwenImage", None, True),
        ("QwenImage", 1, False),
        ("PixArtSigma", None, True),
        ("PixArtSigma", 0, False),
    ],
)
def test_a_negative_prompt_changes_the_picture_or_gets_a_warning(draw, family, guidance, heeded):
    plain, _ = draw(family, guidance=guidance)
    picture, warnings = draw(family, guidance=guidance, negative_prompt="lettering")
    assert (picture != plain, "negative prompt" not in "".join(warnings)) == (heeded, heeded)


def test_a_turbo_setting_warns_that_the_negative_prompt_is_idle(tiny_pipeline):
    backend = DiffusersBackend(models=[tiny_pipeline], device="cpu", steps=2, guidance=0)
    backend.render(image_order(negative_prompt="lettering"), control := FakeControl())
    assert "negative prompt had no effect" in control.warnings[0]


@pytest.mark.parametrize(
    ("family", "has_strength"),
    [("Flux", True), ("QwenImage", True), ("FluxKontext", False), ("Flux2", False)],
)
def test_a_start_image_shapes_a_picture_of_the_size_asked_for(draw, family, has_strength):
    (black, warnings), (white, _) = (
        draw(family, start, strength=0.5, steps=4) for start in ("black", "white")
    )
    assert black != white
    assert Image.open(BytesIO(black)).size == (128, 64)
    assert ("no strength" not in "".join(warnings)) == has_strength


def test_a_start_image_is_refused_at_enqueue_for_a_family_that_takes_none(tmp_path):
    backend, order = DiffusersBackend(models=[str(tmp_path)]), image_order(start_from=SLOT)
    write_index(tmp_path, "Sana")
    assert backend.refusal(order) == f"{tmp_path} can't start from an image"
    assert backend.refusal(image_order()) is None
    write_index(tmp_path, "Flux")
    assert backend.refusal(order) is None


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\x00", b'{"_class_name": []}'])
def test_an_index_that_cannot_be_read_is_left_to_the_worker(tmp_path, content):
    (tmp_path / "model_index.json").write_bytes(content)
    assert DiffusersBackend(models=[str(tmp_path)]).refusal(image_order(start_from=SLOT)) is None


def test_a_hub_models_family_is_known_once_it_is_downloaded(tmp_path, monkeypatch):
    pytest.importorskip("huggingface_hub", reason="the diffusers extra is not installed")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    backend, order = DiffusersBackend(models=["studio/model"]), image_order(start_from=SLOT)
    assert backend.refusal(order) is None
    repository, commit = tmp_path / "models--studio--model", "0" * 40
    write_index(repository / "snapshots" / commit, "Sana")
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    assert backend.refusal(order) == "studio/model can't start from an image"


def test_a_worker_that_learns_the_family_by_loading_it_gives_the_same_reason(draw, monkeypatch):
    monkeypatch.setattr(DiffusersBackend, "refusal", lambda *_: None)
    with pytest.raises(BackendError, match="can't start from an image") as caught:
        draw("PixArtSigma", "red")
    assert caught.value.permanent


def test_the_families_that_are_refused_are_those_that_diffusers_cannot_start_from_an_image(tmp_path):
    auto = pytest.importorskip("diffusers.pipelines.auto_pipeline", reason="the extra is not installed")
    backend = DiffusersBackend(models=[str(tmp_path)])
    for key, pipeline in auto.AUTO_TEXT2IMAGE_PIPELINES_MAPPING.items():
        if "control" not in key:  # These need a control picture, so they render nothing here.
            write_index(tmp_path, pipeline.__name__.removesuffix("Pipeline"))
            takes_one = "image" in inspect.signature(pipeline.__call__).parameters
            able = takes_one or key in auto.AUTO_IMAGE2IMAGE_PIPELINES_MAPPING
            assert (backend.refusal(image_order(start_from=SLOT)) is None) == able, key
