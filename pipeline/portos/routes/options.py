"""PortOS's render parameters, as ours."""

from collections.abc import Mapping
from typing import Any

from pipeline.portos.routes.parsing import refusal

MAX_PIXELS = 3840 * 2160

#: Where several names mean one thing, the last wins.
_NAMES = {
    "prompt": "prompt",
    "negativePrompt": "negative_prompt",
    "extraStyle": "extra_style",
    "model": "model",
    "modelId": "model",
    "aspectRatio": "aspect_ratio",
    "width": "width",
    "height": "height",
    "steps": "steps",
    "cfgScale": "guidance",
    "guidanceScale": "guidance",
    "guidance": "guidance",
    "seed": "seed",
}


def render_options(params: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments for `RenderOptions`, from a body that has been checked."""
    options = {ours: params[theirs] for theirs, ours in _NAMES.items() if theirs in params}
    if options.get("width", 0) * options.get("height", 0) > MAX_PIXELS:
        raise refusal("width", f"Width times height may be at most {MAX_PIXELS:,}.")
    if "seed" in options:
        options["seed"] %= 2**32  # Scripts often pass the time in milliseconds.
    return options
