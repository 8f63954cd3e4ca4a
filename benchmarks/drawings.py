"""Time and peak memory of importing drawings: python -m benchmarks.drawings [--count N]

It previews, imports and imports again a ZIP of 1024x576 PNGs, and a Storyboarder scene whose boards are the
public project's in turn. Each figure includes the start of the command.
"""

import argparse
import io
import json
import os
import random
import shutil
import subprocess
import tempfile
import zipfile
from itertools import cycle, islice
from pathlib import Path

import django

from benchmarks.exports import photograph
from benchmarks.processes import SHOTLOCK, measure_shotlock
from pipeline.embedded import Stack
from tests.shared import SHARED


def pictures(folder: Path, count: int) -> Path:
    photograph(random.Random(0)).save(png := io.BytesIO(), "PNG")
    with zipfile.ZipFile(folder / "pictures.zip", "w") as archive:
        for number in range(count):
            archive.writestr(f"{number}.png", png.getvalue() + number.to_bytes(4))
    return folder / "pictures.zip"


def project(folder: Path, count: int) -> Path:
    boards = []
    for path in sorted((SHARED / "storyboarder").rglob("*.storyboarder")):
        shutil.copytree(path.with_name("images"), folder / "project/images", dirs_exist_ok=True)
        boards += json.loads(path.read_bytes())["boards"]
    boards = [board | {"uid": str(number)} for number, board in enumerate(islice(cycle(boards), count))]
    (folder / "project/scene.storyboarder").write_text(json.dumps({"boards": boards}))
    return folder / "project"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as home, Stack(Path(home), durable=False) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
        django.setup()
        from storyboards import services

        series = services.create_series(name="Drawings")
        for path in (pictures(Path(home), count), project(Path(home), count)):
            issue = services.create_issue(series_id=series.pk, title=path.stem)
            for step, *options in (("preview", "--dry-run"), ("import",), ("again",)):
                _, seconds, cpu, peak = measure_shotlock("import_script", issue.pk, path, *options)
                print(
                    f"{path.stem:10}{step:8}{seconds:7.1f} s{cpu:7.1f} s of CPU{peak / 1e6:5.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
