"""Making a link, getting in with it, and the ways in which it ends."""

import html
import logging
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone
from django.views.debug import ExceptionReporter
from rest_framework.test import APIClient

from storyboards.accounts import throttle
from storyboards.guests.links import create_link
from storyboards.models import GuestLink, Issue, Series
from storyboards.records.deletion import delete
from storyboards.review.versions import delete_version
from tests.events import logged
from tests.forms import admin_url, open_form
from tests.guests import Browser, guest_of

PASSWORD = "salt on the compass"


def make(api, version, **body):
    return api.post(f"/api/v1/versions/{version.pk}/links/", body)


def test_by_default_it_lasts_two_weeks_and_only_comments(api, version, takes):
    made = make(api, version)
    assert made.status_code == 201
    assert re.fullmatch(rf"http://testserver/guest/{made.json()['id']}/#[\w-]{{43}}", made.json()["url"])
    assert (GuestLink.objects.get().expires_at - timezone.now()).days == 13
    guest = Browser(made.json()["url"])
    assert [guest.get("version/").status_code, guest.enter().status_code] == [401, 204]
    assert guest.review("approved", takes[0]).status_code == 403
    [listed] = api.get(f"/api/v1/versions/{version.pk}/links/").json()["results"]
    assert (listed["state"], "url" in listed, bool(listed["opened_at"])) == ("open", False, True)


@pytest.mark.parametrize(
    "body",
    [
        {"expires_at": "2001-01-01T00:00:00Z"},
        {"watermark": "w" * 61},
        {"watermark": "\u200b"},
        {"watermark": "a\0"},
        {"password": "p" * 201},
        {"label": "l" * 81},
    ],
)
def test_bad_terms_are_refused_by_name(api, version, body):
    refusal = make(api, version, **body)
    assert (refusal.status_code, list(refusal.json()["context"]["fields"])) == (400, list(body))


def test_no_row_log_or_metric_holds_the_token_or_the_password(api, admin_client, version, wide, caplog):
    caplog.set_level(logging.DEBUG)
    guest = Browser(make(api, version, password=PASSWORD).json()["url"])
    guest.enter(password="wrong")
    guest.enter(password=PASSWORD)
    guest.comment(wide)
    Browser(f"/guest/{guest.id}/#").client.generic(
        "POST", f"/guest/{guest.id}/%23{guest.token}", HTTP_COOKIE=""
    )
    mangled = guest.client.get(f"/guest/{guest.id}/%23{guest.token}")
    assert mangled.url == f"/guest/{guest.id}/#{guest.token}"
    api.delete(f"/api/v1/links/{guest.id}/")
    guest.enter(password=PASSWORD)

    rows = [list(model._base_manager.values_list()) for model in apps.get_models()]
    kept = f"{rows} {caplog.text} {admin_client.get('/metrics').text} {guest.client.cookies}"
    assert guest.id in kept
    assert guest.token not in kept
    assert PASSWORD not in kept


def test_nor_does_an_error_report(version, monkeypatch):
    guest = Browser(create_link(version_id=version.pk, password=PASSWORD)[1])
    monkeypatch.setattr("storyboards.guests.visits.note", lambda *_: 1 / 0)
    guest.client.raise_request_exception = False
    failed = guest.enter(password=PASSWORD)
    kind, error, trace = failed.exc_info
    report = html.unescape(ExceptionReporter(failed.wsgi_request, kind, error, trace).get_traceback_html())
    assert "ZeroDivisionError" in report
    assert guest.token not in report
    assert PASSWORD not in report


def test_a_wrong_token_is_like_no_link_at_all(version):
    guest = Browser(create_link(version_id=version.pk)[1])
    unknown = Browser(f"/guest/{version.pk}/#{guest.token}")
    answers = [guest.enter(token=guest.token[:-1]), guest.enter(token=""), unknown.enter()]
    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[0].text)}


