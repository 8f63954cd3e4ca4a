"""Runs jobs in the test's own process, and reads what became of them."""

from contextlib import nullcontext

from celery import current_app
from django.conf import settings
from django.db import connection
from django.test import override_settings
from django.utils.module_loading import autodiscover_modules

from media_jobs.models import LIVE, Job, Slot, Status
from storyboards.models import Page
from storyboards.prompts.bible import Bible
from storyboards.rendering import reading
from tests.processes import wait_until


def run(job):
    """Do what a worker does with the job's message, and return the job as it then is."""
    autodiscover_modules("tasks")
    # The heartbeat's own connection can't see into a test's transaction, and would give the job up as lost.
    with override_settings(SHOTLOCK_HEARTBEAT_SECONDS=3600) if connection.in_atomic_block else nullcontext():
        current_app.tasks[job.task].run(str(job.pk), str(job.slot_id))
    return fresh(job)


def drain():
    """Run queued jobs, in a worker's order, until none of those left can start."""
    while True:
        queued = list(Job.objects.filter(status=Status.QUEUED).order_by("priority", "queued_at"))
        before = [(job.status, job.claims) for job in queued]
        if before == [(job.status, job.claims) for job in map(run, queued)]:
            return


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def slot(target, field):
    """The slot as it is now."""
    return Slot.objects.select_related("job", "take").get(pk=getattr(target, f"{field}_id"))


def outcomes(job):
    return list(job.history.order_by("number").values_list("outcome", flat=True))


def live_pages(issue):
    return reading.in_issue(issue, reading.targets(Page).filter(deleted_at=None))


def stale(issue):
    """The ids of the issue's slots whose take is stale."""
    issue = reading.find_issue(issue.pk)
    records = reading.with_parts([*reading.read_scenes(issue), *live_pages(issue)])
    return reading.stale_slots(records, Bible(issue.series))


def stored_files():
    root = settings.MEDIA_ROOT
    return sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.is_file())


def live_jobs():
    return list(Job.objects.filter(status__in=LIVE))


def wait_for(job, status, timeout=60):
    """For a job that a real worker has."""
    wait_until(
        lambda: fresh(job).status == status, timeout, lambda: f"{fresh(job).status}: {fresh(job).error}"
    )
    return fresh(job)
