"""Learns how long each server takes over a render and over a load."""

from uuid import UUID

from django.db import transaction

from media_jobs.backends.comfyui.watch import Spent
from media_jobs.models import Server

#: How many kinds of order a server's row remembers.
KINDS_KEPT = 100

Timing = dict[str, float]


@transaction.atomic
def learn(server_id: UUID, needs: str, spent: Spent, *, cold: bool) -> float | None:
    """Take in a prompt that succeeded. Return how much of it was a load, if that can be told."""
    server = Server.objects.select_for_update(no_key=True).only("timings").filter(pk=server_id).first()
    if server is None or spent.seconds is None:
        return None
    timing, load = revised(server.timings.pop(needs, {}), spent.seconds, spent.before_sampling, cold=cold)
    kept = dict(list(server.timings.items())[-KINDS_KEPT:])
    Server.objects.filter(pk=server_id).update(timings=kept | {needs: timing})
    return load


def revised(
    timing: Timing, seconds: float, before_sampling: float | None, *, cold: bool
) -> tuple[Timing, float | None]:
    """The new timing, and this prompt's load."""
    if not cold:
        if "first" in timing:
            return {"render": seconds, "load": max(timing["first"] - seconds, 0)}, 0
        return timing | {"render": (timing.get("render", seconds) + seconds) / 2}, 0
    if before_sampling is not None:
        load = min(before_sampling, seconds)
    elif timing and "first" not in timing:
        load = max(seconds - timing["render"], 0)
    else:  # With no steps to go by, only the next render can tell the two apart.
        return {"render": seconds, "first": seconds}, None
    render = seconds - load if "first" in timing else timing.get("render", seconds - load)
    # A load that is guessed too short makes for short turns, so the estimate falls slowly.
    return {"render": render, "load": max(load, (timing.get("load", load) + load) / 2)}, load
