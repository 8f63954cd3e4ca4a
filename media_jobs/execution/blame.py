"""Decides whether a failed attempt on a server of the pool counts against the job or against the server."""

import logging

from django.db import transaction

from media_jobs.backends.base import BackendError, BackendUnavailable
from media_jobs.backends.transport import NoAnswer
from media_jobs.execution import claims
from media_jobs.execution.prompts import PromptRecord
from media_jobs.models import Attempt, Server
from media_jobs.pool import health
from media_jobs.pool.survey import survey
from media_jobs.scheduling.slots import lock_slot

log = logging.getLogger(__name__)


def settle_failure(record: PromptRecord, error: BackendError) -> None:
    """Hand the job back, or use up one of its attempts. Safe to repeat."""
    claim, driven = record.claim, record.driven
    reason = driven.words(error)
    log.warning("Attempt %d at job %s failed on %s: %s", claim.number, claim.job.pk, driven.name, error)
    if not claim.held().exists():
        return  # It was canceled, and the stop is what the back end saw.
    if record.servers_fault or isinstance(error, BackendUnavailable | NoAnswer):
        _after_losing_touch(record, reason, getattr(error, "retry_after", None))
    elif error.permanent:
        _after_a_refusal(record, reason)
    elif not record.reached:
        claims.fail(claim, reason)
    else:
        suspect = health.note_failure(driven.id, claim.job.pk, claim.job.needs, reason)
        _give_up(record, reason, counts=not suspect, failed=True, gone=True)


def _after_losing_touch(record: PromptRecord, reason: str, retry_after: float | None) -> None:
    """The first such loss is free. A second counts, or a prompt that crashes servers would go on for ever."""
    if not record.is_forgotten:
        health.set_aside(record.driven.id, Server.Fault.REFUSING, reason, retry_after=retry_after)
    failed = record.started_at is not None or record.is_forgotten
    earlier = Attempt.objects.filter(job=record.claim.job.pk, failed_on_server=True)
    _give_up(record, reason, counts=failed and earlier.exists(), failed=failed, gone=record.is_gone)


def _after_a_refusal(record: PromptRecord, reason: str) -> None:
    """The server may have lost a model since it was last asked, or may no longer let us in."""
    claim, driven = record.claim, record.driven
    try:
        driven.backend.require_server()
        lacking = bool(survey(driven, claim.job).missing)
    except BackendError as error:
        health.set_aside(driven.id, Server.Fault.UNREACHABLE, driven.words(error))
        claims.release(claim, reason)
        return
    if lacking:
        _give_up(record, reason, counts=False, failed=False, gone=True)
    else:
        claims.fail(claim, reason, permanent=True)


@transaction.atomic
def _give_up(record: PromptRecord, reason: str, *, counts: bool, failed: bool, gone: bool) -> None:
    """Unless its prompt is `gone`, the job stays with its server, for a later attempt to adopt that."""
    lock_slot(record.claim.slot_id)
    record.row.update(failed_on_server=failed)
    if gone:
        record.open_here.update(prompt_open=False)
    if counts:
        claims.fail(record.claim, reason)
    else:
        claims.release(record.claim, reason)
