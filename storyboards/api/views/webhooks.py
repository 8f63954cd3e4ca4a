"""Webhooks and their deliveries, for admins."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.models import Webhook
from media_jobs.webhooks import subscriptions
from storyboards.api.pagination import NewestFirst
from storyboards.api.serializers.webhooks import (
    DeliveryFilterSerializer,
    DeliverySerializer,
    NewWebhookSerializer,
    WebhookSerializer,
)
from storyboards.api.views.admins import AdminView
from storyboards.api.views.base import creates, lists

_accepts_a_delivery = extend_schema(request=None, responses={202: DeliverySerializer})


class WebhookViewSet(ViewSetMixin, AdminView):
    serializer_class = WebhookSerializer

    def list(self, request: Request) -> Response:
        """For admins, like every route of webhooks."""
        return self.show_list(WebhookSerializer, Webhook.objects.order_by("created_at"))

    @creates(NewWebhookSerializer, WebhookSerializer)
    def create(self, request: Request) -> Response:
        """It is sent what happens from now on. No other answer has its `secret`."""
        hook = subscriptions.create_webhook(**self.body(WebhookSerializer))
        return Response(NewWebhookSerializer(hook).data, 201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(WebhookSerializer(subscriptions.find_webhook(self._id())).data)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change only the fields that are named."""
        changes = self.body(WebhookSerializer, partial=True)
        hook = subscriptions.edit_webhook(webhook_id=self._id(), changes=changes)
        return Response(WebhookSerializer(hook).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it for good, with its deliveries."""
        subscriptions.delete_webhook(webhook_id=self._id())
        return Response(status=204)

    @lists(DeliverySerializer, DeliveryFilterSerializer)
    @action(["get"], detail=True, pagination_class=NewestFirst)
    def deliveries(self, request: Request, pk: str) -> Response:
        """Newest first, each with the outcome of its latest try."""
        rows = subscriptions.find_webhook(self._id()).deliveries
        return self.show_list(DeliverySerializer, rows.filter(**self.query(DeliveryFilterSerializer)))

    @_accepts_a_delivery
    @action(["post"], detail=True)
    def test(self, request: Request, pk: str) -> Response:
        """Send it a `webhook.test` message."""
        return Response(DeliverySerializer(subscriptions.send_test(webhook_id=self._id())).data, 202)

    def _id(self) -> UUID:
        return self.path_id(NotFound(f"There is no webhook {self.kwargs['pk']}."))


class DeliveryViewSet(ViewSetMixin, AdminView):
    serializer_class = DeliverySerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """For admins."""
        return Response(DeliverySerializer(subscriptions.find_delivery(self._id())).data)

    @_accepts_a_delivery
    @action(["post"], detail=True)
    def resend(self, request: Request, pk: str) -> Response:
        """Send it again now, with the same id and body. For admins."""
        return Response(DeliverySerializer(subscriptions.send_again(delivery_id=self._id())).data, 202)

    def _id(self) -> UUID:
        return self.path_id(NotFound(f"There is no delivery {self.kwargs['pk']}."))
