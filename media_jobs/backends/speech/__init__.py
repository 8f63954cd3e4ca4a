"""Back ends that read dialogue aloud."""

from media_jobs.backends.speech.base import SpeechBackend
from media_jobs.backends.speech.openai import OpenAISpeechBackend
from media_jobs.backends.speech.piper import PiperBackend

__all__ = ["OpenAISpeechBackend", "PiperBackend", "SpeechBackend"]
