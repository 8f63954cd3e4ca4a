"""How soon a generator hears of a delete: python -m benchmarks.canceling [COMFYUI_URL]

Runs `shotlock serve` with its default timings in a temporary home. Each trial deletes a scene at a random
moment of its shot's render. The clock starts as the DELETE is sent. For the stand-ins it stops when the
interrupt or the hang-up arrives. For a real ComfyUI it stops when the prompt has left the queue.
"""

import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks.processes import Background, own_home, run_shotlock, wait_until
from tests.generators.comfyui import ComfyUIStandIn
from tests.generators.comfyui_workflows import Onlooker, save, still
from tests.generators.openai import OpenAIStandIn

TRIALS = 20


@contextmanager
def serving(env: dict[str, str]) -> Iterator[httpx.Client]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        token = run_shotlock("token", "bench", "--admin", home=home).stdout.split()[-1]
        workflow = {"SHOTLOCK_COMFYUI_TEXT_TO_IMAGE": save(home, still(blurs=40))}
        server = Background(["serve", "--port", "0"], own_home(home) | workflow | env, home / "log")
        try:
            address = wait_until(lambda: re.search(r"http://127\.0\.0\.1:\d+", server.log))[0]
            headers = {"Authorization": f"Token {token}"}
            with httpx.Client(base_url=f"{address}/api/v1/", headers=headers, timeout=60) as api:
                yield api
        finally:
            server.stop()


def measure(name: str, env: dict[str, str], is_busy: Callable[[], object]) -> None:
    times = []
    with serving(env) as api:

        def create(path: str, **body: str) -> str:
            return str(api.post(path, json=body).raise_for_status().json()["id"])

        issue = create("issues/", series=create("series/", name="Bench"), title="Bench")
        for _ in range(TRIALS):
            scene = create(f"issues/{issue}/scenes/", slugline="EXT. QUAY - NIGHT", description="Rain.")
            create(f"shots/{create(f'scenes/{scene}/shots/', description='A rope.')}/render/")
            wait_until(is_busy)
            time.sleep(random.random())
            start = time.monotonic()
            api.delete(f"scenes/{scene}/").raise_for_status()
            wait_until(lambda: not is_busy())
            times.append(time.monotonic() - start)
    print(f"{name:<24} median {statistics.median(times):.2f} s, worst of {TRIALS} {max(times):.2f} s")


def comfyui_at(url: str) -> dict[str, str]:
    return {"SHOTLOCK_IMAGE_BACKEND": "comfyui", "SHOTLOCK_COMFYUI_URL": url}


if __name__ == "__main__":
    random.seed(0)
    with ComfyUIStandIn() as comfyui, OpenAIStandIn() as openai:
        comfyui.hold()
        measure("ComfyUI stand-in", comfyui_at(comfyui.url), lambda: comfyui.running)
        openai.hold()
        paid = {"SHOTLOCK_OPENAI_URL": openai.url, "SHOTLOCK_OPENAI_MODEL": "painter"}
        measure("OpenAI-style stand-in", {"SHOTLOCK_IMAGE_BACKEND": "openai", **paid}, lambda: openai.waiting)
    if sys.argv[1:]:
        onlooker = Onlooker(sys.argv[1])
        measure("Real ComfyUI", comfyui_at(onlooker.url), lambda: onlooker.queue("running"))
