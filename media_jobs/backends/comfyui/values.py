"""What an order puts into a workflow's marks, and what it can't."""

import math
from fractions import Fraction
from typing import Any

from media_jobs.backends.base import Control
from media_jobs.backends.comfyui.workflow import Workflow
from media_jobs.backends.orders import Order, Reel


def values_for(order: Order, workflow: Workflow, control: Control, *, max_frames: int) -> dict[str, Any]:
    """A value for each mark. It warns of those that the workflow has no place for."""
    values: dict[str, Any] = {
        "prompt": order.prompt,
        "negative_prompt": order.negative_prompt or None,
        "seed": order.seed,
        "steps": order.steps,
        "guidance": order.guidance,
        "width": order.width,
        "height": order.height,
        "strength": order.strength if order.start_from else None,
    }
    if isinstance(order.layout, Reel):
        values |= _timing(order.layout, workflow, control, max_frames)
    dropped = [f"${mark}" for mark in values if values[mark] is not None and _is_dropped(mark, workflow)]
    if dropped:
        control.warn(f"The workflow {workflow.name} marks no {', '.join(dropped)}, so its own was used.")
    return values


def _is_dropped(mark: str, workflow: Workflow) -> bool:
    marked = workflow.bindings
    if mark in marked or mark in {"padded_frames", "seconds"}:
        return False
    if mark == "frames":
        return not marked.keys() & {"padded_frames", "seconds"}
    if mark in {"width", "height"} and "start_image" in marked:
        # The start image is uploaded at the order's size, which holds unless a node sets another.
        return workflow.sets(mark)
    return True


def _timing(reel: Reel, workflow: Workflow, control: Control, max_frames: int) -> dict[str, Any]:
    """A model moves things at the rate that it was trained on, whatever rate its frames are saved at."""
    issue_rate = Fraction(*reel.frame_rate)
    fps = workflow.default("fps")
    if not isinstance(fps, int | float) or not 0 < fps < float("inf"):
        fps = float(issue_rate)
    wanted = max(round(sum(cut.frames for cut in reel.cuts) / issue_rate * fps), 1)
    frames = min(wanted, max_frames)
    if frames < wanted:
        control.warn(
            f"The clip has {frames} of the scene's {wanted} frames at {fps:g} fps: "
            "see SHOTLOCK_COMFYUI_MAX_FRAMES."
        )
    # Some nodes take only whole seconds, and the file's own value shows which.
    seconds = math.ceil(frames / fps) if type(workflow.default("seconds")) is int else frames / fps
    # Video models make 4n + 1 or 8n + 1 frames, and round any other length down.
    return {"frames": frames, "padded_frames": frames + (1 - frames) % 8, "fps": fps, "seconds": seconds}
