"""Every route is tried by a stranger, an outsider and a viewer. A new route joins in by itself."""

import pytest
from django.contrib import admin
from django.urls import reverse
from rest_framework.test import APIClient

from storyboards.api.urls import urlpatterns
from storyboards.api.views.admins import AdminView

METHODS = ("get", "post", "put", "patch", "delete")
FOR_OWNERS = {("get", "series/<str:pk>/invitations/")}
FOR_EDITORS = {("get", f"series/<str:pk>/spend/{part}") for part in ("", "report/", "ledger/")}
OPEN_TO_VIEWERS = {("post", "issues/<str:pk>/exports/"), ("post", "seasons/<str:pk>/exports/")}
OPEN_TO_VIEWERS |= {
    ("post", f"{kind}/<str:pk>/comments/") for kind in ("scenes", "shots", "pages", "panels", "covers")
}


def routes(*, with_id, for_admins=False):
    for pattern in urlpatterns:
        route, view = str(pattern.pattern), pattern.callback
        served = getattr(view, "actions", None) or dir(view.view_class)
        if ("<" in route) == with_id and issubclass(view.cls, AdminView) == for_admins:
            yield from ((method, route) for method in METHODS if method in served)


@pytest.fixture
def call(one_of_each):
    def answer(client, method, route, body=None):
        path = route.replace("<str:pk>", one_of_each.get(route.partition("/")[0], ""))
        if route.endswith("/waveform/"):
            path = route.replace("<str:pk>", one_of_each["reading"])
        return getattr(client, method)(f"/api/v1/{path}", body)

    return answer


def test_a_stranger_reaches_nothing(call):
    every = [*routes(with_id=True), *routes(with_id=False), ("get", "schema/"), ("get", "docs/")]
    assert len(every) > 100
    assert [route for route in every if call(APIClient(), *route).status_code != 401] == []


def test_to_an_outsider_nothing_exists(call, api_as, one_of_each):
    outsider = api_as(None)
    assert [route for route in routes(with_id=True) if call(outsider, *route).status_code != 404] == []
    assert (
        call(outsider, "post", "issues/", {"series": one_of_each["series"], "title": "A"}).status_code == 404
    )


def test_lists_show_an_outsider_nothing_of_the_series(call, api, api_as, one_of_each):
    def mentioned(client):
        text = "".join(call(client, *route).text for route in routes(with_id=False) if route[0] == "get")
        return {kind for kind, pk in one_of_each.items() if pk in text}

    assert mentioned(api) >= {"series", "issues", "jobs", "exports", "refinements"}
    assert mentioned(api_as(None)) == {"servers"}  # They belong to no series.


def test_a_viewer_reads_and_never_writes(call, api_as):
    viewer = api_as("viewer")
    for route in routes(with_id=True):
        if route in OPEN_TO_VIEWERS:
            assert call(viewer, *route, {"format": "cbz"}).status_code in (202, 400), route
        else:
            reads = route[0] == "get" and route not in FOR_OWNERS | FOR_EDITORS
            assert call(viewer, *route).status_code == (200 if reads else 403), route


def test_only_an_admin_reaches_the_routes_for_admins(api):
    every = [*routes(with_id=True, for_admins=True), *routes(with_id=False, for_admins=True)]
    assert {route.partition("/")[0] for _, route in every} >= {"webhooks", "deliveries", "users"}
    for method, route in every:
        path = f"/api/v1/{route.replace('<str:pk>', 'owner')}"
        statuses = [getattr(client, method)(path).status_code for client in (APIClient(), api)]
        assert statuses == [401, 403], route


def test_admin_is_closed_to_an_owner_who_is_merely_staff(client, owner):
    owner.is_staff = True
    owner.save()
    client.force_login(owner)
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert client.get(url).status_code in (302, 403), url
