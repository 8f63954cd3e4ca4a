"""Images from a Hugging Face diffusers pipeline, run inside the worker.

torch is imported on the first render, never before: a process forked after torch has worked can hang,
and web processes need not have it at all.
"""

import gc
import threading
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from media_jobs.backends.base import Backend, BackendError, Capacity, Control, Finding, Rendered, fit
from media_jobs.backends.diffusers_arguments import arguments_for, defaults_of, warn_of_what_was_ignored
from media_jobs.backends.diffusers_loras import Loras
from media_jobs.backends.diffusers_models import INDEX, REFERENCES, TEXT_ONLY, is_folder, pipeline_name
from media_jobs.backends.orders import Medium, Order
from media_jobs.backends.start_image import as_png

INSTALL = 'Run `pip install ".[diffusers]"` in Shotlock\'s folder and environment, where the worker runs.'


class DiffusersBackend(Backend):
    media = frozenset({Medium.IMAGE})
    paid = False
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
        references: int | None = None,
        loras: str = "",
    ) -> None:
        """`models` are hub names or folders. The first is the default, and a request may name no other.

        `references` is for a machine that can't see the model, or to send fewer. `loras` is a folder.
        """
        self.models = list(models)
        self.device, self.dtype, self.offload = device, dtype, offload
        self.megapixels, self.steps, self.guidance = megapixels, steps, guidance
        self.references, self.lora_folder = references, loras
        self._loras = Loras(loras)
        self._loaded: dict[str, Any] = {}
        self._in_use = threading.Lock()

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        return fit(aspect, pixels=int(self.megapixels * 1024 * 1024), multiple=16)

    def setup_problem(self) -> str | None:
        if not self.models:
            return "SHOTLOCK_DIFFUSERS_MODEL is not set"
        missing = _missing_libraries()
        return f"this machine lacks {', '.join(missing)}" if missing else None

    def refusal(self, order: Order) -> str | None:
        if reason := super().refusal(order):
            return reason
        if not self.models:
            return "SHOTLOCK_DIFFUSERS_MODEL is not set"
        if order.model and order.model not in self.models:
            return f"{order.model!r} is not among the models in SHOTLOCK_DIFFUSERS_MODEL"
        if order.width % 8 or order.height % 8:
            return f"width and height must be multiples of 8, not {order.width}x{order.height}"
        if order.start_from and pipeline_name(model := order.model or self.models[0]) in TEXT_ONLY:
            return f"{model} can't start from an image"
        return None

    def capacity(self, order: Order) -> Capacity:
        most, model = self.references, order.model or next(iter(self.models), "")
        if most is None:
            most = REFERENCES.get(pipeline_name(model) or "", 0) if model in self.models else 0
        taken = int(bool(order.start_from))
        return Capacity(references=max(most - taken, 0), first_number=1 + taken, loras=bool(self.lora_folder))

    def render(self, order: Order, control: Control) -> Rendered:
        if reason := self.refusal(order):
            raise BackendError(f"On this worker, {reason}.", permanent=True)
        model = order.model or self.models[0]
        guidance = self.guidance if order.guidance is None else order.guidance
        order = replace(order, steps=order.steps or self.steps, guidance=guidance)
        control.check()
        with self._in_use:
            torch, _ = _libraries()
            pipeline = self._load(model)
            self._loras.apply(pipeline, order.loras)
            control.check()
            try:
                if order.start_from:
                    pipeline = _for_start_images(pipeline, model)
                pipeline.set_progress_bar_config(disable=True)
                # Noise drawn on the CPU is the same for a seed whatever the device.
                generator = torch.Generator("cpu").manual_seed(order.seed)
                arguments = arguments_for(pipeline, order, control, generator=generator)
                result = pipeline(**arguments)
                warn_of_what_was_ignored(pipeline, order, arguments, control)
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

    def _load(self, model: str) -> Any:
        if model in self._loaded:
            return self._loaded[model]
        self._loaded.clear()  # One model fills a GPU.
        self._loras = Loras(self.lora_folder)
        gc.collect()
        torch, diffusers = _libraries()
        device = self.device or _best_device(torch)
        dtype = getattr(torch, self.dtype or ("float32" if device == "cpu" else "float16"))
        source = str(Path(model).expanduser()) if is_folder(model) else model
        try:
            pipeline = diffusers.AutoPipelineForText2Image.from_pretrained(source, dtype=dtype)
            if self.offload and device != "cpu":
                pipeline.enable_model_cpu_offload(device=device)
            else:
                pipeline.to(device)
        except (
            ImportError,
            OSError,
            ValueError,
            RuntimeError,
            AssertionError,
        ) as error:  # torch asserts that it has CUDA.
            download_failed = isinstance(error, OSError) and not is_folder(model)
            message = f"Can't load {model} on {device}: {_first_line(error)}"
            raise BackendError(message, permanent=not download_failed) from None
        self._loaded[model] = pipeline
        return pipeline

    def diagnose(self) -> list[Finding]:
        if not self.models:
            return [
                Finding(False, "SHOTLOCK_DIFFUSERS_MODEL is not set.", "Set it to a hub name or a folder.")
            ]
        if missing := _missing_libraries():
            return [Finding(False, f"Not installed on this machine: {', '.join(missing)}.", INSTALL)]
        best = _best_device(import_module("torch"))
        if self.device.partition(":")[0] in {"", "cpu", best}:
            device = Finding(True, f"Renders will run on {self.device or best}.")
        else:
            remedy = "Install a build of torch for it, or unset SHOTLOCK_DIFFUSERS_DEVICE."
            device = Finding(False, f"torch finds no {self.device} device on this machine.", remedy)
        return [device, *map(_diagnose_model, self.models)]


def _missing_libraries() -> list[str]:
    return [name for name in ("torch", "diffusers", "transformers") if not find_spec(name)]


def _libraries() -> tuple[Any, Any]:
    try:
        return import_module("torch"), import_module("diffusers")
    except ImportError as error:
        raise BackendError(f"This worker can't import {error.name}. {INSTALL}", permanent=True) from None


def _best_device(torch: Any) -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _for_start_images(pipeline: Any, model: str) -> Any:
    if "image" in defaults_of(pipeline):
        return pipeline
    if type(pipeline).__name__ in TEXT_ONLY:
        raise BackendError(f"{model} can't start from an image.", permanent=True)
    # Shares the loaded weights. Unless told, `from_pipe` would widen them to float32.
    return import_module("diffusers").AutoPipelineForImage2Image.from_pipe(pipeline, dtype=pipeline.dtype)


def _diagnose_model(model: str) -> Finding:
    if not is_folder(model):
        return Finding(True, f"{model} is taken as a hub name. The first render downloads it.")
    if (Path(model).expanduser() / INDEX).is_file():
        return Finding(True, f"{model} holds a pipeline.")
    remedy = "Point SHOTLOCK_DIFFUSERS_MODEL at a folder that `save_pretrained` or `hf download` made."
    return Finding(False, f"{model} has no {INDEX}.", remedy)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
