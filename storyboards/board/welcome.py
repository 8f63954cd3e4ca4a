"""The page that makes the first admin."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from media_jobs.errors import Invalid, ShotlockError
from storyboards.services.accounts import check_first_admin_link, create_first_admin


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    try:
        check_first_admin_link(token)
        if request.method == "POST":
            username, password = request.POST.get("username", ""), request.POST.get("password", "")
            login(request, create_first_admin(token=token, username=username, password=password))
            return redirect("admin:index")
    except Invalid as error:
        return render(request, "board/welcome.html", {"error": error.message}, status=400)
    except ShotlockError as error:
        return render(request, "board/welcome.html", {"error": error.message, "spent": True}, status=404)
    return render(request, "board/welcome.html")
