"""What runs in the shell of the checkout that is measured. So it uses the first release's names."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

import psutil
from django.db import connection, transaction
from django.utils import timezone

from media_jobs.models import Job, Take
from storyboards.importers import read_screenplay
from storyboards.models import Issue
from storyboards.prompts.bible import Bible
from storyboards.reading import read_scenes
from storyboards.services.scripts import import_script
from storyboards.surfaces import SHOT_FRAME

LOCKS_THE_ISSUE = re.compile(r'FROM "storyboards_issue".* FOR (NO KEY )?UPDATE')
MAKE_CURRENT = """
UPDATE media_jobs_slot slot SET take_id = take.id, job_id = take.job_id
FROM media_jobs_take take WHERE take.slot_id = slot.id AND slot.take_id IS NULL
"""


def give_frames(issue_id: str) -> None:
    """A finished job and a current take for every shot, with no file. Rendering them would take an hour."""
    issue = Issue.objects.get(pk=issue_id)
    bible, now, jobs, takes = Bible(issue.series), timezone.now(), [], []
    for shot in (shot for scene in read_scenes(issue) for shot in scene.live_shots):
        brief = SHOT_FRAME.brief(shot, bible)
        made = {"slot_id": shot.start_frame_id, "prompt": brief.prompt, "fingerprint": brief.fingerprint}
        keys = {"series_key": issue.series_id, "issue_key": issue.pk, "owner": f"shot:{shot.pk}"}
        ended = {"status": "completed", "progress": 1, "attempts": 1, "started_at": now, "finished_at": now}
        jobs.append(job := Job(kind="image", queue="sketch", **made, **keys, **ended))
        picture = {"file": f"{uuid4()}.png", "content_type": "image/png", "width": 1024, "height": 576}
        takes.append(Take(job=job, backend="sketch", seed=1, **made, **picture))
    Job.objects.bulk_create(jobs, batch_size=1000)
    Take.objects.bulk_create(takes, batch_size=1000)
    with connection.cursor() as cursor:
        # Autovacuum and the checkpointer would otherwise do their part while something else is measured.
        for statement in (MAKE_CURRENT, "VACUUM ANALYZE", "CHECKPOINT"):
            cursor.execute(statement)


def time_draft(issue_id: str, path: str) -> None:
    """Prints what a draft costs from the statement that locks the issue to the end of its transaction.

    That is the seconds that pass, this process's CPU seconds, PostgreSQL's, and this process's peak in kB.
    """
    issue, screenplay = Issue.objects.get(pk=issue_id), read_screenplay(Path(path).read_bytes())
    backend = psutil.Process(connection.connection.info.backend_pid)
    moments: list[tuple[float, ...]] = []

    def note_moment() -> None:
        moments.append((time.monotonic(), time.process_time(), sum(backend.cpu_times()[:2])))

    def watch(execute: Callable[..., object], sql: str, *rest: object) -> object:
        if not moments and LOCKS_THE_ISSUE.search(sql):
            note_moment()
            transaction.on_commit(note_moment)
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        import_script(issue_id=issue.pk, screenplay=screenplay)
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    print(*(end - start for start, end in zip(*moments, strict=True)), peak)
