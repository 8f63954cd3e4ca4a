"""Webhooks in the API and in admin."""

import re
from pathlib import Path
from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from media_jobs.events.actions import known_actions
from media_jobs.models import Delivery, Webhook
from media_jobs.webhooks import subscriptions
from media_jobs.webhooks.sending import send_due
from tests.events import logged
from tests.forms import admin_url, open_form

pytestmark = pytest.mark.django_db


@pytest.fixture
def api(admin_user):
    client = APIClient()
    client.force_authenticate(admin_user)
    return client


def test_an_admin_manages_a_hook_through_the_api(api, receiver):
    made = api.post("/api/v1/webhooks/", {"url": receiver.url, "events": ["comment.*"]}, format="multipart")
    hook, path = made.json(), f"/api/v1/webhooks/{made.json()['id']}/"
    assert (made.status_code, hook.pop("secret")[:6], hook["active"]) == (201, "whsec_", True)
    assert api.get("/api/v1/webhooks/").json()["results"] == [api.get(path).json()] == [hook]

    first, second = (api.post(f"{path}test/").json()["id"] for _ in range(2))
    receiver.answers = [(503, b"busy")]
    send_due(hook["id"])
    page = api.get(f"{path}deliveries/?limit=1").json()
    assert [page["results"][0]["id"], api.get(page["next"]).json()["results"][0]["id"]] == [second, first]
    [held] = api.get(f"{path}deliveries/?status=pending").json()["results"]
    assert (held["id"], held["response_status"], held["response_body"]) == (first, 503, "busy")
    assert api.post(f"/api/v1/deliveries/{first}/resend/").status_code == 202
    send_due(hook["id"])
    assert api.get(f"/api/v1/deliveries/{first}/").json()["status"] == "delivered"

    assert api.patch(path, {"active": False}).json() == hook | {"active": False}
    assert api.patch(path, {"description": "Chat"}).json()["active"] is False
    for refused in (f"{path}test/", f"/api/v1/deliveries/{first}/resend/"):
        assert api.post(refused).json()["code"] == "WEBHOOK_INACTIVE"
    assert [api.delete(path).status_code, api.delete(path).status_code] == [204, 404]
    assert api.get(f"/api/v1/deliveries/{uuid4()}/").status_code == 404
    verbs = ("created", "edited", "edited", "deleted")
    assert logged("webhook") == [(f"webhook.{verb}", "admin") for verb in verbs]


def test_bad_input_is_refused_with_its_cause(api, receiver, monkeypatch):
    good = {"url": receiver.url, "events": ["job.failed"]}
    addresses = ["", "localhost", "ftp://localhost/", "http://", "http://[::1", "http://localhost:99999/"]
    addresses += ["http://local host/", "http://localhost/\nX: 1", f"http://localhost/{'x' * 2000}"]
    lists = [[], "job.failed", ["job"], ["jobs.*"], ["*.failed"], ["webhook.test"], ["*"] * 201, [None]]
    for name, values in {"url": addresses, "events": lists}.items():
        for value in values:
            answer = api.post("/api/v1/webhooks/", good | {name: value})
            assert (answer.status_code, answer.json()["error"].startswith(name)) == (400, True), value
    typo = api.post("/api/v1/webhooks/", good | {"events": ["batch.finish"]}).json()["error"]
    assert typo == "events: There is no action 'batch.finish'. Did you mean batch.finished?"
    monkeypatch.setattr(subscriptions, "MOST_WEBHOOKS", 1)
    assert [api.post("/api/v1/webhooks/", good).status_code for _ in range(2)] == [201, 400]


def test_an_admin_manages_a_hook_in_admin(admin_client, receiver):
    typed = {"url": receiver.url, "events": "job.failed,\r\nbatch.nope", "active": "on"}
    assert "There is no action" in admin_client.post(admin_url(Webhook, "add"), typed).text
    admin_client.post(admin_url(Webhook, "add"), typed | {"events": "job.failed,\r\nbatch.*"})
    hook = Webhook.objects.get()
    page = admin_url(Webhook, "change", hook.pk)
    assert (hook.events, hook.secret in admin_client.get(page).text) == (["job.failed", "batch.*"], True)

    stale = open_form(admin_client, page)
    subscriptions.edit_webhook(webhook_id=hook.pk, changes={"events": ["*"]})
    admin_client.post(page, stale | {"description": "Chat"})
    assert list(Webhook.objects.values_list("events", "description")) == [(["*"], "Chat")]

    admin_client.post(admin_url(Webhook, "changelist"), {"action": "send_test", "_selected_action": hook.pk})
    receiver.answers = [(500, b"<b>oops")]
    send_due(hook.pk)
    delivery, listed = Delivery.objects.get(), admin_url(Delivery, "changelist")
    assert '"field-answer">500<' in admin_client.get(f"{listed}?webhook__id__exact={hook.pk}").text
    assert "&lt;b&gt;oops" in admin_client.get(admin_url(Delivery, "change", delivery.pk)).text
    admin_client.post(listed, {"action": "send_again", "_selected_action": delivery.pk})
    send_due(hook.pk)
    assert Delivery.objects.get().status == "delivered"
    admin_client.post(admin_url(Webhook, "delete", hook.pk), {"post": "yes"})
    assert logged("webhook.deleted") == [("webhook.deleted", "admin")]


def test_every_documented_action_can_be_subscribed_to():
    """If this fails, add a `declare` line to `events/actions.py` or `records/actions.py`."""
    table = (Path(__file__).parents[3] / "docs/events.md").read_text().partition("## Actions")[2]
    documented = set()
    for cell in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE):
        kind = ""
        for named, verb in re.findall(r"`(\w*)\.(\w+)`", cell):
            kind = named.replace("KIND", "shot") or kind
            documented.add(f"{kind}.{verb}")
    assert len(documented) > 30
    assert documented - set(known_actions()) == set()
