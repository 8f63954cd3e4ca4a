"""What a restore accepts: every earlier release's backup, and no file that it can't vouch for."""

import gzip
import io
import json
import random
import tarfile
from pathlib import Path

import msgspec
import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from media_jobs.common.errors import Invalid
from media_jobs.models import Take
from pipeline.backups import archive, restore
from pipeline.embedded import Stack
from pipeline.schema import apply_migrations
from storyboards.models import Scene
from tests import jobs
from tests.operations import studio
from tests.processes import run_shotlock

#: The first release's backup of `studio.fill`. Never make it again: people hold files like it.
FIRST_RELEASE = Path(__file__).with_name("first-release.tar.gz")
GOOD = gzip.decompress(FIRST_RELEASE.read_bytes())


def rewritten(*, extra=None, **changes):
    """The same backup with a changed manifest or one more member, and a checksum to match."""
    reader, writer = archive.Reader(io.BytesIO(GOOD)), archive.Writer(file := io.BytesIO())
    writer.begin(msgspec.structs.replace(reader.manifest, **changes))
    for member in reader.members():
        writer.add(member.name, member.size, member)
    if extra:
        writer._add(extra, 1, io.BytesIO(b"x"))
    writer.finish()
    return file.getvalue()


def another_tar():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as tar:
        tar.addfile(tarfile.TarInfo("notes.txt"))
    return file.getvalue()


def flipped(position):
    return GOOD[:position] + bytes([GOOD[position] ^ 1]) + GOOD[position + 1 :]


@pytest.mark.slow
def test_the_first_releases_backup_restores_into_an_empty_home(tmp_path):
    with Stack(tmp_path, durable=False) as stack:
        restored = run_shotlock("restore", FIRST_RELEASE, "--json", env=stack.environment())
        assert restored.returncode == 0, restored.stderr
        assert json.loads(restored.stdout)["files"] == len(list(tmp_path.glob("media/takes/*/*.png"))) == 3
        assert json.loads(run_shotlock("audit", "--json", env=stack.environment()).stdout) == {
            "violations": []
        }


@pytest.mark.slow
def test_a_later_releases_migrations_run_on_the_restored_rows(transactional_db, settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.operations.later_release"]
    apply_migrations()  # As any command does that is run before the restore.
    try:
        restore(FIRST_RELEASE)
        with connection.cursor() as cursor:
            cursor.execute("SELECT shout FROM storyboards_series")
            assert cursor.fetchall() == [("NIGHT FERRY",)]
        assert Scene.objects.get().description == studio.AWKWARD
    finally:
        call_command("migrate", "later_release", "zero", verbosity=0)


def test_every_migration_can_be_undone_as_a_restore_may_need():
    migrations = MigrationLoader(None).disk_migrations
    assert [key for key, each in migrations.items() if not all(op.reversible for op in each.operations)] == []


REFUSED = {
    "empty": (lambda: b"", "not a Shotlock backup"),
    "text": (lambda: b"FADE IN:\n" * 200, "not a Shotlock backup"),
    "another tar": (another_tar, "not a Shotlock backup"),
    "cut in a table": (lambda: GOOD[: len(GOOD) // 2], "damaged or cut short"),
    "cut between members": (lambda: GOOD[: GOOD.rindex(b"sha256\0")], "its end is missing"),
    "cut after compression": (lambda: FIRST_RELEASE.read_bytes()[:-600], "damaged or cut short"),
    "a bit in a picture": (lambda: flipped(GOOD.rindex(b"IDAT") + 9), "checksum is wrong"),
    "newer format": (lambda: rewritten(format=2, version="9.0"), r"A newer Shotlock \(9.0\)"),
    "newer schema": (
        lambda: rewritten(version="1.7", migrations=[("storyboards", "0099_holograms")]),
        r"A newer Shotlock \(1.7\)",
    ),
    "a name that leaves the folder": (lambda: rewritten(extra="media/../secret-key"), "unsafe name"),
}


@pytest.mark.django_db
@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_the_cause_and_nothing_is_written(tmp_path, case):
    make, cause = REFUSED[case]
    (file := tmp_path / "backup").write_bytes(make())
    with pytest.raises(Invalid, match=cause):
        restore(file)
    assert (User.objects.count(), Take.objects.count(), jobs.stored_files()) == (0, 0, [])


def test_no_cut_or_flipped_bit_changes_what_is_read_unnoticed():
    def read(data):
        reader = archive.Reader(io.BytesIO(data))
        return reader.manifest, [(member.name, member.read()) for member in reader.members()]

    whole, refused = read(GOOD), 0
    for position in random.Random(7).sample(range(len(GOOD)), 100):
        for data in (GOOD[:position], flipped(position)):
            try:
                assert read(data) == whole  # Much of a small tar is padding.
            except Invalid:
                refused += 1
    assert refused > 100
