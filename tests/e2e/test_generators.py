"""The API, real workers and a real sweeper, against generators. Real servers join in where they are named."""

import pytest

from media_jobs.models import Job, Outage, Status
from storyboards.records.audit import audit
from storyboards.records.creation import create_shot
from tests.generators.comfyui_workflows import Onlooker, clip, save, still
from tests.generators.fixtures import real
from tests.generators.orders import frames_in
from tests.jobs import fresh, slot, wait_for
from tests.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)

BRISK = {"SHOTLOCK_SWEEP_SECONDS": 0.1, "SHOTLOCK_BACKOFF_SECONDS": 0.2}


@pytest.fixture
def configure(settings, tmp_path):
    """Sets up a back end in this process, and returns the variables that do the same in another."""

    def configure(name, workflows=None, **options):
        paths = {purpose: save(tmp_path, graph) for purpose, graph in (workflows or {}).items()}
        env = {f"SHOTLOCK_{name}_{key}".upper(): value for key, value in (options | paths).items()}
        if name == "diffusers":
            options = {"models": [options["model"]]}
        entry = settings.SHOTLOCK_BACKENDS[name]
        entry = entry | {"OPTIONS": entry["OPTIONS"] | options | ({"workflows": paths} if paths else {})}
        settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {name: entry}
        settings.SHOTLOCK_IMAGE_BACKEND = name
        return BRISK | env

    return configure


@pytest.fixture
def ask(api):
    def ask(path, **options):
        response = api.post(f"/api/v1/{path}/", options, format="json")
        assert response.status_code == 202, response.json()
        return Job.objects.get(pk=response.json()["id"])

    return ask


@pytest.fixture
def slow_comfyui(any_comfyui, configure):
    any_comfyui.hold()
    return configure("comfyui", {"text_to_image": still(blurs=12)}, url=any_comfyui.url)


def wait_for_prompt(server, job):
    onlooker = Onlooker(server.url)
    wait_until(lambda: str(job.pk) in onlooker.queue("running"), describe=lambda: fresh(job).error)
    return onlooker


@pytest.mark.slow
def test_comfyui_makes_a_frame_then_a_video_from_it_and_rejects_a_bad_workflow(
    any_comfyui, configure, start_worker, start_shotlock, ask, wide
):
    broken = still(width=0) | {"start": clip(from_image=True)["0"]}
    workflows = {"text_to_image": still(), "image_to_video": clip(from_image=True), "image_to_image": broken}
    env = configure("comfyui", workflows, url=any_comfyui.url)
    frame = ask(f"shots/{wide.pk}/render", width=128, height=64)
    video = ask(f"scenes/{wide.scene_id}/video", backend="comfyui", width=128, height=64)
    start_worker(env=env)
    start_shotlock("sweeper", env=env)

    take = wait_for(video, Status.COMPLETED).take
    assert (take.width, frames_in(take.file.read())) == (128, wide.duration_frames)
    assert take.sources == {str(wide.start_frame_id): str(fresh(frame).take.pk)}

    following = create_shot(scene_id=wide.scene_id, description="They stop.", continues=wide.pk)
    failed = wait_for(ask(f"shots/{following.pk}/render"), Status.FAILED)
    assert "Value 0 smaller than min of 1" in failed.error
    assert (failed.attempts, audit()) == (1, [])


@pytest.mark.slow
def test_deleting_a_scene_interrupts_its_prompt_and_no_other(
    any_comfyui, slow_comfyui, start_worker, api, ask, wide
):
    start_worker(env=slow_comfyui)
    onlooker = wait_for_prompt(any_comfyui, job := ask(f"shots/{wide.pk}/render"))
    theirs = onlooker.submit(still(blurs=2))["prompt_id"]

    assert api.delete(f"/api/v1/scenes/{wide.scene_id}/").status_code == 204

    assert onlooker.ending(job.pk) == "execution_interrupted"
    any_comfyui.resume()
    assert onlooker.ending(theirs) == "execution_success"
    assert (fresh(job).status, slot(wide, "start_frame").take) == (Status.CANCELED, None)


def test_a_killed_workers_prompt_runs_only_once(
    any_comfyui, slow_comfyui, start_worker, start_shotlock, ask, wide
):
    before = Onlooker(any_comfyui.url).ticket()
    doomed = start_worker(env=slow_comfyui | {"SHOTLOCK_LEASE_SECONDS": 2})
    onlooker = wait_for_prompt(any_comfyui, job := ask(f"shots/{wide.pk}/render"))
    doomed.kill()

    start_shotlock("sweeper", env=slow_comfyui)
    start_worker(env=slow_comfyui)
    wait_until(lambda: fresh(job).claims == 2)
    any_comfyui.resume()

    assert wait_for(job, Status.COMPLETED).take == slot(wide, "start_frame").take
    assert list(job.history.order_by("number").values_list("outcome", flat=True)) == ["lost", "completed"]
    assert onlooker.ticket() - before - 1 == 1


