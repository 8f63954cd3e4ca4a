import pytest

from storyboards.models import Scene
from storyboards.records.creation import create_page, create_panel
from storyboards.records.editing import edit
from storyboards.refining.refinement import request_refinement
from tests.jobs import drain, fresh, run

pytestmark = pytest.mark.usefixtures("chat_server")


@pytest.fixture
def panel(issue):
    return create_panel(page_id=create_page(issue_id=issue.pk).pk, description="A gull lands.")


@pytest.fixture
def suggestion(chase):
    job = request_refinement(Scene, chase.pk)
    edit(Scene, chase.pk, {"description": "My own words."})
    return run(job).refinement


@pytest.mark.parametrize(("kind", "fixture"), [("scene", "chase"), ("shot", "wide"), ("panel", "panel")])
def test_a_description_is_refined_and_put_back(api, chat_server, request, kind, fixture):
    target = request.getfixturevalue(fixture)
    url = f"/api/v1/{kind}s/{target.pk}/"
    response = api.post(f"{url}refine/")
    assert (response.status_code, response.json()["status"]) == (202, "queued")
    drain()
    assert api.get(url).json()["description"] == chat_server.REFINED

    [refinement] = api.get(f"{url}refinements/").json()["results"]
    assert (refinement["job"], refinement["target_type"]) == (response.json()["id"], kind)
    assert api.post(f"/api/v1/refinements/{refinement['id']}/revert/").json()["state"] == "reverted"
    assert api.get(url).json()["description"] == target.description


def test_a_repeated_request_gets_the_same_job(api, chase):
    url = f"/api/v1/scenes/{chase.pk}/refine/"
    assert len({api.post(url, headers={"Idempotency-Key": "once"}).json()["id"] for _ in range(2)}) == 1


def test_an_issues_suggestions_are_listed_until_they_are_settled(api, chase, suggestion):
    def waiting():
        query = {"issue": chase.issue_id, "state": "suggested"}
        return [found["text"] for found in api.get("/api/v1/refinements/", query).json()["results"]]

    url = f"/api/v1/refinements/{suggestion.pk}/"
    assert waiting() == [suggestion.text]
    assert api.post(f"{url}dismiss/").json()["state"] == "dismissed"
    assert waiting() == []
    assert (
        api.post(f"{url}accept/", {"revision": 1}, format="json").json()["code"] == "PIPELINE_EDIT_CONFLICT"
    )
    assert api.post(f"{url}accept/", {"revision": 2}, format="json").json()["state"] == "applied"
    assert fresh(chase).description == suggestion.text


@pytest.mark.parametrize(
    ("role", "reading", "writing", "listed"), [("viewer", 200, 403, 1), (None, 404, 404, 0)]
)
def test_only_editors_refine_and_only_members_read(api_as, chase, suggestion, role, reading, writing, listed):
    client, url = api_as(role), f"/api/v1/refinements/{suggestion.pk}/"
    reads = [url, f"/api/v1/scenes/{chase.pk}/refinements/"]
    writes = [f"/api/v1/scenes/{chase.pk}/refine/", f"{url}accept/", f"{url}dismiss/", f"{url}revert/"]
    assert {client.get(path).status_code for path in reads} == {reading}
    assert {client.post(path).status_code for path in writes} == {writing}
    assert len(client.get("/api/v1/refinements/").json()["results"]) == listed
