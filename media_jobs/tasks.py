"""Celery tasks. Names are fixed by hand, because jobs and waiting messages store them."""

from uuid import UUID

from celery import shared_task

from media_jobs.execution import rendering
from media_jobs.execution.runner import run_job


@shared_task(name="media_jobs.render")
def render(job_id: str, slot_id: str) -> None:
    run_job(UUID(job_id), UUID(slot_id), rendering.render)
