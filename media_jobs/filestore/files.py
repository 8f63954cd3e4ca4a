"""Puts files in storage so that a crash at any moment leaves none behind for good.

A file is listed as loose before it is written. The transaction that adds its take strikes it off the list.
"""

import logging
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import PurePosixPath
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.functions import Now

from media_jobs.common.clock import from_now
from media_jobs.common.database import fetch
from media_jobs.common.errors import ShotlockError
from media_jobs.models import LooseFile, Take

log = logging.getLogger(__name__)

LIST_AS_LOOSE = """
INSERT INTO media_jobs_loosefile (name, expires_at) VALUES (%s, statement_timestamp() + %s) RETURNING name
"""


class StorageFailed(ShotlockError):
    code = "PIPELINE_STORAGE_FAILED"


@dataclass
class StoredFile:
    name: str
    kept: bool = False

    def keep(self) -> None:
        """Call this in the transaction that adds the file's take."""
        self.note_kept(struck_off=bool(LooseFile.objects.filter(name=self.name).delete()[0]))

    def note_kept(self, *, struck_off: bool) -> None:
        """For a transaction that has tried to strike the file off the list itself."""
        if not struck_off:
            raise StorageFailed("The file took so long to store that it was cleared away.")
        transaction.on_commit(lambda: setattr(self, "kept", True))


@contextmanager
def storing(content: IO[bytes], extension: str) -> Iterator[StoredFile]:
    """Write the file under a new name, and remove it again unless the block keeps it."""
    key = uuid.uuid4().hex
    stored = StoredFile(f"takes/{key[:2]}/{key}.{extension}")
    fetch(LIST_AS_LOOSE, [stored.name, timedelta(seconds=settings.SHOTLOCK_LOOSE_FILE_SECONDS)])
    try:
        try:
            default_storage.save(stored.name, File(content))
        except Exception as error:
            log.warning("Could not store %s: %r", stored.name, error.__cause__ or error)
            if isinstance(error, StorageFailed):
                raise
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise StorageFailed(f"The file could not be stored: {cause}.") from error
        yield stored
    finally:
        if not stored.kept:
            discard(stored.name)


def thumbnail_name(name: str) -> str:
    path = PurePosixPath(name)
    return f"thumbnails/{path.parent.name}/{path.stem}.jpg"


def waveform_name(name: str) -> str:
    return thumbnail_name(name).removesuffix(".jpg") + ".peaks"


def discard(name: str) -> bool:
    """Remove a file unless a take holds it. On failure it stays listed, for the sweeper."""
    try:
        with transaction.atomic():
            # The delete waits for a landing in progress. A commit that raised may have gone through.
            LooseFile.objects.filter(name=name).delete()
            if not Take.objects.filter(file=name).exists():
                default_storage.delete(name)
                default_storage.delete(thumbnail_name(name))
                default_storage.delete(waveform_name(name))
    except Exception as error:
        log.warning("Could not remove %s: %s", name, error)
        return False
    return True


def remove_loose_files(*, limit: int = 100) -> int:
    """Remove files whose writer died, and those of purged takes."""
    expired = LooseFile.objects.filter(expires_at__lte=Now()).order_by("expires_at")
    removed = 0
    for name in expired.values_list("name", flat=True)[:limit]:
        if not discard(name):
            LooseFile.objects.filter(name=name).update(expires_at=from_now(10))
            break
        removed += 1
    return removed
