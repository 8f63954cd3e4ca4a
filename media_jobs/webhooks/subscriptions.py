"""What an admin does with webhooks. A write locks the webhook's row before any of its deliveries."""

import base64
import secrets
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any
from uuid import UUID

import httpx
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from media_jobs.common.database import fetch
from media_jobs.common.errors import Conflict, Invalid, NotFound
from media_jobs.events.actions import is_known, known_actions
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.events.log import add_event
from media_jobs.models import Delivery, Webhook, WebhookCursor
from media_jobs.webhooks.following import catch_up, follow_from_now, give_up_pending, message

#: Each may take a thread and a database connection in a worker.
MOST_WEBHOOKS = 20
EDITABLE = ("url", "events", "description", "active")
TEST = "webhook.test"


def find_webhook(webhook_id: UUID, *, lock: bool = False) -> Webhook:
    rows = Webhook.objects.select_for_update(no_key=True) if lock else Webhook.objects.all()
    if hook := rows.filter(pk=webhook_id).first():
        return hook
    raise NotFound(f"There is no webhook {webhook_id}.")


def find_delivery(delivery_id: UUID) -> Delivery:
    if delivery := Delivery.objects.filter(pk=delivery_id).first():
        return delivery
    raise NotFound(f"There is no delivery {delivery_id}.")


@attributed
@transaction.atomic
def create_webhook(
    *, url: str, events: Sequence[str], description: str = "", active: bool = True, actor: Actor = None
) -> Webhook:
    """It is sent what happens from now on."""
    hook = Webhook(**_checked({"url": url, "events": events, "description": description, "active": active}))
    fetch("SELECT pg_advisory_xact_lock(hashtext('shotlock.webhooks'))", [])
    if Webhook.objects.count() >= MOST_WEBHOOKS:
        raise Invalid(f"There can be at most {MOST_WEBHOOKS} webhooks. Delete one first.")
    hook.secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    hook.save(force_insert=True)
    if hook.active:
        follow_from_now(hook)
    add_event("webhook.created", target_key=hook.pk, after=_loggable(hook, EDITABLE))
    return hook


@attributed
@transaction.atomic
def edit_webhook(*, webhook_id: UUID, changes: Mapping[str, Any], actor: Actor = None) -> Webhook:
    """Change only the fields that are named. Deliveries that are pending go to the new URL."""
    hook = find_webhook(webhook_id, lock=True)
    changes = {name: value for name, value in _checked(changes).items() if value != getattr(hook, name)}
    if not changes:
        return hook
    if hook.active:
        catch_up(hook)  # What has happened so far falls under the old subscription.
    before = _loggable(hook, list(changes))
    Webhook.objects.filter(pk=hook.pk).update(
        **changes, **({"off_reason": ""} if "active" in changes else {})
    )
    hook.refresh_from_db()
    if changes.get("active") is True:
        follow_from_now(hook)
    elif changes.get("active") is False:
        _stop_following(hook)
    add_event("webhook.edited", target_key=hook.pk, before=before, after=_loggable(hook, list(changes)))
    return hook


@attributed
@transaction.atomic
def delete_webhook(*, webhook_id: UUID, actor: Actor = None) -> None:
    """For good, with its deliveries."""
    hook = find_webhook(webhook_id, lock=True)
    add_event("webhook.deleted", target_key=hook.pk, before=_loggable(hook, EDITABLE))
    hook.delete()


def switch_off(hook: Webhook, reason: str) -> None:
    """On Shotlock's own account. The caller has locked it."""
    Webhook.objects.filter(pk=hook.pk).update(active=False, off_reason=reason)
    _stop_following(hook)
    add_event("webhook.switched_off", target_key=hook.pk, after={"url": hook.origin, "reason": reason})


@attributed
@transaction.atomic
def send_test(*, webhook_id: UUID, actor: Actor = None) -> Delivery:
    """Queue a `webhook.test` message, whatever it subscribes to."""
    hook = _lock_active(webhook_id)
    body = message(TEST, timezone.now(), {"actor": actor_name() or None, "target": hook.pk})
    return Delivery.objects.create(webhook=hook, action=TEST, body=body)


@transaction.atomic
def send_again(*, delivery_id: UUID) -> Delivery:
    """Make it due now, with the same id and body. One that has used up its tries gets one more."""
    _lock_active(find_delivery(delivery_id).webhook_id)
    Delivery.objects.filter(pk=delivery_id).update(status=Delivery.Status.PENDING, next_try_at=Now())
    return find_delivery(delivery_id)


def _lock_active(webhook_id: UUID) -> Webhook:
    hook = find_webhook(webhook_id, lock=True)
    if not hook.active:
        raise Conflict("This webhook is switched off. Make it active first.", code="WEBHOOK_INACTIVE")
    return hook


def _stop_following(hook: Webhook) -> None:
    WebhookCursor.objects.filter(webhook=hook).delete()
    give_up_pending(hook, "Its webhook was switched off.")


def _loggable(hook: Webhook, names: Sequence[str]) -> dict[str, Any]:
    return {name: hook.origin if name == "url" else getattr(hook, name) for name in names}


def _checked(fields: Mapping[str, Any]) -> dict[str, Any]:
    checked = {}
    for name, value in fields.items():
        try:
            checked[name] = _clean(name, value)
        except ValidationError as error:
            raise Invalid(f"{name}: {' '.join(error.messages)}", fields={name: error.messages}) from None
    return checked


def _clean(name: str, value: Any) -> Any:
    if name not in EDITABLE:
        raise ValidationError(f"Only {', '.join(EDITABLE)} can be changed.")
    if name == "events":
        return _clean_events(value)
    field: Any = Webhook._meta.get_field(name)
    value = field.clean(value, None)
    if isinstance(value, str) and not value.isprintable():
        raise ValidationError("It may hold only printable characters.")
    if name == "url" and not _is_http(value):
        raise ValidationError("Give a whole http:// or https:// address.")
    return value


def _is_http(text: str) -> bool:
    """Django's URLValidator would refuse a bare host name, such as a container's."""
    try:
        url = httpx.URL(text)
        is_whole = bool(url.host and Webhook(url=text).origin) and " " not in text
    except (httpx.InvalidURL, ValueError):
        return False
    return is_whole and url.scheme in ("http", "https") and (url.port is None or 0 < url.port < 65536)


def _clean_events(patterns: Any) -> list[str]:
    if not patterns or not isinstance(patterns, list | tuple) or not all(type(p) is str for p in patterns):
        raise ValidationError("Give a list of at least one action, such as batch.finished.")
    unique = list(dict.fromkeys(patterns))
    for pattern in unique:
        if not is_known(pattern):
            likely = get_close_matches(pattern, known_actions(), 1)
            advice = f"Did you mean {likely[0]}?" if likely else "Give an action, KIND.* or *."
            raise ValidationError(f"There is no action {pattern!r}. {advice}")
    return unique
