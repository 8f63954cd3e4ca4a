import pytest
from django.contrib.auth.models import User
from django.test import Client
from rest_framework.authtoken.models import Token

from storyboards.accounts.members import set_role
from storyboards.accounts.users import issue_token
from storyboards.models import Member
from storyboards.records.creation import create_series

OLD, NEW = "a long way from the shore", "closer to the harbour now"


@pytest.fixture
def ada(client, invitation):
    """She made her account from the owner's invitation, and is signed in on `client`."""
    client.post(invitation(), {"username": "ada", "password": OLD})
    return User.objects.get(username="ada")


@pytest.fixture
def ask(api, series):
    def ask_for(user, by=api):
        return by.post(f"/api/v1/members/{Member.objects.get(series=series, user=user).pk}/password-reset/")

    return ask_for


def has_password(user, password):
    return User.objects.get(pk=user.pk).check_password(password)


def test_a_link_works_once_and_ends_other_logins(client, ada, ask):
    issue_token(username="ada")
    link, elsewhere = ask(ada).json()["url"], Client()
    assert elsewhere.get(link).status_code == 200
    assert elsewhere.post(link, {"password": "short"}).status_code == 400

    assert elsewhere.post(link, {"password": NEW}).status_code == 302
    assert Client().post(link, {"password": "a third choice of words"}).status_code == 404

    assert has_password(ada, NEW)
    assert (elsewhere.get("/").status_code, client.get("/").status_code) == (200, 302)
    assert not Token.objects.filter(user=ada)


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("gain", ["is_superuser", "is_staff", "another series"])
def test_an_owner_cannot_reset_an_account_that_reaches_further(ada, ask, gain, when):
    link = ask(ada).json()["url"]
    if gain == "another series":
        create_series(name="Her own", owner=ada)
    else:
        User.objects.filter(pk=ada.pk).update(**{gain: True})

    if when == "before":
        assert ask(ada).status_code == 403
    else:
        assert Client().post(link, {"password": NEW}).status_code == 404
    assert has_password(ada, OLD)


def test_adding_someone_to_a_series_gives_no_right_to_their_account(series, ask):
    stranger = User.objects.create_user("stranger")
    set_role(series_id=series.pk, user=stranger, role="viewer")
    refused = ask(stranger)
    assert refused.status_code == 403
    assert "Only an admin" in refused.json()["error"]


def test_an_editor_cannot_reset_and_an_admin_can(api_as, ada, ask, owner, admin_client):
    assert ask(ada, by=api_as("editor")).status_code == 403
    assert ask(ada, by=api_as(None)).status_code == 404
    assert Client().post(ask(owner, by=admin_client).json()["url"], {"password": NEW}).status_code == 302
    assert has_password(owner, NEW)


def test_a_mangled_link_is_refused(client, ada, ask):
    assert client.post(ask(ada).json()["url"][:-3] + "/", {"password": NEW}).status_code == 404
    assert has_password(ada, OLD)
