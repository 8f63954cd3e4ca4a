"""Signing in, and a user's own password and API token."""

from typing import Any, cast

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from rest_framework.authtoken.models import Token

from storyboards.accounts.users import first_admin_link, issue_token, lock_users, revoke_token, set_password


class SignInView(LoginView):
    template_name = "board/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "no_admin_yet": first_admin_link() is not None}


@sensitive_post_parameters()
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, action = cast(User, request.user), request.POST.get("action")
    context: dict[str, Any] = {}
    if action == "password":
        form = context["form"] = PasswordChangeForm(user, request.POST)
        if form.is_valid():
            set_password(user=user, password=form.cleaned_data["new_password1"])
            update_session_auth_hash(request, user)
    elif action in ("new-token", "revoke-token"):
        context |= _change_token(user, renew=action == "new-token", seen=request.POST.get("seen_token"))
    context["seen_token"] = _token_mark(user)
    context["has_token"] = Token.objects.filter(user=user).exists()
    return render(request, "board/account.html", context)


@transaction.atomic
def _change_token(user: User, *, renew: bool, seen: str | None) -> dict[str, Any]:
    """A reload sends the form again. It names the token that it was about, so it can't touch a later one."""
    lock_users()
    if seen not in (None, _token_mark(user)):
        return {"repeated": True}
    revoke_token(user=user)
    return {"token": issue_token(username=user.username)} if renew else {}


def _token_mark(user: User) -> str:
    key = Token.objects.filter(user=user).values_list("key", flat=True).first()
    return salted_hmac("storyboards.account", key or "", algorithm="sha256").hexdigest()
