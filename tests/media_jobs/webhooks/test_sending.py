"""How a delivery is sent, and what each answer leads to."""

import base64
import logging
import threading
import time
from datetime import timedelta
from itertools import repeat

import pytest
import standardwebhooks
from django.db.models.functions import Now
from django.utils import timezone

from media_jobs.common.clock import ago
from media_jobs.models import Delivery, Event
from media_jobs.webhooks import sending
from media_jobs.webhooks.posting import ANSWER_BYTES, Outcome
from media_jobs.webhooks.sending import BACKOFF, claim, publish_due_webhooks, record, send_due
from media_jobs.webhooks.subscriptions import create_webhook, edit_webhook, send_again, send_test
from storyboards.rendering.batches import Only, render_batch
from tests.jobs import fresh
from tests.media_jobs.webhooks.receiving import Receiver, skip_the_wait
from tests.processes import wait_until
from tests.races.threads import start, until_blocked_or_done

pytestmark = pytest.mark.django_db


def tried(hook):
    delivery = send_test(webhook_id=hook.pk)
    send_due(hook.pk)
    return fresh(delivery)


def test_each_try_is_signed_has_the_same_id_and_waits_longer(hook, receiver):
    receiver.answers = [(500, b"oops\0\xff")] * (len(BACKOFF) + 1)
    delivery = tried(hook)
    for seconds in BACKOFF:
        wait = fresh(delivery).next_try_at - timezone.now()
        assert timedelta(seconds=seconds - 4) < wait <= timedelta(seconds=seconds)
        assert claim(hook.pk) is None
        skip_the_wait()
        send_due(hook.pk)
    failed = fresh(delivery)
    assert (failed.status, failed.attempts, failed.response_body) == ("failed", 10, "oops\ufffd\ufffd")

    send_again(delivery_id=delivery.pk)
    send_due(hook.pk)
    assert (fresh(delivery).status, fresh(delivery).error) == ("delivered", "")
    assert {request.headers["webhook-id"] for request in receiver.requests} == {str(delivery.pk)}
    for request in receiver.requests:
        message = standardwebhooks.Webhook(hook.secret).verify(request.body, dict(request.headers))
        assert (list(message), message["type"]) == (["type", "timestamp", "data"], "webhook.test")


def test_a_receiver_may_ask_for_a_longer_wait(hook, receiver):
    receiver.answers = [(429, b"", {"Retry-After": "600"})]
    assert tried(hook).next_try_at > timezone.now() + timedelta(seconds=590)


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(hook, receiver, status):
    receiver.answers = [(status, b"", {"Location": f"{receiver.url}/elsewhere"})]
    delivery = tried(hook)
    assert [request.path for request in receiver.requests] == ["/hook"]
    assert (delivery.status, "Redirects are not followed" in delivery.error) == ("pending", True)


def test_410_switches_the_hook_off(hook, receiver):
    receiver.answers = [(410, b"")]
    deliveries = [send_test(webhook_id=hook.pk) for _ in range(2)]
    send_due(hook.pk)
    assert [fresh(each).status for each in deliveries] == ["failed", "failed"]
    assert (len(receiver.requests), fresh(hook).active) == (1, False)
    assert Event.objects.latest("pk").action == "webhook.switched_off"
    assert edit_webhook(webhook_id=hook.pk, changes={"active": True}).off_reason == ""


def test_410_from_a_former_address_does_not(hook, receiver):
    send_test(webhook_id=hook.pk)
    delivery = claim(hook.pk)
    edit_webhook(webhook_id=hook.pk, changes={"url": f"{receiver.url}/new"})
    record(delivery, Outcome(410, error="Gone."))
    assert (fresh(hook).active, fresh(delivery).status) == (True, "pending")


def endless(head, piece, pause=0.0):
    def answer(request):
        request.connection.sendall(head)
        for each in repeat(piece):
            request.connection.sendall(each)
            time.sleep(pause)

    return answer


def test_an_answer_is_bounded_in_time_and_size(hook, receiver, settings):
    receiver.answers = [endless(b"HTTP/1.0 200 OK\r\n\r\n", b"x" * 999), endless(b"HTTP/1.0 200", b" ", 0.02)]
    flooded = tried(hook)
    assert (flooded.status, flooded.response_body) == ("delivered", "x" * ANSWER_BYTES)
    settings.SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS = 0.2
    assert tried(hook).error == "No answer came within 0.2 seconds."


