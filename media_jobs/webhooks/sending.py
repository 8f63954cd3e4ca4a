"""Sends the deliveries that are due. The rows are the truth, and a Celery message only names a webhook.

A webhook has one delivery under way at a time, which holds a lease. If its worker dies, the lease runs out
and the delivery is simply due again.
"""

import logging
import threading
from http import HTTPStatus
from uuid import UUID

from celery import current_app
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from media_jobs.common.clock import ago, from_now
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.models import Delivery, Webhook
from media_jobs.scheduling import broker
from media_jobs.webhooks.posting import Outcome, post
from media_jobs.webhooks.subscriptions import switch_off

log = logging.getLogger(__name__)

TASK = "media_jobs.send_webhook"
#: Seconds to wait after each failed try. They add up to nearly a day.
BACKOFF = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
PURGE_CHUNK = 5000


def publish_due_webhooks() -> int:
    """A step of the sweeper. It also replaces lost messages, and adds none to one that is waiting."""
    ready = set(_ready().values_list("pk", flat=True))
    if ready:
        ready -= broker.waiting_jobs(settings.SHOTLOCK_WEBHOOK_QUEUE, 0)
    for key in map(str, ready):
        current_app.send_task(
            TASK, [key], queue=settings.SHOTLOCK_WEBHOOK_QUEUE, root_id=key, ignore_result=True
        )
    return len(ready)


def purge_old_deliveries() -> int:
    """A step of the sweeper. One that is still being retried stays."""
    long_ago = ago(settings.SHOTLOCK_WEBHOOK_KEEP_DAYS * 86_400)
    old = Delivery.objects.filter(Q(next_try_at=None) | Q(next_try_at__lt=long_ago), created_at__lt=long_ago)
    ids = list(old.values_list("pk", flat=True)[:PURGE_CHUNK])
    return old.filter(pk__in=ids).delete()[0] if ids else 0


def start_sending(webhook_id: UUID) -> None:
    """On a thread, so that the worker's process is free at once for a render or for another webhook."""

    def send() -> None:
        try:
            send_due(webhook_id)
        except PASSING_ERRORS as error:
            log.warning("Webhook %s waits for the database: %s", webhook_id, error)
        except Exception:
            log.exception("Failed to send to webhook %s", webhook_id)
        finally:
            connection.close()

    threading.Thread(target=send, name=f"webhook {webhook_id}", daemon=True).start()


def send_due(webhook_id: UUID) -> None:
    """Oldest first, until none is due. It does nothing if another worker is at it."""
    while delivery := claim(webhook_id):
        hook = delivery.webhook
        record(
            delivery, post(url=hook.url, secret=hook.secret, message_id=str(delivery.pk), body=delivery.body)
        )


@transaction.atomic
def claim(webhook_id: UUID) -> Delivery | None:
    hook = _lock(webhook_id)
    # A statement of its own, so that it sees the lease of whoever held the lock before.
    if hook is None or not _ready().filter(pk=webhook_id).exists():
        return None
    if delivery := _due().filter(webhook=hook).order_by("next_try_at", "event_key").first():
        delivery.webhook, delivery.attempts = hook, delivery.attempts + 1
        lease = from_now(settings.SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS + settings.SHOTLOCK_LEASE_SECONDS)
        Delivery.objects.filter(pk=delivery.pk).update(
            attempts=delivery.attempts, lease_expires_at=lease, tried_at=Now()
        )
    return delivery


@transaction.atomic
def record(delivery: Delivery, outcome: Outcome) -> None:
    """Store how a try went, unless the delivery has been claimed again since."""
    if (hook := _lock(delivery.webhook_id)) is None:
        return
    is_gone = outcome.status == HTTPStatus.GONE and hook.url == delivery.webhook.url
    status, next_try_at = Delivery.Status.FAILED, None
    if not outcome.error:
        status = Delivery.Status.DELIVERED
    elif hook.active and not is_gone and delivery.attempts <= len(BACKOFF):
        wait = max(BACKOFF[delivery.attempts - 1], min(outcome.retry_after, BACKOFF[-1]))
        status, next_try_at = Delivery.Status.PENDING, from_now(wait)
    is_latest = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts).update(
        status=status,
        next_try_at=next_try_at,
        lease_expires_at=None,
        response_status=outcome.status,
        response_body=outcome.text,
        error=outcome.error,
    )
    if outcome.error:
        log.warning(
            "Try %d of delivery %s to %s failed. %s",
            delivery.attempts,
            delivery.pk,
            hook.origin,
            outcome.error,
        )
    if is_latest and is_gone and hook.active:
        switch_off(hook, "The receiver answered 410 Gone.")


def _lock(webhook_id: UUID) -> Webhook | None:
    return Webhook.objects.filter(pk=webhook_id).select_for_update(no_key=True).first()


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.PENDING, next_try_at__lte=Now())


def _ready() -> QuerySet[Webhook]:
    """Those with a delivery due and none under way. One that has just been restored has no cursor yet."""
    under_way = Delivery.objects.filter(webhook=OuterRef("pk"), lease_expires_at__gt=Now())
    has_due = Exists(_due().filter(webhook=OuterRef("pk")))
    return Webhook.objects.filter(has_due, ~Exists(under_way), active=True, cursor__isnull=False)
