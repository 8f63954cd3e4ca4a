"""The schema describes each operation and shape in its own words, or not at all."""

import inspect

from django.urls import resolve


def test_an_operation_is_described_by_its_own_handler_alone(api):
    paths = api.get("/api/v1/schema/", {"format": "json"}).json()["paths"]
    assert paths["/api/v1/shots/{id}/render/"]["post"]["description"].startswith("Render the shot's")
    for path, operations in paths.items():
        view = resolve(path.replace("{id}", "1")).func
        for method, operation in operations.items():
            handler = getattr(view.cls, getattr(view, "actions", {}).get(method, method))
            assert operation.get("description", "") == inspect.cleandoc(handler.__doc__ or ""), (method, path)


def test_no_shape_has_a_librarys_description_or_a_note_for_programmers(api):
    shapes = api.get("/api/v1/schema/", {"format": "json"}).json()["components"]["schemas"]
    described = [shape["description"].lower() for shape in shapes.values() if "description" in shape]
    assert described
    assert [text for text in described if "context" in text or "serializer" in text] == []
