"""The back ends, each with a Celery queue of its own name, and the chat server. See docs/generators.md."""

import re
from importlib.metadata import entry_points
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from pipeline import environment as env
from pipeline.settings.queue import SHOTLOCK_SERVICE_QUEUES, SHOTLOCK_WEBHOOK_QUEUE


def _sizes(name: str) -> list[tuple[int, int]]:
    sizes = [word.lower() for word in env.words(name)]
    if sizes == ["any"]:
        return []
    if not all(re.fullmatch(r"[1-9]\d*x[1-9]\d*", size) for size in sizes):
        raise ImproperlyConfigured(f"{name} must be 'any', or sizes such as 1024x1024,1536x1024.")
    return [(int(width), int(height)) for width, height in (size.split("x") for size in sizes)]


def _optional_number(name: str) -> float | None:
    """Zero or more, or None where the model's own default should stand."""
    if not (value := env.text(name)):
        return None
    return 0 if re.fullmatch(r"0(\.0*)?", value) else env.number(name, 1)


def _optional_count(name: str) -> int | None:
    return None if (number := _optional_number(name)) is None else int(number)


_DIALECT = env.choice("SHOTLOCK_OPENAI_DIALECT", "openai", "localai", "sd.cpp", "vllm-omni") or "openai"

#: What amounts are labelled with. Nothing is converted.
SHOTLOCK_CURRENCY = env.text("SHOTLOCK_CURRENCY", "USD")

SHOTLOCK_IMAGE_BACKEND = env.text("SHOTLOCK_IMAGE_BACKEND", "sketch")
SHOTLOCK_VIDEO_BACKEND = env.text("SHOTLOCK_VIDEO_BACKEND", "animatic")
_SPEAKER = env.text("SHOTLOCK_SPEECH_BACKEND", "piper")
# A back end has a queue and prices of its own, and `openai` is the image server's.
SHOTLOCK_SPEECH_BACKEND = "openai-speech" if _SPEAKER == "openai" else _SPEAKER
_VOICES = {SHOTLOCK_SPEECH_BACKEND: env.words("SHOTLOCK_SPEECH_VOICES")}

