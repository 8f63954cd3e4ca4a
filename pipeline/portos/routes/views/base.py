"""What the routes share: the API's authentication and access, and PortOS's shape of an error."""

import time
from typing import Any

from django.http import QueryDict
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.common.errors import NotFound
from pipeline.portos.routes import bodies, lookup
from pipeline.portos.routes.parsing import MAX_BYTES, Document, DocumentParser, checked
from pipeline.portos.routes.shapes.issues import issue_shape, read_issue
from pipeline.portos.routes.shapes.versions import PreconditionFailed
from pipeline.portos.routes.writes.extras import check_storable
from storyboards.api.downloads import AnyAccept
from storyboards.api.views.base import View
from storyboards.models import Issue, Role, Season, Series


class PortosView(View):
    parser_classes = [DocumentParser]
    body_limit = MAX_BYTES
    content_negotiation_class = AnyAccept
    schema = None

    def sent(self, schema: Any = bodies.Object, *, later: Any = None) -> Document:
        """The body. If a write will check it against a schema `later`, all its keys are kept."""
        data = self.request.data
        body: Document = checked({} if isinstance(data, QueryDict) else data, schema)
        self.known_fields = later.__annotations__ if later else body
        return body

    def asked(self, schema: Any) -> Document:
        """The query string. A blank value is no value."""
        values = {name: value for name, value in self.request.query_params.items() if value}
        check_storable(values)
        query: Document = checked(values, schema, strict=False)
        return query

    @property
    def if_match(self) -> str | None:
        return self.request.headers.get("If-Match")

    def series(self, role: Role | None = None) -> Series:
        return lookup.reach(self.user, Series, self.kwargs["series"], role or self.role_needed)

    def season(self) -> Season:
        return lookup.find_season(self.series().pk, self.kwargs["season"])

    def issue(self) -> Issue:
        return lookup.reach(self.user, Issue, self.kwargs["issue"], self.role_needed)

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, PreconditionFailed):
            response.status_code = 412
        error = response.data
        context = dict(error.pop("context"))
        if error["code"] == "VALIDATION_ERROR":
            fields = context.pop("fields", {"": [error["error"]]})
            context["details"] = [
                {"path": path, "message": " ".join(texts)} for path, texts in fields.items()
            ]
        error["timestamp"] = time.time_ns() // 1_000_000
        if context:
            error["context"] = context
        return response


def tagged(document: Document, tag: str, status: int = 200) -> Response:
    """A render changes a document and not its tag, so no cache may rely on that."""
    return Response(document, status, headers={"ETag": tag, "Cache-Control": "no-store"})


def with_stage(issue: Issue, stage: str, document: Document) -> Response:
    """Answers with the whole issue and one of its stages too, as they are after the write."""
    whole = read_issue(issue.pk)
    shape = issue_shape(whole)
    return tagged({**document, "issue": shape, "stage": shape["stages"][stage]}, whole.tag)


class LeftOut(PortosView):
    def get(self, request: Request) -> Response:
        raise NotFound("Shotlock has no such PortOS route. docs/portos-api.md lists those that it has.")

    post = put = patch = delete = get
