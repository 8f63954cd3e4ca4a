"""The schema describes each operation and shape in its own words, or not at all."""

import inspect
import re

from django.urls import resolve

from storyboards.services import upload_take
from tests.scripted import png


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


def test_a_month_and_a_range_past_the_end_are_described_as_they_are_answered(api, wide, series):
    schema = api.get("/api/v1/schema/", {"format": "json"}).json()
    month = schema["components"]["schemas"]["Standing"]["properties"]["month"]
    assert "format" not in month
    assert re.match(month["pattern"], api.get(f"/api/v1/series/{series.pk}/spend/").json()["month"])

    take = upload_take(slot_id=wide.start_frame_id, data=png())
    refusal = api.get(f"/api/v1/takes/{take.pk}/file/", headers={"Range": "bytes=999999-"})
    assert (refusal.status_code, refusal.content) == (416, b"")
    for kind in ("takes", "exports"):
        assert "content" not in schema["paths"][f"/api/v1/{kind}/{{id}}/file/"]["get"]["responses"]["416"]
