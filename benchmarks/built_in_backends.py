"""Times the sketch back end on a screenplay, and the video writer on a two-hour film.

Usage: python -m benchmarks.built_in_backends SCRIPT
"""

import resource
import statistics
import sys
import time
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from media_jobs.backends.orders import Medium, Order, Staging
from media_jobs.backends.sketch import SketchBackend, sketch
from media_jobs.imaging.video import write_video
from storyboards.importers import read_screenplay
from tests.media_jobs.backends.control import FakeControl

FILM_FRAMES = 2 * 60 * 60 * 24
FILM_SHOTS = 1500


def time_sketches(stagings: list[Staging]) -> None:
    backend, times, sizes = SketchBackend(), [], []
    for seed, staging in enumerate(stagings):
        order = Order(medium=Medium.IMAGE, prompt="", layout=staging, width=1024, height=576, seed=seed)
        start = time.process_time()
        sizes.append(len(backend.render(order, FakeControl()).data))
        times.append(1000 * (time.process_time() - start))
    print(
        f"{len(times)} sketches: mean {statistics.mean(times):.0f} ms of CPU, "
        f"95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms, "
        f"{statistics.mean(sizes) / 1000:.0f} kB each"
    )


def time_film(stagings: list[Staging]) -> None:
    size = (1280, 720)
    pictures = [sketch(staging, size, seed=0, control=FakeControl()) for staging in stagings[:5]]
    with TemporaryDirectory() as folder:
        path, start = Path(folder, "film.mp4"), time.process_time()
        with write_video(path, size=size, frame_rate=Fraction(24)) as video:
            for shot in range(FILM_SHOTS):
                video.hold(pictures[shot % len(pictures)], FILM_FRAMES // FILM_SHOTS)
        seconds = time.process_time() - start
        print(f"{video.frames} frames at 720p: {seconds:.0f} s of CPU, {path.stat().st_size / 1e6:.0f} MB")


def main(script: str) -> None:
    stagings = [
        Staging(
            slugline=scene.slugline, description=shot.description, size=shot.size, characters=shot.characters
        )
        for scene in read_screenplay(Path(script).read_bytes()).scenes
        for shot in scene.shots
    ]
    for measure in (time_sketches, time_film):
        measure(stagings)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"Peak memory so far: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
