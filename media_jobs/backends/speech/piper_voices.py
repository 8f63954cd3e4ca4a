"""Where Piper's voices are: in the operator's folder, or else in Piper's own collection, by name."""

import re
from pathlib import Path

from media_jobs.backends.base import BackendError

COLLECTION = "rhasspy/piper-voices"
DEFAULTS = ("en_US-ljspeech-medium", "en_GB-cori-high", "en_US-john-medium")
_PUBLISHED = re.compile(
    r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<name>\w+)-(?P<quality>x_low|low|medium|high)"
)


class VoiceFiles:
    """A voice is two files: NAME.onnx and NAME.onnx.json. Its name is looked up, and never used as a path."""

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).expanduser() if folder else None

    def in_folder(self) -> dict[str, Path]:
        models = sorted(self.folder.rglob("*.onnx")) if self.folder else ()
        return {path.stem: path for path in models if path.with_suffix(".onnx.json").is_file()}

    def may_have(self, name: str) -> bool:
        """No network calls."""
        return bool(_PUBLISHED.fullmatch(name)) or name in self.in_folder()

    def fetch(self, name: str) -> tuple[Path, Path]:
        """Its model and its settings, downloaded if this machine has yet to."""
        if model := self.in_folder().get(name):
            return model, model.with_suffix(".onnx.json")
        if not (parts := _PUBLISHED.fullmatch(name)):
            raise _unknown(name)
        path = "{language}/{locale}/{name}/{quality}/".format_map(parts.groupdict()) + name
        settings = _download(f"{path}.onnx.json", name)
        return _download(f"{path}.onnx", name), settings


def _download(path: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    if isinstance(cached := try_to_load_from_cache(COLLECTION, path), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(COLLECTION, path))
    except RemoteEntryNotFoundError:
        raise _unknown(name) from None
    except Exception as error:  # The disk's, the network's and the hub's have no class in common.
        raise BackendError(
            f"The voice {name} could not be downloaded from {COLLECTION} ({type(error).__name__}). "
            "Check its name and the worker's network, or put its two files in SHOTLOCK_PIPER_FOLDER."
        ) from error


def _unknown(name: str) -> BackendError:
    return BackendError(
        f"There is no voice called {name} in {COLLECTION} or SHOTLOCK_PIPER_FOLDER.", permanent=True
    )
