"""Time and peak memory of `shotlock export`: python -m benchmarks.exports [SCRIPT] [--frames sketch]

Every shot gets a 1024x576 PNG of its own, in a temporary home. Photographic frames are stood in for by
noise at every scale, which compresses no better. A quarter, a half and all of the scenes are exported.
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import django
from PIL import Image, ImageDraw

from benchmarks.processes import SHOTLOCK, measure_shotlock
from pipeline.embedded import Stack
from tests.shared import SHARED

SIZE = (1024, 576)
OPTIONS = {"pdf": (), "mp4": ("--captions", "--labels")}


def photograph(dice: random.Random) -> Image.Image:
    picture = Image.new("RGB", SIZE, "grey")
    for grain, weight in ((128, 1), (32, 0.35), (8, 0.2), (2, 0.12), (1, 0.05)):
        size = (SIZE[0] // grain, SIZE[1] // grain)
        noise = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
        picture = Image.blend(picture, noise.resize(SIZE, Image.Resampling.BICUBIC), weight)
    return picture


def build(script: Path, frames: str):
    from media_jobs.backends.orders import Staging
    from media_jobs.backends.sketch import sketch
    from storyboards.exporters.monitor import Unwatched
    from storyboards.importers import read_screenplay
    from storyboards.rendering.takes import upload_take
    from storyboards.revisions.scripts import import_as_new_series

    issue = import_as_new_series(screenplay=read_screenplay(script.read_bytes()), title=script.stem)
    shots = list(issue.shots.select_related("scene"))
    dice = random.Random(0)
    pool = [
        photograph(dice)
        if frames == "photo"
        else sketch(
            Staging(slugline=s.scene.slugline, description=s.description), SIZE, seed=0, control=Unwatched()
        )
        for s in dice.choices(shots, k=16)
    ]
    for index, shot in enumerate(shots):
        picture, file = pool[index % len(pool)].copy(), io.BytesIO()
        ImageDraw.Draw(picture).text((20, 20), shot.label, font_size=40)  # A PDF stores equal pictures once.
        picture.save(file, "PNG", compress_level=1)
        upload_take(slot_id=shot.start_frame_id, data=file.getvalue())
    return issue


def measure(issue, share: float, out: Path, *options: str) -> None:
    scenes = list(issue.scenes.all())
    scenes = scenes[: max(1, round(len(scenes) * share))]
    shots = issue.shots.filter(scene__in=scenes).count()
    command = [
        "export",
        str(issue.pk),
        "--out",
        str(out),
        "--scenes",
        f"{scenes[0].pk}..{scenes[-1].pk}",
        "-v0",
    ]
    _, seconds, cpu, peak = measure_shotlock(*command, *options)
    print(
        f"{' '.join(options):34}{shots:6,} shots{seconds:7.1f} s{cpu:7.1f} s of CPU"
        f"{1000 * cpu / shots:5.0f} ms a shot{peak / 1e6:5.0f} MB peak"
        f"{out.stat().st_size / 1e6:7.1f} MB file",
        flush=True,
    )


def compare(release: Path, script: Path, frames: str, folder: Path) -> None:
    """The release makes the board and exports it. This checkout then does, and again after one change."""
    board = f"""
import django, pathlib; django.setup()
from benchmarks.exports import build
print(build(pathlib.Path({str(script.resolve())!r}), {frames!r}).pk)
"""
    released: dict[str, float] = {}

    def export(name: str, title: str) -> None:
        out = folder / f"board.{name}"
        options = ("--format", name, *OPTIONS[name], "--out", str(out), "-v0")
        _, seconds, cpu, peak = measure_shotlock("export", issue_id, *options)
        print(
            f"{name}  {title:26}{seconds:7.1f} s{released.setdefault(name, seconds) / seconds:5.1f}×"
            f"{cpu:7.1f} s of CPU{peak / 1e6:5.0f} MB peak{out.stat().st_size / 1e6:7.1f} MB file",
            flush=True,
        )

    with chdir(release):
        subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
        issue_id = subprocess.check_output([sys.executable, "-c", board], text=True).strip()
        for name in OPTIONS:
            export(name, "The release")
    subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
    export("mp4", "This checkout")
    export("pdf", "With no thumbnails")
    django.setup()
    from storyboards.models import Shot
    from storyboards.rendering.takes import upload_take

    photograph(random.Random(1)).save(file := io.BytesIO(), "PNG")
    upload_take(slot_id=Shot.objects.earliest("pk").start_frame_id, data=file.getvalue())
    export("pdf", "After one changed shot")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=SHARED / "scripts/big-fish.fountain")
    parser.add_argument("--frames", choices=("photo", "sketch"), default="photo")
    parser.add_argument("--keep", type=Path, help="An existing folder to leave the files in.")
    parser.add_argument(
        "--release", type=Path, help="A checkout of a release. Only compare its PDF and MP4 with ours."
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Stack(Path(home), durable=False) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        folder = (arguments.keep or Path(home)).resolve()
        if arguments.release:
            compare(arguments.release, arguments.script, arguments.frames, folder)
            return
        subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
        django.setup()
        issue = build(arguments.script, arguments.frames)
        for name, options in OPTIONS.items():
            for share in (0.25, 0.5, 1):
                measure(issue, share, folder / f"board.{name}", "--format", name, *options)
        measure(issue, 1, folder / "large.pdf", "--format", "pdf", "--grid", "1x1")
        for name in ("csv", "xml"):
            measure(issue, 1, folder / f"board.{name}", "--format", name)


if __name__ == "__main__":
    main()
