import json

import pytest

from pipeline.server import refusals


def call(application, path):
    started = []
    [content] = application({"PATH_INFO": path}, lambda *args: started.extend(args))
    status, headers = started[0], dict(started[1])
    assert (status, headers["Content-Length"]) == ("503 Service Unavailable", str(len(content)))
    return headers["Content-Type"], content.decode()


@pytest.mark.parametrize(
    ("application", "code"), [(refusals.busy, "DATABASE_BUSY"), (refusals.no_room, "PIPELINE_STORAGE_FAILED")]
)
def test_the_api_is_refused_in_json_and_a_page_in_words(application, code):
    content_type, text = call(application, "/api/v1/series/")
    told = json.loads(text)
    assert (content_type, told["code"]) == ("application/json", code)
    assert call(application, "/queue/") == ("text/plain; charset=utf-8", told["error"])
