"""Whether an animatic's sound stays with its pictures: python -m benchmarks.sync [--shots 1000]

Each shot's reading is a click, over a quiet track that lasts the whole issue. Dark and light frames take
turns. The MP4 is decoded, and each click's time is compared with that of the cut that is seen.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import django

from benchmarks.processes import SHOTLOCK, measure_shotlock
from pipeline.embedded import Stack
from tests.sounds import tone

RATES = ("23.976", "29.97")
SHOTS_PER_SCENE = 25
SHORTEST, LONGEST = 5, 30


def build(shots: int):
    from storyboards import services
    from tests.storyboards.exporters.boards import give_picture
    from tests.storyboards.sound.scoring import click

    issue = services.create_issue(series_id=services.create_series(name="Sync").pk, title="Clicks")
    dice, reading = random.Random(0), click(rate=22_050)
    for index in range(shots):
        if index % SHOTS_PER_SCENE == 0:
            scene = services.create_scene(issue_id=issue.pk)
        shot = services.create_shot(scene_id=scene.pk, duration_frames=dice.randint(SHORTEST, LONGEST))
        give_picture(shot.start_frame_id, 20 if index % 2 else 5)
        services.upload_take(slot_id=shot.speech_id, data=reading)
    hum = tone(shots * LONGEST / 24, "flac", level=0.05, rate=8000)
    services.upload_track(issue_id=issue.pk, data=hum, name="Hum")
    return issue


def cuts_in(path: Path) -> list[float]:
    """The time of each frame that is light after a dark one, or dark after a light one."""
    times, was_light = [], None
    with av.open(path) as container:
        for frame in container.decode(video=0):
            is_light = memoryview(frame.planes[0])[0] > 128
            times += [frame.time] if is_light != was_light else []
            was_light = is_light
    return times


def measure(issue, share: float, out: Path) -> bool:
    """Whether every click is withof its cut."""
    from tests.storyboards.sound.scoring import clicks_in

    scenes = list(issue.scenes.all())
    scenes = scenes[: max(1, round(len(scenes) * share))]
    options = ["--format", "mp4", "--resolution", 360, "--scenes", f"{scenes[0].pk}..{scenes[-1].pk}"]
    _, _, cpu, peak = measure_shotlock("export", issue.pk, "--out", out, "-v0", *options)
    cuts, clicks = cuts_in(out), clicks_in(out)
    late = [1000 * (click - cut) for click, cut in zip(clicks, cuts, strict=True)]
    worst, frame = max(map(abs, late)), float(1000 / issue.rate)
    print(
        f"{issue.frame_rate:>7} fps{len(clicks):6,} clicks in{cuts[-1]:5.0f} s   "
        f"late by{late[0]:5.2f} ms first,{late[-1]:5.2f} last,{worst:5.2f} at worst, of {frame:.1f}"
        f"{cpu:6.1f} s of CPU{peak / 1e6:5.0f} MB peak",
        flush=True,
    )
    return worst < frame and len(cuts) == issue.shots.filter(scene__in=scenes).count()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shots", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Stack(Path(home), durable=False) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
        django.setup()
        from storyboards.services import edit

        issue, results = build(arguments.shots), []
        for rate in RATES:
            issue = edit(type(issue), issue.pk, {"frame_rate": rate})
            results += [measure(issue, share, Path(home, "clicks.mp4")) for share in (0.25, 1)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
