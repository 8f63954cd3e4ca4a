"""Several takes from one job."""

from base64 import b64encode
from decimal import Decimal

import pytest
from PIL import Image

from media_jobs.backends import get_backend
from media_jobs.backends.base import BackendError, BackendUnavailable
from media_jobs.common.errors import Invalid
from media_jobs.execution import takes
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Charge, Status, Take
from media_jobs.monitoring.audit import audit_jobs
from media_jobs.sweeper.recovery import stop_abandoned_generators
from pipeline.portos.routes.shapes.slots import job_id
from storyboards import services
from storyboards.rendering.surfaces import SCENE_VIDEO
from tests.events import assert_the_log_is_whole, logged
from tests.generators.comfyui_workflows import still
from tests.generators.fixtures import RealComfyUI
from tests.generators.openai import failure, read_as_vllm_omni
from tests.jobs import fresh, run, slot, stored_files
from tests.scripted import png
from tests.storyboards.presets.conftest import workflow
from tests.storyboards.presets.test_deciding import render

pytestmark = pytest.mark.usefixtures("scripted")


def at_call(number, scripted, action):
    get_backend("scripted").meanwhile = lambda control: len(scripted.started) == number and action()


def raising(error):
    def action():
        raise error

    return action


@pytest.fixture
def on_openai(settings, openai_server):
    def use(**options):
        options |= {"url": openai_server.url, "model": "painter"}
        entry = {"BACKEND": "media_jobs.backends.openai.OpenAIBackend", "OPTIONS": options}
        settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"openai": entry}
        settings.SHOTLOCK_IMAGE_BACKEND = "openai"
        return openai_server

    return use


def pictures(count):
    return 200, {"data": [{"b64_json": b64encode(png()).decode()}] * count}


def test_candidates_land_together_and_the_first_is_current(api, wide, scripted):
    job = run(render(wide, count=3, seed=2**32 - 2))
    assert [take.seed for take in job.takes] == [2**32 - 2, 2**32 - 1, 0]
    assert len(set(scripted.started)) == 3
    assert (slot(wide, "start_frame").take, slot(wide, "start_frame").chosen) == (job.take, False)
    ids = [str(take.pk) for take in job.takes]
    for shown in (api.get(f"/api/v1/jobs/{job.pk}/").json(), api.get("/api/v1/jobs/").json()["results"][0]):
        assert (shown["take"], shown["takes"]) == (ids[0], ids)
    assert api.get(f"/api/v1/takes/{ids[2]}/").json()["job"] == str(job.pk)
    assert [action for action, _ in logged("take.")] == ["take.landed"] * 3
    assert not list(audit_jobs())
    assert_the_log_is_whole()


def test_each_candidate_is_reproduced_alone_even_once_the_first_is_purged(wide):
    job = run(render(wide, count=3, backend="sketch", width=128))
    _, second, third = job.takes
    assert second.file.read() != third.file.read()
    services.pick_take(take_id=second.pk)
    assert purge(Rule(keep=0)).takes == 2
    assert fresh(job).takes == [second]
    [again] = run(services.repeat_take(take_id=second.pk)).takes
    assert again.file.read() == fresh(second).file.read()


@pytest.mark.parametrize("error", [BackendError("No."), BackendUnavailable("No."), KeyError("a secret")])
def test_a_failure_keeps_the_candidates_that_are_paid_for(wide, scripted, error):
    at_call(3, scripted, raising(error))
    job = run(render(wide, count=4))
    assert (job.status, len(job.takes), len(scripted.started)) == (Status.COMPLETED, 2, 3)
    assert job.warnings[0].startswith("Only 2 of 4 candidates were made.")
    assert "secret" not in job.warnings[0]


def test_a_shutdown_lands_those_made_so_far(transactional_db, wide, scripted):
    at_call(2, scripted, raising(SystemExit()))
    job = render(wide, count=3)
    with pytest.raises(SystemExit):
        run(job)
    assert (fresh(job).status, len(fresh(job).takes)) == (Status.COMPLETED, 1)


def test_a_cancel_lands_none_and_leaves_no_file(wide, scripted):
    job = render(wide, count=3)
    at_call(3, scripted, lambda: services.cancel_job(job_id=job.pk))
    assert run(job).status == Status.CANCELED
    assert (Take.objects.count(), stored_files()) == (0, [])


def test_a_landing_that_breaks_half_way_leaves_no_candidate(wide, monkeypatch):
    add = takes._add
    monkeypatch.setattr(
        takes, "_add", lambda *args, **take: 1 / 0 if take.get("place") else add(*args, **take)
    )
    assert run(render(wide, count=2)).status == Status.QUEUED
    assert (Take.objects.count(), stored_files()) == (0, [])


