from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from storyboards.accounts import throttle
from storyboards.accounts.users import first_admin_link
from storyboards.models import SignInTally

PASSWORD = "a long way from the shore"


@pytest.fixture
def ada(django_user_model):
    return django_user_model.objects.create_superuser("ada", password=PASSWORD)


def sign_in(password=PASSWORD, *, address="192.0.2.1", path="/sign-in/", **fields):
    return Client(REMOTE_ADDR=address).post(path, {"username": "ada", "password": password, **fields})


def guess(times, **options):
    for _ in range(times):
        assert "Too many" not in sign_in("a wrong guess", **options).text


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_guessing_is_stopped_for_a_while(ada, path):
    guess(throttle.TRIES_FROM_ONE_ADDRESS, path=path)

    assert "Too many wrong passwords" in sign_in(path=path).text
    assert sign_in(address="192.0.2.2").status_code == 302
    SignInTally.objects.update(since=F("since") - timedelta(minutes=throttle.WINDOW_MINUTES + 1))
    assert sign_in(path=path).status_code == 302


def test_guessing_from_many_addresses_is_stopped_too(ada, monkeypatch):
    monkeypatch.setattr(throttle, "TRIES_FROM_ANYWHERE", 3)
    for number in range(3):
        guess(1, address=f"198.51.100.{number}")
    assert "Too many wrong passwords" in sign_in().text


def test_the_right_password_clears_the_count(ada):
    for _ in range(2):
        guess(throttle.TRIES_FROM_ONE_ADDRESS - 1)
        assert sign_in().status_code == 302


def test_signing_in_leads_only_to_this_site(ada):
    assert sign_in(next="/queue/").url == "/queue/"
    assert sign_in(next="https://elsewhere.example/").url == "/"


def test_the_welcome_link_makes_one_admin(db, client):
    link = first_admin_link()
    assert "There is no admin yet" in client.get("/sign-in/").text
    assert client.post(link, {"username": "ada", "password": PASSWORD}).status_code == 302
    assert client.get("/admin/").status_code == 200
    assert Client().post(link, {"username": "bob", "password": PASSWORD}).status_code == 404


def test_a_user_changes_their_password_and_token(client, ada):
    client.force_login(ada)
    form = {
        "action": "password",
        "new_password1": "nearer the harbour",
        "new_password2": "nearer the harbour",
    }
    assert "entered incorrectly" in client.post("/account/", {**form, "old_password": "wrong"}).text
    assert "password is changed" in client.post("/account/", {**form, "old_password": PASSWORD}).text
    assert sign_in("nearer the harbour").status_code == 302

    script = Client(
        headers={
            "Authorization": f"Token {client.post('/account/', {'action': 'new-token'}).context['token']}"
        }
    )
    assert script.get("/api/v1/series/").status_code == 200
    client.post("/account/", {"action": "revoke-token"})
    assert script.get("/api/v1/series/").status_code == 401
