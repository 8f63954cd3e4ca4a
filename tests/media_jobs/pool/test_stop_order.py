"""Stopping a server's running prompt starts its waiting one, so that must be withdrawn first."""

from django.db.models.functions import Now

from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.endpoint import Endpoint
from media_jobs.models import Attempt, Server
from media_jobs.pool.stops import stop_unwanted_prompts
from storyboards import services
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.generators.comfyui_workflows import still
from tests.processes import wait_until


def test_the_waiting_prompt_goes_before_the_running_one(wide, close):
    options = RenderOptions(backend="sketch")
    running, waiting = sorted(services.request_render(SHOT_FRAME, s.pk, options).pk for s in (wide, close))
    server = Server.objects.create(name="attic")
    with SimulatedComfyUI(render_seconds=60) as comfyui:
        endpoint = Endpoint(url=comfyui.url, key="", prefix="SHOTLOCK_COMFYUI")
        for job, began in ((running, Now()), (waiting, None)):
            services.cancel_job(job_id=job)
            Attempt.objects.create(
                job_id=job, number=1, server=server, prompt_open=True, gpu_started_at=began
            )
            Client(endpoint, timeout=5).submit(str(job), still(), front=False)
        wait_until(lambda: comfyui.spells)

        stop_unwanted_prompts(server.pk, endpoint)

        assert [spell.prompt_id for spell in comfyui.spells] == [str(running)]
        assert Attempt.objects.get(job=waiting).gpu_started_at is None
