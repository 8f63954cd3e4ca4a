"""Every route of the site is tried by a guest, and a guest's own by those whom their link must keep out."""

import re
from collections import defaultdict

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from rest_framework.test import APIClient

from storyboards.guests.links import withdraw_link
from storyboards.models import GuestLink, Shot, Version
from storyboards.records.creation import create_issue
from tests.guests import Browser, guest_of, share
from tests.storyboards.api.test_access import METHODS

#: What a guest gets from these, so does anyone. They say nothing of any series.
PUBLIC = {"/sign-in/", "/sign-out/", "/admin/login/", "/welcome/1/", "/join/1/", "/reset/1/"}
_PARAMETER = re.compile(r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>")


def site_routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from site_routes(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


@pytest.fixture
def version(one_of_each):
    return Version.objects.get(pk=one_of_each["versions"])


def test_a_guest_reaches_no_route_of_the_api_portos_admin_or_the_board(one_of_each, version):
    guest = guest_of(version)
    # A browser sends the pass only to its link's routes. This client sends it everywhere, and the token too.
    guest.client.handler.enforce_csrf_checks = False
    guest.client.credentials(HTTP_AUTHORIZATION=f"Token {guest.token}")

    def filled(route):
        def value(match):
            name, before = match[1] or match[2], route[: match.start()].rstrip("/").rpartition("/")[2]
            known = (one_of_each.get(kind) for kind in (before, f"{before}s", name, f"{name}s"))
            return next(filter(None, known), one_of_each["issues"] if "<uuid" in match[0] else "1")

        return _PARAMETER.sub(value, route)

    walked, let_in = defaultdict(int), []
    for route, view in site_routes():
        is_catch_all = "(?:" in route  # PortOS's answer to a route that it doesn't have.
        if is_catch_all or "/guest/" in route or (path := filled(route)) in PUBLIC:
            continue
        for method in METHODS if hasattr(view, "cls") else ("get", "post"):
            answer = getattr(guest.client, method)(path)
            walked["/".join(path.split("/")[1 : 3 if path.startswith("/api/") else 2])] += 1
            to_sign_in = answer.status_code == 302 and re.match("/sign-in/|/admin/(login/|$)", answer.url)
            if not (answer.status_code == 401 or to_sign_in):
                let_in.append((method, path, answer.status_code))
    assert let_in == []
    assert all(walked[part] for part in ("api/v1", "api/pipeline", "data", "admin", "issues", "metrics"))


def test_a_links_routes_are_shut_to_all_but_its_own_guests_while_it_works(one_of_each, version, owner):
    shot, take = Shot(pk=one_of_each["shots"]), one_of_each["takes"]

    def walk(guest, link_id, comment):
        body = {"token": guest.token, "name": "Sam", "target": shot.pk, "text": "Hm."}
        body |= {"verdict": "approved", "takes": [take]}
        statuses = {}
        for route, view in site_routes():
            for method in METHODS if route.startswith("/api/guest/") else ():
                name = route.partition(">/")[2]
                if hasattr(view.cls, method) and (method, name) not in [("delete", "pass/")]:
                    path = f"/api/guest/{link_id}/" + name.replace(
                        "<uuid:pk>", take if "takes" in name else comment
                    )
                    cookie = guest.client.cookies.get("guest_pass")
                    kept = cookie and cookie.value
                    answer = getattr(guest.client, method)(path, None if method == "get" else body)
                    statuses[method, name] = answer.status_code
                    if kept:
                        guest.client.cookies["guest_pass"] = kept
        return statuses

    sam, expired, withdrawn = (guest_of(version) for _ in range(3))
    comments = {guest: guest.comment(shot).json()["id"] for guest in (sam, expired, withdrawn)}
    GuestLink.objects.filter(pk=expired.id).update(expires_at=timezone.now())
    withdraw_link(link_id=withdrawn.id)
    for guest in (expired, withdrawn):
        assert set(walk(guest, guest.id, comments[guest]).values()) == {404}

    other = guest_of(share(create_issue(series_id=version.issue.series_id, title="Another")))
    member = Browser(f"/guest/{sam.id}/#", APIClient())
    member.client.force_login(owner)
    with_a_token = {("post", ""), ("post", "pass/")}
    for outsider in (other, member, Browser(f"/guest/{sam.id}/#")):
        statuses = walk(outsider, sam.id, comments[sam])
        assert statuses == {route: 404 if route in with_a_token else 401 for route in statuses}
    # Through its own link, another issue's guest finds nothing of this one's.
    answered = {route for route, status in walk(other, other.id, comments[sam]).items() if status != 404}
    assert answered == {*with_a_token, ("get", "version/"), ("get", "feedback/")}

    statuses = walk(sam, sam.id, comments[sam])
    assert len(statuses) >= 11
    assert [route for route, status in statuses.items() if status >= 300] == [
        ("get", f"takes/<uuid:pk>/{form}/") for form in ("video", "reading", "track")
    ]