SHOTLOCK_BACKENDS: dict[str, dict[str, Any]] = {
    "sketch": {"BACKEND": "media_jobs.backends.sketch.SketchBackend"},
    "animatic": {"BACKEND": "media_jobs.backends.animatic.AnimaticBackend"},
    "comfyui": {
        "BACKEND": "media_jobs.backends.comfyui.ComfyUIBackend",
        "OPTIONS": {
            "url": env.text("SHOTLOCK_COMFYUI_URL"),
            "key": env.text("SHOTLOCK_COMFYUI_KEY"),
            "has_servers": "media_jobs.pool.joining.has_servers",
            "model": env.text("SHOTLOCK_COMFYUI_MODEL"),
            "video_model": env.text("SHOTLOCK_COMFYUI_VIDEO_MODEL"),
            "workflows": {
                "text_to_image": env.text("SHOTLOCK_COMFYUI_TEXT_TO_IMAGE"),
                "image_to_image": env.text("SHOTLOCK_COMFYUI_IMAGE_TO_IMAGE"),
                "text_to_video": env.text("SHOTLOCK_COMFYUI_TEXT_TO_VIDEO"),
                "image_to_video": env.text("SHOTLOCK_COMFYUI_IMAGE_TO_VIDEO"),
            },
            "megapixels": env.number("SHOTLOCK_COMFYUI_MEGAPIXELS", 1),
            "video_megapixels": env.number("SHOTLOCK_COMFYUI_VIDEO_MEGAPIXELS", 1),
            "max_frames": max(int(env.number("SHOTLOCK_COMFYUI_MAX_FRAMES", 121)), 1),
        },
    },
    "diffusers": {
        "BACKEND": "media_jobs.backends.diffusers.DiffusersBackend",
        "OPTIONS": {
            "models": env.words("SHOTLOCK_DIFFUSERS_MODEL"),
            "device": env.text("SHOTLOCK_DIFFUSERS_DEVICE").lower(),
            "dtype": env.choice("SHOTLOCK_DIFFUSERS_DTYPE", "float16", "bfloat16", "float32"),
            "offload": env.flag("SHOTLOCK_DIFFUSERS_OFFLOAD"),
            "megapixels": env.number("SHOTLOCK_DIFFUSERS_MEGAPIXELS", 1),
            "steps": int(_optional_number("SHOTLOCK_DIFFUSERS_STEPS") or 0) or None,
            "guidance": _optional_number("SHOTLOCK_DIFFUSERS_GUIDANCE"),
            "references": _optional_count("SHOTLOCK_DIFFUSERS_REFERENCES"),
            "loras": env.text("SHOTLOCK_DIFFUSERS_LORAS"),
        },
    },
    "openai": {
        "BACKEND": (
            "media_jobs.backends.openai.OpenAIEditingBackend"
            if env.flag("SHOTLOCK_OPENAI_EDITS", default=True)
            else "media_jobs.backends.openai.OpenAIBackend"
        ),
        "OPTIONS": {
            "url": env.text("SHOTLOCK_OPENAI_URL"),
            "key": env.text("SHOTLOCK_OPENAI_KEY"),
            "model": env.text("SHOTLOCK_OPENAI_MODEL"),
            "dialect": _DIALECT,
            "sizes": _sizes("SHOTLOCK_OPENAI_SIZES"),
            "any_size": _DIALECT != "openai" or env.text("SHOTLOCK_OPENAI_SIZES").lower() == "any",
            "quality": env.text("SHOTLOCK_OPENAI_QUALITY"),
            "response_format": env.choice("SHOTLOCK_OPENAI_RESPONSE_FORMAT", "b64_json", "url"),
            "timeout": env.number("SHOTLOCK_OPENAI_TIMEOUT_SECONDS", 600),
            "references": _optional_count("SHOTLOCK_OPENAI_REFERENCES"),
        },
    },
    "piper": {
        "BACKEND": "media_jobs.backends.speech.PiperBackend",
        "OPTIONS": {"folder": env.text("SHOTLOCK_PIPER_FOLDER"), "voices": _VOICES.get("piper", [])},
    },
    "openai-speech": {
        "BACKEND": "media_jobs.backends.speech.OpenAISpeechBackend",
        "OPTIONS": {
            "url": env.text("SHOTLOCK_SPEECH_URL"),
            "key": env.text("SHOTLOCK_SPEECH_KEY"),
            "model": env.text("SHOTLOCK_SPEECH_MODEL"),
            "voices": _VOICES.get("openai-speech", []),
            "timeout": env.number("SHOTLOCK_SPEECH_TIMEOUT_SECONDS", 120),
        },
    },
}
# Another package adds a back end by naming its class in this group of entry points.
for _plugin in entry_points(group="shotlock.backends"):
    if _plugin.name in (*SHOTLOCK_BACKENDS, *SHOTLOCK_SERVICE_QUEUES, SHOTLOCK_WEBHOOK_QUEUE):
        raise ImproperlyConfigured(
            f"The back end {_plugin.value} can't be called {_plugin.name!r}: that is taken."
        )
    SHOTLOCK_BACKENDS[_plugin.name] = {"BACKEND": f"{_plugin.module}.{_plugin.attr}"}

SHOTLOCK_LLM: dict[str, Any] = {
    "url": env.text("SHOTLOCK_LLM_URL"),
    "key": env.text("SHOTLOCK_LLM_KEY"),
    "model": env.text("SHOTLOCK_LLM_MODEL"),
    "max_tokens": int(env.number("SHOTLOCK_LLM_MAX_TOKENS", 1024)),
    "timeout": env.number("SHOTLOCK_LLM_TIMEOUT_SECONDS", 300),
}
