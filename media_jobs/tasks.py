"""Celery tasks. Names are fixed by hand, because jobs and waiting messages store them."""

from uuid import UUID

from celery import shared_task

from media_jobs.execution import rendering
from media_jobs.execution.runner import run_job
from media_jobs.webhooks import sending


@shared_task(name="media_jobs.render")
def render(job_id: str, slot_id: str) -> None:
    run_job(UUID(job_id), UUID(slot_id), rendering.render)


@shared_task(name=sending.TASK)
def send_webhook(webhook_id: str) -> None:
    sending.start_sending(UUID(webhook_id))
