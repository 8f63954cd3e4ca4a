"""What a release stored opens whole, and the work in it goes on."""

import gzip
import json
import tarfile

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import connection

from media_jobs.models import Job, Slot, Status
from pipeline.backups import restore
from storyboards.accounts.permissions import may_start_series
from storyboards.audit import audit
from tests.jobs import wait_for
from tests.release.backup import client, observe
from tests.release.pins import hold


def lost(path):
    """Reads the archive without Shotlock's help. Later tables, columns and rows are no concern of it."""
    with tarfile.open(path) as tar:
        members = {member.name: tar.extractfile(member).read() for member in tar}
    for table, columns in json.loads(members["shotlock-backup.json"])["tables"].items():
        with connection.cursor() as cursor:
            listed = ", ".join(map(connection.ops.quote_name, columns))
            with cursor.copy(f"COPY (SELECT {listed} FROM {table}) TO STDOUT") as copy:
                stored = rows(columns, b"".join(map(bytes, copy)))
        for row in rows(columns, gzip.decompress(members[f"tables/{table}.gz"])):
            if not any(is_kept(row, now) for now in stored):
                yield f"{table} lacks {row}"
    for name, data in members.items():
        if name.startswith("media/"):
            with default_storage.open(name.removeprefix("media/")) as file:
                if file.read() != data:
                    yield f"{name} differs"


def is_kept(row, now):
    """A list of characters may grow at its end, as word matches become links."""
    if "characters" in row and now["characters"].startswith(row["characters"].removesuffix("}")):
        now = now | {"characters": row["characters"]}
    return row == now


def rows(columns, text):
    """From COPY's text format, without the stamp that a restore renews."""
    values = (line.decode().split("\t") for line in text.splitlines())
    return [dict(zip(columns, row, strict=True)) | {"changed_in": None} for row in values]


def test_a_releases_backup_restores_whole_and_its_jobs_land(release, start_worker, start_shotlock):
    was = json.loads((release / "backup.json").read_text())
    restore(release / "backup.tar.gz")
    hold(release, lost(release / "backup.tar.gz"))
    assert observe(was["series"], was["issue"]) == {"takes": was["takes"], "members": was["members"]}
    assert audit() == []
    assert {may_start_series(user) for user in User.objects.all()} == {True}
    uploads = Slot.objects.filter(take__isnull=False, take__job=None).exclude(take__backend="portos")
    assert {slot.chosen for slot in uploads} == {True}

    deleted = was["deleted_shot"]
    frame = client("editor").post(f"/api/v1/shots/{deleted['id']}/restore/").json()["start_frame"]
    assert (frame["take"]["id"], frame["stale"]) == (deleted["take"], False)

    start_shotlock("sweeper")  # A backup holds no messages.
    start_worker()
    for job_id in was["queued_renders"]:
        job = wait_for(Job.objects.get(pk=job_id), Status.COMPLETED)
        takes = observe(was["series"], was["issue"])["takes"]
        assert takes[str(job.slot_id)] == f"shot.start_frame {job.take.pk} fresh"
    wait_for(Job.objects.get(pk=was["queued_export"]), Status.COMPLETED)
    assert audit() == []
