"""What has changed since a client last asked."""

from typing import ClassVar

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.accounts import access
from storyboards.accounts.discretion import without_addresses
from storyboards.api.parsers import PlainData
from storyboards.api.serializers.changes import ChangesQuerySerializer, ChangesSerializer
from storyboards.api.views.base import View
from storyboards.feed.changes import Check, read_changes
from storyboards.models import Issue, Role, Series
from storyboards.records.lookups import not_found


@method_decorator(gzip_page, name="dispatch")
class _ChangesOf(View):
    model: ClassVar[type[Issue | Series]]

    @extend_schema(parameters=[ChangesQuerySerializer], responses=ChangesSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Its records and slots that have changed since a cursor, deleted ones included."""
        missing = not_found(self.model, pk)
        record_id = self.path_id(missing)
        rows = self.model.objects.filter(pk=record_id).values_list(self.model.series_path, flat=True)
        if not (series_id := rows.first()) or not (role := access.role_in(self.user, series_id)):
            raise missing
        query = self.query(ChangesQuerySerializer)
        changes = read_changes(
            series_id=series_id,
            issue_id=record_id if self.model is Issue else None,
            since=query["since"],
            check=Check(query["check"]),
        )
        if role == Role.VIEWER:
            for job in filter(None, (slot["job"] for slot in changes.slots)):
                job |= {name: without_addresses(job[name]) for name in ("error", "last_error")}
                job["warnings"] = [without_addresses(warning) for warning in job["warnings"]]
        return Response(PlainData(vars(changes), role=role))


class IssueChangesView(_ChangesOf):
    model = Issue


class SeriesChangesView(_ChangesOf):
    model = Series
