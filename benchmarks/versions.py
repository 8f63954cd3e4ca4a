"""Time to save, read and compare a version of a feature film: python -m benchmarks.versions [SCRIPT]

Every shot, and every scene's still, gets a take, and those of the first hundred shots are of full size.
Each figure is a whole request, less the network.
Then Chromium opens the board and a watermarked guest page in turn, let in already but with an empty cache.
Each is usable once its first shot can be typed in or approved.
"""

import argparse
import io
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

import django
from PIL import Image

from benchmarks.board_page import FIRST_TEXT
from pipeline.embedded import Stack
from tests.e2e.studio import DESKTOP, chromium, serving
from tests.shared import SHARED

ROUNDS = 7
PAGE_LOADS = 5
TARGET_SECONDS = 1
PICTURES_SHOWN = """() => {
    const inView = [...document.querySelectorAll("main img")].filter((image) => {
        const { top, height } = image.getBoundingClientRect();
        return height && top < innerHeight;
    });
    return inView.length && inView.every((image) => image.naturalWidth);
}"""


def build(script: Path):
    from storyboards import services
    from storyboards.importers import read_screenplay

    issue = services.import_as_new_series(screenplay=read_screenplay(script.read_bytes()), title=script.stem)
    large, small = io.BytesIO(), io.BytesIO()
    Image.effect_mandelbrot((1024, 576), (-2, -1, 1, 1), 100).save(large, "PNG")
    Image.new("RGB", (64, 36)).save(small, "PNG")
    in_view = set(
        issue.shots.order_by("scene__position", "position").values_list("start_frame", flat=True)[:100]
    )
    slots = [
        *issue.shots.values_list("start_frame", flat=True),
        *issue.scenes.values_list("still", flat=True),
    ]
    for slot_id in slots:
        services.upload_take(slot_id=slot_id, data=(large if slot_id in in_view else small).getvalue())
    print(f"{issue.scenes.count():,} scenes, {issue.shots.count():,} shots, {len(slots):,} takes")
    return issue


def timed(name: str, request) -> tuple[float, list]:
    """The slowest round's seconds, and every answer."""
    walls, cpus, answers = [], [], []
    for number in range(ROUNDS):
        wall, cpu = time.perf_counter(), time.process_time()
        response = request(number)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        assert response.status_code < 300, response.text
        answers.append(response.json())
    print(
        f"{name:28}median {statistics.median(walls):.2f} s, slowest {max(walls):.2f} s, "
        f"{statistics.median(cpus):.2f} s of the web process's CPU"
    )
    return max(walls), answers


def measure(issue) -> bool:
    from django.contrib.auth.models import User
    from rest_framework.test import APIClient

    from media_jobs.common.database import fetch
    from storyboards import services
    from storyboards.models import Shot

    api = APIClient(SERVER_NAME="localhost")
    api.force_authenticate(User.objects.get(username="admin"))
    route = f"/api/v1/issues/{issue.pk}/versions/"
    api.get(route)  # Loads the routes.
    slowest, versions = timed("Save a version", lambda number: api.post(route, {"name": f"Round {number}"}))
    [(size,)] = fetch("SELECT max(pg_column_size(content)) FROM storyboards_version", [])

    shots = random.Random(0).sample(list(issue.shots.all()), 110)
    for shot in shots[:100]:
        services.edit(Shot, shot.pk, {"description": f"Later. {shot.description}"})
    for shot in shots[100:]:
        services.move(Shot, shot.pk, after=shots[0].pk)
    later = api.post(route, {"name": "Later"}).json()["id"]
    first = f"/api/v1/versions/{versions[0]['id']}/"
    timed("Read one", lambda _: api.get(f"{first}content/"))
    timed("Compare two", lambda _: api.get(f"{first}diff/?to={later}"))
    _, [diff, *_] = timed("Compare one with the board", lambda _: api.get(f"{first}diff/"))
    print(f"After 100 edits and 10 moves: {len(diff['changed'])} changed, {len(diff['moved'])} moved.")
    print(f"A version's content takes {size / 1000:.0f} kB in the database.")
    return slowest < TARGET_SECONDS


def measure_pages(studio, issue_id) -> None:
    admin = studio.admin
    versions = {each["name"]: each["id"] for each in admin.get(f"issues/{issue_id}/versions/")["results"]}
    pages = {"The board": (f"/issues/{issue_id}/", f"{FIRST_TEXT}?.value")}
    for name, version, control in (
        ("A guest's page", "Round 0", ".item .approved"),
        ("A second round", "Later", ".difference button"),
    ):
        link = admin.post(f"versions/{versions[version]}/links/", may_approve=True, watermark=True)
        pages[name] = (link["url"], f"document.querySelector('{control}')")

    times = {name: [] for name in pages}
    with chromium() as browser:
        with admin.context_in(browser) as context:
            for url, _ in list(pages.values())[1:]:
                (page := context.new_page()).goto(url)
                page.get_by_label("Your name").fill("Sam")
                page.keyboard.press("Enter")
                page.wait_for_selector("header")
            cookies = context.storage_state()
        for _ in range(PAGE_LOADS):
            for name, (url, usable) in pages.items():
                with browser.new_context(
                    base_url=studio.url, viewport=DESKTOP, storage_state=cookies
                ) as context:
                    (page := context.new_page()).goto(url, wait_until="commit")
                    times[name].append(
                        [seconds_until(page, each) for each in (usable, f"({PICTURES_SHOWN})()")]
                    )
    for name, rounds in times.items():
        usable, pictured = zip(*rounds, strict=True)
        print(
            f"{name:28}usable after {statistics.median(usable):.2f} s, slowest {max(usable):.2f} s; "
            f"its pictures after {statistics.median(pictured):.2f} s"
        )


def seconds_until(page, condition: str) -> float:
    return page.wait_for_function(f"() => {condition} && performance.now()").json_value() / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=SHARED / "scripts/big-fish.fountain")
    script = parser.parse_args().script
    with tempfile.TemporaryDirectory() as home, serving(Path(home), options=("--workers", "0")) as studio:
        os.environ.update(Stack(Path(home)).environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        django.setup()
        met = measure(issue := build(script))
        measure_pages(studio, issue.pk)
    print(f"Saving one in under {TARGET_SECONDS} s: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
