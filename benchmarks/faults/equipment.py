"""The back end and the storage of the run's processes. Files in the home folder link them to the run."""

import errno
import os
import random
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile

from benchmarks.faults import pictures, story
from media_jobs.backends.base import Backend, Control, Rendered
from media_jobs.backends.orders import Medium, Order, Staging
from media_jobs.filestore.storage import DurableStorage

#: A line for each render that began: the job's id and the number of its claim.
STARTS = "starts"
#: Storage fails for as long as this file exists.
STORAGE_IS_BROKEN = "storage-is-broken"
#: The prompt of a render that goes on until it is canceled.
ENDLESS = "endless"


class Witness(Backend):
    """Keeps its own log of starts, and writes what it was asked for into each picture."""

    media = frozenset({Medium.IMAGE})
    takes_start_image = True

    def render(self, order: Order, control: Control) -> Rendered:
        with (settings.SHOTLOCK_HOME / STARTS).open("a") as starts:
            starts.write(f"{control.job_id} {control.attempt}\n")
        while order.prompt == ENDLESS:
            control.sleep(1)
        start = control.picture(order.start_from) if order.start_from else None
        control.sleep(random.Random(order.seed).choice([0.02, 0.05, 0.1, 0.2, 0.4, 1]))
        assert isinstance(order.layout, Staging)
        caption = pictures.Caption(
            subject=story.subject_of(order.layout.description),
            description=order.layout.description,
            job=str(control.job_id),
            claim=control.attempt,
            started_from=pictures.read(start).subject if start else "",
        )
        return Rendered(pictures.draw(caption), "witness")


class BreakableStorage(DurableStorage):
    """While it is broken, a write leaves half a file, and reads and deletes fail."""

    def _save(self, name: str, content: "File[Any]") -> str:
        if not _is_broken():
            return super()._save(name, content)
        super()._save(name, ContentFile(next(iter(content.chunks()))[: content.size // 2]))
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def open(self, name: str, mode: str = "rb") -> "File[Any]":
        _fail_if_broken()
        return super().open(name, mode)

    def delete(self, name: str) -> None:
        _fail_if_broken()
        super().delete(name)


def _is_broken() -> bool:
    return bool((settings.SHOTLOCK_HOME / STORAGE_IS_BROKEN).exists())


def _fail_if_broken() -> None:
    if _is_broken():
        raise OSError(errno.EIO, os.strerror(errno.EIO))
