"""Writes a release's pins, by running that release's code on servers of its own.

    python -m tests.release.pin 2                    pins this checkout as release 2
    python -m tests.release.pin 2 --source FOLDER    pins the checkout in that folder

First give `content`, `answers` and `backup` whatever the release adds. Then run this once, and commit the
new folder. The tests hold the code to every numbered folder. Never write an earlier release's pins from
later code, nor edit them to let a change pass.
"""

import argparse
import logging
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import yaml
from django.core.management import call_command
from django.test.utils import setup_test_environment

import tests
from benchmarks.processes import drop_own_settings
from tests.release.pins import HERE, write_lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("number", type=int)
    parser.add_argument("--source", type=Path, default=HERE.parents[1])
    args = parser.parse_args()
    if (folder := HERE / str(args.number)).exists():
        parser.error(f"Release {args.number} is pinned already, in {folder}.")
    # Nothing of Shotlock's may be imported before this, nor any of the tests' helpers.
    sys.path.insert(0, str(args.source.resolve()))
    tests.__path__.insert(0, str(args.source.resolve() / "tests"))
    from pipeline.embedded import Stack

    drop_own_settings()
    with TemporaryDirectory() as home, Stack(Path(home), durable=False) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        django.setup()
        setup_test_environment()
        logging.disable(logging.WARNING)  # Django logs each refusal that `answers` asks for.
        call_command("migrate", verbosity=0)
        (draft := Path(home, "pins")).mkdir()
        write_pins(draft)
        shutil.copytree(draft, folder)


def write_pins(folder):
    from tests.release import answers, backup, content, fingerprints, interfaces, names, openapi

    write_lines(folder / "names.txt", names.describe())
    for name, facts in interfaces.FACTS.items():
        write_lines(folder / f"{name}.txt", sorted(set(facts())))
    with (folder / "openapi.yaml").open("w") as file:
        yaml.safe_dump(openapi.describe(), file, default_flow_style=None, width=1000)
    records = content.build()
    write_lines(folder / "fingerprints.txt", sorted(fingerprints.describe(records)))
    backup.write(records, folder)
    call_command("flush", interactive=False, verbosity=0)
    write_lines(folder / "answers.txt", answers.describe(content.build()))


if __name__ == "__main__":
    main()
