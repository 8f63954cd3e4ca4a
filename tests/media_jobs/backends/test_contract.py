"""What every back end must do. To hold a new one to it, add a branch to the `backend` fixture."""

import subprocess
import sys
from uuid import uuid4

import pytest
from msgspec.structs import replace

from media_jobs.backends import get_backend
from media_jobs.backends.base import Canceled, Finding, Released
from media_jobs.backends.orders import CoverLayout, Lora, Medium, PageLayout, PanelLayout
from media_jobs.filestore.inspection import inspect
from pipeline.settings import SHOTLOCK_BACKENDS
from tests.generators.orders import STAGING, frames_in, image_order, references_in, speech_order, video_order
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl
from tests.sounds import heard, pitch_of


@pytest.fixture(params=list(SHOTLOCK_BACKENDS))
def backend(request, settings):
    match request.param:
        case "sketch" | "animatic":
            options = {}
        case "comfyui":
            options = {"url": request.getfixturevalue("comfyui").url}
        case "diffusers":
            options = {"models": [request.getfixturevalue("tiny_pipeline")], "steps": 2}
        case "openai":
            options = {"url": request.getfixturevalue("openai_server").url, "model": "painter"}
        case "openai-speech":
            options = {"url": request.getfixturevalue("openai_server").url, "model": "reader"}
        case "piper":
            options = {"folder": request.getfixturevalue("tiny_voices")}
    settings.SHOTLOCK_BACKENDS = {request.param: SHOTLOCK_BACKENDS[request.param] | {"OPTIONS": options}}
    return get_backend(request.param)


def order_for(medium, **changes):
    return {"image": image_order, "video": video_order, "audio": speech_order}[medium](**changes)


def orders(backend, **changes):
    return [order_for(medium, **changes) for medium in sorted(backend.media)]


def test_it_makes_each_medium_that_it_declares_at_the_size_asked_for(backend):
    assert backend.media
    for order in orders(backend):
        assert backend.refusal(order) is None
        result = backend.render(order, FakeControl())
        info = inspect(result.data, order.medium)
        assert (info.width or 0, info.height or 0) == (order.width, order.height)
        assert bool(info.seconds) == (order.medium == Medium.AUDIO)
        assert result.model


def test_it_refuses_exactly_the_media_that_it_does_not_declare(backend):
    assert {medium for medium in Medium if backend.refusal(order_for(medium)) is None} == backend.media


def test_it_serves_every_layout_of_its_media(backend):
    if Medium.VIDEO in backend.media:
        assert frames_in(backend.render(video_order(frames=(4, 6)), FakeControl()).data) == 10
    if Medium.IMAGE in backend.media:
        for layout in PageLayout(panels=(PanelLayout(staging=STAGING),)), CoverLayout(staging=STAGING):
            result = backend.render(image_order(layout=layout, width=128, height=192), FakeControl())
            assert inspect(result.data, Medium.IMAGE).height == 192


def test_it_says_each_line_in_its_own_voice_at_the_time_that_it_gives(backend):
    if Medium.AUDIO not in backend.media:
        assert backend.default_voices() == []
        return
    assert {"alloy", "onyx"} <= set(backend.default_voices()) <= set(backend.voices())
    order = speech_order(
        ("alloy", "Where is the light?"), ("", ""), ("onyx", "It will be there, as it always is.")
    )
    result = backend.render(order, FakeControl())
    first, silent, last = (heard(result.data)[round(a * 48_000) : round(b * 48_000)] for a, b in result.lines)
    assert (pitch_of(first), pitch_of(last)) == pytest.approx((300, 500), abs=6)
    assert len(silent) == 0 < len(first) < len(last)
    assert result.lines[-1][1] == inspect(result.data, Medium.AUDIO).seconds


def test_it_starts_from_an_image_of_any_size_or_refuses_to(backend):
    slot = uuid4()
    for order in orders(backend, start_from=slot):
        assert (backend.refusal(order) is None) == backend.takes_start_image
        if backend.takes_start_image:
            result = backend.render(order, FakeControl(pictures={slot: png(301, 77)}))
            assert inspect(result.data, order.medium).width == order.width


@pytest.mark.parametrize("start_from", [None, uuid4()], ids=["text", "image"])
def test_it_takes_as_many_references_as_it_says_and_refuses_more(backend, start_from):
    for order in orders(backend, start_from=start_from if backend.takes_start_image else None):
        room = backend.capacity(order).references
        references, pictures = references_in(*["red"] * (room + 1))
        assert "reference" in backend.refusal(replace(order, references=references))
        if room:
            full = replace(order, references=references[:room])
            assert backend.refusal(full) is None
            result = backend.render(full, FakeControl(pictures=pictures | {start_from: png()}))
            assert inspect(result.data, order.medium).width == order.width


def test_it_refuses_a_lora_unless_it_says_that_it_takes_them(backend):
    for order in orders(backend, loras=(Lora(name="mara.safetensors"),)):
        assert (backend.refusal(order) is None) == backend.capacity(order).loras


@pytest.mark.parametrize("aspect", [16 / 9, 2.39, 1, 2 / 3, 9 / 16])
def test_it_accepts_its_own_default_size(backend, aspect):
    for medium in backend.media:
        width, height = backend.default_size(medium, aspect)
        assert backend.refusal(order_for(medium, width=width, height=height)) is None
        assert width / height == pytest.approx(aspect, rel=0.05)


def test_it_takes_any_text_and_the_largest_seed(backend):
    for order in orders(backend, prompt='"}, \\ {{x}} $seed %s\n雨 🌧', seed=2**32 - 1):
        assert (inspect(backend.render(order, FakeControl()).data, order.medium).width or 0) == order.width


def test_its_progress_stays_in_range_and_never_falls(backend):
    for order in orders(backend):
        backend.render(order, control := FakeControl())
        assert [0, *control.fractions, 1] == sorted([0, *control.fractions, 1])


@pytest.mark.parametrize(("end", "reason"), [(FakeControl.cancel, Canceled), (FakeControl.release, Released)])
def test_it_lets_an_interruption_pass_and_then_serves_the_next_job(backend, end, reason):
    for order in orders(backend):
        end(control := FakeControl())
        with pytest.raises(reason):
            backend.render(order, control)
        assert backend.render(order, FakeControl()).data


def test_stopping_a_job_that_it_never_saw_does_no_harm(backend):
    backend.stop(job_id := uuid4())
    backend.stop(job_id)
    assert backend.render(orders(backend)[0], FakeControl()).data


def test_it_finds_nothing_wrong_with_a_working_set_up(backend):
    assert all(isinstance(finding, Finding) and finding.ok for finding in backend.diagnose())


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("comfyui", "SHOTLOCK_COMFYUI_URL"),
        ("diffusers", "SHOTLOCK_DIFFUSERS_MODEL"),
        ("openai", "SHOTLOCK_OPENAI_URL"),
        ("openai-speech", "SHOTLOCK_SPEECH_URL"),
    ],
)
def test_one_that_is_not_set_up_refuses_and_names_the_variable(db, name, variable):
    order = speech_order() if name == "openai-speech" else image_order()
    assert get_backend(name).refusal(order) == f"{variable} is not set"


def test_making_the_back_ends_imports_no_heavy_library():
    script = """
import sys
from django.conf import settings
from media_jobs.backends import get_backend
[get_backend(name) for name in settings.SHOTLOCK_BACKENDS]
sys.exit(bool({"torch", "onnxruntime", "numpy"} & sys.modules.keys()))"""
    script = f"import os; os.environ['DJANGO_SETTINGS_MODULE'] = 'pipeline.settings'\n{script}"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
