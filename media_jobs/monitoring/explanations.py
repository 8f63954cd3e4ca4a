"""A job's `error` for the person who asked for the picture: what happened, and what to do."""

import re
from collections.abc import Mapping
from typing import Any, TypedDict

from media_jobs.models import Kind, Status
from media_jobs.monitoring.causes import Cause, cause_of


class Explanation(TypedDict):
    cause: Cause
    summary: str
    advice: str


_AGAIN = "Try again, and tell an admin if it repeats."
_LATER = "Try again later, or tell an admin."
_IF_IT_LASTS = "Tell an admin if this lasts."
_CHANGE_OPTIONS = "Change its options, or try without them."

#: What happened, and what to do once the job has failed. `{it}` is whatever did the work.
_WORDS: dict[Cause, tuple[str, str]] = {
    Cause.UNREACHABLE: ("{it} can't be reached.", "Ask an admin to start it."),
    Cause.BUSY: ("{it} is too busy.", _LATER),
    Cause.NO_ANSWER: ("{it} stopped answering.", _LATER),
    Cause.GENERATOR_FAULT: ("{it} ran into an error.", _AGAIN),
    Cause.OUT_OF_MEMORY: ("{it} ran out of memory.", "Ask for a smaller size, or tell an admin."),
    Cause.INTERRUPTED: ("{it} was stopped or restarted.", "Try again."),
    Cause.BAD_RESULT: ("{it} sent nothing usable.", _AGAIN),
    Cause.UNKNOWN_MODEL: ("{it} can't load the model.", "Ask an admin to check its name."),
    Cause.CONTENT_REFUSED: ("{it}'s content filter refused this.", "Reword the description."),
    Cause.REQUEST_REFUSED: ("{it} turned the request down.", "Show an admin the details."),
    Cause.KEY_REFUSED: ("{it} won't let Shotlock in.", "Ask an admin to check its key."),
    Cause.NO_CREDIT: ("{it}'s account is out of credit.", "Ask an admin to top it up."),
    Cause.BUDGET: ("This month's budget is used up.", "Ask an admin to raise it, then try again."),
    Cause.NO_PRICE: ("{it} has no price, which a budget needs.", "Ask an admin to set one, then try again."),
    Cause.SETUP: ("{it} isn't set up for this.", "Show an admin the details."),
    Cause.CUT_OFF: ("{it}'s answer was cut off.", "Ask for a shorter text, or tell an admin."),
    Cause.REFERENCE: ("One of its reference pictures is missing.", "Mend that, or render again without it."),
    Cause.VOICE: ("A character's voice can't be used.", "The details say which, and why."),
    Cause.START_IMAGE: ("The picture that it starts from is unusable.", "Render or upload that one first."),
    Cause.DELETED: ("One of the chosen scenes has been deleted.", "Restore it, or choose others."),
    Cause.STORAGE: ("Shotlock's storage is full or not working.", "Tell an admin."),
    Cause.DATABASE: ("Shotlock's database is full or not working.", _LATER),
    Cause.WORKER_LOST: ("The machine that was working on it stopped.", _AGAIN),
    Cause.TIMEOUT: ("It took too long, and was stopped.", _AGAIN),
    Cause.INTERNAL: ("Something went wrong in Shotlock.", _AGAIN),
    Cause.OTHER: ("Something went wrong.", "Try again, or show an admin the details."),
}

#: An address, an id, a status, a variable, a path, an exception, a flag or JSON.
_TECHNICAL = re.compile(
    r"://|\d\.\d+\.\d|[0-9a-f]{8}-[0-9a-f]{4}|\b[45]\d\d\b|\w_\w|/\w+/|\w(Error|Exception)\b| --\w|[{}<>]"
)
_LONGEST_SUMMARY = 200


def explain(
    error: str | None,
    *,
    status: str = Status.FAILED,
    kind: str = "",
    options: Mapping[str, Any] | None = None,
) -> Explanation | None:
    """The keywords are the job's. A message of no known cause is its own summary, if it is plain."""
    if not error:
        return None
    model = str((options or {}).get("model") or "")
    cause = cause_of(error, model=model)
    summary, advice = _WORDS[cause]
    it = "The language model" if kind == Kind.REFINEMENT else "The generator"
    summary = summary.format(it=it)
    if cause == Cause.OTHER and len(error) <= _LONGEST_SUMMARY and not _TECHNICAL.search(error):
        summary, advice = error, ""
    elif cause == Cause.UNKNOWN_MODEL and model:
        summary, advice = f"The model “{model}” can't be found.", "Correct the name, or try without it."
    elif cause in {Cause.REQUEST_REFUSED, Cause.SETUP} and options:
        advice = _CHANGE_OPTIONS
    if advice and status != Status.FAILED:
        advice = "" if status == Status.CANCELED else _IF_IT_LASTS
    return Explanation(cause=cause, summary=summary, advice=advice)
