"""A receiver on this machine, and the sweeper's and worker's parts done in the test's own process."""

from django.db import transaction
from django.db.models.functions import Now

from media_jobs.events.log import add_event
from media_jobs.models import Delivery, Webhook
from media_jobs.webhooks.following import make_deliveries
from media_jobs.webhooks.sending import send_due
from tests.generators.server import StandIn


class Receiver(StandIn):
    """Gives its `answers` in turn, and then 200. One may be a function of the request."""

    def __init__(self):
        super().__init__()
        self.answers = []

    def answer(self, request):
        answer = self.answers.pop(0) if self.answers else (200, b"ok")
        return answer(request) if callable(answer) else answer

    @property
    def types(self):
        return [request.json["type"] for request in self.requests]


@transaction.atomic
def happen(action="job.failed", **after):
    add_event(action, after=after)


def deliver():
    make_deliveries()
    for hook in Webhook.objects.all():
        send_due(hook.pk)


def skip_the_wait():
    Delivery.objects.filter(status="pending").update(next_try_at=Now())
