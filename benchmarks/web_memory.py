"""A web process's peak memory under large requests: python -m benchmarks.web_memory [CASE ...]

Each case gets a new web process, the only one of a server in a temporary home. It reads `/proc`, so it needs
Linux. `--checkout` measures another copy of Shotlock, such as an earlier release.
"""

import argparse
import io
import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from PIL import ExifTags, Image

from benchmarks.processes import ROOT, wait_until
from tests.e2e.studio import Person, Studio, serving
from tests.scripted import mp4

AT_ONCE = 6
PHOTO = (8000, 6000)
LARGEST_WEBP = (4375, 3200)
VIDEO_BYTES = 499 * 2**20
JSON = {"Content-Type": "application/json"}

#: It prepares its input, and returns the call to measure. That call returns the statuses that it got.
Case = Callable[[Person, dict[str, Any]], Callable[[], set[int]]]


def photographs(
    person: Person, scene: dict[str, Any], *, kind: str, size: tuple[int, int] = PHOTO, **options: Any
) -> Callable[[], set[int]]:
    """Six people each upload a photograph that is stored on its side, and then fetch its thumbnail."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    grain = Image.merge("RGB", [Image.effect_noise((800, 600), 60) for _ in "RGB"])
    grain.resize(size).save(file, kind, exif=exif, **options)
    slots = [person.post(f"scenes/{scene['id']}/shots/")["start_frame"]["id"] for _ in range(AT_ONCE)]

    def upload(slot: str) -> Any:
        return person.upload(f"slots/{slot}/takes/", "photo", file.getvalue())

    def run() -> set[int]:
        with ThreadPoolExecutor(AT_ONCE) as pool:
            urls = [take["thumbnail_url"] for take in pool.map(upload, slots)]
            return {answer.status_code for answer in pool.map(person.http.get, urls)}

    return run


def video(person: Person, scene: dict[str, Any]) -> Callable[[], set[int]]:
    """A short clip, filled up with a box of the kind that players skip."""

    def run() -> set[int]:
        with tempfile.TemporaryFile() as file:
            file.write((clip := mp4()) + (VIDEO_BYTES - len(clip)).to_bytes(4) + b"free")
            file.truncate(VIDEO_BYTES)
            return {
                person.http.post(f"slots/{scene['video']['id']}/takes/", files={"file": file}).status_code
            }

    return run


def characters(person: Person, scene: dict[str, Any]) -> Callable[[], set[int]]:
    body = json.dumps({"characters": [""] * 500_000})
    return lambda: {person.http.patch(f"scenes/{scene['id']}/", content=body, headers=JSON).status_code}


def portos_scenes(person: Person, scene: dict[str, Any]) -> Callable[[], set[int]]:
    """As many empty scenes as fit in a body."""
    body = b'{"stages": {"storyboards": {"scenes": [%s{}]}}}' % (b"{}," * 18_000_000)
    url = f"{person.url}/api/pipeline/issues/{scene['issue']}"
    return lambda: {person.http.patch(url, content=body, headers=JSON).status_code}


CASES: dict[str, Case] = {
    "jpeg": partial(photographs, kind="JPEG", quality=90),
    "progressive-jpeg": partial(photographs, kind="JPEG", quality=90, progressive=True),
    "png": partial(photographs, kind="PNG", compress_level=1),
    "webp": partial(photographs, kind="WEBP", size=LARGEST_WEBP, method=0),
    "video": video,
    "characters": characters,
    "portos-scenes": portos_scenes,
}


def web_process(studio: Studio) -> psutil.Process:
    """Gunicorn's one worker, once it has answered a request."""
    studio.admin.get("series/")
    web = [child for child in studio.server.descendants() if "pipeline.processes.web" in child.cmdline()]
    [worker] = [process for process in web if process.parent() in web]
    return worker


def peak_megabytes(process: psutil.Process) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def measure(studio: Studio, name: str) -> None:
    person, worker = studio.admin, web_process(studio)
    issue = person.post("issues/", series=person.post("series/", name=name)["id"], title=name)
    run = CASES[name](person, person.post(f"issues/{issue['id']}/scenes/"))
    idle, start = peak_megabytes(worker), time.monotonic()
    statuses = run()
    seconds = time.monotonic() - start
    print(
        f"{name:18}{peak_megabytes(worker):6.0f} MB, from {idle:.0f}{seconds:7.2f} s  {statuses}", flush=True
    )
    worker.terminate()  # Gunicorn starts another.
    wait_until(lambda: not worker.is_running())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"Of {', '.join(CASES)}. By default, all.")
    parser.add_argument("--checkout", type=Path, default=ROOT)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - CASES.keys():
        parser.error(f"There is no case called {unknown.pop()}.")
    os.chdir(arguments.checkout)  # `python -m` looks here first.
    with tempfile.TemporaryDirectory() as home, serving(Path(home), {"SHOTLOCK_WEB_PROCESSES": 1}) as studio:
        studio.admin.http.timeout = 600
        for name in arguments.cases or CASES:
            measure(studio, name)


if __name__ == "__main__":
    main()
