"""The errors that a caller is meant to see. Each has a stable code, which the API passes on."""

from typing import Any


class ShotlockError(Exception):
    """A refusal whose message names the cause. Nothing was written."""

    code = "PIPELINE_ERROR"

    def __init__(self, message: str, *, code: str | None = None, **context: Any) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.context = context


class Invalid(ShotlockError):
    """The request can't be carried out as it stands."""

    code = "VALIDATION_ERROR"


class NotFound(ShotlockError):
    """The id never existed."""

    code = "NOT_FOUND"


class Conflict(ShotlockError):
    """Someone else got there first."""

    code = "PIPELINE_CONFLICT"


class Gone(Conflict):
    """The target was deleted, before or during the request."""

    code = "PIPELINE_STALE_TARGET"
