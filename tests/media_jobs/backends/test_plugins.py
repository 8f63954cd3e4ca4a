"""A back end in another package, which registers through an entry point."""

import os
import runpy
import subprocess
import sys

from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import wait_for
from tests.processes import ROOT

PLUGIN = """
import io
from PIL import Image
from media_jobs.backends.base import Backend, Rendered
from media_jobs.backends.orders import Medium

class Grey(Backend):
    media = frozenset({Medium.IMAGE})

    def render(self, order, control):
        file = io.BytesIO()
        Image.new("RGB", (order.width, order.height), "grey").save(file, "PNG")
        return Rendered(file.getvalue(), model="grey-1")
"""


def install(folder, name):
    (folder / "grey.py").write_text(PLUGIN)
    (info := folder / "grey-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: grey\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[shotlock.backends]\n{name} = grey:Grey\n")
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


def test_it_gets_a_queue_and_renders_on_a_worker(start_worker, settings, wide, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    env = install(tmp_path, "grey")
    settings.SHOTLOCK_BACKENDS = runpy.run_path(ROOT / "pipeline/settings/generators.py")["SHOTLOCK_BACKENDS"]
    start_worker(env=env)

    job = wait_for(request_render(SHOT_FRAME, wide.pk, RenderOptions(backend="grey")), "completed")

    assert (job.take.backend, job.take.model) == ("grey", "grey-1")


def test_it_cant_take_the_name_of_another(tmp_path):
    command = [sys.executable, "-m", "pipeline", "check"]
    result = subprocess.run(
        command, env=os.environ | install(tmp_path, "comfyui"), capture_output=True, text=True
    )
    assert "The back end grey:Grey can't be called 'comfyui'" in result.stderr
