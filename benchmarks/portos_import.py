"""Time and memory of `migrate_portos`: python -m benchmarks.portos_import [GENERATION ...]

Imports 100 and 1,000 invented issues from each generation of storage, each time into a new home. An issue
is about 120 kB: 10 scenes of 4 shots, 4 pages of 4 panels, prose, and two images. One in ten has a queued
job. The cost of starting the command is measured with no issues, and taken off before the ratio.
"""

import json
import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.processes import measure_shotlock, run_shotlock
from pipeline.embedded import Stack

GENERATIONS = ("folders", "single-file", "postgres")
SIZES = (100, 1000)
PROSE = "The ferry left at nine, and nobody on the quay looked up.\n" * 1800


def fill(install: Any, count: int) -> None:
    for number in range(1, count + 1):
        scenes: list[dict[str, Any]] = [
            {
                "slugline": f"EXT. QUAY {scene} - NIGHT",
                "description": f"Rain on quay {scene} of part {number}. " * 10,
                "shots": [{"description": f"Shot {shot} of the rope. " * 8} for shot in range(4)],
            }
            for scene in range(10)
        ]
        panel = {"description": "A door opens. " * 10, "dialogue": [{"character": "ADA", "line": "Go."}]}
        scenes[0]["imageJobId"] = install.image()
        scenes[1]["shots"][0]["startFrameJobId"] = install.image()
        if number % 10 == 0:
            owner = f"pipeline:iss-{number}:storyboards:scene2:shot0"
            job = install.job("", owner=owner, queuedAt="2026-03-01T10:00:00Z")
            scenes[2]["shots"][0]["startFrameJobId"] = job
        issue = install.issue(*scenes, comic={"pages": [{"panels": [panel] * 4}] * 4})
        issue["stages"]["prose"] = {"output": PROSE}


def measure(generation: str, count: int) -> tuple[float, float, float]:
    """Seconds, the command's own CPU seconds, and its peak megabytes."""
    from tests.pipeline.portos.importer.installs import Install, portos_database, write_single_files

    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        stack = Stack(folder / "home")
        cleanup.callback(stack.close)
        stack.start()
        run_shotlock("migrate", env=stack.environment()).check_returncode()

        install = Install(folder / "data")
        fill(install, count)
        records = {"series": install.series, "issues": install.issues}
        command = ["migrate_portos", str(install.path), "--json"]
        if generation == "single-file":
            write_single_files(install.path, records)
        elif generation == "postgres":
            command += ["--database", cleanup.enter_context(portos_database(stack, records))]
        if generation != "folders":
            install.series, install.issues = [], []
        install.write()

        report, seconds, cpu, peak = measure_shotlock(*command, env=stack.environment())
    assert [json.loads(report)[name] for name in ("issues", "takes", "queued")] == [
        count,
        2 * count,
        count // 10,
    ]
    return seconds, cpu, peak / 2**20


def main() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pipeline.settings")
    django.setup()  # The helpers that write an install import the models.
    start, start_cpu, _ = measure("folders", 0)
    print(f"Starting the command: {start:.1f} s")
    for generation in sys.argv[1:] or GENERATIONS:
        results = [measure(generation, count) for count in SIZES]
        for count, (seconds, cpu, megabytes) in zip(SIZES, results, strict=True):
            print(f"{generation}, {count:,} issues: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB")
        (few, few_cpu, _), (many, many_cpu, _) = results
        ratios = (many - start) / (few - start), (many_cpu - start_cpu) / (few_cpu - start_cpu)
        print("{}: {:.1f} times as long, {:.1f} times the CPU".format(generation, *ratios), flush=True)


if __name__ == "__main__":
    main()
