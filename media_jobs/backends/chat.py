"""Text from a server that speaks OpenAI's Chat Completions API, such as Ollama, llama.cpp or vLLM."""

import re
from functools import cache
from typing import Any

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver

from media_jobs.backends.base import BackendError, Finding
from media_jobs.backends.openai_protocol import Caller, OpenAIStyleServer, Rejected
from media_jobs.common.text import printable

ANSWER_BYTES = 4 * 1024 * 1024

# Some servers leave a reasoning model's thoughts in its answer, and some templates drop the opening tag.
_TAG = "(?:think|thinking|thought|reasoning)"
THOUGHTS = re.compile(rf"\A.*(?:</{_TAG}>|\[/THINK\])|(?:<{_TAG}>|\[THINK\]).*\Z", re.DOTALL)


class EmptyAnswer(BackendError):
    def __init__(self) -> None:
        super().__init__("The model gave an empty answer, so nothing was changed.", permanent=True)


class CutOffAnswer(BackendError):
    """The model was stopped before it had finished."""


class Chat:
    def __init__(
        self, *, url: str = "", key: str = "", model: str = "", max_tokens: int = 1024, timeout: float = 300
    ) -> None:
        self.server = OpenAIStyleServer(url=url, key=key, prefix="SHOTLOCK_LLM", timeout=timeout)
        self.model = model
        self.max_tokens = max_tokens

    def refusal(self, model: str = "") -> str | None:
        """Why no question can be asked, or None if one can. No network calls."""
        return self.server.problem(model or self.model)

    def ask(self, *, instructions: str, text: str, control: Caller, model: str = "") -> str:
        """The model's whole answer, which is never blank."""
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        request = {"model": model or self.model, "messages": messages}
        try:
            answer = self._post(request | {"max_tokens": self.max_tokens}, control)
        except Rejected as error:
            if error.param != "max_tokens":
                raise
            # OpenAI's reasoning models take the limit only under its newer name.
            answer = self._post(request | {"max_completion_tokens": self.max_tokens}, control)
        return self._text_in(answer)

    def _post(self, request: dict[str, Any], control: Caller) -> Any:
        return self.server.post("chat/completions", control, json=request, limit=ANSWER_BYTES)

    def _text_in(self, answer: Any) -> str:
        match answer:
            case {"choices": [{"finish_reason": "length"}, *_]}:
                raise CutOffAnswer(
                    f"The model's answer was cut off, so nothing was changed. Raise SHOTLOCK_LLM_MAX_TOKENS "
                    f"(now {self.max_tokens}), or the server's context size.",
                    permanent=True,
                )
            case {"choices": [{"finish_reason": "content_filter"}, *_]}:
                message = "The server's content filter cut the answer off, so nothing was changed."
                raise CutOffAnswer(message, permanent=True)
            case {"choices": [{"message": {"content": content}}, *_]}:
                if text := printable(THOUGHTS.sub("", _joined(content))).strip():
                    return self.server.endpoint.conceal(text)
        raise EmptyAnswer

    def diagnose(self) -> list[Finding]:
        return self.server.diagnose(self.model)


def _joined(content: Any) -> str:
    """A message is a string or a list of parts. Thoughts are parts of another type than "text"."""
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(parts):
            return "".join(_joined(part) for part in parts if not isinstance(part, list))
    return ""


@cache
def get_chat() -> Chat:
    """This process's one client, made from `settings.SHOTLOCK_LLM`."""
    return Chat(**settings.SHOTLOCK_LLM)


@receiver(setting_changed)
def _forget_chat(*, setting: str, **kwargs: Any) -> None:
    if setting == "SHOTLOCK_LLM":
        get_chat.cache_clear()
