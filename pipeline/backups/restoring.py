"""Puts a backup into an installation that has no data."""

import hashlib
import json
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, transaction

from media_jobs.common.errors import Conflict, Invalid, ShotlockError
from media_jobs.common.locks import long_lock
from media_jobs.execution import claims
from media_jobs.models import Job, Status
from media_jobs.webhooks.following import make_deliveries
from pipeline.backups import archive, tables
from pipeline.backups.archive import Damaged, Member, Reader, Summary
from pipeline.backups.tables import Schema
from pipeline.schema import MIGRATION_LOCK, apply_migrations

log = logging.getLogger(__name__)

_IN_MEMORY = 8 * 1024 * 1024


def restore(path: Path) -> Summary:
    """Check all of the file, load it into the schema that it was made from, and then migrate as usual."""
    with path.open("rb") as file:
        if not file.seekable():
            raise Invalid(f"{path} must be a file, not a pipe: it is checked before it is used.")
        reader = Reader(file)
        _refuse_data(tables.has_data(Schema().models()))
        for _ in reader.members():
            pass
        if Schema().unknown(reader.manifest.migrations):
            raise archive.too_new(reader.manifest.version)
        with long_lock(MIGRATION_LOCK):
            _match_schema(reader.manifest.migrations)
            summary = _load(Reader(file))
    apply_migrations()
    make_deliveries()  # Sets each webhook to follow the log from here.
    _hand_back_running_jobs()
    return summary


def _refuse_data(found: bool) -> None:
    if found:
        raise Conflict(
            "This installation already has users or series, and a restore never overwrites any. "
            "Set SHOTLOCK_HOME to a new folder, or DATABASE_URL to an empty database."
        )


def _match_schema(migrations: list[tables.Key]) -> None:
    """Any earlier command has made this release's tables, which may be newer than the backup's."""
    with transaction.atomic(durable=True):
        schema = Schema()
        if schema.unknown(schema.applied):
            raise Invalid("A newer Shotlock has used this database. Restore into an empty one.")
        _refuse_data(tables.lock_and_find_data(schema.models()))
        schema.undo_all_but(migrations)
    Schema().apply(migrations)


def _load(reader: Reader) -> Summary:
    """The rows are committed last, once every file is in place."""
    models, layout = Schema().models(), reader.manifest.tables
    if any(
        table not in models or set(layout[table]) != set(tables.columns(models[table])) for table in layout
    ):
        raise Invalid("The backup's tables are not those that its migrations make. Nothing was restored.")
    summary = Summary(reader.manifest.made_at)
    with transaction.atomic(durable=True), _removed_on_failure() as added:
        tables.pin_formats()
        _refuse_data(tables.lock_and_find_data(models))
        tables.clear(models)
        try:
            for member in reader.members():
                if member.name.startswith(archive.MEDIA):
                    _put_file(member, added)
                    summary.files += 1
                    summary.bytes += member.size
                elif (table := member.name.removeprefix(archive.TABLES).removesuffix(".gz")) in layout:
                    summary.rows += tables.load(table, layout[table], member)
                else:
                    raise Damaged(f"its manifest doesn't list {member.name!r}")
            tables.settle(models)
        except (DataError, IntegrityError) as error:
            raise Invalid(f"The database refused the backup's rows: {error}") from error
    return summary


def _put_file(member: Member, added: IO[str]) -> None:
    """The storage may hold it already: a bucket can outlive its database."""
    name = member.name.removeprefix(archive.MEDIA)
    with SpooledTemporaryFile(_IN_MEMORY) as content:
        shutil.copyfileobj(member, content, archive.BLOCK)
        content.seek(0)
        if default_storage.exists(name):
            with default_storage.open(name, "rb") as stored:
                if _digest(stored) == _digest(content):
                    return
            default_storage.delete(name)  # A name is only ever given to one file, so this one is damaged.
        else:
            print(json.dumps(name), file=added)
        default_storage.save(name, File(content))


def _digest(file: IO[bytes]) -> bytes:
    digest = hashlib.sha256()
    while block := file.read(archive.BLOCK):
        digest.update(block)
    return digest.digest()


@contextmanager
def _removed_on_failure() -> Iterator[IO[str]]:
    """A list of new files. It ends before the commit, because a commit that raised may have gone through."""
    with TemporaryFile("w+") as names:
        try:
            yield names
        except BaseException:
            names.seek(0)
            try:
                for line in names:
                    default_storage.delete(json.loads(line))
            except (OSError, ShotlockError) as error:
                log.warning("Could not remove the files written so far. A new restore reuses them: %s", error)
            raise


def _hand_back_running_jobs() -> None:
    """Their workers belong to the old installation. The sweeper gives every queued job a new message."""
    for job in Job.objects.filter(status=Status.RUNNING):
        assert job.slot_id is not None
        claims.release(claims.Claim(job, job.slot_id, job.claims), "It was running when the backup was made.")
