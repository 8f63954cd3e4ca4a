"""Servers of the pool whose workers' parts the test calls by hand, in its own process."""

from contextlib import ExitStack

import pytest

from media_jobs.backends import get_backend
from media_jobs.models import Job, Server, Status
from media_jobs.pool import driving, placement
from media_jobs.pool.joining import join
from media_jobs.pool.steward import Steward
from storyboards.records.creation import create_shot
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests import jobs
from tests.generators.comfyui_simulated import SimulatedComfyUI

INK, PAINT = "ink.safetensors", "paint.safetensors"


class Machine:
    def __init__(self, name, gpu, settings):
        self.gpu, self.settings = gpu, settings
        self.backends = with_comfyui(settings, url=gpu.url)
        self.id = join(gpu.url, name).pk
        self._become()
        self.steward = Steward(driving.Driven(self.id, name, get_backend("comfyui")))

    def _become(self):
        self.settings.SHOTLOCK_BACKENDS = self.backends

    @property
    def row(self):
        return Server.objects.get(pk=self.id)

    def tend(self):
        self.steward._due.clear()
        self.steward.report()
        self.steward.tend()

    def run(self, job):
        self._become()
        driving.current = self.steward.driven
        try:
            return jobs.run(job)
        finally:
            driving.current = None

    def given(self):
        return list(Job.objects.filter(server=self.id, status=Status.QUEUED).order_by("placed_at"))


def with_comfyui(settings, **options):
    entry = settings.SHOTLOCK_BACKENDS["comfyui"]
    options = entry["OPTIONS"] | {"megapixels": 0.01} | options
    return settings.SHOTLOCK_BACKENDS | {"comfyui": entry | {"OPTIONS": options}}


@pytest.fixture
def machine(db, settings, monkeypatch):
    """`machine("attic", INK)` joins the pool, and is ready."""
    settings.SHOTLOCK_IMAGE_BACKEND, settings.SHOTLOCK_BACKOFF_SECONDS = "comfyui", 0
    settings.SHOTLOCK_LEASE_SECONDS = 600  # Its worker reports only when the test says so.
    monkeypatch.setattr(placement, "LOCK", "SELECT")  # Its time limit would apply to the test's transaction.
    monkeypatch.setattr("media_jobs.backends.comfyui.run.POLL_SECONDS", 0.02)
    monkeypatch.setattr(SimulatedComfyUI, "poll_seconds", 0.01)
    with ExitStack() as stack:

        def add(name, *models):
            gpu = stack.enter_context(
                SimulatedComfyUI(models or [INK], render_seconds=0.01, load_seconds=0.02)
            )
            added = Machine(name, gpu, settings)
            added.tend()
            return added

        yield add


@pytest.fixture
def ask(chase):
    def ask(model=INK, **options):
        shot = create_shot(scene_id=chase.pk, description="A gull.")
        return request_render(SHOT_FRAME, shot.pk, RenderOptions(model=model, **options))

    return ask


@pytest.fixture
def meanwhile(monkeypatch):
    """Calls a function at each of a worker's looks at its prompt. It stands for the other processes."""

    def arrange(action):
        monkeypatch.setattr("media_jobs.backends.comfyui.progress.ProgressFeed.wait", lambda *args: action())

    return arrange
