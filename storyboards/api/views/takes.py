"""Takes, their files, and the slots that hold them."""

from django.conf import settings
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.execution.takes import find_take
from media_jobs.models import Slot, Take
from storyboards.accounts import access
from storyboards.api.downloads import AnyAccept, send_take, send_thumbnail, send_waveform
from storyboards.api.pagination import NewestFirst
from storyboards.api.schema import sends_a_file
from storyboards.api.serializers.jobs import TakeSerializer, WaveformSerializer
from storyboards.api.serializers.requests import SlotRenderSerializer, UploadSerializer
from storyboards.api.views.base import View, creates, queues
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.takes import find_slot, pick_take, repeat_take, surface_of, upload_take


class SlotViewSet(ViewSetMixin, View):
    serializer_class = TakeSerializer
    pagination_class = NewestFirst
    parser_classes = [MultiPartParser]
    body_limit = settings.SHOTLOCK_MAX_FILE_BYTES

    @extend_schema(responses=TakeSerializer(many=True))
    @action(["get"], detail=True)
    def takes(self, request: Request, pk: str) -> Response:
        """All of the slot's takes, newest first."""
        return self.show_list(TakeSerializer, reach_slot(self).takes.all())

    @creates(TakeSerializer, UploadSerializer)
    @takes.mapping.post
    def upload(self, request: Request, pk: str) -> Response:
        """Make a file the current take: a picture, an MP4 or WebM video, or audio, as the slot holds."""
        slot = reach_slot(self)
        take = upload_take(slot_id=slot.pk, data=self.body(UploadSerializer)["file"])
        return Response(self.get_serializer(take).data, 201)

    @queues(SlotRenderSerializer)
    @action(
        ["post"],
        detail=True,
        parser_classes=api_settings.DEFAULT_PARSER_CLASSES,
        body_limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    def render(self, request: Request, pk: str) -> Response:
        """Render whatever this slot holds."""
        slot = reach_slot(self)
        options = RenderOptions(**self.body(SlotRenderSerializer))
        job = request_render(surface_of(slot), slot.target_key, options, idempotency_key=self.idempotency_key)
        return self.accepted(job)


class TakeViewSet(ViewSetMixin, View):
    serializer_class = TakeSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self.get_serializer(reach_take(self)).data)

    @sends_a_file
    @action(["get"], detail=True, content_negotiation_class=AnyAccept)
    def file(self, request: Request, pk: str) -> HttpResponseBase:
        return send_take(request, reach_take(self))

    @extend_schema(responses={(200, "image/jpeg"): bytes})
    @action(["get"], detail=True, content_negotiation_class=AnyAccept)
    def thumbnail(self, request: Request, pk: str) -> HttpResponseBase:
        return send_thumbnail(reach_take(self))

    @extend_schema(responses=WaveformSerializer)
    @action(["get"], detail=True)
    def waveform(self, request: Request, pk: str) -> HttpResponseBase:
        """How loud an audio take is, moment by moment."""
        return send_waveform(reach_take(self))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def pick(self, request: Request, pk: str) -> Response:
        """Make it the current take. A render that is already under way won't displace it."""
        return Response(self.get_serializer(pick_take(take_id=reach_take(self).pk)).data)

    @queues(None)
    @action(["post"], detail=True)
    def reproduce(self, request: Request, pk: str) -> Response:
        """Render it again from the same prompt, seed, size and start image."""
        return self.accepted(repeat_take(take_id=reach_take(self).pk, idempotency_key=self.idempotency_key))

    @queues(None)
    @action(["post"], detail=True)
    def reroll(self, request: Request, pk: str) -> Response:
        """Render it again from the same prompt, size and start image, with a new seed."""
        job = repeat_take(take_id=reach_take(self).pk, reroll=True, idempotency_key=self.idempotency_key)
        return self.accepted(job)


def reach_slot(view: View) -> Slot:
    """The slot in the path, if the user may do this to it."""
    missing = NotFound(f"There is no slot {view.kwargs['pk']}.")
    slot = find_slot(view.path_id(missing))
    access.authorize_series(view.user, slot.series_key, view.role_needed, missing=missing)
    return slot


def reach_take(view: View) -> Take:
    missing = NotFound(f"There is no take {view.kwargs['pk']}.")
    take = find_take(view.path_id(missing))
    access.authorize_series(view.user, take.slot.series_key, view.role_needed, missing=missing)
    return take
