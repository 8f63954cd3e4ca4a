from decimal import Decimal

from media_jobs.models import INSTALLATION, Charge
from media_jobs.spending.budgets import standing
from media_jobs.spending.policies import set_budget, set_default_price
from storyboards.records.creation import create_shot
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME


def price(backend, **units):
    set_default_price(backend=backend, changes=units)


def budget(series, amount):
    set_budget(series_id=series and series.pk, amount=amount)


def render(shot, **options):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(**options))


def shots(scene, count, description="A gull."):
    return [create_shot(scene_id=scene.pk, description=description) for _ in range(count)]


def money(series=None):
    """(spent, reserved) this month."""
    now = standing(series.pk if series else INSTALLATION)
    return now.spent, now.reserved


def ledger():
    return [(row.cost, row.billing) for row in Charge.objects.order_by("pk")]


def amounts(*texts):
    return tuple(map(Decimal, texts))


def openai_backend(url, **options):
    entry = {"BACKEND": "media_jobs.backends.openai.OpenAIEditingBackend"}
    return {"openai": entry | {"OPTIONS": {"url": url, "model": "painter", **options}}}
