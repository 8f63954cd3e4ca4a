"""Getting back into an account, and keeping its token."""

import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from rest_framework.authtoken.models import Token

from storyboards.accounts import throttle
from storyboards.accounts.password_resets import make_reset_token, reset_password

NEW = "nearer the harbour"


def sign_in(password, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": "ada", "password": password})


@pytest.mark.parametrize("way", ["link", "admin", "command"])
def test_a_new_password_lifts_the_lockout(admin_client, admin_user, monkeypatch, way):
    monkeypatch.setattr(throttle, "TRIES_FROM_ONE_ADDRESS", 2)
    monkeypatch.setattr(throttle, "TRIES_FROM_ANYWHERE", 2)
    ada = User.objects.create_user("ada", password="a forgotten phrase")
    assert ["Too many" in sign_in("a guess").text for _ in range(3)] == [False, False, True]
    assert "Too many" in sign_in("a guess", "192.0.2.2").text

    if way == "link":
        reset_password(token=make_reset_token(user=ada, by=admin_user), password=NEW)
    elif way == "admin":
        admin_client.post(f"/admin/auth/user/{ada.pk}/password/", {"password1": NEW, "password2": NEW})
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", "ada")
    assert sign_in(NEW).status_code == 302


def pressing(action, page):
    """What a browser sends for that button, and sends again on a reload."""
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text), action=action)


def test_a_reload_neither_replaces_nor_revokes_a_new_token(client, owner):
    client.force_login(owner)
    make = pressing("new-token", client.get("/account/"))
    made = client.post("/account/", make)
    reloaded = client.post("/account/", make)
    assert Token.objects.get().key == made.context["token"]
    assert "Your latest token still works" in reloaded.text
    assert made.context["token"] not in reloaded.text

    revoke = pressing("revoke-token", made)
    remade = client.post("/account/", pressing("new-token", client.post("/account/", revoke)))
    client.post("/account/", revoke)
    assert Token.objects.get().key == remade.context["token"] != made.context["token"]
