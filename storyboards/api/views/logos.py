from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.serializers.requests import UploadSerializer
from storyboards.api.views.base import View, creates
from storyboards.models import Series
from storyboards.records.lookups import find
from storyboards.review.logos import logo_of, remove_logo, set_logo


class LogoSerializer(serializers.Serializer[Any]):
    take = serializers.UUIDField(allow_null=True, help_text="Its file is at takes/{id}/file/. Null for none.")


class LogoView(View):
    serializer_class = LogoSerializer
    body_limit = limits.LOGO_BYTES

    def get_parsers(self) -> list[BaseParser]:
        is_delete = self.request is not None and self.request.method == "DELETE"
        return super().get_parsers() if is_delete else [MultiPartParser()]

    def get(self, request: Request, pk: str) -> Response:
        """The logo that the series' PDFs can carry."""
        logo = logo_of(find(Series, self.reach(Series)).pk)
        return Response({"take": logo.pk if logo else None})

    @creates(LogoSerializer, UploadSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Make a picture the logo."""
        logo = set_logo(series_id=self.reach(Series), data=self.body(UploadSerializer)["file"])
        return Response({"take": logo.pk}, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Leave the series with no logo."""
        remove_logo(series_id=self.reach(Series))
        return Response(status=204)
