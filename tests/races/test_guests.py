"""Once a withdrawal has returned, nothing more is saved through its link."""

import pytest
from django.db import transaction

from storyboards.guests import actions, rates
from storyboards.guests.links import withdraw_link
from storyboards.models import Comment, Review
from tests.guests import guest_of, share
from tests.races.threads import start, together, until_blocked_or_done
from tests.storyboards.exporters.boards import give_picture

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["comment", "approval"])
def write(request, issue, wide):
    """A guest, and a request of theirs."""
    take = give_picture(wide.start_frame_id, 1)
    sam = guest_of(share(issue))
    return sam, lambda: sam.comment(wide) if request.param == "comment" else sam.review("approved", take)


def saved():
    return Comment.objects.count() + Review.objects.count()


def test_a_write_that_was_let_in_before_the_withdrawal_commits_is_refused(write):
    sam, send = write
    with transaction.atomic():
        withdraw_link(link_id=sam.id)
        sending = until_blocked_or_done(start(send))
    assert (sending.result(30).json().get("code"), saved()) == ("GUEST_LINK_CLOSED", 0)


def test_a_withdrawal_waits_for_a_write_that_is_being_saved(write, monkeypatch):
    (sam, send), withdrawals = write, []

    def amid(service):
        def call(*args, **kwargs):
            withdrawals.append(until_blocked_or_done(start(lambda: withdraw_link(link_id=sam.id))))
            assert not withdrawals[0].done()
            return service(*args, **kwargs)

        return call

    monkeypatch.setattr(actions.comments, "add_comment", amid(actions.comments.add_comment))
    monkeypatch.setattr(actions, "give_verdict", amid(actions.give_verdict))
    assert send().status_code in (200, 201)
    withdrawals[0].result(30)
    assert (send().status_code, saved()) == (404, 1)


def test_requests_at_once_share_one_count():
    def ask():
        try:
            rates.count_request(rates.Rate("comments", a_minute=3), link_id="link", address="192.0.2.1")
        except rates.TooFast:
            return False
        return True

    assert sum(together(*[ask] * 8)) == 3
