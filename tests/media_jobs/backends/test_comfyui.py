"""Tests that take `any_comfyui` also run against a real server, where one is named."""

from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image

from media_jobs.backends.base import BackendError, BackendUnavailable, Canceled, Released
from media_jobs.backends.comfyui import ComfyUIBackend, progress, run
from tests.generators.comfyui_workflows import Onlooker, clip, node, save, still
from tests.generators.orders import frames_in, image_order, meanwhile, video_order
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl
from tests.processes import wait_until


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(run, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(progress, "OPEN_SECONDS", 30)  # So that a busy machine loses no progress.


@pytest.fixture
def using(tmp_path):
    def backend(server, **graphs):
        return ComfyUIBackend(url=server.url, workflows={key: save(tmp_path, graphs[key]) for key in graphs})

    return backend


@pytest.fixture
def shipped(comfyui):
    return ComfyUIBackend(url=comfyui.url)


def begin(server, backend, control, order=None):
    """Start a render, and return once its prompt is running."""
    server.hold()
    render = meanwhile(backend.render, order or image_order(), control)
    onlooker = Onlooker(server.url)
    wait_until(lambda: str(control.job_id) in onlooker.queue("running"))
    return render


def abandon(server, backend, control, order=None):
    render = begin(server, backend, control, order)
    control.release()
    assert isinstance(render.exception(30), Released)


def failure_of(backend, order=None, control=None):
    with pytest.raises(BackendError) as caught:
        backend.render(order or image_order(), control or FakeControl())
    return caught.value


def submitted(server):
    """The inputs of the latest prompt, by the first word of each node's title."""
    graph = server.sent("POST", "/prompt")[-1].json["prompt"]
    return {found["_meta"]["title"].partition(" $")[0]: found["inputs"] for found in graph.values()}


def test_an_image_comes_back(any_comfyui, using):
    result = using(any_comfyui, text_to_image=still()).render(image_order(), FakeControl())
    assert Image.open(BytesIO(result.data)).size == (128, 64)


def test_a_video_is_made_from_an_uploaded_start_image(any_comfyui, using):
    control = FakeControl(pictures={(slot := uuid4()): png()})
    result = using(any_comfyui, image_to_video=clip(from_image=True)).render(
        video_order(start_from=slot), control
    )
    assert frames_in(result.data) == 10


def test_a_validation_error_names_the_node_and_is_not_retried(any_comfyui, using):
    error = failure_of(using(any_comfyui, text_to_image=still(width=0)))
    assert "Node 0 (EmptyImage): Value 0 smaller than min of 1 (width)" in str(error)
    assert error.permanent


def test_a_workflow_with_one_broken_output_is_rejected_and_withdrawn(any_comfyui, using):
    any_comfyui.hold()
    graph = still(blurs=12) | {"broken": node("SaveImage", filename_prefix="x")}
    error = failure_of(using(any_comfyui, text_to_image=graph), control=(control := FakeControl()))
    assert "Node broken (SaveImage): Required input is missing" in str(error)
    onlooker = Onlooker(any_comfyui.url)
    wait_until(lambda: not onlooker.queue("running"))
    assert not (onlooker.record(control.job_id) or {}).get("outputs")


def test_an_error_while_running_gives_the_servers_reason(any_comfyui, using):
    graph = clip() | {"0": node("EmptyImage", width=65, height=65, batch_size=1, color=1)}
    error = failure_of(using(any_comfyui, text_to_video=graph), video_order())
    assert "ComfyUI failed at node save (SaveVideo)" in str(error)
    assert not error.permanent


def test_a_cancel_stops_our_prompt_and_the_next_clients_runs(any_comfyui, using):
    onlooker = Onlooker(any_comfyui.url)
    render = begin(any_comfyui, using(any_comfyui, text_to_image=still(blurs=12)), control := FakeControl())
    theirs = onlooker.submit(still(blurs=2))["prompt_id"]
    control.cancel()
    assert isinstance(render.exception(30), Canceled)
    any_comfyui.resume()
    assert onlooker.ending(control.job_id) == "execution_interrupted"
    assert onlooker.ending(theirs) == "execution_success"


def test_a_cancel_withdraws_our_waiting_prompt_and_leaves_another_clients_running(any_comfyui, using):
    any_comfyui.hold()
    onlooker = Onlooker(any_comfyui.url)
    theirs = onlooker.submit(still(blurs=12))["prompt_id"]
    render = meanwhile(
        using(any_comfyui, text_to_image=still()).render, image_order(), control := FakeControl()
    )
    wait_until(lambda: str(control.job_id) in onlooker.queue("pending"))
    control.cancel()
    assert isinstance(render.exception(30), Canceled)
    assert (onlooker.queue("running"), onlooker.queue("pending")) == ([theirs], [])
    any_comfyui.resume()
    assert onlooker.ending(theirs) == "execution_success"
    assert onlooker.record(control.job_id) is None


def test_the_same_order_twice_gets_two_files(any_comfyui, using):
    backend, onlooker = using(any_comfyui, text_to_image=still()), Onlooker(any_comfyui.url)
    first, second = FakeControl(), FakeControl()
    backend.render(image_order(), first)
    backend.render(image_order(), second)
    assert onlooker.record(first.job_id)["outputs"] != onlooker.record(second.job_id)["outputs"]


def test_a_later_attempt_adopts_the_running_prompt(comfyui, shipped):
    abandon(comfyui, shipped, first := FakeControl())
    render = meanwhile(shipped.render, image_order(), FakeControl(job_id=first.job_id, attempt=2))
    wait_until(lambda: len(comfyui.sent("GET", "/ws")) == 2)
    comfyui.resume()
    assert render.result(30).model == "random-sd15.safetensors"
    assert comfyui.runs == [str(first.job_id)]


def test_a_later_attempt_collects_a_prompt_that_finished_unwatched(comfyui, shipped):
    abandon(comfyui, shipped, first := FakeControl())
    comfyui.resume()
    wait_until(lambda: comfyui.history)
    assert shipped.render(image_order(), FakeControl(job_id=first.job_id, attempt=2)).data
    assert len(comfyui.runs) == 1


def test_a_later_attempt_submits_again_after_a_failed_prompt(comfyui, shipped):
    render = begin(comfyui, shipped, first := FakeControl())
    shipped.stop(first.job_id)
    assert "interrupted the prompt" in str(render.exception(30))
    comfyui.resume()
    assert shipped.render(image_order(), FakeControl(job_id=first.job_id, attempt=2)).data
    assert len(comfyui.runs) == 2


def test_a_later_attempt_renders_again_if_the_finished_file_was_deleted(comfyui, shipped):
    shipped.render(image_order(), first := FakeControl())
    comfyui.files.clear()
    assert shipped.render(image_order(), FakeControl(job_id=first.job_id, attempt=2)).data


def test_a_prompt_that_started_from_an_older_picture_is_not_adopted(comfyui, shipped):
    order = image_order(start_from=(slot := uuid4()))
    abandon(comfyui, shipped, first := FakeControl(pictures={slot: png(color="red")}), order)
    render = meanwhile(
        shipped.render, order, FakeControl(job_id=first.job_id, attempt=2, pictures={slot: png()})
    )
    wait_until(lambda: len(comfyui.runs) == 2)
    comfyui.resume()
    assert render.result(30).data
    used = comfyui.uploads[submitted(comfyui)["First picture"]["image"]]
    assert Image.open(BytesIO(used)).getpixel((0, 0)) == (0, 128, 128)


def test_a_forgotten_prompt_is_a_failed_attempt(comfyui, shipped):
    render = begin(comfyui, shipped, FakeControl())
    comfyui.running = []
    error = render.exception(30)
    assert (type(error), error.permanent) == (BackendError, False)
    assert "forgotten" in str(error)


def test_a_success_with_no_file_is_a_failed_attempt(comfyui, using):
    error = failure_of(using(comfyui, text_to_image=clip()))
    assert "saved no image" in str(error)
    assert not error.permanent


@pytest.mark.parametrize("answer", [None, (502, b"<html>"), (404, b""), (200, b"<html>")])
def test_a_server_that_is_gone_behind_a_proxy_costs_no_attempt(comfyui, shipped, answer):
    comfyui.overrides["/system_stats"] = answer
    assert isinstance(failure_of(shipped), BackendUnavailable)


def test_a_short_silence_in_mid_render_is_waited_out(comfyui, shipped):
    render = begin(comfyui, shipped, FakeControl())
    comfyui.overrides["/queue"] = None
    polls = len(comfyui.requests)
    wait_until(lambda: len(comfyui.requests) > polls + 2)
    comfyui.overrides.clear()
    comfyui.resume()
    assert render.result(30).data


def test_a_server_that_dies_in_mid_render_costs_that_job_an_attempt(comfyui, shipped, monkeypatch):
    monkeypatch.setattr(run, "SILENCE_SECONDS", 0.1)
    render = begin(comfyui, shipped, FakeControl())
    comfyui.stop()
    assert type(render.exception(30)) is BackendError


def test_a_server_too_old_to_cancel_safely_gets_no_prompt_and_no_interrupt(comfyui, shipped):
    abandon(comfyui, shipped, control := FakeControl())
    comfyui.version = "0.3.56"
    assert "0.3.57 or newer" in str(failure_of(shipped))
    with pytest.raises(BackendError):
        shipped.stop(control.job_id)
    assert (len(comfyui.sent("POST", "/prompt")), comfyui.sent("POST", "/interrupt")) == (1, [])


def test_a_newer_servers_own_cancel_route_is_preferred(comfyui, shipped):
    abandon(comfyui, shipped, control := FakeControl())
    comfyui.overrides[path := f"/api/jobs/{control.job_id}/cancel"] = 200, {}
    shipped.stop(control.job_id)
    assert comfyui.sent("POST", path)
    assert not comfyui.sent("POST", "/interrupt")


def test_each_sampler_step_is_reported(shipped, monkeypatch):
    monkeypatch.setattr(run, "POLL_SECONDS", 30)
    shipped.render(image_order(steps=4), control := FakeControl())
    assert control.fractions == pytest.approx([0.2375, 0.475, 0.7125, 0.95])


def test_it_renders_through_a_proxy_that_passes_no_websocket(comfyui, shipped):
    comfyui.overrides["/ws"] = 400, b""
    assert shipped.render(image_order(), FakeControl()).data


def test_the_order_reaches_the_workflow_as_data(comfyui, shipped):
    prompt = '"}, "9": {"class_type": "X"} \\ $seed {{seed}} (30s)\n雨'
    shipped.render(image_order(prompt=prompt, negative_prompt="text", steps=3, guidance=0), FakeControl())
    inputs = submitted(comfyui)
    assert (inputs["What to show"]["text"], inputs["What to avoid"]["text"]) == (prompt, "text")
    assert [inputs["Sample"][name] for name in ("seed", "steps", "cfg")] == [7, 3, 0]


def test_a_time_in_brackets_is_not_read_as_a_weight(comfyui, shipped):
    shipped.render(image_order(prompt="A clock (at 10:30), (rain:1.2)"), FakeControl())
    assert submitted(comfyui)["What to show"]["text"] == r"A clock \(at 10:30\), (rain:1.2)"


def test_a_long_scene_gets_a_clip_of_the_longest_length_and_a_warning(comfyui):
    backend = ComfyUIBackend(url=comfyui.url, max_frames=12)
    result = backend.render(video_order(frames=(30, 10), frame_rate=(25, 1)), control := FakeControl())
    inputs = submitted(comfyui)
    assert (frames_in(result.data), inputs["Canvas"]["length"], inputs["Clip"]["fps"]) == (12, 17, 24)
    assert "12 of the scene's 38 frames" in control.warnings[0]


def test_a_missing_checkpoint_is_named_with_those_that_exist(shipped):
    error = failure_of(shipped, image_order(model="absent.safetensors"))
    assert "'absent.safetensors' not in ['random-sd15.safetensors']" in str(error)


def test_the_marked_output_is_kept_when_a_workflow_saves_several(comfyui, using):
    small = {"small": node("EmptyImage", width=8, height=8, batch_size=1, color=0)}
    graph = still() | small | {"last": node("SaveImage", "$output", images=["small", 0], filename_prefix="x")}
    result = using(comfyui, text_to_image=graph).render(image_order(), FakeControl())
    assert Image.open(BytesIO(result.data)).size == (8, 8)


def test_a_file_over_the_limit_is_not_downloaded(shipped, settings):
    settings.SHOTLOCK_MAX_FILE_BYTES = 50
    error = failure_of(shipped)
    assert "SHOTLOCK_MAX_FILE_MB" in str(error)
    assert error.permanent


def test_a_size_that_the_video_model_cannot_make_is_refused(shipped):
    assert "multiples of 32" in shipped.refusal(video_order(width=1280, height=720))


def test_the_doctor_names_a_missing_node_and_a_missing_model(any_comfyui, tmp_path):
    graph = still() | {"odd": node("NoSuchNode")}
    workflows = {"text_to_image": save(tmp_path, graph)}
    findings = ComfyUIBackend(url=any_comfyui.url, model="absent.ckpt", workflows=workflows).diagnose()
    problems = [finding.message for finding in findings if not finding.ok]
    assert "lacks the node NoSuchNode" in problems[0]
    assert "lacks absent.ckpt for CheckpointLoaderSimple" in problems[1]


def test_a_missing_video_model_is_a_fault_only_for_those_who_make_video_here(comfyui, shipped, settings):
    comfyui.models["unet_name"] = []
    assert all(finding.ok for finding in shipped.diagnose())
    settings.SHOTLOCK_VIDEO_BACKEND = "comfyui"
    assert [finding.ok for finding in shipped.diagnose()] == [True, True, True, False, False]
