"""Keeps a loaded pipeline's LoRAs the ones that the present order names."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from media_jobs.backends.base import BackendError
from media_jobs.backends.orders import Lora


class Loras:
    """Make one for each pipeline. A run of shots with the same cast loads their files once."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).expanduser()
        #: None while the pipeline may hold only some of them.
        self._loaded: tuple[Lora, ...] | None = ()

    def apply(self, pipeline: Any, loras: Sequence[Lora]) -> None:
        if tuple(loras) == self._loaded:
            return
        files = [self._file(lora.name) for lora in loras]
        if not hasattr(pipeline, "load_lora_weights"):
            raise BackendError("This model takes no LoRA.", permanent=True)
        if not find_spec("peft"):
            raise BackendError(
                "A LoRA needs peft. Run `pip install peft` where the worker runs.", permanent=True
            )
        self._loaded = None
        pipeline.unload_lora_weights()
        names = [f"lora{number}" for number in range(len(files))]
        for name, file in zip(names, files, strict=True):
            try:
                pipeline.load_lora_weights(str(file.parent), weight_name=file.name, adapter_name=name)
                pipeline.set_adapters([name])  # It raises if no part of the file fitted.
            except (OSError, KeyError, ValueError, RuntimeError) as error:
                message = f"The LoRA {file.name} can't be loaded. It may be for another kind of model."
                raise BackendError(message, permanent=True) from error
        if names:
            pipeline.set_adapters(names, [lora.strength for lora in loras])
        self._loaded = tuple(loras)

    def _file(self, name: str) -> Path:
        """Only safetensors: the other formats are pickles, which can run code."""
        path = Path(name)
        if path.suffix != ".safetensors" or path.is_absolute() or ".." in path.parts:
            raise BackendError(f"The LoRA {name} is not the name of a .safetensors file.", permanent=True)
        if not (self.folder / path).is_file():
            raise BackendError(f"This worker has no LoRA {name} in SHOTLOCK_DIFFUSERS_LORAS.", permanent=True)
        return self.folder / path
