"""The pages behind one-time links: the first admin's, an invitation and a password reset."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from media_jobs.common.errors import Invalid, ShotlockError
from storyboards.accounts.invitations import accept_invitation, find_invitation, sign_up
from storyboards.accounts.password_resets import find_reset, reset_password
from storyboards.accounts.users import check_first_admin_link, create_first_admin


@sensitive_post_parameters()
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    def submit(username: str, password: str) -> User:
        return create_first_admin(token=token, username=username, password=password)

    return _link_page(request, "board/welcome.html", lambda: check_first_admin_link(token), submit)


@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    def submit(username: str, password: str) -> User:
        if not request.user.is_authenticated:
            return sign_up(token=token, username=username, password=password)
        accept_invitation(token=token, user=request.user)
        return request.user

    return _link_page(request, "board/join.html", lambda: find_invitation(token), submit)


@sensitive_post_parameters()
def reset(request: HttpRequest, token: str) -> HttpResponse:
    def submit(username: str, password: str) -> User:
        return reset_password(token=token, password=password)

    return _link_page(request, "board/reset.html", lambda: find_reset(token), submit)


def _link_page(
    request: HttpRequest, template: str, check: Callable[[], object], submit: Callable[[str, str], User]
) -> HttpResponse:
    """Opening a link never spends it, since chat programs open links to preview them."""
    context: dict[str, Any] = {"username": request.POST.get("username", "").strip()}
    try:
        context["subject"] = check()
        if request.method == "POST":
            login(request, submit(context["username"], request.POST.get("password", "")))
            return redirect("home")
    except Invalid as error:
        return render(request, template, {**context, "error": error.message}, status=400)
    except ShotlockError as error:
        return render(request, "board/spent.html", {"error": error.message}, status=404)
    return render(request, template, context)
