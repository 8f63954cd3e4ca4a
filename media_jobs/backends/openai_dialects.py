"""How each kind of OpenAI-style image server takes what OpenAI's own protocol has no field for."""

import json
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from media_jobs.backends.orders import Order
from media_jobs.backends.weights import escape_false_weights


class Dialect:
    """OpenAI's own protocol, which rejects any field that it doesn't know."""

    #: The order's settings that this kind of server has no place for.
    lacks: tuple[str, ...] = ("steps", "guidance", "strength")
    #: A server that takes a seed is asked for one picture at a time, so that each has a seed of its own.
    takes_seed = False
    #: How many pictures one request may carry. On a local server it depends on the model, so none is assumed.
    references = 16
    #: Whether a start image is one of them.
    counts_start = True

    def fields(self, order: Order) -> dict[str, Any]:
        """The prompt and the settings, as fields of a request."""
        avoid = f"\n\nAvoid: {order.negative_prompt}" if order.negative_prompt else ""
        return {"prompt": order.prompt + avoid}

    def start_fields(self, png: bytes) -> dict[str, Any] | None:
        """A start image as fields of `images/generations`, or None if it goes to `images/edits`."""
        return None

    def reference_fields(self, pngs: Sequence[bytes]) -> dict[str, Any] | None:
        """The same for reference pictures."""
        return None


class VLLMOmni(Dialect):
    lacks = ("strength",)
    takes_seed = True
    references = 0

    def fields(self, order: Order) -> dict[str, Any]:
        return _given(
            prompt=order.prompt,
            negative_prompt=order.negative_prompt or None,
            seed=order.seed,
            num_inference_steps=order.steps,
            guidance_scale=order.guidance,
        )


class LocalAI(Dialect):
    lacks = ("guidance", "strength")
    takes_seed = True
    references = 0
    counts_start = False

    def fields(self, order: Order) -> dict[str, Any]:
        # It splits the prompt at each "|", and takes the second part as the negative one.
        parts = [order.prompt, order.negative_prompt] if order.negative_prompt else [order.prompt]
        prompt = "|".join(escape_false_weights(part.replace("|", "/")) for part in parts)
        # It narrows the seed to a signed 32-bit number, and a negative one means "at random".
        return _given(prompt=prompt, seed=order.seed % 2**31, step=order.steps)

    def start_fields(self, png: bytes) -> dict[str, Any] | None:
        return {"file": b64encode(png).decode()}

    def reference_fields(self, pngs: Sequence[bytes]) -> dict[str, Any] | None:
        return {"ref_images": [b64encode(png).decode() for png in pngs]}


class StableDiffusionCpp(Dialect):
    """Reads its settings from the first block of JSON in the prompt that has its tag."""

    TAG = "sd_cpp_extra_args"
    lacks = ()
    takes_seed = True
    references = 0

    def fields(self, order: Order) -> dict[str, Any]:
        guidance = _given(txt_cfg=order.guidance) or None
        extra = _given(
            seed=order.seed,
            negative_prompt=escape_false_weights(order.negative_prompt) or None,
            # It also starts from the first reference, unless told to stray all the way.
            strength=order.strength if order.start_from else 1 if order.references else None,
            sample_params=_given(sample_steps=order.steps, guidance=guidance) or None,
        )
        # Users' text can neither open a block nor close ours.
        prompt = escape_false_weights(order.prompt).replace(f"<{self.TAG}>", f"< {self.TAG}>")
        block = json.dumps(extra).replace("<", r"\u003c")
        return {"prompt": f"{prompt}<{self.TAG}>{block}</{self.TAG}>"}


#: By their names in SHOTLOCK_OPENAI_DIALECT.
DIALECTS = {
    "openai": Dialect(),
    "localai": LocalAI(),
    "sd.cpp": StableDiffusionCpp(),
    "vllm-omni": VLLMOmni(),
}


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