def test_the_sweeper_stops_the_call_that_a_dead_worker_was_making(wide, scripted):
    job = render(wide, count=3)
    at_call(2, scripted, lambda: services.cancel_job(job_id=job.pk))
    run(job)
    stop_abandoned_generators()
    assert scripted.started[1] in scripted.noted("stopped")


def test_each_picture_that_was_made_costs_the_price_at_the_request(wide, scripted, rough):
    job = render(wide, count=3)
    services.edit_preset(preset_id=rough.pk, changes={"price": "5"})
    run(job)
    assert Charge.objects.get().cost == Decimal("0.03")


def test_portos_names_the_file_of_a_picked_candidate(api, wide):
    job = run(render(wide, count=2, backend="sketch", width=128))
    services.pick_take(take_id=job.takes[1].pk)
    answer = api.get(f"/data/images/{job_id(slot(wide, 'start_frame'))}.png")
    assert answer.getvalue() == job.takes[1].file.read() != job.take.file.read()


def test_a_video_comes_singly(chase):
    with pytest.raises(Invalid, match="count"):
        render(chase, SCENE_VIDEO, count=2)


def test_comfyui_gets_one_prompt_with_a_branch_for_each_seed(wide, on_comfyui):
    job = run(render(wide, count=3, seed=10, backend="comfyui", width=64))
    [entry] = on_comfyui.history.values()
    nodes = entry["prompt"][2].values()
    assert [node["inputs"]["seed"] for node in nodes if node["class_type"] == "KSampler"] == [10, 11, 12]
    assert sum(node["class_type"] == "CheckpointLoaderSimple" for node in nodes) == 1
    assert [take.seed for take in job.takes] == [10, 11, 12]
    assert not any("saved" in warning for warning in job.warnings)


def test_each_branch_of_a_prompt_becomes_the_take_with_its_seed(wide, settings, any_comfyui):
    entry = {"BACKEND": "media_jobs.backends.comfyui.ComfyUIBackend", "OPTIONS": {"url": any_comfyui.url}}
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"comfyui": entry}
    graph = still()
    graph["0"]["_meta"]["title"] += " $seed=color"
    preset = services.create_preset(name="Flat", backend="comfyui", workflow=graph, width=64, count=3)
    job = run(render(wide, preset=preset.pk, seed=10))
    again = run(services.repeat_take(take_id=job.takes[2].pk)).take
    assert [take.seed for take in (*job.takes, again)] == [10, 11, 12, 12]
    if isinstance(any_comfyui, RealComfyUI):  # The stand-in paints every picture alike.
        blues = [Image.open(take.file).getpixel((0, 0))[2] for take in (*job.takes, again)]
        assert blues == [10, 11, 12, 12]


def test_a_workflow_with_no_seed_makes_no_candidates(wide, on_comfyui):
    graph = workflow()
    graph["5"]["_meta"]["title"] = "Sample"
    preset = services.create_preset(name="Fixed", backend="comfyui", workflow=graph)
    with pytest.raises(Invalid, match=r"no \$seed"):
        render(wide, preset=preset.pk, count=2)


@pytest.mark.parametrize(
    ("answers", "asked"),
    [
        ([pictures(3)], [3]),
        ([pictures(2), pictures(1)], [3, 1]),
        ([failure(400, "You must provide n=1 for this model."), pictures(1), pictures(2)], [3, 1, 2]),
    ],
)
def test_openai_is_asked_for_all_that_are_still_wanted(wide, on_openai, answers, asked):
    server = on_openai()
    server.answers = list(answers)
    job = run(render(wide, count=3))
    assert (len(job.takes), job.warnings) == (3, [])
    assert [request.json["n"] for request in server.requests] == asked


def test_a_bad_picture_in_an_answer_spoils_no_other_and_is_not_bought_again(wide, on_openai):
    server = on_openai()
    server.answers = [(200, {"data": [{}, *pictures(2)[1]["data"]]})]
    job = run(render(wide, count=3))
    assert ([take.place for take in job.takes], len(server.requests)) == ([0, 1], 1)
    assert job.warnings[0].startswith("Only 2 of 3")


def test_a_server_that_takes_a_seed_gets_each_candidates_own(wide, on_openai):
    server = on_openai(dialect="vllm-omni")
    server.reader = read_as_vllm_omni
    run(render(wide, count=2, seed=5, width=64))
    assert [drawn["seed"] for drawn in server.drawn] == [5, 6]
