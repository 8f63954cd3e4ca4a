"""Tells what kind of trouble a job's `error` reports.

The cause is read from the text, so it serves a job, an attempt, an outage and an event alike, whichever
version stored them. Each pattern is anchored in Shotlock's own words, ahead of whatever a server said.
"""

import re
from enum import StrEnum


class Cause(StrEnum):
    UNREACHABLE = "unreachable"
    BUSY = "busy"
    NO_ANSWER = "no_answer"
    GENERATOR_FAULT = "generator_fault"
    OUT_OF_MEMORY = "out_of_memory"
    INTERRUPTED = "interrupted"
    BAD_RESULT = "bad_result"
    UNKNOWN_MODEL = "unknown_model"
    CONTENT_REFUSED = "content_refused"
    REQUEST_REFUSED = "request_refused"
    KEY_REFUSED = "key_refused"
    NO_CREDIT = "no_credit"
    BUDGET = "budget"
    NO_PRICE = "no_price"
    SETUP = "setup"
    CUT_OFF = "cut_off"
    REFERENCE = "reference"
    START_IMAGE = "start_image"
    VOICE = "voice"
    DELETED = "deleted"
    STORAGE = "storage"
    DATABASE = "database"
    WORKER_LOST = "worker_lost"
    TIMEOUT = "timeout"
    INTERNAL = "internal"
    OTHER = "other"


_ANSWERED = r"\S+ answered"
_LACKING = "No ComfyUI server has all that it needs"
#: What a server said, without the hint that follows a 404.
_SAID = r"(?:(?!\(check SHOTLOCK_).)*"

#: The first that matches at the start of the text decides.
_PATTERNS = [
    (Cause(cause), re.compile("|".join(patterns), re.DOTALL))
    for cause, *patterns in [
        (Cause.START_IMAGE, "The image that it starts from was not rendered", "The image to start from can"),
        (Cause.REFERENCE, "A reference picture that it needs", r"Reference picture \d+ can"),
        (Cause.VOICE, "There is no voice called", "The (files of the )?voice "),
        (
            Cause.UNREACHABLE,
            "Can't reach ",
            "The generator did not come back",
            "No ComfyUI server that can run it is ready",
            r"\S+ (did not answer /|sent something other than ComfyUI)",
            rf"{_ANSWERED} 502",
        ),
        (Cause.KEY_REFUSED, r"\S+ did not accept the key", rf"{_ANSWERED} (401|403\. Check)"),
        (Cause.BUDGET, "(This series'|The installation's) monthly budget has"),
        (Cause.NO_PRICE, "A monthly budget applies"),
        (Cause.NO_CREDIT, r"The account at \S+ is out of credit"),
        (
            Cause.CONTENT_REFUSED,
            "The content policy of ",
            "The model's safety checker",
            "The server's content filter",
        ),
        (Cause.BUSY, rf"{_ANSWERED} (429|503|529)"),
        (
            Cause.NO_ANSWER,
            r"\S+ gave no answer within",
            r"The call to \S+ broke off",
            "ComfyUI went silent",
            r"\S+ has made no progress",
            rf"{_ANSWERED} (408|504)",
        ),
        (
            Cause.OUT_OF_MEMORY,
            "The GPU ran out of memory",
            rf"(ComfyUI failed at|Can't load|{_ANSWERED} 5\d\d).*(?i:out of memory|allocation on device)",
        ),
        (
            Cause.UNKNOWN_MODEL,
            rf"{_ANSWERED} 4\d\d: {_SAID}(?i:(unknown|invalid|no such) model|model_not_found)",
            rf"{_ANSWERED} 4\d\d: {_SAID}(?i:\bmodel\b{_SAID}(not found|not exist))",
            r"ComfyUI rejected the workflow\..*Value not in list \((ckpt|unet)_name",
            r"Can't load .+ on \S+: ",
        ),
        (
            Cause.SETUP,
            "On this worker, ",
            "This worker can't import",
            r"The worker's \S+ back end can't",
            "ComfyUI has no checkpoint",
            _LACKING,
            r"\S+ (is not ComfyUI|redirects elsewhere|sent a link to another host|sent more than Shotlock)",
            rf"{_ANSWERED} 404: ",
        ),
        (
            Cause.BAD_RESULT,
            r"The \S+ back end's result is unusable",
            r"What came back for line \d+ is unusable",
            r"\S+ (reported success|did not answer with JSON|sent an image that isn't)",
            rf"{_ANSWERED} \d+ for the image",
        ),
        (Cause.INTERRUPTED, "ComfyUI has forgotten the prompt", "Someone interrupted the prompt"),
        (
            Cause.GENERATOR_FAULT,
            rf"{_ANSWERED} (409|5\d\d)",
            "ComfyUI (failed at|reported a failure)",
            r"\S+ failed: ",
        ),
        (Cause.REQUEST_REFUSED, rf"{_ANSWERED} \d\d\d", "ComfyUI rejected the workflow"),
        (Cause.DELETED, r"scenes: \S+ has been deleted"),
        (Cause.CUT_OFF, "The model's answer was cut off"),
        (
            Cause.STORAGE,
            "The file (could not be stored|took so long to store)",
            "The storage server ",
            "The worker could not write the file",
            "An image that it is made from could not be read",
        ),
        (
            Cause.DATABASE,
            "The database",
            "(It ran into another change|It took longer than the database|Another change has held)",
        ),
        (Cause.WORKER_LOST, "Its worker (stopped answering|was shut down)"),
        (Cause.TIMEOUT, "It was stopped after running for"),
        (Cause.INTERNAL, r"An unexpected \w+ stopped it"),
    ]
]

#: These go before the cause of a wait.
_WAITS = re.compile(r"\A(A finished result is waiting to be stored|Jobs wait until storage works again)\. ")
#: Longer than any of Shotlock's own messages with a server's words in it.
_READ = 1000


def cause_of(error: str, *, model: str = "") -> Cause:
    """`model` is the one that the request named. A refusal that quotes it is about it."""
    text = _WAITS.sub("", error[:_READ])
    cause = next((cause for cause, pattern in _PATTERNS if pattern.match(text)), Cause.OTHER)
    if cause == Cause.REQUEST_REFUSED and model and re.search(rf"value: '{re.escape(model)}'", text):
        return Cause.UNKNOWN_MODEL
    if model and re.match(rf"{_LACKING}.* {re.escape(model)}[.,]", text):
        return Cause.UNKNOWN_MODEL
    return cause
