"""The OpenAPI schema without its prose, and what a later one has taken from a client of it.

Schemas are compared field by field from each operation down, so a component may change its name.
"""

import json
import re

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

PROSE = {"description", "operationId", "security", "summary", "tags", "title"}


def describe():
    schema = json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
    operations = {
        f"{method.upper()} {re.sub('{.*?}', '{}', path)}": _operation(operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
    return _without_prose({"operations": operations, "components": schema["components"]["schemas"]})


def _operation(operation):
    """Its parameters, bodies and answers, each as a schema."""
    given = {
        f"{each['in']} {each['name']}": each
        for each in operation.get("parameters", ())
        if each["in"] != "path"
    }
    parameters = {
        "properties": {name: each["schema"] for name, each in given.items()},
        "required": [name for name, each in given.items() if each.get("required")],
    }
    parts = {"takes parameters": {key: value for key, value in parameters.items() if value}}
    for media, body in operation.get("requestBody", {}).get("content", {}).items():
        parts[f"takes {media}"] = body["schema"]
    for status, answer in operation["responses"].items():
        for media, body in answer.get("content", {"nothing": {"schema": {}}}).items():
            parts[f"gives {status} {media}"] = body["schema"]
    return parts


def _without_prose(node, *, fields=False):
    if isinstance(node, list):
        return [_without_prose(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _without_prose(value, fields=key == "properties" and not fields)
        for key, value in node.items()
        if fields or key not in PROSE
    }


def broken(pinned, current):
    def compare(old, new, where, sent):
        old, new = _resolve(old, pinned), _resolve(new, current)
        yield from (f"{where} {change}" for change in _changes(old, new, sent))
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from compare(field, new["properties"][name], f"{where} .{name}", sent)
            else:
                yield f"{where} .{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                yield from compare(old[key], new.get(key, {}), f"{where}[]", sent)

    for operation, parts in pinned["operations"].items():
        if operation not in current["operations"]:
            yield f"{operation} is gone"
            continue
        for part, old in parts.items():
            if (new := current["operations"][operation].get(part)) is None:
                yield f"{operation} {part}: gone"
            else:
                yield from compare(old, new, f"{operation} {part}:", part.startswith("takes"))


def _resolve(schema, document):
    """With its reference followed, and its alternatives merged."""
    parts = [*schema.get("allOf", ()), *schema.get("oneOf", ())]
    if "$ref" in schema:
        parts.append(document["components"][schema["$ref"].rpartition("/")[2]])
    merged = {}
    for part in [*(_resolve(part, document) for part in parts), schema]:
        choices = [*merged.get("enum", ()), *part.get("enum", ())]
        merged |= {key: part[key] for key in part.keys() - {"$ref", "allOf", "oneOf"}} | {"enum": choices}
    return merged


def _changes(old, new, sent):
    """What a client sends may only loosen, and what it gets may only tighten."""
    if "type" in old and new.get("type") != old["type"] and ("type" in new or not sent):
        yield f"was of type {old['type']}, and is {new.get('type')}"
    if new["enum"] and (lost := [choice for choice in old["enum"] if choice not in new["enum"]]):
        yield f"lost the choices {lost}"
    was_required, required = set(old.get("required", ())), set(new.get("required", ()))
    if not sent:
        yield from (
            f".{name} may be left out"
            for name in sorted((was_required - required) & set(new.get("properties", ())))
        )
        if new.get("nullable") and not old.get("nullable"):
            yield "may be null"
        return
    yield from (f".{name} is required" for name in sorted(required - was_required))
    if old.get("nullable") and not new.get("nullable"):
        yield "may not be null"
    for limit, sign in {"maximum": 1, "maxLength": 1, "maxItems": 1, "minimum": -1, "minLength": -1}.items():
        if limit in old and limit in new and sign * new[limit] < sign * old[limit]:
            yield f"had a {limit} of {old[limit]}, and has {new[limit]}"
