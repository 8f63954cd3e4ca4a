"""Members, tokens and the first admin."""

import pytest

from media_jobs.common.errors import Conflict, Invalid, NotFound
from storyboards.accounts.users import create_first_admin, find_user, first_admin_link, issue_token


def test_an_owner_adds_promotes_and_removes_a_member(api, client, series, chase):
    headers = {"Authorization": f"Token {issue_token(username='colleague')}"}

    def tries_to_edit():
        url = f"/api/v1/scenes/{chase.pk}/"
        return client.patch(url, {"description": "Mine."}, "application/json", headers=headers).status_code

    assert tries_to_edit() == 404
    member = api.post(
        f"/api/v1/series/{series.pk}/members/", {"username": "colleague", "role": "viewer"}
    ).json()
    assert tries_to_edit() == 403
    api.patch(f"/api/v1/members/{member['id']}/", {"role": "editor"})
    assert tries_to_edit() == 200
    api.delete(f"/api/v1/members/{member['id']}/")
    assert tries_to_edit() == 404


def test_an_editor_neither_manages_members_nor_deletes_the_series(api_as, series):
    editor, url = api_as("editor"), f"/api/v1/series/{series.pk}/"
    assert editor.post(f"{url}members/", {"username": "another-editor", "role": "owner"}).status_code == 403
    assert editor.delete(url).status_code == 403


def test_the_last_owner_cannot_leave(api, series):
    url = f"/api/v1/members/{series.members.get().pk}/"
    assert (api.delete(url).status_code, api.patch(url, {"role": "viewer"}).status_code) == (409, 409)


def test_only_the_first_user_is_an_admin_unasked_and_none_has_a_password(db):
    assert issue_token(username="first") == issue_token(username="first") != issue_token(username="second")
    first, second = find_user("first"), find_user("second")
    assert (first.is_superuser, second.is_superuser, first.has_usable_password()) == (True, False, False)


def test_the_first_admins_link_works_once(db):
    token = first_admin_link().split("/")[-2]
    with pytest.raises(NotFound):
        create_first_admin(token=f"{token}x", username="boss", password="a long pass phrase")
    with pytest.raises(Invalid, match="too short"):
        create_first_admin(token=token, username="boss", password="short")

    assert create_first_admin(token=token, username="boss", password="a long pass phrase").is_superuser
    assert first_admin_link() is None
    with pytest.raises(Conflict):
        create_first_admin(token=token, username="usurper", password="a long pass phrase")
