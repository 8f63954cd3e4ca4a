"""Celery tasks. Names are fixed by hand, because jobs and waiting messages store them."""

from uuid import UUID

from celery import shared_task

from media_jobs.execution.runner import run_job
from storyboards.exporters import exports
from storyboards.refining import refinement


@shared_task(name=refinement.TASK)
def refine(job_id: str, slot_id: str) -> None:
    run_job(UUID(job_id), UUID(slot_id), refinement.refine)


@shared_task(name=exports.TASK)
def export(job_id: str, slot_id: str) -> None:
    run_job(UUID(job_id), UUID(slot_id), exports.export)
