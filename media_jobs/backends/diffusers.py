"""Images from a Hugging Face diffusers pipeline, run inside the worker.

torch is imported on the first render, never before: a process forked after torch has worked can hang,
and web processes need not have it at all.
"""

import gc
import inspect
import threading
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from media_jobs.backends.base import Backend, BackendError, Control, Finding, Rendered, fit
from media_jobs.backends.orders import Medium, Order
from media_jobs.backends.start_image import DEFAULT_STRENGTH, as_png, start_image

INSTALL = 'Run `pip install ".[diffusers]"` in Shotlock\'s folder and environment, where the worker runs.'


class DiffusersBackend(Backend):
    media = frozenset({Medium.IMAGE})
    takes_start_image = True

    def __init__(
        self,
        *,
        models: Sequence[str] = (),
        device: str = "",
        dtype: str = "",
        offload: bool = False,
        megapixels: float = 1,
        steps: int | None = None,
        guidance: float | None = None,
    ) -> None:
        """`models` are hub names or folders. The first is the default, and a request may name no other."""
        self.models = list(models)
        self.device, self.dtype, self.offload = device, dtype, offload
        self.megapixels, self.steps, self.guidance = megapixels, steps, guidance
        self._loaded: dict[str, Any] = {}
        self._in_use = threading.Lock()

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        return fit(aspect, pixels=int(self.megapixels * 1024 * 1024), multiple=16)

    def refusal(self, order: Order) -> str | None:
        if reason := super().refusal(order):
            return reason
        if not self.models:
            return "SHOTLOCK_DIFFUSERS_MODEL is not set"
        if order.model and order.model not in self.models:
            return f"{order.model!r} is not among the models in SHOTLOCK_DIFFUSERS_MODEL"
        if order.width % 8 or order.height % 8:
            return f"width and height must be multiples of 8, not {order.width}x{order.height}"
        return None

    def render(self, order: Order, control: Control) -> Rendered:
        if reason := self.refusal(order):
            raise BackendError(f"On this worker, {reason}.", permanent=True)
        model = order.model or self.models[0]
        control.check()
        with self._in_use:
            torch, diffusers = _libraries()
            pipeline = self._load(model)
            control.check()
            try:
                if order.start_from:
                    # Shares the loaded weights. Unless told, `from_pipe` would widen them to float32.
                    editor = diffusers.AutoPipelineForImage2Image
                    pipeline = editor.from_pipe(pipeline, dtype=pipeline.dtype)
                pipeline.set_progress_bar_config(disable=True)
                result = pipeline(**self._arguments(pipeline, order, control))
            except torch.OutOfMemoryError:
                raise BackendError(
                    "The GPU ran out of memory. Render smaller, run this queue's worker with "
                    "--concurrency 1, or set SHOTLOCK_DIFFUSERS_OFFLOAD=true."
                ) from None
            except (ValueError, RuntimeError) as error:
                permanent = isinstance(error, ValueError)
                raise BackendError(f"{model} failed: {_first_line(error)}", permanent=permanent) from error
        if any(getattr(result, "nsfw_content_detected", None) or []):
            raise BackendError("The model's safety checker blacked out the image.", permanent=True)
        return Rendered(as_png(result.images[0]), model)

    def _arguments(self, pipeline: Any, order: Order, control: Control) -> dict[str, Any]:
        def on_step(pipeline: Any, step: int, timestep: Any, tensors: Any) -> Any:
            # Stops by raising. The pipeline's own interrupt flag would still decode and return an image.
            control.progress(min((step + 1) / pipeline.num_timesteps, 1))
            return tensors

        accepted = inspect.signature(pipeline.__call__).parameters
        arguments = {
            "prompt": order.prompt,
            # Noise drawn on the CPU is the same for a seed whatever the device.
            "generator": import_module("torch").Generator("cpu").manual_seed(order.seed),
            "width": order.width,
            "height": order.height,
            "callback_on_step_end": on_step,
            "negative_prompt": order.negative_prompt or None,
            "num_inference_steps": order.steps or self.steps,
            "guidance_scale": self.guidance if order.guidance is None else order.guidance,
        }
        if start := start_image(order, control):
            strength = DEFAULT_STRENGTH if order.strength is None else order.strength
            steps = order.steps or self.steps or accepted["num_inference_steps"].default
            # Only that share of the steps is run, and a pipeline fails on none.
            arguments |= {"image": start, "strength": min(max(strength, 1.01 / steps), 1)}
        if order.negative_prompt and "negative_prompt" not in accepted:
            control.warn("This model takes no negative prompt, so it was left out.")
        _warn_of_a_long_prompt(pipeline, order.prompt, control)
        return {name: value for name, value in arguments.items() if name in accepted and value is not None}

    def _load(self, model: str) -> Any:
        if model in self._loaded:
            return self._loaded[model]
        self._loaded.clear()  # One model fills a GPU.
        gc.collect()
        torch, diffusers = _libraries()
        device = self.device or _best_device(torch)
        dtype = getattr(torch, self.dtype or ("float32" if device == "cpu" else "float16"))
        source = str(Path(model).expanduser()) if _is_folder(model) else model
        try:
            pipeline = diffusers.AutoPipelineForText2Image.from_pretrained(source, dtype=dtype)
            if self.offload and device != "cpu":
                pipeline.enable_model_cpu_offload(device=device)
            else:
                pipeline.to(device)
        except (
            OSError,
            ValueError,
            RuntimeError,
            AssertionError,
        ) as error:  # torch asserts that it has CUDA.
            download_failed = isinstance(error, OSError) and not _is_folder(model)
            message = f"Can't load {model} on {device}: {_first_line(error)}"
            raise BackendError(message, permanent=not download_failed) from None
        self._loaded[model] = pipeline
        return pipeline

    def diagnose(self) -> list[Finding]:
        if not self.models:
            return [
                Finding(False, "SHOTLOCK_DIFFUSERS_MODEL is not set.", "Set it to a hub name or a folder.")
            ]
        if missing := [name for name in ("torch", "diffusers", "transformers") if not find_spec(name)]:
            return [Finding(False, f"Not installed on this machine: {', '.join(missing)}.", INSTALL)]
        best = _best_device(import_module("torch"))
        if self.device.partition(":")[0] in {"", "cpu", best}:
            device = Finding(True, f"Renders will run on {self.device or best}.")
        else:
            remedy = "Install a build of torch for it, or unset SHOTLOCK_DIFFUSERS_DEVICE."
            device = Finding(False, f"torch finds no {self.device} device on this machine.", remedy)
        return [device, *map(_diagnose_model, self.models)]


