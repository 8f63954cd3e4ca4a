"""Nothing takes a series' last owner, or the last admin, and nobody is demoted by being added."""

import pytest
from django.contrib.auth.models import User

from storyboards.accounts.members import set_role
from storyboards.models import Member
from tests.forms import admin_url, open_form


@pytest.fixture
def partner(series):
    """A second owner."""
    user = User.objects.create_user("partner")
    set_role(series_id=series.pk, user=user, role="owner")
    return user


def untick(client, user, box):
    url = admin_url(User, "change", user.pk)
    form = open_form(client, url)
    del form[box]
    return client.post(url, form, follow=True)


def test_adding_a_member_again_keeps_their_role_unless_a_program_asks(api, admin_client, series, partner):
    url, body = f"/api/v1/series/{series.pk}/members/", {"username": "partner", "role": "editor"}
    refused = api.post(url, body | {"only_new": True})
    assert (refused.status_code, "already a member of Night Ferry, as owner" in refused.text) == (409, True)
    page = admin_client.post(
        admin_url(Member, "add"), {"series": series.pk, "user": partner.pk, "role": "viewer"}
    )
    assert "already" in page.text
    assert partner.memberships.get().role == "owner"

    assert api.post(url, body).json()["role"] == "editor"
    assert api.post(url, {"username": "admin", "role": "viewer", "only_new": True}).status_code == 201


def test_the_last_owner_is_not_deactivated(admin_client, owner, partner):
    untick(admin_client, partner, "is_active")
    assert "The only owner of Night Ferry is owner" in untick(admin_client, owner, "is_active").text
    assert [user.is_active for user in User.objects.filter(memberships__role="owner").order_by("pk")] == [
        True,
        False,
    ]


def test_an_inactive_owner_cannot_take_over(api, admin_client, series, owner, partner):
    User.objects.filter(pk=partner.pk).update(is_active=False)
    member = owner.memberships.get()
    url = f"/api/v1/members/{member.pk}/"

    assert (api.patch(url, {"role": "editor"}).status_code, api.delete(url).status_code) == (409, 409)
    admin_client.post(admin_url(Member, "change", member.pk), {"role": "viewer"})
    admin_client.post(admin_url(Member, "delete", member.pk), {"post": "yes"})
    admin_client.post(admin_url(User, "delete", owner.pk), {"post": "yes"})
    assert owner.memberships.get().role == "owner"
    assert api.delete(f"/api/v1/members/{partner.memberships.get().pk}/").status_code == 204


def delete(client, user):
    return client.post(admin_url(User, "delete", user.pk), {"post": "yes"}, follow=True)


def delete_selected(client, user):
    body = {"action": "delete_selected", "_selected_action": [user.pk], "post": "yes"}
    return client.post(admin_url(User, "changelist"), body, follow=True)


def unset_password(client, user):
    body = {"usable_password": "false", "unset-password": "1"}
    return client.post(f"/admin/auth/user/{user.pk}/password/", body, follow=True)


WAYS_OUT = {
    "inactive": lambda client, user: untick(client, user, "is_active"),
    "no superuser": lambda client, user: untick(client, user, "is_superuser"),
    "no staff": lambda client, user: untick(client, user, "is_staff"),
    "deleted": delete,
    "deleted from the list": delete_selected,
    "no password": unset_password,
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_the_last_admin_who_can_sign_in_stays(admin_client, admin_user, way):
    User.objects.create_superuser("script")  # It has no password.
    other = User.objects.create_superuser("other", password="a long pass phrase")

    assert "no admin" not in WAYS_OUT[way](admin_client, other).text
    assert "no admin who can sign in" in WAYS_OUT[way](admin_client, admin_user).text
    assert admin_client.get(admin_url(Member, "changelist")).status_code == 200
