import json

import pytest
from rest_framework.test import APIClient

from media_jobs.backends.comfyui.backend import SHIPPED
from storyboards.models import Series
from storyboards.services import create_preset, edit


@pytest.fixture
def admin_api(admin_user):
    client = APIClient()
    client.force_authenticate(admin_user)
    return client


@pytest.fixture
def rough(series, scripted):
    preset = create_preset(name="Rough", backend="scripted", model="quick", steps=4, width=512, price="0.01")
    edit(Series, series.pk, {"rough_preset": preset})
    return preset


@pytest.fixture
def fine(series, scripted):
    preset = create_preset(name="Fine", backend="scripted", model="slow", steps=40, price="0.2")
    edit(Series, series.pk, {"final_preset": preset})
    return preset


@pytest.fixture
def on_comfyui(settings, comfyui):
    entry = {"BACKEND": "media_jobs.backends.comfyui.ComfyUIBackend", "OPTIONS": {"url": comfyui.url}}
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"comfyui": entry}
    return comfyui


def workflow(purpose="text_to_image", **sampler):
    """A shipped workflow, with other inputs for its sampler."""
    graph = json.loads((SHIPPED / f"{purpose}.json").read_text())
    graph["5"]["inputs"] |= sampler
    return graph