def test_a_password_hides_the_title_and_its_tries_are_limited(version):
    guest = Browser(create_link(version_id=version.pk, password=PASSWORD)[1])
    assert guest.post("", token=guest.token).json() == {"needs_password": True, "cover": None}
    tries = [guest.enter(password=str(n)).status_code for n in range(throttle.TRIES_FROM_ONE_ADDRESS)]
    assert set(tries) == {403}
    refusal = guest.enter(password=PASSWORD)
    assert (refusal.status_code, "Wait 15 minutes" in refusal.text) == (429, True)
    guest.client.defaults["REMOTE_ADDR"] = "192.0.2.7"
    assert guest.enter(password=PASSWORD).status_code == 204


def test_the_pass_is_for_that_links_routes_and_no_script(sam):
    cookie = sam.client.cookies["guest_pass"]
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == (sam.root, True, "Strict")
    assert sam.client.delete(f"{sam.root}pass/").status_code == 204
    assert sam.get("version/").status_code == 401


def test_a_write_needs_the_csrf_token(sam, wide, takes):
    sam.client.credentials()
    assert {
        each.status_code for each in (sam.comment(wide), sam.review("approved", *takes), sam.enter())
    } == {403}
    assert sam.comments() == []


def test_a_member_who_opens_a_link_is_a_guest_there_and_stays_signed_in(owner, version, wide):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(owner)
    member = Browser(create_link(version_id=version.pk)[1], client)
    assert member.get("version/").status_code == 401
    member.enter("owner")
    member.comment(wide)
    assert logged("comment") == [("comment.created", "owner (guest)")]
    assert client.get("/api/v1/series/").status_code == 200


ENDS = {
    "withdrawn": lambda version: GuestLink.objects.update(withdrawn_at=timezone.now()),
    "expired": lambda version: GuestLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
    "version": lambda version: delete_version(version_id=version.pk),
    "issue": lambda version: delete(Issue, version.issue_id),
    "series": lambda version: delete(Series, version.issue.series_id),
}


@pytest.mark.parametrize("end", ENDS)
def test_it_ends_at_once_even_for_a_picture_that_the_browser_has(sam, version, takes, end):
    path = f"takes/{takes[0].pk}/picture/"
    picture = sam.get(path)
    assert picture["Cache-Control"] == "private, no-cache"
    assert sam.get(path, if_none_match=picture["ETag"]).status_code == 304
    ENDS[end](version)
    for answer in (sam.get(path, if_none_match=picture["ETag"]), sam.get("version/"), sam.enter()):
        assert (answer.status_code, answer.json()["code"]) == (404, "GUEST_LINK_CLOSED")


def test_withdrawing_twice_is_one_event_and_spares_other_links(api, version, sam):
    kim = guest_of(version, "Kim")
    assert [api.delete(f"/api/v1/links/{sam.id}/").status_code for _ in range(2)] == [204, 204]
    assert [each.get("version/").status_code for each in (sam, kim)] == [404, 200]
    assert logged("link.opened", "link.withdrawn") == [
        ("link.opened", "Sam (guest)"),
        ("link.opened", "Kim (guest)"),
        ("link.withdrawn", "owner"),
    ]


def test_admin_makes_one_and_withdraws_it(admin_client, version):
    url = admin_url(GuestLink, "add")
    form = open_form(admin_client, url) | {"version": version.pk, "new_password": PASSWORD}
    assert (
        "in the past"
        in admin_client.post(url, form | {"expires_at_0": "2001-01-01", "expires_at_1": "0:00"}).text
    )
    guest = Browser(re.search(r"<code>(.+)</code>", admin_client.post(url, form).text)[1])
    assert guest.enter(password=PASSWORD).status_code == 204
    page = admin_client.get(admin_url(GuestLink, "change", guest.id)).text
    assert "Round 1" in page
    assert GuestLink.objects.get().password not in page
    admin_client.post(
        admin_url(GuestLink, "changelist"), {"action": "withdraw", "_selected_action": guest.id}
    )
    assert guest.get("version/").status_code == 404


def test_the_page_says_nothing_of_its_link(version):
    page = Client().get(create_link(version_id=version.pk)[1].partition("#")[0])
    assert (page.status_code, page["Referrer-Policy"], "csrftoken" in page.cookies) == (
        200,
        "same-origin",
        True,
    )
    assert "Crossing" not in page.text
    assert "board/js/comments/thread.js" in page.text
    assert "store.js" not in page.text
