"""The boards, prices and webhook that a run begins with."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import httpx

from benchmarks.faults.work import story
from benchmarks.faults.work.story import Target

#: A picture from the paid generator.
PRICE = Decimal(1)
#: The GPU servers' work goes through the budgets too, but all of it fits in the change that they leave.
GPU_PRICE, CHANGE = Decimal("0.000001"), Decimal("0.5")
SUBSCRIBED = (
    "comment.created",
    "job.failed",
    "shot.merged",
    "shot.split",
    "take.approved",
    "take.uploaded",
    "version.created",
)


def budget_at(number: int) -> Decimal:
    """It grows with the operations' numbers, more slowly than the demand, so clients race for its last."""
    return (2 + number // 100) * PRICE + CHANGE


def set_up_studio(http: httpx.Client, receiver_url: str) -> str:
    """Returns the webhook's secret."""
    _call(http, "PATCH", "prices/openai/", json={"price": str(PRICE)})
    _call(http, "PATCH", "prices/comfyui/", json={"price": str(GPU_PRICE)})
    return str(_call(http, "POST", "webhooks/", json={"url": receiver_url, "events": SUBSCRIBED})["secret"])


def set_up_issue(http: httpx.Client, number: int) -> Iterator[Target]:
    """Import the first draft into a series of its own. Each scene's second shot continues its first."""
    call = partial(_call, http)
    series = call("POST", "series/", json={"name": f"Series {number}"})["id"]
    call("PATCH", f"series/{series}/", json={"monthly_budget": str(budget_at(0))})
    issue = call("POST", "issues/", json={"series": series, "title": "Pilot"})["id"]
    script = {"file": ("draft.fountain", story.screenplay(number, draft=0))}
    call("POST", f"issues/{issue}/script/", files=script)
    for place, scene in zip(story.PLACES, call("GET", f"issues/{issue}/scenes/")["results"], strict=True):
        name, recut = story.scene_name(number, place), place == story.RECUT
        here = partial(
            Target,
            issue=issue,
            home=scene["id"],
            optional=place in story.OPTIONAL,
            series=series,
            recut=recut,
        )
        call("PATCH", f"scenes/{scene['id']}/", json={"description": story.description(name, 0)})
        call("PATCH", f"shots/{scene['shots'][1]['id']}/", json={"continues": scene["shots"][0]["id"]})
        yield here(scene["id"], "scenes", name, slot=scene["still"]["id"])
        for beat, shot in enumerate(() if recut else scene["shots"]):
            name, slot = story.shot_name(number, place, beat), shot["start_frame"]["id"]
            continues = story.shot_name(number, place, 0) if beat == 1 else ""
            yield here(shot["id"], "shots", name, slot=slot, continues=continues)


def _call(http: httpx.Client, method: str, path: str, **request: Any) -> Any:
    return http.request(method, path, **request).raise_for_status().json()
