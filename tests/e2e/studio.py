"""A real `shotlock serve` in a home of its own, and people who use it through browsers."""

import re
import shutil
from contextlib import contextmanager

import httpx
from playwright.sync_api import sync_playwright

from pipeline.embedded import Stack
from tests.processes import Background, own_home, wait_until

PASSWORD = "a long way from the shore"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-fake-device-for-media-stream",
]
DESKTOP = {"width": 1440, "height": 900}
TABLET = {"width": 820, "height": 1180}


@contextmanager
def chromium():
    """While this is open, an event loop runs, and Django's ORM refuses to work in this thread."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def serving(home, env=None, options=("--workers", "2")):
    server = Background(["serve", "--port", "0", *options], own_home(home) | (env or {}), home / "log")
    try:
        server.wait_for_log("Press Ctrl-C", timeout=120)
        yield Studio(server)
    finally:
        server.stop()
        Stack(home).close()


class Studio:
    def __init__(self, server):
        self.server = server
        welcome = re.search(r"(http://\S+?)/welcome/\S+", server.log)
        self.url = welcome[1]
        self.admin = Person(self.url, "admin", welcome[0])

    def sign_up(self, name):
        """An ordinary account, which belongs to no series."""
        lobby = self.admin.post("series/", name="Lobby")["id"]
        person = Person(self.url, name, self.admin.post(f"series/{lobby}/invitations/", role="editor")["url"])
        self.admin.delete(f"series/{lobby}/")
        return person


class Person:
    """Someone who has followed a one-time link, and so is signed in. They can also use the API."""

    def __init__(self, url, name, link):
        self.url, self.name = url, name
        self.http = httpx.Client(base_url=f"{url}/api/v1/", timeout=60, headers={"Connection": "close"})
        self.http.get(link, timeout=300)  # The web server may still be starting, beside many workers.
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        assert self.http.post(link, data=form).status_code == 302
        self.http.headers["X-CSRFToken"] = self.http.cookies["csrftoken"]

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    def patch(self, path, **body):
        return self.http.patch(path, json=body).raise_for_status().json()

    def delete(self, path):
        self.http.delete(path).raise_for_status()

    def upload(self, path, name, data):
        return self.http.post(path, files={"file": (name, data)}).raise_for_status().json()

    def wait_for_renders(self, issue, timeout=60):
        wait_until(
            lambda: not self.get(f"jobs/?issue={issue}&status=queued,running&limit=1")["results"], timeout
        )

    def context_in(self, browser, **options):
        context = browser.new_context(base_url=self.url, **{"viewport": DESKTOP, **options})
        context.add_cookies(
            [{"name": key, "value": value, "url": self.url} for key, value in self.http.cookies.items()]
        )
        return context
