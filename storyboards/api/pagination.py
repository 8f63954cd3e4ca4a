"""Lists are {results, next}. Boards come whole, since paging a changing order would skip scenes."""

import re
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from media_jobs.common.errors import Invalid

DEFAULT_LIMIT = 200
MAX_LIMIT = 1000
_BAD_CURSOR = "cursor: follow the `next` link of the page before."


class Whole(BasePagination):
    next_url: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        return list(queryset)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next_url})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_url = {"type": "string", "format": "uri", "nullable": True}
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": next_url},
        }


class _Position(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=DEFAULT_LIMIT)
    cursor = serializers.CharField(default="", allow_blank=True)


class NewestFirst(Whole):
    """Pages by time and id. DRF's own cursor counts through ties, and a batch's jobs all tie."""

    time_field = "created_at"
    key_type: type[UUID | int] = UUID

    def paginate_queryset(self, queryset: QuerySet[Any], request: Request, view: Any = None) -> list[Any]:
        position = _Position(data=request.query_params)
        position.is_valid(raise_exception=True)
        limit, cursor = position.validated_data["limit"], position.validated_data["cursor"]
        rows = queryset.filter(self._behind(cursor)) if cursor else queryset
        page = list(self._in_order(rows)[: limit + 1])
        if len(page) > limit:
            cursor = self._cursor_at(page[limit - 1])
            self.next_url = replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return page[:limit]

    def _in_order(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.order_by(f"-{self.time_field}", "-pk")

    def _cursor_at(self, row: Any) -> str:
        return f"{getattr(row, self.time_field).isoformat()}_{row.pk}"

    def _behind(self, cursor: str) -> Q:
        try:
            time, _, key = cursor.partition("_")
            moment, pk = datetime.fromisoformat(time), self.key_type(key)
        except ValueError:
            raise Invalid(_BAD_CURSOR) from None
        return Q(**{f"{self.time_field}__lte": moment}) & ~Q(**{self.time_field: moment}, pk__gte=pk)

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        limit = {"type": "integer", "minimum": 1, "maximum": MAX_LIMIT, "default": DEFAULT_LIMIT}
        return [
            {"name": "limit", "in": "query", "required": False, "schema": limit},
            {"name": "cursor", "in": "query", "required": False, "schema": {"type": "string"}},
        ]


class NewestJobsFirst(NewestFirst):
    time_field = "queued_at"


class NewestNewsFirst(NewestFirst):
    """Not by id, or the planner would walk back through the whole log in search of a few."""

    time_field = "at"
    key_type = int


class NewestEventsFirst(NewestFirst):
    """Events are numbered as they are added."""

    def _in_order(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.order_by("-pk")

    def _cursor_at(self, row: Any) -> str:
        return str(row.pk)

    def _behind(self, cursor: str) -> Q:
        if not re.fullmatch("[0-9]{1,18}", cursor):
            raise Invalid(_BAD_CURSOR)
        return Q(pk__lt=cursor)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["checkpoint"] = {
            "type": "string",
            "description": "Keep the first page's, for `since`.",
        }
        return page


class NewestTransactionsFirst(NewestEventsFirst):
    """For rows that are in order already, with one for each transaction."""

    def _in_order(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows

    def _cursor_at(self, row: Any) -> str:
        return str(row.transaction_at.isoformat())

    def _behind(self, cursor: str) -> Q:
        try:
            return Q(transaction_at__lt=serializers.DateTimeField().to_internal_value(cursor))
        except serializers.ValidationError:
            raise Invalid(_BAD_CURSOR) from None
