"""Whether an upgrade changes any fingerprint: python -m benchmarks.prompts.upgrade RELEASE [--copies N]

RELEASE is a checkout of the first release. It boards Big Fish, and gives looks. This checkout then
migrates, imports the same script again, and migrates back. The steps use released names only.
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve()


def step(name: str, script: str, copies: str) -> None:
    """Runs in either checkout, and prints every target's fingerprints."""
    import django

    django.setup()
    from django.core.management import call_command

    from storyboards.importers import read_screenplay
    from storyboards.models import Character, Issue, Series
    from storyboards.services import creation, editing, scripts

    screenplay, looks = (
        read_screenplay(Path(script).read_bytes()),
        runpy.run_path(str(HERE.parent / "looks.py")),
    )
    if name == "board":
        call_command("migrate", verbosity=0)
        issue = scripts.import_as_new_series(screenplay=screenplay, title="Big Fish")
        editing.edit(Series, issue.series_id, {"style": looks["STYLE"]})
        for character in issue.series.characters.filter(name__in=looks["LOOKS"]["big-fish"]):
            look = looks["LOOKS"]["big-fish"][character.name]
            editing.edit(Character, character.pk, {"description": look, "aliases": ["the old man"]})
        for number in range(1, int(copies)):
            sequel = creation.create_issue(series_id=issue.series_id, title=f"Copy {number}")
            scripts.import_script(issue_id=sequel.pk, screenplay=screenplay)
    elif name == "upgrade":
        call_command("migrate", "storyboards", "0016", verbosity=0)
        started = time.perf_counter()
        call_command("migrate", "storyboards", "0017", verbosity=0)
        shots = sum(issue.shots.count() for issue in Issue.objects.only("pk"))
        print(f"Linking {shots:,} shots took {time.perf_counter() - started:.1f} s.", file=sys.stderr)
        call_command("migrate", verbosity=0)
    elif name == "import":
        scripts.import_script(issue_id=Issue.objects.get(number=1).pk, screenplay=screenplay)
    print(json.dumps(fingerprints(Issue.objects.get(number=1))))
    if name == "import":
        call_command("migrate", "storyboards", "0016", verbosity=0)


def fingerprints(issue) -> dict[str, str]:
    from storyboards.prompts.bible import Bible
    from storyboards.reading import read_scenes, with_parts
    from storyboards.surfaces import surfaces_of

    bible = Bible(issue.series)
    return {
        f"{record.pk} {surface.role}": surface.fingerprint(record, bible)
        for record in with_parts(read_scenes(issue))
        for surface in surfaces_of(type(record))
    }


def main() -> None:
    from pipeline.embedded import Stack
    from tests.shared import SHARED

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--copies", type=int, default=1, help="issues to board, for timing the migration")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Stack(Path(home)) as stack:

        def run(checkout: Path, name: str) -> dict[str, str]:
            ours = {"DJANGO_SETTINGS_MODULE": "pipeline.settings", "PYTHONPATH": str(checkout.resolve())}
            script = SHARED / "scripts/big-fish.fountain"
            command = [sys.executable, "-P", HERE, "--step", name, script, str(arguments.copies)]
            environment = os.environ | stack.environment() | ours
            return json.loads(subprocess.check_output(command, cwd=checkout, env=environment))

        was = run(arguments.release, "board")
        for title, checkout, name in (
            ("the upgrade", HERE.parents[2], "upgrade"),
            ("importing the same script again", HERE.parents[2], "import"),
            ("undoing the links' migration", arguments.release, "read"),
        ):
            now = run(checkout, name)
            changed = sum(now.get(key) != fingerprint for key, fingerprint in was.items())
            print(f"After {title}, {changed} of {len(was):,} fingerprints differ.")


if __name__ == "__main__":
    step(*sys.argv[2:]) if sys.argv[1:2] == ["--step"] else main()