def test_the_secret_and_credentials_stay_out_of_events_and_logs(receiver, caplog):
    caplog.set_level(logging.DEBUG)
    url = f"http://ada:hunter2@127.0.0.1:{receiver.port}/hunter3?key=hunter4"
    hook = create_webhook(url=url, events=["*"])
    edit_webhook(webhook_id=hook.pk, changes={"url": f"{url}5"})
    receiver.answers = [(404, b"No /hunter3 here."), None]
    errors = [tried(hook).error, tried(hook).error]
    receiver.stop()
    errors.append(tried(hook).error)
    assert (
        receiver.requests[0].headers["Authorization"] == f"Basic {base64.b64encode(b'ada:hunter2').decode()}"
    )
    assert all(error and error in caplog.text for error in errors)
    told = caplog.text + str(list(Event.objects.values())) + str(hook)
    assert ("hunter" in told, hook.secret in told) == (False, False)


def test_a_lost_message_is_replaced_and_a_waiting_one_is_not(hook, stack):
    send_test(webhook_id=hook.pk)
    assert [publish_due_webhooks(), publish_due_webhooks()] == [1, 0]
    stack.redis.flush()
    assert publish_due_webhooks() == 1


def test_a_worker_past_its_lease_records_nothing(hook):
    send_test(webhook_id=hook.pk)
    first = claim(hook.pk)
    assert (claim(hook.pk), publish_due_webhooks()) == (None, 0)
    Delivery.objects.update(lease_expires_at=Now())
    send_due(hook.pk)
    record(first, Outcome(410, error="Late."))
    assert (fresh(first).status, fresh(first).attempts, fresh(hook).active) == ("delivered", 2, True)


def test_old_deliveries_are_purged(hook):
    old, recent, resent = tried(hook), tried(hook), tried(hook)
    Delivery.objects.filter(pk__in=[old.pk, resent.pk]).update(created_at=ago(31 * 86_400))
    send_again(delivery_id=resent.pk)
    assert sending.purge_old_deliveries() == 1
    assert set(Delivery.objects.all()) == {recent, resent}


@pytest.mark.django_db(transaction=True)
def test_two_workers_make_one_claim(hook, monkeypatch):
    from_now, rivals = sending.from_now, []

    def meet_another_worker(seconds):
        monkeypatch.setattr(sending, "from_now", from_now)
        rivals.append(until_blocked_or_done(start(lambda: claim(hook.pk))))
        return from_now(seconds)

    send_test(webhook_id=hook.pk)
    monkeypatch.setattr(sending, "from_now", meet_another_worker)
    assert (claim(hook.pk).attempts, rivals[0].result(30)) == (1, None)


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_hung_receiver_holds_up_nothing_and_a_killed_process_loses_nothing(
    hook, receiver, issue, wide, scripted, start_worker, start_shotlock
):
    """One process serves the render and both webhooks."""
    released = threading.Event()
    worker = start_worker(env=scripted.env | {"SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS": "150"})
    start_shotlock("sweeper", env=scripted.env | {"SHOTLOCK_SWEEP_SECONDS": "0.1"})
    with Receiver() as hung:
        hung.answers = [lambda request: released.wait(150) and None]
        stuck = send_test(webhook_id=create_webhook(url=hung.url, events=["server.up"]).pk)
        wait_until(lambda: hung.requests)

        batch = render_batch(issue_id=issue.pk, only=Only.ALL)
        wait_until(lambda: "batch.finished" in receiver.types)
        data = receiver.requests[-1].json["data"]
        assert (data["target"], data["series"]) == (str(batch.id), str(issue.series_id))
        assert data["after"] == {"total": 1, "completed": 1, "failed": 0, "canceled": 0}

        for process in worker.descendants():
            process.kill()
        released.set()
        Delivery.objects.filter(pk=stuck.pk).update(lease_expires_at=Now())
        wait_until(lambda: fresh(stuck).status == "delivered")
        assert [request.headers["webhook-id"] for request in hung.requests] == [str(stuck.pk)] * 2
