"""What OpenAI-style image, speech and chat servers share: which failures are worth another try."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol
from uuid import UUID

from media_jobs.backends import billing
from media_jobs.backends.base import BackendError, BackendUnavailable, Finding
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.transport import NoAnswer, Reply, call

BUSY = {429, 502, 503, 529}
#: The server turned the call away. After another 5xx, such as a gateway's, it may have done the work.
OVERLOADED = {503, 529}
PASSING = {408, 409}
OUT_OF_CREDIT = {
    "api_key_spend_limit_exceeded",
    "billing_hard_limit_reached",
    "billing_not_active",
    "budget_exceeded",  # LiteLLM's proxy.
    "credit_balance_exhausted",
    "insufficient_quota",
    "organization_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
    "project_spend_limit_exceeded",
}
FORBIDDEN_CONTENT = {"moderation_blocked", "content_policy_violation"}

#: When this many jobs fail one after another, the fault is the server's.
JOBS_IN_AN_OUTAGE = 3


class Caller(Protocol):
    """The part of a `Control` that a single call needs."""

    @property
    def job_id(self) -> UUID: ...

    def check(self) -> None: ...


class Rejected(BackendError):
    """The server will never accept this request."""

    def __init__(self, message: str, *, status: int, param: object = None) -> None:
        super().__init__(message, permanent=True)
        self.status = status
        self.param = param


class OpenAIStyleServer:
    """Makes each call once. Retries belong to the job runner, because every one may be billed."""

    def __init__(self, *, url: str, key: str, prefix: str, timeout: float) -> None:
        self.endpoint = Endpoint(url=url, key=key, prefix=prefix)
        self.model_variable = f"{prefix}_MODEL"
        self.timeout = timeout
        self._failing_jobs: set[UUID] = set()

    def problem(self, model: str) -> str | None:
        """What the operator has yet to set, as a clause."""
        return self.endpoint.problem or (None if model else f"{self.model_variable} is not set")

    def post(self, path: str, control: Caller, **request: Any) -> Any:
        """The JSON of a successful answer."""
        with self._noting_failure(control):
            if (answer := self._exchange(path, control, request).json()) is None:
                raise NoAnswer(f"{self.endpoint.url} did not answer with JSON.")
        billing.note_served(billing.usage_in(answer))
        return answer

    def post_for_file(self, path: str, control: Caller, *, usage: Mapping[str, int], **request: Any) -> bytes:
        """The body of a successful answer. It has no place for `usage`, so the caller counts that."""
        with self._noting_failure(control):
            reply = self._exchange(path, control, request)
        billing.note_served(usage)
        return reply.body

    @contextmanager
    def _noting_failure(self, control: Caller) -> Iterator[None]:
        try:
            yield
        except BackendError as error:
            if error.permanent or isinstance(error, BackendUnavailable):
                raise
            # A server can be down and still take connections, or answer 500 to everything.
            self._failing_jobs.add(control.job_id)
            if len(self._failing_jobs) >= JOBS_IN_AN_OUTAGE:
                raise BackendUnavailable(str(error)) from None
            raise
        self._failing_jobs.clear()

    def _exchange(self, path: str, control: Caller, request: dict[str, Any]) -> Reply:
        """Anything but an answer or a plain refusal leaves it unknown whether the call is billed."""
        control.check()
        billing.note_sending()
        try:
            reply = call(self.endpoint, "POST", path, timeout=self.timeout, check=control.check, **request)
        except BackendUnavailable:  # No connection was made.
            billing.note_refused()
            raise
        if not reply.ok:
            if reply.status < 500 or reply.status in OVERLOADED:
                billing.note_refused()
            raise self._failure(reply)
        return reply

    def _failure(self, reply: Reply) -> BackendError:
        endpoint, status = self.endpoint, reply.status
        error = _error_in(reply)
        kinds = {str(error.get("type")), str(error.get("code"))}
        said = endpoint.quote(error.get("message") or "") or "no reason was given"
        answered = f"{endpoint.url} answered {status}: {said}"
        if status == 401:  # Its own words are left out: they tend to quote a part of the key.
            message = f"{endpoint.url} did not accept the key. Check {endpoint.key_variable}."
        elif status == 402 or kinds & OUT_OF_CREDIT:
            message = f"The account at {endpoint.url} is out of credit: {said}"
        elif kinds & FORBIDDEN_CONTENT:
            message = f"The content policy of {endpoint.url} refused this prompt: {said}"
        elif 300 <= status < 400:
            message = f"{endpoint.url} redirects elsewhere. Put the final address in {endpoint.url_variable}."
        elif status == 404:
            message = (
                f"{answered} (check {self.model_variable}, and that {endpoint.url_variable} ends in /v1)"
            )
        elif _may_pass(reply):
            if status in BUSY or reply.retry_after is not None:
                return BackendUnavailable(answered, retry_after=reply.retry_after)
            return BackendError(answered)
        else:
            message = answered
        return Rejected(message, status=status, param=error.get("param"))

    def diagnose(self, model: str) -> list[Finding]:
        """Ask for the list of models, which costs nothing."""
        endpoint = self.endpoint
        if problem := self.problem(model):
            return [Finding(False, f"{problem}.", "Set it, then restart the server and the workers.")]
        try:
            reply = call(endpoint, "GET", "models", timeout=10)
        except BackendError as error:
            return [Finding(False, str(error), f"Start the server, or correct {endpoint.url_variable}.")]
        if not reply.ok:
            variable = endpoint.key_variable if reply.status in {401, 403} else endpoint.url_variable
            remedy = f"Check {variable}, and the server's own log."
            return [Finding(False, str(self._failure(reply)), remedy)]
        match reply.json():
            case {"data": [{"id": name, "owned_by": "llamacpp"}]}:  # With one model, it takes any name.
                return [Finding(True, f"{endpoint.url} serves {endpoint.quote(name)}.")]
            case {"data": [*entries]}:
                names = [str(entry.get("id")) for entry in entries if isinstance(entry, dict)]
            case {"data": None}:  # Ollama, with no models.
                names = []
            case _:
                message = f"{endpoint.url} is not an OpenAI-style server."
                return [Finding(False, message, f"Correct {endpoint.url_variable}. It ends in /v1.")]
        if {model, f"{model}:latest"} & set(names):
            return [Finding(True, f"{endpoint.url} serves {model}.")]
        listed = endpoint.quote(", ".join(names)) or "nothing"
        remedy = f"Install that model there, or correct {self.model_variable}."
        return [Finding(False, f"{endpoint.url} does not list {model}. It lists: {listed}.", remedy)]


def _may_pass(reply: Reply) -> bool:
    """Whether another try may work. The server's own word on that outranks its status."""
    usual = reply.status in BUSY | PASSING or reply.status >= 500
    return {"true": True, "false": False}.get(reply.headers.get("x-should-retry", "").lower(), usual)


def _error_in(reply: Reply) -> dict[str, Any]:
    """Servers differ in where they put the reason. Gemini wraps the usual object in a list."""
    match _first(reply.json()):
        case {"error": error} | {"errors": error} if error:
            return found if isinstance(found := _first(error), dict) else {"message": found}
        case {"detail": message} | str(message):
            return {"message": message}
        case {"message": _} as error:
            return dict(error)
        case None if b"<html" not in reply.body[:500].lower():
            return {"message": reply.body.decode(errors="replace")}
    return {}


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value
