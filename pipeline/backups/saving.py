"""Makes a backup while people work."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile, mkstemp
from typing import IO

from django.core.files.storage import default_storage

from media_jobs.common.database import one_moment
from media_jobs.common.errors import Invalid
from media_jobs.common.locks import long_lock
from media_jobs.filestore.purging import no_purging
from media_jobs.filestore.storage import flush_to_disk
from media_jobs.models import Take
from pipeline import __version__
from pipeline.backups import archive, tables
from pipeline.backups.archive import Manifest, Summary, Writer
from pipeline.schema import MIGRATION_LOCK

log = logging.getLogger(__name__)


def back_up(path: Path, *, skip_missing: bool = False) -> Summary:
    """The tables as they are at one moment, and the file of every take in them.

    A take's file is stored before its row and never changes, so only a purge could spoil the match.
    """
    try:
        with _placing(path) as file, TemporaryFile("w+", dir=path.parent) as names, no_purging():
            writer = Writer(file)
            summary = _save_tables(writer, names, scratch=path.parent)
            names.seek(0)
            for line in names:
                _save_file(writer, json.loads(line), summary, skip_missing=skip_missing)
            writer.finish()
    except OSError as error:
        raise Invalid(f"Can't write {path}: {error.strerror or error}.") from error
    return summary


def _save_tables(writer: Writer, file_names: IO[str], *, scratch: Path) -> Summary:
    """The transaction ends before the media is copied, since an old snapshot slows a busy queue."""
    with long_lock(MIGRATION_LOCK, shared=True), one_moment(durable=True):
        tables.pin_formats()
        schema = tables.Schema()
        if schema.unknown(schema.applied):
            raise Invalid("A newer Shotlock has used this database. Make the backup with that one.")
        models = {name: model for name, model in schema.models().items() if name not in tables.PASSING}
        if not models:
            raise Invalid("The database is empty. Check SHOTLOCK_HOME and DATABASE_URL.")
        layout = {name: tables.columns(model) for name, model in models.items()}
        summary = Summary(made_at=datetime.now(UTC).isoformat(timespec="seconds"))
        writer.begin(Manifest(archive.FORMAT, __version__, summary.made_at, sorted(schema.applied), layout))
        for table, columns in layout.items():
            with TemporaryFile(dir=scratch) as rows:  # A tar needs the size first.
                summary.rows += tables.dump(table, columns, rows)
                size = rows.tell()
                rows.seek(0)
                writer.add(f"{archive.TABLES}{table}.gz", size, rows)
        if Take._meta.db_table in models:
            for name in Take.objects.values_list("file", flat=True).iterator():
                print(json.dumps(name), file=file_names)
    return summary


def _save_file(writer: Writer, name: str, summary: Summary, *, skip_missing: bool) -> None:
    try:
        content = default_storage.open(name, "rb")
    except FileNotFoundError:
        if not skip_missing:
            raise Invalid(
                f"A take's file, {name}, is missing, so no backup was made. `shotlock audit` lists all that "
                "are missing. Check the storage settings, or go on without them: --skip-missing."
            ) from None
        log.warning("Left out %s, which is missing", name)
        return
    except OSError as error:
        raise Invalid(f"Can't read {name}: {error.strerror}. No backup was made.") from error
    with content:
        writer.add(archive.MEDIA + name, content.size, content)
        summary.files += 1
        summary.bytes += content.size


@contextmanager
def _placing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the path's place once it is whole and on disk."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.is_backup(path))):
        raise Invalid(f"{path} exists, and is not a Shotlock backup. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = mkstemp(prefix=".shotlock-", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
        flush_to_disk(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)
