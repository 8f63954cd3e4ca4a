"""What the pool has recorded of an attempt's prompt, which is more than its back end can tell."""

from media_jobs.backends.billing import Bill
from media_jobs.models import Attempt, Job


def correct_by_attempt(bill: Bill, job: Job, number: int) -> None:
    """A prompt that only waited on its server cost nothing, and its wait is no GPU time."""
    attempt = Attempt.objects.filter(job=job.pk, number=number).exclude(server=None).first()
    if attempt is None:
        return
    bill.gpu_seconds = attempt.gpu_seconds
    if attempt.adopted:
        bill.sent = bill.sent or 1
    if attempt.gpu_started_at and attempt.gpu_seconds is not None:
        bill.served = bill.sent
    elif not (bill.served or attempt.gpu_started_at or attempt.prompt_open):
        bill.refused = bill.sent
