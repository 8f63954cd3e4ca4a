"""Which events become deliveries."""

import json
import threading
from contextlib import contextmanager, suppress

import pytest
from django.db import connection, transaction

from media_jobs.common.database import fetch
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Delivery, Event, WebhookCursor
from media_jobs.webhooks import following
from media_jobs.webhooks.following import make_deliveries
from media_jobs.webhooks.subscriptions import create_webhook, edit_webhook
from pipeline.backups.restoring import restore
from pipeline.backups.saving import back_up
from tests.media_jobs.webhooks.receiving import deliver, happen
from tests.operations.studio import lose_the_database
from tests.races.threads import elsewhere, start

pytestmark = pytest.mark.django_db(transaction=True)


def owed():
    make_deliveries()
    bodies = Delivery.objects.filter(status="pending").order_by("event_key").values_list("body", flat=True)
    return [json.loads(body)["data"]["after"].get("name") for body in bodies]


@contextmanager
def slow_commit(name):
    """Gives a function that lets it commit."""
    written, go_on = threading.Event(), threading.Event()

    @transaction.atomic
    def write():
        happen(name=name)
        written.set()
        go_on.wait(30)

    future = start(write)
    written.wait(30)
    try:
        yield lambda: (go_on.set(), future.result(30))
    finally:
        go_on.set()


def test_a_hook_gets_what_it_subscribes_to_while_it_is_active(receiver):
    happen(name="past")
    hook = create_webhook(url=receiver.url, events=["job.failed", "batch.*", "webhook.*"])
    happen(name="exact")
    happen("batch.finished", name="pattern")
    happen("job.completed", name="not yet wanted")
    with suppress(ZeroDivisionError), transaction.atomic():
        happen(name="rolled back")
        raise ZeroDivisionError
    edit_webhook(webhook_id=hook.pk, changes={"events": ["*"]})
    happen("job.completed", name="now wanted")
    assert owed() == ["exact", "pattern", "now wanted"]

    edit_webhook(webhook_id=hook.pk, changes={"active": False})
    happen(name="while off")
    edit_webhook(webhook_id=hook.pk, changes={"active": True})
    happen(name="on again")
    assert owed() == ["on again"]

    stamp = "SELECT xmin::text FROM media_jobs_webhookcursor"
    before = fetch(stamp, [])
    assert (make_deliveries(), fetch(stamp, [])) == (0, before)

    purge(Rule(event_days=0))
    assert not Delivery.objects.exists()


def test_a_slow_commit_is_not_missed(hook):
    with slow_commit("slow") as commit:
        happen(name="quick")
        assert owed() == ["quick"]
        commit()
    assert owed() == ["slow", "quick"]


def test_a_commit_in_the_middle_of_a_round_is_sent_once(hook, monkeypatch):
    deliveries = following._deliveries
    with slow_commit("slow") as commit:
        happen(name="quick")
        monkeypatch.setattr(following, "_deliveries", lambda *args: commit() and deliveries(*args))
        make_deliveries()
    assert owed() == ["slow", "quick"]


def test_two_sweepers_make_one_delivery(hook, monkeypatch):
    deliveries = following._deliveries

    def meet_another_sweeper(*args):
        monkeypatch.setattr(following, "_deliveries", deliveries)
        assert elsewhere(make_deliveries) == 0
        return deliveries(*args)

    happen(name="once")
    monkeypatch.setattr(following, "_deliveries", meet_another_sweeper)
    assert owed() == ["once"]


def test_a_restored_backup_replays_nothing_and_carries_on(hook, receiver, tmp_path):
    happen(name="sent")
    deliver()
    happen(name="pending")
    make_deliveries()
    back_up(tmp_path / "backup.tar")
    lose_the_database()
    restore(tmp_path / "backup.tar")
    happen(name="new")
    deliver()
    assert [request.json["data"]["after"]["name"] for request in receiver.requests] == ["sent", "new"]
    assert "backup" in Delivery.objects.get(status="failed").error


def test_a_dump_from_a_cluster_with_higher_transaction_ids_neither_sticks_nor_replays(hook):
    happen(name="old")
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # As pg_restore loads rows.
        ahead = Event.objects.latest("pk").changed_in + 500
        Event.objects.update(changed_in=ahead)
        WebhookCursor.objects.update(snapshot=f"{ahead + 1}:{ahead + 1}:")
    assert owed() == []
    while fetch("SELECT pg_current_xact_id()::text::bigint", [])[0][0] <= ahead:
        pass
    happen(name="new")
    assert owed() == ["new"]
