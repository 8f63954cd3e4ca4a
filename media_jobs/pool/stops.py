"""Stops the prompts that nobody wants from a server any more."""

from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce, Now

from media_jobs.backends.comfyui.client import STOP_SECONDS, Client, Queued
from media_jobs.backends.endpoint import Endpoint
from media_jobs.common.clock import ago
from media_jobs.models import LIVE, Attempt
from media_jobs.spending.ledger import refund


def unwanted_prompts() -> QuerySet[Attempt]:
    """The attempts whose job has ended, or has left their server."""
    still_there = Q(job__status__in=LIVE, job__server__isnull=False, job__server=F("server"))
    return Attempt.objects.filter(prompt_open=True).exclude(still_there)


def stop_unwanted_prompts(server_id: UUID, endpoint: Endpoint) -> None:
    """Raises `BackendError` if the server doesn't answer. What is left is then stopped by a later call."""
    client = Client(endpoint, timeout=STOP_SECONDS)
    attempts = unwanted_prompts().filter(server=server_id).annotate(running_for=Now() - F("gpu_started_at"))
    latest = attempts.order_by("job", "-number").distinct("job")
    # Those that wait go first, or stopping the one that runs would start them.
    for attempt in sorted(latest, key=lambda attempt: attempt.gpu_started_at is not None):
        same_prompt = Attempt.objects.filter(
            job=attempt.job_id, number__lte=attempt.number, server=server_id, prompt_open=True
        )
        if attempt.outcome != Attempt.Outcome.COMPLETED:
            so_far = attempt.running_for.total_seconds() if attempt.running_for else 0
            _stop(client, attempt, same_prompt, so_far)
        same_prompt.update(prompt_open=False)


def _stop(client: Client, latest: Attempt, same_prompt: QuerySet[Attempt], so_far: float) -> None:
    """Its time on the GPU is recorded, unless a worker has seen it end."""
    prompt_id = str(latest.job_id)
    if (prompt := client.find(prompt_id)) is None:
        return
    if isinstance(prompt, Queued):
        if not prompt.running and client.withdraw(prompt_id):
            close_unstarted(same_prompt)
            return
        client.stop(prompt_id)
    seconds = so_far if isinstance(prompt, Queued) else prompt.seconds or 0
    if not same_prompt.exclude(gpu_seconds=None).exists():
        began = Coalesce("gpu_started_at", ago(seconds))
        same_prompt.filter(pk=latest.pk).update(gpu_seconds=seconds, gpu_started_at=began)


@transaction.atomic
def close_unstarted(attempts: QuerySet[Attempt]) -> None:
    """Their prompt has left its server without running, so it costs nothing, even if their worker is dead."""
    ids = list(attempts.filter(gpu_started_at=None).values_list("pk", flat=True))
    Attempt.objects.filter(pk__in=ids).update(prompt_open=False)
    refund(ids)
