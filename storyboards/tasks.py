"""Celery tasks. Names are fixed by hand, because jobs and waiting messages store them."""

from uuid import UUID

from celery import shared_task

from media_jobs.runner import run_job
from storyboards.services import refinement


@shared_task(name=refinement.TASK)
def refine(job_id: str, slot_id: str) -> None:
    run_job(UUID(job_id), UUID(slot_id), refinement.refine)
