"""Half of a surrogate pair gets a clear refusal, wherever a request holds it."""

import json
import re
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from media_jobs.common.errors import Invalid
from media_jobs.webhooks.subscriptions import create_webhook
from storyboards.models import Shot
from tests.forms import admin_url, open_form
from tests.jobs import fresh

HALF = "\ud800"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"size": HALF}, "size"),
        ({"size": [{"a": HALF}]}, "size.0.a"),
        ({"dialogue": [{"line": f"a{HALF}"}]}, "dialogue.0.line"),
        ({"description": "Rain.", HALF: 1}, "\ufffd"),
    ],
)
def test_the_refusal_names_the_field(api, wide, body, field):
    response = api.patch(f"/api/v1/shots/{wide.pk}/", json.dumps(body), content_type="application/json")
    assert (response.status_code, list(response.json()["context"]["fields"])) == (400, [field])
    assert fresh(wide).revision == 1


def test_a_whole_pair_is_text(api, wide):
    body = json.dumps({"description": "Rain \U0001f327"})
    response = api.patch(f"/api/v1/shots/{wide.pk}/", body, content_type="application/json")
    assert "Rain \U0001f327".encode() in response.content


def test_no_field_of_any_route_fails_on_one(api, owner, one_of_each):
    owner.is_superuser = True
    owner.save()
    hook = create_webhook(url="http://127.0.0.1:9/", events=["job.failed"], active=False)
    ids = one_of_each | {"webhooks": str(hook.pk), "users": owner.username, "prices": "openai"}
    schema = api.get("/api/v1/schema/", {"format": "json"}).json()
    api.raise_request_exception, answers = False, {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            if content := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                fields = schema["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]][
                    "properties"
                ]
                url = re.sub(r"\{\w+\}", ids.get(path.split("/")[3], ""), path)
                body = json.dumps(dict.fromkeys(fields, HALF))
                answers[method, path] = api.generic(method, url, body, "application/json").status_code
    assert len(answers) > 30
    assert {route: status for route, status in answers.items() if status != 400} == {}


def test_an_error_can_quote_one_from_elsewhere(api, wide, monkeypatch):
    monkeypatch.setattr("storyboards.api.views.base.edit", Mock(side_effect=Invalid(f"é{HALF}", seen=HALF)))
    answer = api.patch(f"/api/v1/shots/{wide.pk}/", {}).json()
    assert (answer["error"], answer["context"]) == ("é\ufffd", {"seen": "\ufffd"})


@pytest.mark.parametrize(("charset", "half"), [("utf-7", "+2AA-"), ("unicode_escape", r"\ud800")])
def test_a_charset_that_can_spell_one_is_refused(api, wide, charset, half):
    body, kind = encode_multipart(BOUNDARY, {"size": half}), f"{MULTIPART_CONTENT}; charset={charset}"
    response = api.generic("PATCH", f"/api/v1/shots/{wide.pk}/", body, kind)
    assert (response.status_code, "Send UTF-8" in response.json()["error"]) == (400, True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(r'[{"line": "\ud800"}]', "surrogate"), ("[" * 100_000, "too deeply")],
    ids=["half", "deep"],
)
def test_admin_shows_json_that_it_cannot_store_as_it_was_typed(admin_client, wide, typed, cause):
    url = admin_url(Shot, "change", wide.pk)
    page = admin_client.post(url, open_form(admin_client, url) | {"dialogue": typed})
    assert cause in page.text
    assert page.context["adminform"].form["dialogue"].value() == typed


def test_corrections_that_are_nested_too_deeply_are_refused(api, issue):
    body = {"file": SimpleUploadedFile("a.fountain", b"INT. HOLD\n\nDark."), "matches": "[" * 100_000}
    response = api.post(f"/api/v1/issues/{issue.pk}/script/", body, format="multipart")
    assert list(response.json()["context"]["fields"]) == ["matches"]
