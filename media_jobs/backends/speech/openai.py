"""Speech from a server that has OpenAI's `audio/speech` route."""

from collections.abc import Sequence

from django.conf import settings

from media_jobs.backends.base import BackendError, Control, Finding
from media_jobs.backends.openai_protocol import OpenAIStyleServer, Rejected
from media_jobs.backends.orders import Order
from media_jobs.backends.speech.base import SpeechBackend

#: OpenAI's own.
VOICES = ("alloy", "onyx", "nova", "echo", "shimmer", "fable", "coral", "ash", "sage")


class OpenAISpeechBackend(SpeechBackend):
    """One request for each line, since a request has one voice and its answer has no timings."""

    itemises = True

    def __init__(
        self,
        *,
        url: str = "",
        key: str = "",
        model: str = "",
        voices: Sequence[str] = (),
        timeout: float = 120,
    ) -> None:
        super().__init__()
        self.server = OpenAIStyleServer(url=url, key=key, prefix="SHOTLOCK_SPEECH", timeout=timeout)
        self.model = model
        self._voices = list(voices or VOICES)

    def default_voices(self) -> list[str]:
        return self._voices

    def setup_problem(self) -> str | None:
        return self.server.endpoint.problem

    def refusal(self, order: Order) -> str | None:
        return super().refusal(order) or self.server.problem(self.model_of(order))

    def model_of(self, order: Order) -> str:
        return order.model or self.model

    def say(self, text: str, voice: str, order: Order, control: Control) -> bytes:
        request = {"model": self.model_of(order), "input": text, "voice": voice, "response_format": "wav"}
        usage, limit = {"characters": len(text)}, settings.SHOTLOCK_MAX_FILE_BYTES
        try:
            return self.server.post_for_file("audio/speech", control, usage=usage, json=request, limit=limit)
        except Rejected as error:
            if error.param != "voice":
                raise
            raise BackendError(f"There is no voice called {voice}. {error}", permanent=True) from None

    def diagnose(self) -> list[Finding]:
        return self.server.diagnose(self.model)