def _libraries() -> tuple[Any, Any]:
    try:
        return import_module("torch"), import_module("diffusers")
    except ImportError as error:
        raise BackendError(f"This worker can't import {error.name}. {INSTALL}", permanent=True) from None


def _best_device(torch: Any) -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _is_folder(model: str) -> bool:
    return model.startswith(("/", ".", "~")) or Path(model).exists()


def _diagnose_model(model: str) -> Finding:
    if not _is_folder(model):
        return Finding(True, f"{model} is taken as a hub name. The first render downloads it.")
    if (Path(model).expanduser() / "model_index.json").is_file():
        return Finding(True, f"{model} holds a pipeline.")
    remedy = "Point SHOTLOCK_DIFFUSERS_MODEL at a folder that `save_pretrained` or `hf download` made."
    return Finding(False, f"{model} has no model_index.json.", remedy)


def _warn_of_a_long_prompt(pipeline: Any, prompt: str, control: Control) -> None:
    """Pipelines drop the end of a long prompt with only a line in the log."""
    tokenizers = [getattr(pipeline, name, None) for name in ("tokenizer_3", "tokenizer_2", "tokenizer")]
    if (tokenizer := next((found for found in tokenizers if found is not None), None)) is None:
        return
    longer = inspect.signature(pipeline.__call__).parameters.get("max_sequence_length")
    limit = longer.default if longer and isinstance(longer.default, int) else tokenizer.model_max_length
    if (length := len(tokenizer(prompt, verbose=False).input_ids)) > limit:
        control.warn(f"The model read only the first {limit} of the prompt's {length} tokens.")


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
