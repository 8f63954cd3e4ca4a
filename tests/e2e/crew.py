"""Real workers and a real sweeper that use the scripted back end, with short timings."""

import pytest

from storyboards.records.creation import create_shot
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.processes import wait_until

QUICK = {"SHOTLOCK_HEARTBEAT_SECONDS": 0.1, "SHOTLOCK_SWEEP_SECONDS": 0.1}


class Crew:
    def __init__(self, scripted, scene, start_worker, start_shotlock):
        self.scripted, self.scene = scripted, scene
        self._start_worker, self._start_shotlock = start_worker, start_shotlock

    def worker(self, *args, **env):
        return self._start_worker(*args, env=self.scripted.env | QUICK | env)

    def sweeper(self, **env):
        return self._start_shotlock("sweeper", env=self.scripted.env | QUICK | env)

    def render(self, prompt=""):
        """Asks for the frame of a new shot."""
        return request_render(
            SHOT_FRAME, create_shot(scene_id=self.scene.pk).pk, RenderOptions(prompt=prompt)
        )

    def hold(self, prompt=""):
        """A render that has started, and goes on until `scripted.release()`."""
        job = self.render(f"[hold] {prompt}")
        wait_until(lambda: str(job.pk) in self.scripted.started)
        return job


@pytest.fixture
def crew(stack_env, scripted, chase, start_worker, start_shotlock):
    return Crew(scripted, chase, start_worker, start_shotlock)


def ids(*jobs):
    return [str(job.pk) for job in jobs]
