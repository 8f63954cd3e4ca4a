"""What can be known of a diffusers model without torch, so that a web process can ask too."""

import json
from importlib import import_module
from pathlib import Path

INDEX = "model_index.json"

#: The pipelines that take no picture, and that diffusers can't turn into one that does.
TEXT_ONLY = frozenset(
    f"{family}Pipeline"
    for family in (
        *("AuraFlow", "Chroma", "CogView3Plus", "CogView4", "HunyuanDiT", "HunyuanDiTPAG", "Ideogram4"),
        *("Krea2", "Lumina", "Lumina2", "NucleusMoEImage", "OvisImage", "PRX", "PixArtAlpha", "PixArtSigma"),
        *("PixArtSigmaPAG", "Sana", "SanaPAG", "StableCascadeCombined", "WuerstchenCombined"),
    )
)

#: The pipelines that take reference pictures, and how many with a start image counted in.
REFERENCES = {"FluxKontextPipeline": 1, "Flux2KleinPipeline": 4, "Flux2Pipeline": 10}


def is_folder(model: str) -> bool:
    return model.startswith(("/", ".", "~")) or Path(model).exists()


def pipeline_name(model: str) -> str | None:
    """The class that the model's index names, or None if this machine doesn't have the model."""
    try:
        index = Path(model).expanduser() / INDEX if is_folder(model) else _downloaded_index(model)
        return str(json.loads(index.read_bytes())["_class_name"])
    except (ImportError, OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def _downloaded_index(model: str) -> Path:
    return Path(import_module("huggingface_hub").hf_hub_download(model, INDEX, local_files_only=True))
