"""Makes an OpenAPI description from Python types, for the routes that have no schema."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec


@dataclass
class Route:
    #: A type for JSON, a media type for a file, or None for an answer with no body.
    answer: Any
    body: Any = None
    query: Any = None
    status: int = 200
    headers: tuple[str, ...] = ()


def describe(routes, *, error):
    """`routes` is by label, as in "GET /path/{name}". `error` is the type of every 4xx answer."""
    paths, components = {}, {}

    def schema_of(kind):
        [schema], found = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
        components.update(found)
        return schema

    def content_of(kind):
        if kind is None:
            return {}
        return {
            "content": {kind: {}}
            if isinstance(kind, str)
            else {"application/json": {"schema": schema_of(kind)}}
        }

    for label, route in routes.items():
        method, path = label.split()
        text = {"type": "string"}
        parameters = [
            {"name": name, "in": "path", "required": True, "schema": text}
            for name in re.findall("{(.*?)}", path)
        ]
        parameters += [{"name": name, "in": "header", "schema": text} for name in route.headers]
        for name, kind in getattr(route.query, "__annotations__", {}).items():
            parameters.append({"name": name, "in": "query", "schema": schema_of(kind)})
        answers = {str(route.status): route.answer, "4XX": error}
        if "Range" in route.headers:
            answers |= {"206": route.answer, "416": None}
        paths.setdefault(path, {})[method.lower()] = {
            "parameters": parameters,
            "responses": {
                status: {"description": "", **content_of(kind)} for status, kind in answers.items()
            },
            **({"requestBody": {"required": True, **content_of(route.body)}} if route.body else {}),
        }
    info = {"title": "Shotlock", "version": "1"}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": components}}
