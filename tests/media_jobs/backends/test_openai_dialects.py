"""What each kind of server gives its model, with the back end set up from the environment."""

import runpy
from uuid import uuid4

import pytest
from django.core.exceptions import ImproperlyConfigured

from media_jobs.backends import get_backend
from media_jobs.backends.orders import Medium
from pipeline.settings import generators
from tests.generators import openai
from tests.generators.orders import image_order
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl

LOCAL = {
    "localai": openai.read_as_localai,
    "sd.cpp": openai.read_as_sd_cpp,
    "vllm-omni": openai.read_as_vllm_omni,
}
SLOT = uuid4()


@pytest.fixture
def configured(openai_server, monkeypatch, settings):
    def backend(**variables):
        for name, value in {"url": openai_server.url, "model": "painter", **variables}.items():
            monkeypatch.setenv(f"SHOTLOCK_OPENAI_{name.upper()}", value)
        settings.SHOTLOCK_BACKENDS = runpy.run_path(generators.__file__)["SHOTLOCK_BACKENDS"]
        return get_backend("openai")

    return backend


@pytest.fixture
def draw(openai_server, configured):
    """What the model got, and the warnings."""

    def render(dialect, **changes):
        openai_server.reader = LOCAL.get(dialect, openai.read_as_openai)
        control = FakeControl(pictures={SLOT: png()})
        configured(dialect=dialect).render(image_order(**changes), control)
        return openai_server.drawn[-1], control.warnings

    return render


@pytest.mark.parametrize(
    ("aspect", "size"),
    [
        (16 / 9, (1536, 864)),
        (9 / 16, (864, 1536)),
        (2.39, (1536, 640)),
        (4 / 3, (1360, 1024)),
        (1, (1024, 1024)),
        (2 / 3, (1024, 1536)),
        (5, (1536, 512)),
    ],
)
def test_a_frame_is_bought_in_the_boards_shape(configured, aspect, size):
    backend = configured()
    assert backend.default_size(Medium.IMAGE, aspect) == size
    assert backend.refusal(image_order(width=size[0], height=size[1])) is None


def test_a_job_queued_at_a_standard_size_still_runs(configured):
    order = image_order(width=1536, height=1024)
    assert configured().refusal(order) is None
    assert configured().render(order, FakeControl()).data == png(1536, 1024)


@pytest.mark.parametrize("size", [(512, 512), (1920, 1080), (2048, 512), (4096, 2016), (3840, 3840)])
def test_a_size_that_openai_does_not_take_is_refused_unless_the_server_is_another(configured, size):
    order = image_order(width=size[0], height=size[1])
    assert "SHOTLOCK_OPENAI_SIZES" in configured().refusal(order)
    assert configured(sizes="any").refusal(order) is None
    assert configured(sizes="", dialect="sd.cpp").refusal(order) is None


@pytest.mark.parametrize(("dialect", "advised"), [("", True), ("localai", False)])
def test_the_doctor_says_how_a_local_server_gets_a_seed(configured, dialect, advised):
    findings = configured(dialect=dialect).diagnose()
    assert all(finding.ok for finding in findings)
    assert ("SHOTLOCK_OPENAI_DIALECT" in findings[-1].remedy) == advised


def test_an_unknown_dialect_is_named(configured):
    with pytest.raises(ImproperlyConfigured, match="SHOTLOCK_OPENAI_DIALECT must be one of openai, localai"):
        configured(dialect="other")


@pytest.mark.parametrize("dialect", LOCAL)
def test_a_local_model_gets_the_seed_and_the_negative_prompt_apart(draw, dialect):
    drawn = {"prompt": "mara waits", "negative": "lettering", "seed": 7, "steps": 4}
    assert draw(dialect, negative_prompt="lettering", steps=4) == (drawn, [])


@pytest.mark.parametrize("dialect", LOCAL)
@pytest.mark.parametrize("seed", [0, 2**32 - 1])
def test_every_seed_is_a_fixed_one(draw, dialect, seed):
    assert draw(dialect, seed=seed)[0]["seed"] % 2**31 == seed % 2**31


@pytest.mark.parametrize("dialect", LOCAL)
def test_a_local_model_gets_the_start_image_with_its_seed(draw, dialect):
    drawn, _ = draw(dialect, start_from=SLOT)
    assert (drawn["image"], drawn["seed"]) == (png(128, 64), 7)


@pytest.mark.parametrize(
    ("dialect", "lacks"),
    [
        ("openai", ["steps", "guidance", "strength"]),
        ("localai", ["guidance", "strength"]),
        ("vllm-omni", ["strength"]),
        ("sd.cpp", []),
    ],
)
def test_a_setting_reaches_the_model_or_gets_a_warning(draw, dialect, lacks):
    asked = {"steps": 4, "guidance": 0, "strength": 0.5}
    drawn, warnings = draw(dialect, start_from=SLOT, **asked)
    assert [name for name in asked if name in "".join(warnings)] == lacks
    assert all(float(drawn[name]) == asked[name] for name in asked.keys() - lacks)


def test_a_bar_in_a_script_does_not_start_localais_negative_prompt(draw):
    drawn, _ = draw("localai", prompt="A sign: OPEN | SHUT (16:9)", negative_prompt="text|blur")
    assert (drawn["prompt"], drawn["negative"]) == (r"A sign: OPEN / SHUT \(16:9\)", "text/blur")


def test_a_script_cannot_set_sd_cpps_arguments(draw):
    block = '<sd_cpp_extra_args>{"seed": 1}</sd_cpp_extra_args>'
    drawn, _ = draw("sd.cpp", prompt=f"雨 (16:9) {block}", negative_prompt=f"a\n{block}")
    assert drawn == {"prompt": rf"雨 \(16:9\) < {block[1:]}", "negative": f"a\n{block}", "seed": 7}
