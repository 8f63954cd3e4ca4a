import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from storyboards.accounts import access
from storyboards.accounts.members import set_role
from storyboards.models import Invitation, Member
from tests.races.threads import together

PASSWORD = "a long way from the shore"


def join(link, username="ada", password=PASSWORD):
    return Client().post(link, {"username": username, "password": password})


def test_a_link_makes_one_account_with_its_role(client, invitation, series):
    link = invitation("viewer")
    assert "Join Night Ferry" in client.get(link).text  # Looking doesn't spend it.

    assert client.post(link, {"username": "ada", "password": PASSWORD}).status_code == 302
    assert "Night Ferry" in client.get("/").text
    assert access.role_in(User.objects.get(username="ada"), series.pk) == "viewer"
    assert join(link, "bob").status_code == 404
    assert not User.objects.filter(username="bob")


@pytest.mark.django_db(transaction=True)
def test_of_several_who_race_for_a_link_one_gets_in(invitation, series):
    link, clients = invitation(), [Client() for _ in range(6)]
    for number, client in enumerate(clients):
        client.force_login(User.objects.create_user(f"user{number}"))

    answers = together(*(lambda client=client: client.post(link).status_code for client in clients))

    assert sorted(answers) == [302, 404, 404, 404, 404, 404]
    assert series.members.count() == 2


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [("OWNER", PASSWORD, "is taken"), ("ada", "password", "too common"), ("a b", PASSWORD, "valid username")],
)
def test_a_refused_form_leaves_the_link_open(invitation, username, password, reason):
    link = invitation()
    refused = join(link, username, password)

    assert refused.status_code == 400
    assert reason in refused.text
    assert User.objects.count() == 1
    assert join(link).status_code == 302


def test_a_member_keeps_a_higher_role(client, invitation, owner, series):
    client.force_login(owner)
    assert client.post(invitation("viewer")).status_code == 302
    assert access.role_in(owner, series.pk) == "owner"


@pytest.mark.parametrize("ending", ["withdrawn", "expired", "sender demoted", "series deleted"])
def test_a_link_can_lapse(api, invitation, owner, series, ending):
    link = invitation()
    if ending == "withdrawn":
        [listed] = api.get(f"/api/v1/series/{series.pk}/invitations/").json()["results"]
        assert api.delete(f"/api/v1/invitations/{listed['id']}/").status_code == 204
    elif ending == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif ending == "sender demoted":
        set_role(series_id=series.pk, user=User.objects.create_user("heir"), role="owner")
        set_role(series_id=series.pk, user=owner, role="editor")
    else:
        api.delete(f"/api/v1/series/{series.pk}/")

    assert join(link).status_code == 404
    assert not Member.objects.filter(user__username="ada")


@pytest.mark.parametrize(("role", "status"), [("editor", 403), (None, 404)])
def test_only_owners_handle_invitations(api_as, invitation, series, role, status):
    invitation()
    other, path = api_as(role), f"/api/v1/series/{series.pk}/invitations/"
    assert other.get(path).status_code == status
    assert other.post(path, {"role": "owner"}).status_code == status
    assert other.delete(f"/api/v1/invitations/{Invitation.objects.get().pk}/").status_code == status
