"""The farm's figures come from this server's own records, so those have to be right."""

import json
from uuid import uuid4

import httpx
import pytest

from media_jobs.backends.comfyui.backend import SHIPPED
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.generators.comfyui_workflows import Onlooker
from tests.processes import wait_until


@pytest.fixture
def server():
    with SimulatedComfyUI(["a", "b"], render_seconds=0.02, load_seconds=0.05) as server:
        yield server


def submit(server, model="a", pictures=1, **body):
    graph = json.loads((SHIPPED / "text_to_image.json").read_text())
    graph["1"]["inputs"]["ckpt_name"], graph["2"]["inputs"]["text"] = model, uuid4().hex
    graph["4"]["inputs"] = {"width": 64, "height": 64, "batch_size": pictures}
    return httpx.post(f"{server.url}/prompt", json={"prompt": graph, **body}, verify=False).json()[
        "prompt_id"
    ]


def test_only_a_change_of_model_costs_a_load(server):
    ids = [submit(server, model) for model in "aaba"]

    assert Onlooker(server.url).ending(ids[-1]) == "execution_success"
    assert (server.loads, server.rendered) == (list("aba"), ids)
    cached = [server.history[id]["status"]["messages"][1][1]["nodes"] for id in ids]
    assert ["1" in nodes for nodes in cached] == [False, True, False, False]
    assert server.busy_seconds("load") >= 0.15
    assert server.busy_seconds("render") >= 0.08


def test_a_prompt_sent_to_the_front_runs_next_and_saves_its_whole_batch(server):
    server.hold()
    first, second, urgent = submit(server), submit(server), submit(server, pictures=3, front=True)
    server.resume()

    Onlooker(server.url).ending(second)
    assert server.runs == [first, urgent, second]
    assert len(server.history[urgent]["outputs"]["7"]["images"]) == 3


def test_a_restart_loses_the_queue_and_the_model(server):
    Onlooker(server.url).ending(done := submit(server))
    server.hold()
    submit(server), submit(server)
    wait_until(lambda: server.stalled)

    server.restart()

    Onlooker(server.url).ending(later := submit(server))
    assert (server.rendered, server.loads, list(server.history)) == ([done, later], ["a", "a"], [later])


def test_it_can_hang_refuse_and_fail(server):
    server.hang()
    with pytest.raises(httpx.ReadTimeout):
        httpx.get(f"{server.url}/queue", timeout=0.05, verify=False)
    server.resume()
    server.status = 503
    assert httpx.get(f"{server.url}/queue", verify=False).status_code == 503
    server.status, server.failure = None, "CUDA error"
    assert Onlooker(server.url).ending(submit(server)) == "execution_error"