@pytest.mark.slow
def test_the_sweeper_stops_a_canceled_prompt_whose_worker_is_dead(
    any_comfyui, slow_comfyui, start_worker, start_shotlock, api, ask, wide
):
    start_shotlock("sweeper", env=slow_comfyui)
    doomed = start_worker(env=slow_comfyui)
    onlooker = wait_for_prompt(any_comfyui, job := ask(f"shots/{wide.pk}/render"))
    doomed.kill()

    assert api.post(f"/api/v1/jobs/{job.pk}/cancel/").status_code == 200

    assert onlooker.ending(job.pk) == "execution_interrupted"


@pytest.mark.slow
def test_a_server_that_is_down_does_not_burn_through_a_batch(
    comfyui, configure, start_worker, start_shotlock, api, ask, chase
):
    env = configure("comfyui", url=comfyui.url, megapixels=0.01)
    comfyui.stop()
    shots = [create_shot(scene_id=chase.pk, description=f"Step {n}.") for n in range(12)]
    assert api.post(f"/api/v1/issues/{chase.issue_id}/render/", {"only": "all"}).json()["queued"] == 12
    start_worker(env=env)
    start_shotlock("sweeper", env=env)

    # The jobs wait, and meanwhile the worker is free for other back ends.
    wait_until(lambda: Outage.objects.filter(reason__startswith="Can't reach server-1:").exists())
    wait_for(ask(f"scenes/{chase.pk}/still", backend="sketch"), Status.COMPLETED)
    comfyui.start()

    for shot in shots:
        assert wait_for(slot(shot, "start_frame").job, Status.COMPLETED).attempts == 1
    assert (len(comfyui.runs), Outage.objects.count()) == (12, 0)


@pytest.mark.slow
def test_an_openai_style_server_is_left_alone_for_as_long_as_it_asks_and_its_key_shows_nowhere(
    openai_server, configure, start_worker, start_shotlock, api, ask, wide
):
    key = "sk-swordfish-0123456789"
    env = configure("openai", url=openai_server.url, key=key, model="painter")
    openai_server.answers.append((429, {"error": {"message": f"Slow down, {key}."}}, {"Retry-After": "1"}))
    worker = start_worker(env=env | {"SHOTLOCK_LOG_LEVEL": "DEBUG"})
    start_shotlock("sweeper", env=env)

    job = wait_for(ask(f"shots/{wide.pk}/render"), Status.COMPLETED)

    first, second = openai_server.requests
    assert second.at - first.at >= 1
    assert (job.attempts, job.take.model, job.take.width) == (1, "painter", 1536)
    shown = api.get(f"/api/v1/jobs/{job.pk}/").content.decode()
    assert "Slow down, [hidden]." in shown
    assert "swordfish" not in shown + worker.log


def test_diffusers_renders_and_cancels_in_a_worker(
    tiny_pipeline, configure, start_worker, api, ask, wide, close
):
    start_worker(env=configure("diffusers", model=tiny_pipeline))
    long = ask(f"shots/{wide.pk}/render", width=768, height=768, steps=200)
    wait_until(lambda: fresh(long).progress > 0, 150, lambda: fresh(long).error)

    assert api.post(f"/api/v1/jobs/{long.pk}/cancel/").status_code == 200

    short = wait_for(ask(f"shots/{close.pk}/render", width=128, height=64, steps=2), Status.COMPLETED)
    assert (short.take.backend, short.take.width, short.take.height) == ("diffusers", 128, 64)
    assert (fresh(long).progress < 1, slot(wide, "start_frame").take) == (True, None)


@pytest.mark.parametrize("which", ["stand-in", "real"])
def test_a_worker_refines_a_shot(which, openai_server, settings, start_worker, ask, wide):
    url, model = openai_server.url, "writer"
    if which == "real":
        url, model = real("SHOTLOCK_TEST_LLM_URL"), real("SHOTLOCK_TEST_LLM_MODEL")
    settings.SHOTLOCK_LLM = {"url": url, "model": model}
    start_worker("--queue=refinements", env={"SHOTLOCK_LLM_URL": url, "SHOTLOCK_LLM_MODEL": model})

    job = wait_for(ask(f"shots/{wide.pk}/refine"), Status.COMPLETED, timeout=150)

    assert wide.description == job.refinement.previous_text != job.refinement.text == fresh(wide).description
