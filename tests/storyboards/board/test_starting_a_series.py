"""Who may start a series, by every way in."""

import pytest
from django.contrib.auth.models import User
from rest_framework.test import APIClient

from storyboards.accounts.invitations import accept_invitation, invite, sign_up
from storyboards.accounts.members import set_role
from storyboards.accounts.permissions import may_start_series, set_may_start_series
from storyboards.accounts.users import ensure_user
from storyboards.models import Role, Series
from storyboards.records.creation import create_series
from storyboards.records.deletion import delete
from tests.events import latest, logged
from tests.forms import admin_url, open_form


def invited(series, role, by, username="sam"):
    _, token = invite(series_id=series.pk, role=role, by=by)
    return sign_up(token=token, username=username, password="a long enough phrase")


def ways_in(user):
    client = APIClient()
    client.force_login(user)
    posts = [
        client.post(path, {"name": "Mine", "universeId": "u"})
        for path in ("/api/v1/series/", "/api/pipeline/series")
    ]
    return [*(answer.status_code for answer in posts), 'id="new-series"' in client.get("/").text]


OPEN, SHUT = [201, 201, True], [403, 403, False]


@pytest.mark.parametrize(("role", "ways"), [(Role.VIEWER, SHUT), (Role.EDITOR, OPEN), (Role.OWNER, OPEN)])
def test_only_a_viewers_invitation_makes_an_account_that_may_not(series, owner, role, ways):
    assert ways_in(invited(series, role, owner)) == ways
    assert Series.objects.filter(name="Mine").exists() == (ways is OPEN)


def test_an_existing_account_keeps_it_when_it_joins_as_a_viewer(series, owner):
    user = ensure_user(username="ada")
    accept_invitation(token=invite(series_id=series.pk, role=Role.VIEWER, by=owner)[1], user=user)
    assert ways_in(user) == OPEN


def test_no_role_grants_it_and_nobody_passes_on_what_they_lack(series, owner):
    sam = invited(series, Role.VIEWER, owner)
    set_role(series_id=series.pk, user=sam, role=Role.OWNER)
    assert ways_in(sam) == ways_in(invited(series, Role.EDITOR, sam, "sam2")) == SHUT
    assert create_series(name="By a program", owner=sam).members.get().user == sam
    assert ways_in(ensure_user(username="sam", admin=True)) == OPEN


def test_restoring_a_series_needs_it(api, client, series, owner):
    delete(Series, series.pk)
    client.force_login(owner)
    for allowed, status in ((False, 403), (True, 200)):
        set_may_start_series(user=owner, allowed=allowed)
        assert ("data-restore" in client.get("/").text) == allowed
        assert api.post(f"/api/v1/series/{series.pk}/restore/").status_code == status


def test_an_admin_withdraws_and_grants_it_through_the_api(admin_user, owner):
    api = APIClient()
    api.force_login(admin_user)
    for allowed, ways in ((False, SHUT), (False, SHUT), (True, OPEN)):
        answer = api.patch("/api/v1/users/owner/", {"may_start_series": allowed}).json()
        assert answer == {"username": "owner", "admin": False, "active": True, "may_start_series": allowed}
        assert (api.get("/api/v1/users/").json()["results"][1], ways_in(owner)) == (answer, ways)
    assert logged("user.") == [("user.edited", "admin")] * 2
    assert api.get("/api/v1/users/nobody/").status_code == 404


def test_an_admin_does_so_in_admin_and_a_stale_form_undoes_nothing(admin_client, owner):
    page, listed = admin_url(User, "change", owner.pk), admin_url(User, "changelist")
    stale = open_form(admin_client, page)
    admin_client.post(listed, {"action": "forbid_series", "_selected_action": owner.pk})
    assert admin_client.post(page, stale | {"first_name": "Ada"}).status_code == 302
    assert not may_start_series(owner)
    admin_client.post(page, open_form(admin_client, page) | {"may_start_series": "on"})
    assert may_start_series(owner)
    assert (len(logged("user.")), latest().after) == (3, {"username": "owner", "may_start_series": True})
    assert "May start a series" in admin_client.get(listed).text
    admin_client.post(page, open_form(admin_client, page) | {"may_start_series": ""})
    assert not may_start_series(owner)
