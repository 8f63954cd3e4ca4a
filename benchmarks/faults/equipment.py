"""The back ends, storage and middleware of the run's processes. Files in the home link them to the run."""

import errno
import os
import random
from collections.abc import Callable
from typing import Any

import msgspec
from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.db import connection
from django.http import HttpRequest, HttpResponse

from benchmarks.faults import pictures
from benchmarks.faults.work import story
from benchmarks.faults.work.history import HEADER
from media_jobs.backends.base import Backend, Control, Rendered
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.openai import OpenAIEditingBackend
from media_jobs.backends.orders import Dialogue, Medium, Order, Staging
from media_jobs.filestore.storage import DurableStorage

#: A line for each render that began, and each that came back whole: the job's id and the number of its claim.
STARTS, FINISHES = "starts", "finishes"
#: Storage fails, or takes no more files, for as long as these exist.
STORAGE_IS_BROKEN, DISK_IS_FULL = "storage-is-broken", "disk-is-full"
#: The prompt of a render that goes on until it is canceled.
ENDLESS = "endless"

View = Callable[[HttpRequest], HttpResponse]


class Captioning(Backend):
    """Keeps the run's logs, and has the generator write what it was asked for into its file."""

    def render(self, order: Order, control: Control) -> Rendered:
        _note(STARTS, control)
        while order.prompt == ENDLESS:
            control.sleep(1)
        start = control.picture(order.start_from) if order.start_from else None
        layout = order.layout
        assert isinstance(layout, Staging | Dialogue)
        text = layout.description if isinstance(layout, Staging) else layout.lines[-1].text
        caption = pictures.Caption(
            subject=story.subject_of(text),
            description=text,
            job=str(control.job_id),
            claim=control.attempt,
            started_from=pictures.read(start).subject if start else "",
        )
        prompt = msgspec.json.encode(caption).decode()
        result = super().render(msgspec.structs.replace(order, prompt=prompt, negative_prompt=""), control)
        _note(FINISHES, control)
        return result


class _Local(Backend):
    media = frozenset({Medium.IMAGE, Medium.AUDIO})
    takes_start_image = True
    paid = False

    def render(self, order: Order, control: Control) -> Rendered:
        control.sleep(random.Random(order.seed).choice([0.02, 0.05, 0.1, 0.2, 0.4, 1]))
        make = pictures.record if order.medium == Medium.AUDIO else pictures.draw
        return Rendered(make(msgspec.json.decode(order.prompt, type=pictures.Caption)), "witness")


class Witness(Captioning, _Local):
    """Draws and speaks in the worker itself."""


class Pooled(Captioning, ComfyUIBackend):
    """Shotlock's own back end, for the simulated GPU servers."""


class Paid(Captioning, OpenAIEditingBackend):
    """Shotlock's own back end, for the paid generator."""


class BreakableStorage(DurableStorage):
    """While it is full or broken, a write leaves half a file. While it is broken, reads and deletes fail."""

    def _save(self, name: str, content: "File[Any]") -> str:
        if not (_is(STORAGE_IS_BROKEN) or _is(DISK_IS_FULL)):
            return super()._save(name, content)
        super()._save(name, ContentFile(next(iter(content.chunks()))[: content.size // 2]))
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def open(self, name: str, mode: str = "rb") -> "File[Any]":
        _fail_if_broken()
        return super().open(name, mode)

    def delete(self, name: str) -> None:
        _fail_if_broken()
        super().delete(name)


def number_the_statements(get_response: View) -> View:
    """Ends each of a request's statements with the request's number, for the journal."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def numbered(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            return execute(f"{sql}\n/* operation {int(request.headers[HEADER])} */", *rest)

        with connection.execute_wrapper(numbered):
            return get_response(request)

    return middleware


def _note(log: str, control: Control) -> None:
    with (settings.SHOTLOCK_HOME / log).open("a") as file:
        file.write(f"{control.job_id} {control.attempt}\n")


def _is(state: str) -> bool:
    return bool((settings.SHOTLOCK_HOME / state).exists())


def _fail_if_broken() -> None:
    if _is(STORAGE_IS_BROKEN):
        raise OSError(errno.EIO, os.strerror(errno.EIO))
