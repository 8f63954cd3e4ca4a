"""A guest's browser, as a test client that checks CSRF."""

from uuid import uuid4

from rest_framework.test import APIClient

from storyboards.guests.links import create_link
from storyboards.review.versions import create_version


class Browser:
    """It has opened the address, and has not yet given a name."""

    def __init__(self, address, client=None):
        page, _, self.token = address.partition("#")
        self.id = page.split("/")[-2]
        self.root = f"/api/guest/{self.id}/"
        self.client = client or APIClient(enforce_csrf_checks=True)
        self.client.cookies["csrftoken"] = secret = uuid4().hex
        self.client.credentials(HTTP_X_CSRFTOKEN=secret)

    def get(self, path, **headers):
        return self.client.get(self.root + path, headers=headers)

    def post(self, path, **body):
        return self.client.post(self.root + path, body)

    def enter(self, name="Sam", **more):
        return self.post("pass/", **{"token": self.token, "name": name, **more})

    def comment(self, record, text="Lovely.", **more):
        return self.post("comments/", target=str(record.pk), text=text, **more)

    def review(self, verdict, *takes):
        return self.post("verdicts/", verdict=verdict, takes=[str(take.pk) for take in takes])

    def comments(self):
        return [(each["author"], each["text"]) for each in self.get("feedback/").json()["comments"]]

    def state(self, take):
        return self.get("feedback/").json()["verdicts"].get(str(take.pk), {"state": "none"})["state"]


def share(issue, name="Round 1"):
    return create_version(issue_id=issue.pk, name=name)


def guest_of(version, name="Sam", **terms):
    """Someone who is in, through a new link that may approve."""
    browser = Browser(create_link(version_id=version.pk, **{"may_approve": True, **terms})[1])
    assert browser.enter(name).status_code == 204
    return browser
