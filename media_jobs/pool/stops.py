"""Stops the prompts that nobody wants from a server any more."""

from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from media_jobs.backends.comfyui.client import STOP_SECONDS, Client, Queued
from media_jobs.backends.endpoint import Endpoint
from media_jobs.models import LIVE, Attempt


def unwanted_prompts() -> QuerySet[Attempt]:
    """The attempts whose job has ended, or has left their server."""
    still_there = Q(job__status__in=LIVE, job__server__isnull=False, job__server=F("server"))
    return Attempt.objects.filter(prompt_open=True).exclude(still_there)


def stop_unwanted_prompts(server_id: UUID, endpoint: Endpoint) -> int:
    """Raises `BackendError` if the server doesn't answer. What is left is then stopped by a later call."""
    client = Client(endpoint, timeout=STOP_SECONDS)
    attempts = unwanted_prompts().filter(server=server_id).annotate(running_for=Now() - F("gpu_started_at"))
    for attempt in (found := list(attempts.order_by("-number"))):
        seconds = attempt.gpu_seconds
        if seconds is None:  # Nobody saw it end.
            prompt = client.find(str(attempt.job_id))
            if isinstance(prompt, Queued):
                client.stop(str(attempt.job_id))
                seconds = attempt.running_for and attempt.running_for.total_seconds()
            elif prompt and attempt.gpu_started_at:
                seconds = prompt.seconds
        same_prompt = Attempt.objects.filter(job=attempt.job_id, server=server_id, prompt_open=True)
        if seconds is not None and not same_prompt.exclude(gpu_seconds=None).exists():
            same_prompt.filter(pk=attempt.pk).update(gpu_seconds=seconds)
        same_prompt.filter(number__lte=attempt.number).update(prompt_open=False)
    return len(found)
