"""What a receiver hears of a round of review."""

from uuid import UUID

import pytest

from storyboards import services
from storyboards.guests import actions
from storyboards.guests.visits import enter
from storyboards.models import Verdict
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import run
from tests.media_jobs.webhooks.receiving import Receiver, deliver


@pytest.mark.django_db(transaction=True)
def test_members_and_guests_comments_and_verdicts_are_sent(api, wide, scripted):
    take = run(services.request_render(SHOT_FRAME, wide.pk)).take.pk
    version = services.create_version(issue_id=wide.issue_id, name="Round 1").pk
    link, address = services.create_link(version_id=version, may_approve=True, password="open sesame")
    token = address.partition("#")[2]
    with Receiver() as receiver:
        services.create_webhook(url=receiver.url, events=["comment.*", "take.*", "link.*"])
        ours = api.post(f"/api/v1/shots/{wide.pk}/comments/", {"text": "Too dark."}).json()["id"]
        api.patch(f"/api/v1/comments/{ours}/", {"text": "Too dark, @owner.", "internal": False})
        for _ in range(2):  # A repeat is no change.
            api.post(f"/api/v1/takes/{take}/approve/")
        visit = enter(link_id=link.pk, token=token, name="owner", password="open sesame")
        theirs = actions.add_comment(visit, target=wide.pk, text="I agree.", parent=UUID(ours))
        for verdict in (Verdict.RETAKE, Verdict.APPROVED):
            actions.review_takes(visit, verdict=verdict, takes=[take])
        deliver()

    messages = sorted((request.json for request in receiver.requests), key=lambda each: each["data"]["id"])
    guest, take, version = "owner (guest)", str(take), str(version)
    new = {"marks": 0, "take": take, "mentions": []}
    assert [(each["type"], *map(each["data"].get, ("actor", "target", "after"))) for each in messages] == [
        ("comment.created", "owner", ours, new | {"text": "Too dark.", "internal": True, "parent": None}),
        (
            "comment.edited",
            "owner",
            ours,
            {"text": "Too dark, @owner.", "internal": False, "mentions": ["owner"]},
        ),
        ("take.approved", "owner", take, {"verdict": "approved", "version": None}),
        ("link.opened", guest, str(link.pk), {"version": "Round 1", "label": ""}),
        (
            "comment.created",
            guest,
            str(theirs.pk),
            new | {"text": "I agree.", "internal": False, "parent": ours},
        ),
        ("take.sent_back", guest, take, {"verdict": "retake", "version": version}),
        ("take.approved", guest, take, {"verdict": "approved", "version": version}),
    ]
    places = {
        (each["data"]["record"], each["data"]["issue"], each["data"]["series"])
        for each in messages
        if each["type"] != "link.opened"
    }
    assert places == {(str(wide.pk), str(wide.issue_id), str(wide.issue.series_id))}
    assert [
        secret for secret in (token, "sesame", visit.guest.key, link.digest) if secret in str(messages)
    ] == []
