"""An order as the arguments of a diffusers pipeline. Families of models differ in what each one means."""

import inspect
from collections.abc import Mapping
from typing import Any

from media_jobs.backends.base import BackendError, Control
from media_jobs.backends.orders import Order
from media_jobs.backends.start_image import DEFAULT_STRENGTH, reference_images, start_image


def defaults_of(pipeline: Any) -> dict[str, Any]:
    """The arguments that a pipeline takes, each with its default."""
    return {name: found.default for name, found in inspect.signature(pipeline.__call__).parameters.items()}


def arguments_for(pipeline: Any, order: Order, control: Control, *, generator: Any) -> dict[str, Any]:
    defaults = defaults_of(pipeline)
    steps = order.steps or defaults.get("num_inference_steps") or 1

    def on_step(pipeline: Any, step: int, timestep: Any, tensors: Any) -> Any:
        # Stops by raising. The pipeline's own interrupt flag would still decode and return an image.
        control.progress(min((step + 1) / getattr(pipeline, "num_timesteps", steps), 1))
        return tensors

    arguments = {
        "prompt": order.prompt,
        "generator": generator,
        "width": order.width,
        "height": order.height,
        "max_area": order.width * order.height,  # Flux Kontext scales the size to this.
        "callback_on_step_end": on_step,
        "num_inference_steps": order.steps,
        **_guidance(order, defaults),
    }
    if start := start_image(order, control):
        strength = DEFAULT_STRENGTH if order.strength is None else order.strength
        # Only that share of the steps is run, and a pipeline fails on none.
        arguments["strength"] = min(max(strength, 1.01 / steps), 1)
        # One that has no strength takes a list of reference pictures.
        arguments["image"] = start if "strength" in defaults else [start]
    if references := reference_images(order, control):
        if "image" not in defaults or "strength" in defaults:
            message = "This model takes no reference pictures. Unset SHOTLOCK_DIFFUSERS_REFERENCES."
            raise BackendError(message, permanent=True)
        arguments["image"] = [*arguments.get("image", ()), *references]
    return {name: value for name, value in arguments.items() if name in defaults and value is not None}


def _guidance(order: Order, defaults: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {"guidance_scale": order.guidance, "negative_prompt": order.negative_prompt or None}
    if "true_cfg_scale" in defaults and defaults.get("guidance_scale") is None:
        # Qwen-Image guides by this scale instead, and only when it has a negative prompt, however blank.
        scale = defaults["true_cfg_scale"] if order.guidance is None else order.guidance
        arguments["true_cfg_scale"] = scale
        arguments["negative_prompt"] = order.negative_prompt or (" " if scale > 1 else None)
    return arguments


def warn_of_what_was_ignored(pipeline: Any, order: Order, given: Mapping[str, Any], control: Control) -> None:
    """Call it after the render, when the pipeline can say whether it was guided."""
    used = defaults_of(pipeline) | dict(given)
    if order.negative_prompt and "negative_prompt" not in used:
        control.warn("This model takes no negative prompt, so it was left out.")
    elif order.negative_prompt and not _was_guided(pipeline, used):
        control.warn("The negative prompt had no effect: this model ran without classifier-free guidance.")
    if order.guidance is not None and not used.keys() & {"guidance_scale", "true_cfg_scale"}:
        control.warn("This model takes no guidance, so it was left out.")
    if order.start_from and order.strength is not None and "strength" not in used:
        control.warn("This model takes no strength, so it used the start image as a reference.")
    _warn_of_a_long_prompt(pipeline, order.prompt, used.get("max_sequence_length"), control)


def _was_guided(pipeline: Any, used: Mapping[str, Any]) -> bool:
    # Flux's `guidance_scale` is an input of the model, and brings no negative prompt into play.
    scale = used.get("true_cfg_scale", used.get("guidance_scale"))
    return bool(getattr(pipeline, "do_classifier_free_guidance", scale is None or scale > 1))


def _warn_of_a_long_prompt(pipeline: Any, prompt: str, limit: int | None, control: Control) -> None:
    """Pipelines drop the end of a long prompt with only a line in the log."""
    tokenizers = [getattr(pipeline, name, None) for name in ("tokenizer_3", "tokenizer_2", "tokenizer")]
    if (tokenizer := next((found for found in tokenizers if found is not None), None)) is None:
        return
    # FLUX.2's is a processor, which holds the tokenizer, and would take the prompt for a picture.
    tokenizer = getattr(tokenizer, "tokenizer", tokenizer)
    limit = limit or tokenizer.model_max_length
    if (length := len(tokenizer(prompt, verbose=False).input_ids)) > limit:
        control.warn(f"The model read only the first {limit} of the prompt's {length} tokens.")
