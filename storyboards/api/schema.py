"""What the OpenAPI schema says of every route."""

import inspect
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat answers with the same job."
)

#: For a route that answers with `send_file`.
sends_a_file = extend_schema(
    parameters=[
        OpenApiParameter("Range", str, OpenApiParameter.HEADER, description="One range, as in bytes=0-1023.")
    ],
    responses={
        (200, "*/*"): bytes,
        (206, "*/*"): bytes,
        416: OpenApiResponse(description="The range holds none of the file's bytes."),
    },
)

_ERROR = {
    "type": "object",
    "required": ["error", "code", "context"],
    "properties": {
        "error": {"type": "string", "description": "The cause, in plain words."},
        "code": {"type": "string"},
        "context": {"type": "object"},
    },
}


class Schema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        """The handler's docstring. The default falls back on a class's, which describes no one operation."""
        handler = getattr(self.view, getattr(self.view, "action", self.method.lower()))
        return inspect.getdoc(handler) or ""


def only_our_routes(endpoints: list[tuple[Any, ...]], **kwargs: Any) -> list[tuple[Any, ...]]:
    return [endpoint for endpoint in endpoints if endpoint[0].startswith("/api/v1/")]


def add_errors(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {
                "description": "Refused. Nothing was written.",
                "content": content,
            }
    return result
