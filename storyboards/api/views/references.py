"""Props, costumes, and the reference pictures of whatever can have them."""

from typing import Any, ClassVar

from django.conf import settings
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.serializers.records import CostumeSerializer, PropSerializer, ReferenceSerializer
from storyboards.api.serializers.requests import RenderSerializer, SheetSerializer, UploadSerializer
from storyboards.api.views.base import RecordViewSet, creates, lists, queues
from storyboards.models import Costume, Prop, Reference
from storyboards.prompts.bible import Bible
from storyboards.records.lookups import find
from storyboards.records.references import references_of
from storyboards.rendering import reading
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.sheets import render_sheet, upload_reference
from storyboards.rendering.surfaces import REFERENCE_SHEET


class ReferencedViewSet(RecordViewSet):
    model: ClassVar[type[Any]]

    @lists(ReferenceSerializer)
    @action(
        ["get"], detail=True, parser_classes=[MultiPartParser], body_limit=settings.SHOTLOCK_MAX_FILE_BYTES
    )
    def references(self, request: Request, pk: str) -> Response:
        """Its reference pictures, the most important first. A series' own show its style."""
        holder = find(self.model, self.reach(self.model))
        rows = reading.targets(Reference).filter(pk__in=references_of(self.model, holder.pk))
        bible = Bible(getattr(holder, "series", holder))
        return self.show_list(ReferenceSerializer, self.listed(rows), bible)

    @creates(ReferenceSerializer, UploadSerializer)
    @references.mapping.post
    def add_reference(self, request: Request, pk: str) -> Response:
        """Add a picture. The frames that show it become stale."""
        holder_id = self.reach(self.model)
        reference = upload_reference(self.model, holder_id, data=self.body(UploadSerializer)["file"])
        return self.show(ReferenceSerializer, reference, 201)

    @queues(SheetSerializer)
    @action(["post"], detail=True)
    def sheet(self, request: Request, pk: str) -> Response:
        """Render a further reference picture. With a `count`, pick among its takes afterwards."""
        holder_id, body = self.reach(self.model), self.body(SheetSerializer)
        own = {"description": body.pop("description"), "idempotency_key": self.idempotency_key}
        return self.accepted(render_sheet(self.model, holder_id, RenderOptions(**body), **own))


class PropViewSet(ReferencedViewSet):
    model = Prop
    serializer_class = PropSerializer


class CostumeViewSet(ReferencedViewSet):
    model = Costume
    serializer_class = CostumeSerializer


class ReferenceViewSet(RecordViewSet):
    model = Reference
    serializer_class = ReferenceSerializer

    @queues(RenderSerializer)
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Render it as a sheet. The picture that it has stays among its takes."""
        reference_id, options = self.reach(Reference), RenderOptions(**self.body(RenderSerializer))
        job = request_render(REFERENCE_SHEET, reference_id, options, idempotency_key=self.idempotency_key)
        return self.accepted(job)
